// What the library calls: its arguments, its exceptions, its lifetime and its garbage.
using System;
using System.Collections.Generic;
using System.IO;
using System.Net.Sockets;
using System.Text;
using System.Threading;
using Wits;
using static Suite;

sealed class Field : ICastRays, IFindPathCosts, ILightAt, IRoomAt, IFindSteps
{
    public Action<string>? OnCall;
    public WitsGrid? Grid;
    public int Rays, Paths;

    public void CastRays(RayQueryBatch rays)
    {
        OnCall?.Invoke(nameof(CastRays));
        Rays += rays.Count;
        foreach (RayQuery ray in rays)
            ray.Answer = RayAnswer.Clear;
        Grid?.CastRays(rays);
    }

    public void FindPathCosts(PathQueryBatch queries)
    {
        OnCall?.Invoke(nameof(FindPathCosts));
        Paths += queries.Count;
        foreach (PathQuery query in queries)
            query.Cost = 2 * (query.To - query.From).Length + query.Hazards.Length;
        Grid?.FindPathCosts(queries);
    }

    public double LightAt(Vec3 point)
    {
        OnCall?.Invoke(nameof(LightAt));
        return 1;
    }

    public uint RoomAt(Vec3 point)
    {
        OnCall?.Invoke(nameof(RoomAt));
        return point.X < 4 ? 1u : 2u;
    }

    public int FindSteps(Id agent, Vec3 from, Span<Vec3> steps)
    {
        OnCall?.Invoke(nameof(FindSteps));
        steps[0] = from + new Vec3(0, 1, 0);
        return 1;
    }
}

sealed class UnprintableException : Exception
{
    public override string ToString() => throw new NotSupportedException();
}

static class CallbackTests
{
    static readonly Encoding Bytes = Encoding.GetEncoding("iso-8859-1");
    static readonly string Asking = Actor(
        "agent:find_escape({ wits.vector(3, 4, 0) }) agent:path_cost(wits.vector(3, 4, 0)) agent:wait(0.2)",
        "agent:emit('cost', { metres = agent:path_cost(wits.vector(3, 4, 0)) })");

    static List<string> PlayForErrors(WitsRuntime ai, out bool sees, out double metres)
    {
        var errors = new List<string>();
        metres = 0;
        Id soldier = AddSoldier(ai);
        ai.AddAgent(new ObjectDef { Character = "actor", Team = "guards" });
        ai.SetRooms(2, new[] { new Portal { RoomA = 1, RoomB = 2 } });
        ai.Noise(new NoiseDef { Position = new Vec3(6, 0, 0) });
        for (int tick = 0; tick < 200; tick++)
        {
            ai.Tick(1.0 / 30);
            foreach (WitsEvent each in ai.ReadEvents())
            {
                if (each.Type == EventType.Error)
                    errors.Add(each.Message!);
                metres = each.Name == "cost" ? each.Values["metres"].AsNumber : metres;
            }
        }
        sees = ai.GetDetection(soldier, Id.None).InSight;
        return errors;
    }

    public static void the_answers_of_a_world_reach_the_agents()
    {
        var field = new Field();
        using WitsRuntime ai = Start(Asking, new Config { World = field });
        Equal("", string.Concat(PlayForErrors(ai, out bool sees, out double metres)));
        Equal((true, 10), (sees, metres));

        using WitsGrid grid = field.Grid = WitsGrid.Create(new GridConfig { Width = 12, Height = 12 });
        for (int y = 0; y < 12; y++)
            grid.SetTerrain(new Cell(2, y), GridTerrain.Wall);
        using WitsRuntime walled = Start(Asking, new Config { World = field });
        PlayForErrors(walled, out sees, out metres);
        Equal((false, double.PositiveInfinity), (sees, metres));
    }

    public static void an_exception_in_the_world_is_one_error_event_and_play_goes_on()
    {
        foreach (string function in new[] { "CastRays", "FindPathCosts", "LightAt", "RoomAt", "FindSteps" })
        {
            var field = new Field { OnCall = name => _ = name == function ? throw new IOException("on fire") : 0 };
            using WitsRuntime ai = Start(Asking, new Config { World = field });
            List<string> errors = PlayForErrors(ai, out bool sees, out double metres);
            Equal((function, 1, true), (function, errors.Count, sees));
            Equal(function == "FindPathCosts" ? 5 : 10, metres);
            Has($"World.{function} threw System.IO.IOException: on fire", errors[0]);
        }
    }

    public static void an_exception_in_the_log_the_clock_or_a_drawer_is_an_error_event()
    {
        int logged = 0;
        var config = new Config { Log = (level, message) => throw new IOException($"line {++logged}") };
        using WitsRuntime noisy = Start("print 'loading'", config);
        Has("IOException: line 1", Await(noisy, EventType.Error).Message);
        Has("IOException: line 2", Await(noisy, EventType.Error).Message);

        using WitsRuntime ai = Start();
        AddSoldier(ai);
        ai.Draw(new Drawer { Line = (pen, from, to) => throw new UnprintableException() });
        Has("Drawer.Line threw UnprintableException", Await(ai, EventType.Error).Message);
        ai.SetClock(() => throw new IOException("stopped"));
        Has("stopped", Await(ai, EventType.Error).Message);
    }

    public static void an_exception_in_the_script_reader_fails_the_load()
    {
        Exception? trouble = new FileNotFoundException("no pack");
        var config = new Config
        {
            Scripts = "ai",
            ReadScripts = (root, scripts) =>
            {
                scripts.Add("empty.lua", "");
                scripts.Add("cast.lua", trouble == null ? "require 'wits.soldier'" : throw trouble);
            },
        };
        WitsException refusal = Throws<WitsException>(() => WitsRuntime.Create(config));
        Equal((Status.FileError, trouble), (refusal.Status, refusal.InnerException));
        trouble = null;
        using WitsRuntime ai = WitsRuntime.Create(config);
        trouble = new FileNotFoundException("pack is gone");
        Refused(Status.FileError, "", ai.Reload);
        Has("pack is gone", ai.Errors().ToString());
        AddSoldier(ai);
    }

    public static void an_exception_with_no_runtime_to_report_to_is_thrown_by_the_call()
    {
        using WitsGrid grid = WitsGrid.Create(new GridConfig { Width = 4, Height = 4 });
        var sampler = new GridSampler { FloorAt = point => point.X / 10, Starts = new[] { new Vec3(1, 1, 0) } };
        grid.Fill(sampler);
        Equal(0.25, grid.FloorHeight(new Cell(2, 0)));
        var trouble = new IOException("no physics");
        sampler.FloorAt = point => 7;
        sampler.TerrainAt = point => throw trouble;
        Equal(trouble, Throws<WitsException>(() => grid.Fill(sampler)).InnerException);
    }

    public static void a_game_function_takes_and_returns_values()
    {
        using WitsRuntime ai = Start(Actor("agent:emit('got', { text = wits.game.join('é', { n = 2 }), " +
            "list = wits.game.same({ 5 }) }) agent:wait(99)"));
        Id actor = ai.AddAgent(new ObjectDef { Character = "actor" });
        TableView escaped = default;
        ai.Register("same", (agent, arguments) => arguments[0]);
        ai.Register("join", (agent, arguments) =>
        {
            ai.Register("join", null);
            escaped = arguments[1].AsTable;
            return $"{agent == actor} {arguments[0]} {escaped["n"]} {arguments[2]} {arguments.Count}";
        });
        GC.Collect();
        Equal("{list = {1 = 5}, text = True é 2 nil 2}", Await(ai, EventType.Custom).Values.ToString());
        Has("its callback", Throws<InvalidOperationException>(() => _ = escaped.Count).Message);
    }

    public static void an_exception_in_a_game_function_is_an_error_at_the_line_that_called_it()
    {
        using WitsGrid grid = WitsGrid.Create(new GridConfig { Width = 4, Height = 4 });
        var misuses = new Dictionary<string, Action<WitsRuntime>>
        {
            ["IOException: jammed"] = ai => throw new IOException("jammed\0"),
            ["Dispose cannot be called"] = ai => ai.Dispose(),
            ["cannot be called from inside"] = ai => grid.Dispose(),
            ["Load cannot be called"] = ai => grid.Load(grid.Save()),
            ["WitsException"] = ai => ai.Tick(1),
        };
        foreach (KeyValuePair<string, Action<WitsRuntime>> misuse in misuses)
        {
            using WitsRuntime ai = Start(Actor("wits.game.act()"), new Config { World = grid });
            ai.AddAgent(new ObjectDef { Character = "actor" });
            ai.Register("act", (agent, arguments) =>
            {
                misuse.Value(ai);
                return true;
            });
            string? message = Await(ai, EventType.Error).Message;
            Has("test.lua:1:", message);
            Has(misuse.Key, message);
            ai.Tick(1);
        }
    }

    public static void a_delegate_is_let_go_when_the_library_has_done_with_it()
    {
        WitsRuntime ai = null!;
        var given = new List<WeakReference>();
        // On a thread of its own, so that Mono finds no leftover pointer on the stack.
        int CountAliveAfter(Action<object> give)
        {
            var thread = new Thread(() =>
            {
                object token = new object();
                given.Add(new WeakReference(token));
                give(token);
            });
            thread.Start();
            thread.Join();
            GC.Collect();
            return given.FindAll(each => each.IsAlive).Count;
        }
        Equal(1, CountAliveAfter(token => ai = Start("", new Config { Log = (level, text) => GC.KeepAlive(token) })));
        Equal(2, CountAliveAfter(token => ai.Register("a", (agent, arguments) => token.ToString())));
        Equal(2, CountAliveAfter(token => ai.Register("a", (agent, arguments) => token.ToString())));
        Equal(3, CountAliveAfter(token => ai.Register("b", (agent, arguments) => token.ToString())));
        Equal(3, CountAliveAfter(token => ai.Draw(new Drawer { Line = (pen, from, to) => GC.KeepAlive(token) })));
        Equal(0, CountAliveAfter(token => ai.Dispose()));
    }

    public static void a_warm_tick_allocates_nothing()
    {
        var field = new Field();
        string script = Actor("agent:emit('größe', { word = wits.game.word('in', 1) }) " +
            "agent:path_cost(wits.vector(wits.game.word('x', 2), 0, 0)) agent:animate('wave')");
        using WitsRuntime ai = Start(script, new Config { World = field });
        int words = 0, names = 0, commands = 0;
        ai.Register("word", (agent, arguments) => arguments[0].AsString == "in" ? "out" : (Value)(++words % 5000));
        var ids = new Id[20];
        var positions = new Vec3[ids.Length];
        for (int i = 0; i < ids.Length; i++)
            ids[i] = ai.AddAgent(new ObjectDef { Character = i < 4 ? "actor" : "soldier", Team = $"{i % 2}" });
        var noise = new NoiseDef { Kind = "shot" };

        long Frames(int count)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int frame = 0; frame < count; frame++)
            {
                for (int i = 0; i < ids.Length; i++)
                    positions[i] = new Vec3(i % 2 * 9 + frame % 7, i, 0);
                ai.SetPoses(ids, positions);
                ai.SetPose(ids[5], positions[5], new Vec3(-1, 0, 0));
                ai.SetFact(ids[4], "armed", true);
                ai.SetFact(ids[frame % 4], "acted", false);
                ai.Noise(noise);
                ai.Tick(1.0 / 30);
                foreach (WitsEvent each in ai.ReadEvents())
                {
                    names += each.Name != each.Reason && each.Subject.Kind != ValueKind.Table ? 1 : 0;
                    names += each.Type == EventType.Custom && each.Values["word"].AsString == "out" ? 1 : 0;
                    commands += ai.Finish(each.Command, true) ? 1 : 0;
                }
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
        // The same frames are played again, so that no name comes for the first time.
        byte[] start = ai.Save();
        True(Frames(300) > 0);
        ai.Load(start);
        Frames(300);
        ai.Load(start);
        (field.Rays, field.Paths, words, names, commands) = (0, 0, 0, 0, 0);
        Equal(0, Frames(300));
        Equal("{}", ai.Errors().ToString());
        True(field.Rays > 100 && field.Paths > 10 && words > 10 && names > 100 && commands > 10);

        field.OnCall = name => GC.KeepAlive(new object());
        True(Frames(30) > 0);
    }

    public static void the_inspector_shows_what_the_game_draws_and_offers()
    {
        if (!File.Exists(InspectorLibrary))
            throw new Skipped("the inspector was not built");
        using WitsRuntime first = Start(), ai = Start();
        Table? offered = null;
        var config = new InspectorConfig
        {
            Describe = offer => (offered = offer)["help"] = "Mind the gap",
            Draw = canvas =>
            {
                canvas.Text(new Pen(), new Vec3(1, 2, 0), "Größe");
                canvas.Polygon(new Pen(), new[] { default, new Vec3(4321.5, 0, 0), new Vec3(0, 1, 0) });
                throw new IOException("out of ink");
            },
        };
        using Inspector inspector = Inspector.Open(first, null, config);
        inspector.Watch(ai);
        first.Dispose();
        string frame = Get(inspector, "frame");
        Has(Bytes.GetString(Encoding.UTF8.GetBytes("Größe")), frame);
        Has(Bytes.GetString(BitConverter.GetBytes(4321.5)), frame);
        WitsEvent error = Await(ai, EventType.Error);
        Has("out of ink", error.Message);
        inspector.Note(error);
        Has("Mind the gap", Get(inspector, "offer"));
        Throws<ObjectDisposedException>(() => offered!["late"] = 1);
        ai.Dispose();
        True(inspector.IsDisposed);
    }

    static string Get(Inspector inspector, string route)
    {
        var address = new Uri(inspector.Address);
        using var client = new TcpClient(address.Host, address.Port);
        client.Client.Send(Encoding.UTF8.GetBytes(
            $"GET {address.AbsolutePath}{route}{address.Query} HTTP/1.0\r\nHost: {address.Authority}\r\n\r\n"));
        var reading = new StreamReader(client.GetStream(), Bytes).ReadToEndAsync();
        while (!reading.Wait(1))
            inspector.Poll(0);
        return reading.Result;
    }
}
