// What the generated declarations of the C API need: the libraries' names, and two types that C spells differently.
#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Wits
{
    /// <summary>Names an agent, entity, place, memory, command or query. An id is never reused.</summary>
    public enum Id : ulong
    {
        /// <summary>The id of nothing.</summary>
        None = 0,
    }
}

namespace Wits.Native
{
    internal static class Libraries
    {
        // Where a game cannot load libraries, Wits is linked into the program itself.
#if WITS_INTERNAL || ((UNITY_IOS || UNITY_TVOS || UNITY_WEBGL) && !UNITY_EDITOR)
        internal const string Wits = "__Internal";
#else
        internal const string Wits = "wits";
#endif
        // Never linked in: a program would then need the inspector's symbols, even if it made no use of them.
        internal const string Inspector = "wits-inspector";
    }

    /// <summary>The member <c>as</c> of a value.</summary>
    [StructLayout(LayoutKind.Explicit)]
    public unsafe struct wits_value_union
    {
        [FieldOffset(0)] public Vec3 vector;
        [FieldOffset(0)] public byte boolean;
        [FieldOffset(0)] public long integer;
        [FieldOffset(0)] public double number;
        [FieldOffset(0)] public byte* @string;
        [FieldOffset(0)] public Id id;
        [FieldOffset(0)] public wits_table* table;
    }

    /// <summary>What the C headers call a type, a field or a constant.</summary>
    [AttributeUsage(AttributeTargets.Enum | AttributeTargets.Struct | AttributeTargets.Field)]
    internal sealed class NativeNameAttribute : Attribute
    {
        public NativeNameAttribute(string name) => Name = name;

        public string Name { get; }
    }

    /// <summary>Marks a method that native code calls. Ahead-of-time compilers look for it by name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }
}
