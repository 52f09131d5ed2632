// Values and tables: the plain data that passes between the game and its scripts.
#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using Wits.Native;

namespace Wits
{
    /// <summary>
    /// Nil, a boolean, an integer, a number, a string, a vector, an id or a table. Each converts to it implicitly.
    /// Reading it as another kind throws <see cref="InvalidCastException"/>. Only a table is borrowed.
    /// </summary>
    public readonly unsafe struct Value
    {
        readonly wits_value_union data;
        readonly TableView table;

        internal Value(wits_value native, Loan loan)
        {
            Kind = native.type;
            data = native.@as;
            Text = Kind == ValueKind.String ? Utf8.Read(data.@string) : null;
            table = Kind == ValueKind.Table ? new TableView(data.table, loan) : default;
        }

        Value(ValueKind kind, wits_value_union data, string? text = null, TableView table = default)
        {
            Kind = kind;
            this.data = data;
            Text = text;
            this.table = table;
        }

        public static Value Nil => default;

        public ValueKind Kind { get; }

        public bool IsNil => Kind == ValueKind.Nil;

        public bool AsBoolean => Expect(ValueKind.Boolean).boolean != 0;

        public long AsInteger => Expect(ValueKind.Integer).integer;

        /// <summary>A number or an integer.</summary>
        public double AsNumber => Kind == ValueKind.Integer ? data.integer : Expect(ValueKind.Number).number;

        public string AsString => Text ?? throw WrongKind(ValueKind.String);

        public Vec3 AsVector => Expect(ValueKind.Vector).vector;

        public Id AsId => Expect(ValueKind.Id).id;

        /// <summary>A table. Nil reads as an empty one.</summary>
        public TableView AsTable => IsNil || Kind == ValueKind.Table ? table : throw WrongKind(ValueKind.Table);

        internal string? Text { get; }

        public static implicit operator Value(bool value) =>
            new Value(ValueKind.Boolean, new wits_value_union { boolean = value ? (byte)1 : (byte)0 });

        // Without it, the literal 0 could as well be an Id.
        public static implicit operator Value(int value) => (long)value;

        public static implicit operator Value(uint value) => (long)value;

        public static implicit operator Value(long value) =>
            new Value(ValueKind.Integer, new wits_value_union { integer = value });

        public static implicit operator Value(double value) =>
            new Value(ValueKind.Number, new wits_value_union { number = value });

        public static implicit operator Value(string? value) =>
            value == null ? default : new Value(ValueKind.String, default, value);

        public static implicit operator Value(Vec3 value) =>
            new Value(ValueKind.Vector, new wits_value_union { vector = value });

        public static implicit operator Value(Id value) => new Value(ValueKind.Id, new wits_value_union { id = value });

        public static implicit operator Value(TableView value) => new Value(ValueKind.Table, default, null, value);

        public static implicit operator Value(Table? value) => value == null ? Nil : (Value)(TableView)value;

        public override string ToString() => Kind switch
        {
            ValueKind.Boolean => AsBoolean ? "true" : "false",
            ValueKind.Integer => AsInteger.ToString(CultureInfo.InvariantCulture),
            ValueKind.Number => AsNumber.ToString("R", CultureInfo.InvariantCulture),
            ValueKind.String => AsString,
            ValueKind.Vector => AsVector.ToString(),
            ValueKind.Id => $"#{(ulong)AsId}",
            ValueKind.Table => table.ToString(),
            _ => "nil",
        };

        internal wits_value ToNative(ref Call call) => ToNative(call.Text(Text));

        internal wits_value ToNative(byte* text)
        {
            var native = new wits_value { type = Kind, @as = data };
            if (Kind == ValueKind.String)
                native.@as.@string = text;
            else if (Kind == ValueKind.Table)
                native.@as.table = table.Pointer;
            return native;
        }

        wits_value_union Expect(ValueKind kind) => Kind == kind ? data : throw WrongKind(kind);

        InvalidCastException WrongKind(ValueKind kind) => new InvalidCastException($"The value is {Kind}, not {kind}.");
    }

    /// <summary>A borrowed table, to read. Reading it after its loan has ended throws. The default is empty.</summary>
    public readonly unsafe struct TableView
    {
        readonly wits_table* table;
        readonly Loan loan;

        internal TableView(wits_table* table, Loan loan)
        {
            this.table = table;
            this.loan = loan;
        }

        /// <summary>The number of entries.</summary>
        public int Count => (int)Api.wits_table_count(Pointer);

        /// <summary>The n for which the keys 1 to n are all present.</summary>
        public int Length => (int)Api.wits_table_length(Pointer);

        internal wits_table* Pointer => table == null ? null : (wits_table*)loan.Check(table);

        /// <summary>The value at a key, or nil. A list counts from 1, as in Lua.</summary>
        public Value this[Value key]
        {
            get
            {
                var call = new Call(null);
                try
                {
                    return new Value(Api.wits_table_find(Pointer, key.ToNative(ref call)), loan);
                }
                finally
                {
                    call.End();
                }
            }
        }

        public static implicit operator TableView(Table? table) =>
            table == null ? default : new TableView((wits_table*)table.Pointer, table.Contents.Lend());

        /// <summary>The entries in order of key: integers, then strings, then ids.</summary>
        public Enumerator GetEnumerator() => new Enumerator(this);

        public override string ToString()
        {
            var entries = new List<string>();
            foreach (KeyValuePair<Value, Value> entry in this)
                entries.Add($"{entry.Key} = {entry.Value}");
            return "{" + string.Join(", ", entries) + "}";
        }

        public struct Enumerator
        {
            readonly TableView view;
            int taken;

            internal Enumerator(TableView view) => (this.view, taken) = (view, 0);

            public readonly KeyValuePair<Value, Value> Current => new KeyValuePair<Value, Value>(
                new Value(Api.wits_table_key(view.Pointer, (nuint)(taken - 1)), view.loan),
                new Value(Api.wits_table_value(view.Pointer, (nuint)(taken - 1)), view.loan));

            public bool MoveNext() => taken++ < view.Count;
        }
    }

    public partial class Table
    {
        /// <summary>The number of entries.</summary>
        public int Count => ((TableView)this).Count;

        /// <summary>The n for which the keys 1 to n are all present.</summary>
        public int Length => ((TableView)this).Length;

        /// <summary>The value at a key, or nil. A list counts from 1. Setting stores a copy, and nil removes.</summary>
        public Value this[Value key]
        {
            get => ((TableView)this)[key];
            set => Put(key, value);
        }

        /// <summary>The entries in order of key: integers, then strings, then ids.</summary>
        public TableView.Enumerator GetEnumerator() => ((TableView)this).GetEnumerator();

        public override string ToString() => IsDisposed ? "a disposed table" : ((TableView)this).ToString();

        internal override string Explain(Status status) => status switch
        {
            Status.Invalid => "A table's key must be an integer, a string or an id, and its value must be valid.",
            Status.Limit => $"The table is too large, or nests more than {Constants.MaxTableDepth} deep.",
            _ => $"{status}.",
        };
    }
}
