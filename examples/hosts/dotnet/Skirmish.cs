// Two squads fight on a grid, with a save and a load halfway. It prints what they shout, and then a hash of every
// event. The same game in C, tests/install/game/trace.c, prints the same hash.
#nullable enable
using System;
using System.Text;
using Wits;

sealed class Soldier
{
    public Id Id, Walk, Animation;
    public Vec3 At, To;
    public int AnimationEnds; // a tick
}

sealed class Skirmish
{
    const int Ticks = 1200;

    readonly WitsRuntime ai;
    readonly Soldier[] soldiers = new Soldier[8];
    ulong hash = 14695981039346656037;
    int shots;

    Skirmish(WitsRuntime ai) => this.ai = ai;

    static void Main()
    {
        using WitsGrid grid = WitsGrid.Create(new GridConfig { Width = 28, Height = 20 });
        for (int y = 2; y < 18; y += 3)
        {
            for (int x = 7; x < 22; x += 7)
                grid.SetTerrain(new Cell(x, y), y % 2 == 1 ? GridTerrain.Wall : GridTerrain.LowCover);
        }
        using WitsRuntime ai = WitsRuntime.Create(new Config
        {
            Scripts = "ai",
            ReadScripts = (root, scripts) => scripts.Add("cast.lua", "require 'wits.tactics'"),
            World = grid,
        });

        var game = new Skirmish(ai);
        game.Populate(grid);
        for (int tick = 0; tick < Ticks; tick++)
        {
            if (tick == Ticks / 2)
                ai.Load(ai.Save());
            foreach (Soldier soldier in game.soldiers)
                game.Advance(soldier, tick);
            ai.Tick(1.0 / 60);
            foreach (WitsEvent happening in ai.ReadEvents())
                game.Take(happening, tick);
        }
        Console.WriteLine($"{game.shots} shots, {game.hash:x16}");
    }

    void Populate(WitsGrid grid)
    {
        for (int i = 0; i < soldiers.Length; i++)
        {
            bool isRed = i % 2 == 1;
            var soldier = soldiers[i] = new Soldier { At = new Vec3(isRed ? 3.3 : 24.7, 3.1 + 1.7 * i, 0) };
            soldier.Id = ai.AddAgent(new ObjectDef
            {
                Character = "squad_soldier",
                Team = isRed ? "red" : "blue",
                Position = soldier.At,
                Facing = new Vec3(isRed ? 1 : -1, 0.1, 0),
                Key = (ulong)i + 1, // comes back in each event
            });
            ai.SetFact(soldier.Id, "armed", true);
            ai.SetFact(soldier.Id, "unlimited_ammo", true);
        }
        grid.AddPlaces(ai);
    }

    // Carries out the soldier's commands, and answers each when it is done.
    void Advance(Soldier soldier, int tick)
    {
        var way = new Vec3(soldier.To.X - soldier.At.X, soldier.To.Y - soldier.At.Y, 0);
        if (soldier.Walk != Id.None && way.Length > 0.1)
        {
            soldier.At += new Vec3(0.07 * way.X / way.Length, 0.07 * way.Y / way.Length, 0);
            ai.SetPose(soldier.Id, soldier.At, way);
        }
        else if (soldier.Walk != Id.None)
        {
            ai.Finish(soldier.Walk, true);
            soldier.Walk = Id.None;
        }
        if (soldier.Animation != Id.None && tick >= soldier.AnimationEnds)
        {
            ai.Finish(soldier.Animation, true);
            soldier.Animation = Id.None;
        }
    }

    void Take(in WitsEvent happening, int tick)
    {
        AddToHash(happening);
        switch (happening.Type)
        {
            case EventType.Move:
                soldiers[happening.Key - 1].Walk = happening.Command;
                soldiers[happening.Key - 1].To = happening.Position;
                break;
            case EventType.Animate or EventType.Use:
                soldiers[happening.Key - 1].Animation = happening.Command;
                soldiers[happening.Key - 1].AnimationEnds = tick + 30;
                shots += happening.Name == "fire" ? 1 : 0;
                break;
            case EventType.Bark:
                Console.WriteLine($"{happening.Time:F1} s, soldier {happening.Key}: {happening.Text}");
                break;
            case EventType.Error:
                Console.Error.WriteLine(happening.Message);
                break;
        }
    }

    void AddToHash(in WitsEvent happening)
    {
        AddToHash(BitConverter.GetBytes(happening.Time));
        AddToHash(BitConverter.GetBytes((ulong)happening.Agent));
        AddToHash(BitConverter.GetBytes(happening.Position.X));
        AddToHash(BitConverter.GetBytes(happening.Position.Y));
        AddToHash(BitConverter.GetBytes(happening.Position.Z));
        AddToHash(Encoding.UTF8.GetBytes(happening.Name + "\0"));
    }

    void AddToHash(byte[] bytes)
    {
        foreach (byte each in bytes)
            hash = unchecked((hash ^ each) * 1099511628211);
    }
}
