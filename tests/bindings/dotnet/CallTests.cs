// Calls in each shape that the generator writes, misuse of them, and the programs of the manual and the example.
using System;
using System.IO;
using System.Linq;
using Wits;
using static Suite;

static class CallTests
{
    public static void the_example_has_the_trace_of_the_same_game_in_c()
    {
        string inC = Shell($"'{Build}/tests/bindings/dotnet/skirmish'");
        Has(" shots, ", inC);
        Has("\n" + inC, Play("Skirmish"));
    }

    public static void the_samples_of_the_manual_run()
    {
        Equal(3, Directory.GetFiles(".", "sample*.cs").Length);
        Has("fire", Play("FirstGame"));
        Equal("False\nTrue\n", Play("Courtyard"));
        Has(": Day 3\n", Play("PackedScripts"));
    }

    public static void a_new_definition_has_the_defaults_of_the_library()
    {
        Equal(4096u, new Config().RaysPerTick);
        Equal(64 << 20, new Config().ScriptMemory);
        Equal(new Vec3(1, 0, 0), new ObjectDef().Facing);
        Equal(double.PositiveInfinity, new Drawer().Range);
        Equal(Layer.Sight, new Drawer().Layers & (Layer.Sight | Layer.Beliefs));
    }

    public static void each_kind_of_value_comes_back_as_it_went()
    {
        using WitsRuntime ai = Start();
        Id agent = AddSoldier(ai);
        Value Echo(Value value)
        {
            ai.SetVar(agent, "näme", value);
            return ai.GetVar(agent, "näme");
        }
        True(Echo(Value.Nil).IsNil && Echo(true).AsBoolean && !Echo(false).AsBoolean);
        Equal(ValueKind.Integer, Echo(0).Kind);
        Equal(long.MinValue, Echo(long.MinValue).AsInteger);
        Equal(0.1, Echo(0.1).AsNumber);
        Equal(7, Echo(7).AsNumber);
        Equal(new Vec3(1, -2, 3.5), Echo(new Vec3(1, -2, 3.5)).AsVector);
        Equal(agent, Echo(agent).AsId);
        foreach (string text in new[] { "", "Größe 😀 警报", new string('é', 5000) })
            Equal(text, Echo(text).AsString);
        Has("String, not Number", Throws<InvalidCastException>(() => _ = Echo("7").AsNumber).Message);

        using Table outer = Table.Create(ai), inner = Table.Create(ai);
        inner[1] = "a";
        inner[2] = 2.5;
        outer["list"] = inner;
        outer["on"] = true;
        Equal("{list = {1 = a, 2 = 2.5}, on = true}", Echo(outer).ToString());
        Equal(2, outer["list"].AsTable.Length);
        Equal(0, outer["none"].AsTable.Count);
    }

    public static void names_stay_right_when_there_are_more_than_the_cache_holds()
    {
        using WitsRuntime ai = Start();
        using Table table = Table.Create(ai);
        for (int i = 0; i < 40000; i++)
        {
            table[1] = $"name {i % 20000}";
            Equal($"name {i % 20000}", table[1].AsString);
        }
    }

    public static void a_refused_call_throws_with_the_message_of_the_library()
    {
        using WitsRuntime ai = Start();
        using WitsGrid grid = WitsGrid.Create(new GridConfig { Width = 4, Height = 4 });
        using Table table = Table.Create(ai);
        Id agent = AddSoldier(ai);
        Refused(Status.ScriptError, "test.lua:1:", () => Start("this is not Lua"));
        Refused(Status.UnknownName, "armd", () => ai.SetFact(agent, "armd", true));
        Refused(Status.UnknownName, "nobody", () => ai.AddAgent(new ObjectDef { Character = "nobody" }));
        Refused(Status.UnknownName, "fly", () => ai.WhyNot(agent, "fly"));
        Refused(Status.Invalid, "seconds", () => ai.Tick(double.NaN));
        Refused(Status.Damaged, "", () => ai.Load(new byte[] { 1, 2, 3 }));
        Refused(Status.Invalid, "off the grid", () => grid.SetTerrain(new Cell(9, 0), GridTerrain.Wall));
        Refused(Status.Invalid, "width", () => WitsGrid.Create(new GridConfig()));
        Refused(Status.Invalid, "key", () => table[1.5] = 1);
        Refused(Status.UnknownName, "armd", () => Problem.Create(ai, agent).Assume("armd", true));
        ai.Remove(agent);
        Refused(Status.StaleId, "", () => ai.Why(agent));
    }

    public static void a_bad_argument_throws_before_the_library_sees_it()
    {
        using WitsRuntime ai = Start();
        Id agent = AddSoldier(ai);
        Equal("name", Throws<ArgumentNullException>(() => ai.SetFact(agent, null!, true)).ParamName);
        Throws<ArgumentNullException>(() => WitsRuntime.Create(null!));
        Throws<ArgumentNullException>(() => Table.Create(null!));
        Throws<ArgumentNullException>(() => ai.SetRooms(2, new Portal[1]));
        Throws<ArgumentException>(() => ai.SetFact(agent, "armed\0not", true));
        Throws<ArgumentException>(() => ai.SetPoses(new[] { agent }, new Vec3[2]));
        Throws<ArgumentException>(() => ai.SetPoses(new[] { agent, agent }, new Vec3[2], new Vec3[1]));
        Throws<ArgumentOutOfRangeException>(() => Start("", new Config { ScriptMemory = -1 }));
        Throws<InvalidOperationException>(() => ai.DescribeEvent(default));
    }

    public static void answering_a_command_twice_is_not_an_error()
    {
        using WitsRuntime ai = Start(Actor("agent:animate('wave')"));
        ai.AddAgent(new ObjectDef { Character = "actor", Key = ulong.MaxValue });
        WitsEvent wave = Await(ai, EventType.Animate);
        Equal(("wave", ulong.MaxValue, null), (wave.Name, wave.Key, wave.Text));
        True(ai.Finish(wave.Command, true));
        True(!ai.Finish(wave.Command, true));
    }

    public static void arrays_go_in_and_come_out()
    {
        using WitsGrid grid = WitsGrid.Create(new GridConfig { Width = 9, Height = 9 });
        using WitsRuntime ai = Start();
        Id[] ids = { ai.AddEntity(new ObjectDef()), ai.AddEntity(new ObjectDef()) };
        ai.SetPoses(ids, new[] { new Vec3(1, 2, 0), new Vec3(3, 4, 0) });
        Equal(new Vec3(3, 4, 0), ai.Describe(ids[1])["position"].AsVector);
        ai.SetRooms(3, new[] { new Portal { RoomA = 1, RoomB = 2 }, new Portal { RoomA = 2, RoomB = 3 } });
        ai.SetPortalOpenness(2, 0);
        Refused(Status.Invalid, "portal", () => ai.SetPortalOpenness(3, 0));

        var request = new PathRequest { From = grid.Center(new Cell(0, 4)), To = grid.Center(new Cell(8, 4)) };
        GridPath straight = grid.FindPath(request);
        request.Hazards = new[] { new Hazard(grid.Center(new Cell(4, 4)), 2) };
        True(!grid.FindPath(request).Cells.Contains(new Cell(4, 4)));
        Equal((8, new Cell(4, 4)), (straight.Length, straight.Cells[4]));
        True(grid.NearestWalkable(new Vec3(2.5, 3.5, 0), 1, out Cell cell) && cell == new Cell(2, 3));
        True(grid.Room(99) == null);
    }

    public static void a_recording_replays_and_a_problem_is_solved()
    {
        using WitsRuntime ai = Start(Actor("agent:animate('wave')"));
        using Recorder recorder = ai.Record();
        ai.Attach("level", new byte[] { 4, 0, 2 });
        Id agent = ai.AddAgent(new ObjectDef { Character = "actor" });
        using Problem problem = Problem.Create(ai, agent);
        problem.WantGoal("act");
        Equal((PlanStatus.Found, "acting"), (problem.Solve().Status, problem.Step(0)));
        Await(ai, EventType.Animate);

        using Replay replay = Replay.Open(new ReplayConfig { Bytes = recorder.Bytes() });
        True(replay.Step());
        WitsEvent first = replay.NextEvent()!.Value;
        Equal("act", first.Name);
        while (replay.Step()) { }
        Throws<InvalidOperationException>(() => _ = first.Name);
        Equal((ReplayVerdict.Faithful, ai.Time), (replay.State, replay.Runtime.Time));
        True(replay.Attachment("level", out byte[] level) && level.SequenceEqual(new byte[] { 4, 0, 2 }));
        Throws<InvalidOperationException>(() => replay.Runtime.Tick(1));
        WitsRuntime lent = replay.Runtime;
        lent.Dispose();
        Has("acting", lent.Why(agent));
        replay.Dispose();
        Throws<ObjectDisposedException>(() => lent.Why(agent));
    }

    public static void disposing_a_handle_disposes_what_needs_it()
    {
        WitsGrid grid = WitsGrid.Create(new GridConfig { Width = 4, Height = 4 });
        WitsRuntime ai = Start("", new Config { World = grid });
        Problem problem = Problem.Create(ai, AddSoldier(ai));
        problem.Want("armed", Comparison.Equal, true);
        Table explanation = problem.Explain();
        Recorder recorder = ai.Record();
        problem.Dispose();
        True(explanation.Count > 0);
        grid.Dispose();
        foreach (Handle handle in new Handle[] { explanation, recorder, problem, ai, grid })
        {
            True(handle.IsDisposed);
            handle.Dispose();
        }
        Equal("WitsRuntime", Throws<ObjectDisposedException>(() => ai.Tick(1)).ObjectName);
        Throws<ObjectDisposedException>(() => _ = explanation["steps"]);
        Throws<ObjectDisposedException>(() => recorder.Bytes());
        Throws<ObjectDisposedException>(() => Table.Create(ai));
        Throws<ObjectDisposedException>(() => Start("", new Config { World = grid }));
    }

    public static void borrowed_data_throws_once_it_is_stale()
    {
        using WitsRuntime ai = Start(
            Actor("agent:emit('hello', { loud = true }) agent:wait(1)", "agent:emit('bye')"));
        Id agent = ai.AddAgent(new ObjectDef { Character = "actor" });
        WitsEvent hello = Await(ai, EventType.Custom);
        TableView values = hello.Values;
        ai.Load(ai.Save());
        ai.Reload();
        True(hello.Name == "hello" && values["loud"].AsBoolean);
        ai.Tick(0);
        Has("until the next tick", Throws<InvalidOperationException>(() => _ = hello.Name).Message);
        Throws<InvalidOperationException>(() => _ = values.Count);
        Throws<InvalidOperationException>(() => ai.Signal(agent, "again", values));
        Equal(agent, hello.Agent);

        using Table table = Table.Create(ai), inner = Table.Create(ai);
        inner[1] = 1;
        table["inner"] = inner;
        TableView nested = table["inner"].AsTable;
        ai.SetVar(agent, "list", nested);
        Equal(1, nested.Count);
        table["inner"] = Value.Nil;
        Throws<InvalidOperationException>(() => _ = nested.Count);

        TableView variable = ai.GetVar(agent, "list").AsTable;
        table["copy"] = variable;
        Equal(1, variable.Count);
        ai.SetVar(agent, "list", 0);
        Throws<InvalidOperationException>(() => _ = variable.Count);

        hello = Await(ai, EventType.Custom);
        ai.Dispose();
        Throws<InvalidOperationException>(() => _ = hello.Name);
    }
}
