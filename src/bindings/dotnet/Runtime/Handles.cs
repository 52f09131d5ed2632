// The members of the handles that the generator cannot write.
#nullable enable
using System;
using System.Runtime.InteropServices;
using Wits.Native;

namespace Wits
{
    /// <summary>
    /// The game's geometry. Implement any of <see cref="ICastRays"/>, <see cref="IFindPathCosts"/>,
    /// <see cref="ILightAt"/>, <see cref="IRoomAt"/> and <see cref="IFindSteps"/>, or use a <see cref="WitsGrid"/>.
    /// </summary>
    public interface IWorld { }

    internal unsafe partial class World
    {
        public static wits_world* ToNative(IWorld? world, ref Call call) => world switch
        {
            null => null,
            WitsGrid grid => Api.wits_grid_world((wits_grid*)call.Use(grid)),
            _ => call.Copy<wits_world>(new World(world).ToNative(ref call)),
        };

        // After an exception nobody will answer later, so an agent would wait for ever.
        public static void AnswerTheRest(RayQueryBatch rays)
        {
            foreach (RayQuery ray in rays)
                ray.Answer = ray.Answer == RayAnswer.Pending ? RayAnswer.Clear : ray.Answer;
        }

        public static void AnswerTheRest(PathQueryBatch queries)
        {
            foreach (PathQuery query in queries)
                query.Cost = query.Cost == Constants.PathPending ? (query.To - query.From).Length : query.Cost;
        }
    }

    public partial struct Vec3
    {
        public readonly double Length => Math.Sqrt(X * X + Y * Y + Z * Z);

        public static Vec3 operator +(Vec3 a, Vec3 b) => new Vec3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

        public static Vec3 operator -(Vec3 a, Vec3 b) => new Vec3(a.X - b.X, a.Y - b.Y, a.Z - b.Z);

        public static Vec3 operator *(Vec3 a, double scale) => new Vec3(a.X * scale, a.Y * scale, a.Z * scale);
    }

    public unsafe partial class WitsRuntime
    {
        internal override WitsRuntime Reporter => this;

        void* Writable =>
            Home is Replay ? throw new InvalidOperationException("A replay's runtime cannot be changed.") : Pointer;

        /// <summary>Takes each unread event in turn, in a <c>foreach</c>.</summary>
        public EventReader ReadEvents() => new EventReader(this);
    }

    /// <summary>The unread events of a runtime.</summary>
    public struct EventReader
    {
        readonly WitsRuntime runtime;

        internal EventReader(WitsRuntime runtime) => (this.runtime, Current) = (runtime, default);

        public WitsEvent Current { get; private set; }

        public readonly EventReader GetEnumerator() => this;

        public bool MoveNext()
        {
            WitsEvent? next = runtime.NextEvent();
            Current = next.GetValueOrDefault();
            return next.HasValue;
        }
    }

    public unsafe partial class WitsGrid : IWorld
    {
        wits_world_cast_rays_fn? castRays;
        wits_world_find_path_costs_fn? findPathCosts;

        /// <summary>Answers raycasts as the grid would, for a world that uses it for only some things.</summary>
        public void CastRays(RayQueryBatch rays)
        {
            wits_world* world = Api.wits_grid_world((wits_grid*)Pointer);
            castRays ??= Marshal.GetDelegateForFunctionPointer<wits_world_cast_rays_fn>(world->cast_rays);
            castRays(world->user, rays.First, (nuint)rays.Count, rays.Stride);
        }

        /// <summary>Answers path queries as the grid would, for a world that uses it for only some things.</summary>
        public void FindPathCosts(PathQueryBatch queries)
        {
            wits_world* world = Api.wits_grid_world((wits_grid*)Pointer);
            findPathCosts ??=
                Marshal.GetDelegateForFunctionPointer<wits_world_find_path_costs_fn>(world->find_path_costs);
            findPathCosts(world->user, queries.First, (nuint)queries.Count, queries.Stride);
        }

        internal override string? Explain(Status status) => LastError is { Length: > 0 } message ? message : null;
    }

    public unsafe partial class Replay
    {
        WitsRuntime? runtime;

        /// <summary>The runtime as of the latest step, to query or draw. It belongs to the replay.</summary>
        public WitsRuntime Runtime
        {
            get
            {
                wits_runtime* lent = Api.wits_replay_runtime((wits_replay*)Pointer);
                if (runtime == null)
                {
                    runtime = new WitsRuntime();
                    runtime.Open(lent, this, null, borrowed: true);
                }
                return runtime;
            }
        }

        internal override WitsRuntime? Reporter => IsDisposed ? null : Runtime;
    }

    public unsafe partial class Inspector
    {
        /// <summary>Switches to another runtime or grid. A callback may not call it.</summary>
        public void Watch(WitsRuntime runtime, WitsGrid? grid = null)
        {
            Visit.Refuse(nameof(Watch));
            Api.wits_inspector_watch((wits_inspector*)Pointer,
                (wits_runtime*)Call.Given(runtime, nameof(runtime)).Pointer,
                grid == null ? null : (wits_grid*)grid.Pointer);
            DependOn(runtime.Home, grid);
        }
    }
}
