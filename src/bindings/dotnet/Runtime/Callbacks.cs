// Calls from the library into the game. Each arrives at a static method, which catches every exception.
#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using Wits.Native;

namespace Wits
{
    /// <summary>A function that scripts call. An exception becomes an error in the calling script.</summary>
    public delegate Value GameFunction(Id agent, Arguments arguments);

    /// <summary>Adds each script and sheet under <paramref name="root"/>. It throws if it cannot read them.</summary>
    public delegate void ScriptReader(string root, ScriptList scripts);

    /// <summary>What a script passed to a <see cref="GameFunction"/>.</summary>
    public readonly unsafe ref struct Arguments
    {
        readonly wits_value* first;
        readonly Loan loan;

        internal Arguments(wits_value* first, nuint count, Loan loan)
        {
            this.first = first;
            this.loan = loan;
            Count = (int)count;
        }

        public int Count { get; }

        /// <summary>An argument, counting from 0. One that was left out is nil, as in Lua.</summary>
        public Value this[int index] => index >= Count ? default : new Value(first[Call.Index(index, Count)], loan);
    }

    /// <summary>Collects the scripts of a <see cref="ScriptReader"/>.</summary>
    public readonly unsafe ref struct ScriptList
    {
        readonly wits_add_script_fn add;
        readonly void* list;

        internal ScriptList(IntPtr add, void* list)
        {
            this.add = Marshal.GetDelegateForFunctionPointer<wits_add_script_fn>(add);
            this.list = list;
        }

        /// <summary>Adds a file. Its path is relative to the root, with forward slashes.</summary>
        public void Add(string path, string text) => Add(path, Encoding.UTF8.GetBytes(text));

        /// <summary>Adds a file as the bytes that it was saved as.</summary>
        public void Add(string path, ReadOnlySpan<byte> contents)
        {
            var call = new Call(null);
            try
            {
                byte* text = contents.IsEmpty ? call.Text("") : call.Copy(contents);
                add(list, call.Text(Call.Given(path, nameof(path))), text, (nuint)contents.Length);
            }
            finally
            {
                call.End();
            }
        }
    }

    /// <summary>What a native <c>user</c> pointer stands for: the delegates that were given in one call.</summary>
    internal sealed unsafe class Callback
    {
        GCHandle self;

        public Callback() => self = GCHandle.Alloc(this);

        public List<Delegate> Functions { get; } = new List<Delegate>();

        public Lease Arguments { get; } = new Lease("for the length of its callback");

        public Handle? Owner { get; set; }

        public void* User => (void*)GCHandle.ToIntPtr(self);

        public void Free() => self.Free();
    }

    /// <summary>One run of a callback. Outside its own <c>try</c>, a callback does nothing that can throw.</summary>
    internal unsafe ref struct Visit
    {
        [ThreadStatic] static int depth, inspectorDepth;
        // Strings that callbacks have returned, which the library reads afterwards.
        [ThreadStatic] static Arena results;

        readonly Callback callback;
        Table? lent;

        public Visit(void* user)
        {
            callback = (Callback)GCHandle.FromIntPtr((IntPtr)user).Target!;
            lent = null;
            depth++;
            inspectorDepth += callback.Owner is Inspector ? 1 : 0;
        }

        public static bool IsInside => depth > 0;

        public readonly Loan Loan => callback.Arguments.Lend();

        public static byte* Keep(string? text) => results.Text(text);

        public static void FreeResults()
        {
            if (!IsInside)
                results.Free();
        }

        public static void Refuse(string method, bool inspectorMay = false)
        {
            if (depth > (inspectorMay ? inspectorDepth : 0))
                throw new WitsException(Status.Busy, $"{method} cannot be called from inside a callback.");
        }

        public readonly T Find<T>() where T : Delegate
        {
            callback.Owner?.Changed();
            foreach (Delegate function in callback.Functions)
            {
                if (function is T found)
                    return found;
            }
            throw new InvalidOperationException($"No {typeof(T).Name} was given.");
        }

        public Table Lend(wits_table* table)
        {
            lent = new Table();
            lent.Open(table, null, null, borrowed: true);
            return lent;
        }

        public readonly void Fail(string function, Exception exception) => Fault.Add(callback, function, exception);

        public readonly void Dispose()
        {
            depth--;
            inspectorDepth -= callback.Owner is Inspector ? 1 : 0;
            lent?.Close();
            callback.Arguments.End();
            callback.Owner?.Changed();
        }
    }

    /// <summary>An exception from a callback. It waits, because some callbacks may not call the library.</summary>
    internal sealed class Fault
    {
        [ThreadStatic] static List<Fault>? waiting;
        [ThreadStatic] static bool isReporting;

        readonly Callback callback;
        readonly string function;

        Fault(Callback callback, string function, Exception exception) =>
            (this.callback, this.function, Exception) = (callback, function, exception);

        public Exception Exception { get; }

        public static void Add(Callback callback, string function, Exception exception) =>
            (waiting ??= new List<Fault>()).Add(new Fault(callback, function, exception));

        /// <summary>The first fault of a call that has failed, which reports it by itself.</summary>
        public static Fault? Take(Callback callback)
        {
            Fault? first = waiting?.Find(fault => fault.callback == callback);
            waiting?.RemoveAll(fault => fault.callback == callback);
            return first;
        }

        /// <summary>Makes each an error event. Where there is no runtime to have one, throws the first.</summary>
        public static void ReportAll()
        {
            if (waiting == null || waiting.Count == 0 || isReporting || Visit.IsInside)
                return;
            Fault? unreported = null;
            isReporting = true;
            try
            {
                // A report is logged, and the log may throw in its turn. That is reported too, but only once.
                for (int i = 0, most = waiting.Count + 1; i < waiting.Count && i < most; i++)
                {
                    if (waiting[i].callback.Owner?.Reporter is { IsDisposed: false, Home: not Replay } runtime)
                        runtime.ReportError(waiting[i].ToString());
                    else
                        unreported ??= waiting[i];
                }
            }
            finally
            {
                waiting.Clear();
                isReporting = false;
            }
            if (unreported != null)
                throw new WitsException(Status.Invalid, $"{unreported.function} threw.", unreported.Exception);
        }

        /// <summary>The exception's type, message and stack. Its own code makes those, and may throw too.</summary>
        public static string Describe(Exception exception)
        {
            try
            {
                return exception.ToString().Replace('\0', ' ');
            }
            catch (Exception)
            {
                return exception.GetType().Name;
            }
        }

        public override string ToString() => $"{function} threw {Describe(Exception)}";
    }

    internal static unsafe partial class Thunks
    {
        // Fields keep the delegates alive for as long as native code has their addresses.
        static readonly wits_game_fn game_fn_delegate = OnGameFunction;
        static readonly wits_read_scripts_fn read_scripts_fn_delegate = OnReadScripts;
        internal static readonly IntPtr game_fn = Marshal.GetFunctionPointerForDelegate(game_fn_delegate);
        internal static readonly IntPtr read_scripts_fn =
            Marshal.GetFunctionPointerForDelegate(read_scripts_fn_delegate);

        [MonoPInvokeCallback(typeof(wits_game_fn))]
        static byte OnGameFunction(void* user, Id agent, wits_value* args, nuint count, wits_value* result)
        {
            using var visit = new Visit(user);
            try
            {
                Value value = visit.Find<GameFunction>()(agent, new Arguments(args, count, visit.Loan));
                *result = value.ToNative(Visit.Keep(value.Text));
                return 1;
            }
            catch (Exception exception)
            {
                *result = ((Value)"").ToNative(Visit.Keep(Fault.Describe(exception)));
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(wits_read_scripts_fn))]
        static byte OnReadScripts(void* user, byte* root, IntPtr add, void* list)
        {
            using var visit = new Visit(user);
            try
            {
                visit.Find<ScriptReader>()(Utf8.Read(root) ?? "", new ScriptList(add, list));
                return 1;
            }
            catch (Exception exception)
            {
                visit.Fail(nameof(ScriptReader), exception);
                return 0;
            }
        }
    }
}
