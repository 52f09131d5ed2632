// One call into the library: the memory of its arguments, its callbacks, and how its failure becomes an exception.
#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using Wits.Native;

namespace Wits
{
    /// <summary>The library refused a call. The message says why.</summary>
    public sealed class WitsException : Exception
    {
        internal WitsException(Status status, string message, Exception? cause = null) : base(message, cause)
        {
            Status = status;
        }

        /// <summary>The kind of error.</summary>
        public Status Status { get; }
    }

    /// <summary>Blocks of native memory that are freed together.</summary>
    internal unsafe struct Arena
    {
        // Each block starts with the address of the one before. The rest stays aligned as the allocator's are.
        const int Header = 16;

        void** blocks;

        /// <summary>Null for no elements.</summary>
        public void* Allocate(int count, int size)
        {
            if (count == 0)
                return null;
            var block = (void**)Marshal.AllocHGlobal(checked(Header + (nint)count * size));
            *block = blocks;
            blocks = block;
            return (byte*)block + Header;
        }

        public byte* Text(string? text)
        {
            if (text == null)
                return null;
            if (text.AsSpan().IndexOf('\0') >= 0)
                throw new ArgumentException("A string for Wits cannot contain the character U+0000.");
            int length = Encoding.UTF8.GetByteCount(text);
            var bytes = (byte*)Allocate(length + 1, 1);
            bytes[Encoding.UTF8.GetBytes(text, new Span<byte>(bytes, length))] = 0;
            return bytes;
        }

        public void Free()
        {
            while (blocks != null)
            {
                void** block = blocks;
                blocks = (void**)*block;
                Marshal.FreeHGlobal((IntPtr)block);
            }
        }
    }

    internal unsafe ref struct Call
    {
        readonly bool changes;
        Handle? owner, second;
        Arena memory;
        Callback? callback;

        /// <param name="owner">The handle that the call is made on, which has the message if it fails.</param>
        /// <param name="changes">Whether it may free what earlier calls have lent.</param>
        public Call(Handle? owner, bool changes = true)
        {
            this = default;
            this.owner = owner;
            this.changes = changes;
        }

        public static T Given<T>(T? argument, string name) where T : class =>
            argument ?? throw new ArgumentNullException(name);

        public static nuint Size(int size) =>
            size >= 0 ? (nuint)size : throw new ArgumentOutOfRangeException(nameof(size), "A size cannot be negative.");

        public static nuint Index(int index, int count) =>
            index >= 0 && index < count ? (nuint)index : throw new ArgumentOutOfRangeException(nameof(index));

        public static void MatchLength(int length, int wanted, bool mayBeEmpty, string name)
        {
            if (length != wanted && !(mayBeEmpty && length == 0))
                throw new ArgumentException($"It has {length} elements, but the first array has {wanted}.", name);
        }

        /// <summary>Native memory that lasts until the call ends.</summary>
        public void* Allocate(int count, int size) => memory.Allocate(count, size);

        public T* Copy<T>(ReadOnlySpan<T> elements) where T : unmanaged
        {
            var copy = (T*)Allocate(elements.Length, sizeof(T));
            elements.CopyTo(new Span<T>(copy, elements.Length));
            return copy;
        }

        public T* Copy<T>(T? value) where T : unmanaged
        {
            if (!value.HasValue)
                return null;
            var copy = (T*)Allocate(1, sizeof(T));
            *copy = value.GetValueOrDefault();
            return copy;
        }

        public byte* Text(string? text) => memory.Text(text);

        /// <summary>A handle as an argument. A handle that the call makes depends on it.</summary>
        public void* Use(Handle? handle)
        {
            if (handle == null)
                return null;
            if (handle != owner)
                second = handle;
            return handle.Pointer;
        }

        /// <summary>A delegate as an argument. It lasts until the call ends, unless a handle keeps it.</summary>
        public IntPtr Function(Delegate? function, IntPtr thunk, ref void* user)
        {
            if (function == null)
                return IntPtr.Zero;
            callback ??= new Callback { Owner = owner };
            callback.Functions.Add(function);
            user = callback.User;
            return thunk;
        }

        /// <summary>Gives the call's delegates to its owner, in place of those that it had under this key.</summary>
        public void Keep(string key)
        {
            owner!.Keep(key, callback);
            callback = null;
        }

        public T Adopt<T>(T handle, void* pointer) where T : Handle
        {
            handle.Open(pointer, owner?.Home, second);
            if (changes)
                owner?.Changed();
            owner = handle;
            Keep("");
            return handle;
        }

        /// <summary>For a result that lasts until the next call.</summary>
        public readonly Loan Lend() => owner == null ? default : owner.Home.Results.Lend(after: changes);

        public readonly Loan LendEvent() => owner!.Home.Events.Lend();

        public readonly void Check(Status status)
        {
            if (status != Status.Ok)
                throw new WitsException(status, owner?.Explain(status) ?? second?.Explain(status) ?? $"{status}.");
        }

        public readonly bool CheckUnlessLate(Status status)
        {
            Check(status == Status.StaleId ? Status.Ok : status);
            return status == Status.Ok;
        }

        /// <summary>For a call that returned no pointer or no id.</summary>
        public readonly WitsException Failure()
        {
            Status status = owner?.Reporter?.LastStatus ?? Status.Ok;
            status = status == Status.Ok ? Status.OutOfMemory : status;
            return new WitsException(status, owner?.Explain(status) ?? $"{status}.");
        }

        public readonly WitsException Failure(wits_error* error)
        {
            string message = Utf8.Read(error->message)!;
            Fault? fault = callback == null ? null : Fault.Take(callback);
            return new WitsException(error->status, fault == null ? message : $"{message}\n{fault}", fault?.Exception);
        }

        public void End()
        {
            memory.Free();
            Visit.FreeResults();
            callback?.Free();
            if (changes)
            {
                owner?.Changed();
                if (second?.Home != owner?.Home)
                    second?.Changed();
            }
            Fault.ReportAll();
        }
    }

    /// <summary>Reads the library's strings. Short ones are cached, so that a name is allocated only once.</summary>
    internal static unsafe class Utf8
    {
        const int LongestCached = 256, MostCached = 16384;

        [ThreadStatic] static Dictionary<long, string>? cache;

        public static string? Read(byte* text)
        {
            if (text == null)
                return null;
            int length = 0;
            long hash = 0;
            for (; text[length] != 0; length++)
                hash = unchecked((hash ^ text[length]) * 1099511628211 + 1);
            if (length > LongestCached)
                return Encoding.UTF8.GetString(text, length);
            char* decoded = stackalloc char[length + 1];
            var characters = new ReadOnlySpan<char>(decoded, Encoding.UTF8.GetChars(text, length, decoded, length));
            cache ??= new Dictionary<long, string>();
            if (cache.TryGetValue(hash, out string? known) && characters.SequenceEqual(known.AsSpan()))
                return known;
            if (cache.Count == MostCached)
                cache.Clear();
            return cache[hash] = new string(characters);
        }
    }
}
