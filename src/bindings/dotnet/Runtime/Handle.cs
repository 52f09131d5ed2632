// Who owns native memory, and for how long it is lent.
#nullable enable
using System;
using System.Collections.Generic;

namespace Wits
{
    /// <summary>
    /// Owns something of the library's. Disposing it first disposes all that needs it, such as a runtime's tables.
    /// It has no finalizer, because a runtime may be used by only one thread at a time.
    /// </summary>
    public abstract unsafe class Handle : IDisposable
    {
        void* pointer;
        bool isBorrowed;
        Handle? home, other;
        HashSet<Handle>? dependents;
        Dictionary<string, Callback>? callbacks;
        Lease? results, events, contents;

        private protected Handle() { }

        /// <summary>Whether it has been disposed, by itself or along with what it needs.</summary>
        public bool IsDisposed => pointer == null;

        /// <summary>The native handle, for the functions of <see cref="Native.Api"/>.</summary>
        public void* Pointer => pointer != null ? pointer : throw new ObjectDisposedException(GetType().Name);

        /// <summary>The runtime or the replay whose memory it uses, or else itself.</summary>
        internal Handle Home => home ?? this;

        internal Lease Results => results ??= new Lease("until the next call on its runtime");

        internal Lease Events => events ??= new Lease("until the next tick, or the next step of a replay");

        internal Lease Contents => contents ??= new Lease("until its table changed or was disposed");

        /// <summary>The runtime that has the messages of its failures.</summary>
        internal virtual WitsRuntime? Reporter => home?.Reporter;

        /// <summary>Frees it. Inside a callback, only a table may be disposed.</summary>
        public void Dispose()
        {
            if (pointer == null || isBorrowed)
                return;
            if (this is not Table)
                Visit.Refuse(nameof(Dispose));
            GC.SuppressFinalize(this);
            Status status = Close();
            Fault.ReportAll();
            if (status != Status.Ok)
                throw new WitsException(status, Explain(status) ?? $"{status}.");
        }

        internal void Open(void* opened, Handle? newHome, Handle? newOther, bool borrowed = false)
        {
            pointer = opened;
            isBorrowed = borrowed;
            DependOn(newHome, newOther);
        }

        internal Status Close()
        {
            if (pointer == null)
                return Status.Ok;
            if (dependents != null)
            {
                foreach (Handle dependent in new List<Handle>(dependents))
                    dependent.Close();
            }
            Status status = isBorrowed ? Status.Ok : Free(pointer);
            pointer = null;
            Changed();
            events?.End();
            home?.dependents!.Remove(this);
            other?.dependents!.Remove(this);
            if (callbacks != null)
            {
                foreach (Callback callback in callbacks.Values)
                    callback.Free();
                callbacks = null;
            }
            return status;
        }

        /// <summary>Ends the loans that a call on it may have made stale. A table has its own.</summary>
        internal void Changed() => (this is Table ? contents : Home.results)?.End();

        internal void Keep(string key, Callback? callback)
        {
            if (callbacks != null && callbacks.Remove(key, out Callback? old))
                old.Free();
            if (callback == null)
                return;
            callback.Owner = this;
            (callbacks ??= new Dictionary<string, Callback>())[key] = callback;
        }

        /// <summary>The library's message for a failure that has just happened, if it left one.</summary>
        internal virtual string? Explain(Status status) =>
            Reporter is { IsDisposed: false } runtime && runtime.LastStatus == status ? runtime.LastError : null;

        private protected void DependOn(Handle? newHome, Handle? newOther)
        {
            home?.dependents!.Remove(this);
            other?.dependents!.Remove(this);
            (home, other) = (newHome, newOther);
            if (home != null)
                (home.dependents ??= new HashSet<Handle>()).Add(this);
            if (other != null)
                (other.dependents ??= new HashSet<Handle>()).Add(this);
        }

        private protected abstract Status Free(void* handle);
    }

    /// <summary>Counts the times that some native memory may have been freed.</summary>
    internal sealed class Lease
    {
        public Lease(string term) => Term = term;

        public string Term { get; }

        public long Generation { get; private set; }

        /// <param name="after">Whether the loan starts only after the next <see cref="End"/>.</param>
        public Loan Lend(bool after = false) => new Loan(this, Generation + (after ? 1 : 0));

        public void End() => Generation++;
    }

    /// <summary>Permission to read native memory, which ends when its lease does.</summary>
    internal readonly struct Loan
    {
        readonly Lease? lease;
        readonly long generation;

        public Loan(Lease lease, long generation) => (this.lease, this.generation) = (lease, generation);

        public unsafe void* Check(void* pointer)
        {
            if (lease == null)
                throw new InvalidOperationException("This is a default value, not one that Wits has given.");
            if (lease.Generation != generation)
                throw new InvalidOperationException($"This data was lent only {lease.Term}. Copy what you need first.");
            return pointer;
        }
    }
}
