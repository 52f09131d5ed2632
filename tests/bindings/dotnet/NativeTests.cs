// The low-level layer against the headers and the libraries themselves, not against the description that it came from.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Wits;
using Wits.Native;
using static Suite;

static class NativeTests
{
    const BindingFlags Statics = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static;
    static readonly Type[] Types = typeof(Api).Assembly.GetTypes();
    static readonly string Includes =
        $"-I'{Root}/src/include' -I'{Root}/src/include/wits' -I'{Root}/src/tools/inspector'";
    const string Headers = "#include <wits/wits.h>\n#include <wits/inspector.h>\n";

    static CustomAttributeData? Mark(MemberInfo member, string name) =>
        member.CustomAttributes.FirstOrDefault(each => each.AttributeType.Name == name);

    static string NameInC(MemberInfo member) =>
        (string?)Mark(member, "NativeNameAttribute")?.ConstructorArguments[0].Value ?? member.Name;

    static int SizeOf(Type type) =>
        type.IsPointer ? IntPtr.Size : Marshal.SizeOf(type.IsEnum ? Enum.GetUnderlyingType(type) : type);

    static void Holds(IEnumerable<string> conditions)
    {
        File.WriteAllLines("check.c", conditions.Select(each => $"_Static_assert({each}, \"\");").Prepend(Headers));
        Shell($"${{CC:-cc}} -fsyntax-only {Includes} check.c");
    }

    static string Declared(string pattern)
    {
        File.WriteAllText("headers.c", Headers);
        return Sorted(Regex.Matches(Shell($"${{CC:-cc}} -E {Includes} headers.c"), pattern).Select(each => each.Value));
    }

    static string Sorted(IEnumerable<string> names) =>
        string.Join(" ", names.OrderBy(name => name, StringComparer.Ordinal));

    public static void every_struct_has_the_size_and_offsets_that_it_has_in_c()
    {
        var conditions = new List<string>();
        var structs = Types.Where(type => type.IsValueType && !type.IsEnum && NameInC(type).StartsWith("wits_") &&
            type.GetFields().Length > 0 && type != typeof(wits_value_union)).ToList();
        Equal(Declared(@"(?<=struct )wits_\w+(?= \{)"), Sorted(structs.Select(NameInC)));
        foreach (Type type in structs)
        {
            conditions.Add($"sizeof({NameInC(type)}) == {Marshal.SizeOf(type)}");
            foreach (FieldInfo field in type.GetFields())
                AddMember(NameInC(type), NameInC(field), (int)Marshal.OffsetOf(type, field.Name), field.FieldType);
        }
        foreach (FieldInfo field in typeof(wits_value_union).GetFields())
            AddMember("wits_value", "as." + field.Name, (int)Marshal.OffsetOf<wits_value>("as"), field.FieldType);
        Holds(conditions);
        Throws<Exception>(() => Holds(new[] { "sizeof(wits_vec3) == 12" }));

        void AddMember(string owner, string name, int offset, Type type)
        {
            string member = $"(({owner} *)0)->{name}";
            conditions.Add($"offsetof({owner}, {name}) == {offset} && sizeof {member} == {SizeOf(type)}");
            conditions.Add($"_Generic({member}, double: 1, default: 0) == {(type == typeof(double) ? 1 : 0)}");
        }
    }

    public static void every_enum_and_constant_has_the_value_that_it_has_in_c()
    {
        var enums = Types.Where(type => type.IsEnum && NameInC(type).StartsWith("wits_")).ToList();
        Equal(Declared(@"(?<=enum )wits_\w+(?= \{)"), Sorted(enums.Select(NameInC)));
        var fields = enums.Append(typeof(Constants)).SelectMany(type => type.GetFields(Statics));
        Holds(fields.Where(field => field.FieldType != typeof(string))
            .Select(field => $"(long long){NameInC(field)} == {Convert.ToInt64(field.GetRawConstantValue())}")
            .Concat(enums.Select(type => $"sizeof({NameInC(type)}) == {SizeOf(type)}")));
        Equal(Constants.Version, WitsRuntime.Version());
    }

    public static void every_export_is_bound_and_links()
    {
        foreach (string library in new[] { Build + "/src/libwits.so", InspectorLibrary }.Where(File.Exists))
        {
            var bound = typeof(Api).GetMethods(Statics)
                .Where(method => library.EndsWith($"/lib{method.GetCustomAttribute<DllImportAttribute>()!.Value}.so"));
            var exports = Regex.Matches(Shell($"nm -D --defined-only '{library}'"), @"(?<= T )wits_\w+");
            Equal(Sorted(exports.Select(each => each.Value)), Sorted(bound.Select(method => method.Name)));
            bound.ToList().ForEach(Marshal.Prelink);
        }
    }

    public static void every_call_has_a_method()
    {
        string methods = File.ReadAllText(Build + "/src/bindings/dotnet/Methods.g.cs");
        Equal("", Regex.Match(methods, "Only Wits.Native.*").Value);
    }

    public static void nothing_needs_marshalling_or_code_made_at_run_time()
    {
        var callbacks = Types.Where(type => type.Namespace == "Wits.Native" && type.IsSubclassOf(typeof(Delegate)))
            .Select(type => type.GetMethod("Invoke")!);
        foreach (MethodInfo method in typeof(Api).GetMethods(Statics).Concat(callbacks))
            Equal("", Sorted(method.GetParameters().Select(each => each.ParameterType).Append(method.ReturnType)
                .Where(type => !IsBlittable(type)).Select(type => $"{method.Name}:{type}")));

        var thunks = Types.Single(type => type.Name == "Thunks").GetFields(Statics)
            .Select(field => field.GetValue(null)).OfType<Delegate>().ToList();
        True(thunks.Count > 10);
        foreach (Delegate thunk in thunks)
        {
            True(thunk.Method.IsStatic);
            Equal(thunk.GetType(), Mark(thunk.Method, "MonoPInvokeCallbackAttribute")?.ConstructorArguments[0].Value);
        }

        static bool IsBlittable(Type type) => type.IsPointer || type.IsEnum || type == typeof(void) ||
            (type.IsPrimitive ? type != typeof(bool) && type != typeof(char) :
                type.IsValueType && type.GetFields().All(field => IsBlittable(field.FieldType)));
    }

    public static unsafe void the_two_layers_mix()
    {
        using WitsRuntime ai = Start();
        Equal(Status.Ok, Api.wits_tick((wits_runtime*)ai.Pointer, 0.25));
        Equal(0.25, ai.Time);
    }
}
