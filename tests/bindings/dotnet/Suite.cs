// Runs each public static method of each class whose name ends in "Tests", and reports in TAP.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using Wits;

sealed class Skipped : Exception
{
    public Skipped(string reason) : base(reason) { }
}

static class Suite
{
    public static readonly string Root = Environment.GetEnvironmentVariable("WITS_ROOT")!;
    public static readonly string Build = Environment.GetEnvironmentVariable("WITS_BUILD")!;
    public static readonly string InspectorLibrary = Build + "/src/tools/inspector/libwits-inspector.so";

    static int Main(string[] arguments)
    {
        MethodInfo[] cases = typeof(Suite).Assembly.GetTypes().Where(type => type.Name.EndsWith("Tests"))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
            .Where(method => arguments.All(method.Name.Contains)).ToArray();
        Console.WriteLine($"1..{cases.Length}");
        int number = 0, status = 0;
        foreach (MethodInfo method in cases)
        {
            string title = $"ok {++number} - {method.Name}";
            try
            {
                ((Action)method.CreateDelegate(typeof(Action)))();
                Console.WriteLine(title);
            }
            catch (Skipped skipped)
            {
                Console.WriteLine($"{title} # SKIP {skipped.Message}");
            }
            catch (Exception exception)
            {
                Console.WriteLine($"not {title}\n{exception}".Replace("\n", "\n# "));
                status = 1;
            }
        }
        return status;
    }

    public static void Equal<T>(T expected, T actual)
    {
        if (!EqualityComparer<T>.Default.Equals(expected, actual))
            throw new Exception($"expected {expected}, but got {actual}");
    }

    public static void True(bool holds) => Equal(true, holds);

    public static void Has(string part, string? text) => Equal(part, text?.Contains(part) == true ? part : text);

    public static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception) when (exception.GetType() == typeof(T))
        {
            return exception;
        }
        throw new Exception($"expected {typeof(T).Name}, but nothing was thrown");
    }

    public static void Refused(Status status, string part, Action action)
    {
        WitsException exception = Throws<WitsException>(action);
        Equal(status, exception.Status);
        Has(part, exception.Message);
    }

    /// <summary>What a shell command prints. It must succeed.</summary>
    public static string Shell(string command)
    {
        var start = new ProcessStartInfo("sh", "-e")
        {
            RedirectStandardInput = true,
            RedirectStandardOutput = true,
            UseShellExecute = false,
        };
        using Process process = Process.Start(start)!;
        process.StandardInput.WriteLine($"exec 2>&1; {command}");
        process.StandardInput.Close();
        string output = process.StandardOutput.ReadToEnd();
        process.WaitForExit();
        return process.ExitCode == 0 ? output : throw new Exception($"{command} failed:\n{output}");
    }

    /// <summary>What the Main of a class prints.</summary>
    public static string Play(string program)
    {
        TextWriter console = Console.Out, output = new StringWriter();
        Console.SetOut(output);
        try
        {
            Type.GetType(program, true)!.GetMethod("Main", BindingFlags.NonPublic | BindingFlags.Static)!
                .Invoke(null, null);
        }
        finally
        {
            Console.SetOut(console);
        }
        return output.ToString()!;
    }

    /// <summary>A runtime with the stock soldier, and a script.</summary>
    public static WitsRuntime Start(string script = "", Config? config = null)
    {
        config ??= new Config();
        config.Scripts = "ai";
        config.ReadScripts = (root, scripts) =>
            scripts.Add("test.lua", "local wits = require 'wits'; require 'wits.soldier'; " + script);
        return WitsRuntime.Create(config);
    }

    /// <summary>The script of a character, "actor", whose one action has these stages.</summary>
    public static string Actor(params string[] stages) =>
        "wits.facts { acted = false } wits.goal 'act' { wants = { acted = true }, priority = 1 } " +
        "wits.action 'acting' { effects = { acted = true }, run = { " +
        string.Concat(stages.Select(stage => $"function(agent) {stage} end, ")) + "} } " +
        "wits.character 'actor' { actions = { 'acting' }, goals = { 'act' } }";

    /// <summary>An armed soldier, with an enemy in front of it.</summary>
    public static Id AddSoldier(WitsRuntime ai)
    {
        Id soldier = ai.AddAgent(new ObjectDef { Character = "soldier", Team = "guards" });
        ai.SetFact(soldier, "armed", true);
        ai.AddEntity(new ObjectDef { Team = "thieves", Position = new Vec3(8, 0, 0) });
        return soldier;
    }

    /// <summary>Ticks until an event of a type comes.</summary>
    public static WitsEvent Await(WitsRuntime ai, EventType type)
    {
        for (int tick = 0; tick < 300; tick++)
        {
            foreach (WitsEvent each in ai.ReadEvents())
            {
                if (each.Type == type)
                    return each;
                if (each.Type == EventType.Error)
                    throw new Exception(each.Message);
            }
            ai.Tick(1.0 / 30);
        }
        throw new Exception($"no {type} event came");
    }
}
