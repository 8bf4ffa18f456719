using System;
using System.Collections.Generic;
using System.IO;

namespace Tsuyu
{
    /// <summary>One PUSH before an EXTERN, without its name.</summary>
    public readonly struct Slot
    {
        internal Slot(char letter, string heapType)
        {
            (Role, Direction) = letter switch
            {
                'i' => (OperandRole.Instance, OperandDirection.In),
                'a' => (OperandRole.Argument, OperandDirection.In),
                'b' => (OperandRole.Argument, OperandDirection.InOut),
                'o' => (OperandRole.Argument, OperandDirection.Out),
                't' => (OperandRole.Type, OperandDirection.In),
                'r' => (OperandRole.Result, OperandDirection.Out),
                _ => throw new InvalidDataException($"a layout has the unknown letter '{letter}'"),
            };
            HeapType = heapType;
        }

        /// <summary>What it is.</summary>
        public OperandRole Role { get; }

        /// <summary>Which way the value goes.</summary>
        public OperandDirection Direction { get; }

        /// <summary>The type to declare its variable with: SystemInt32.</summary>
        public string HeapType { get; }
    }

    /// <summary>
    /// What a code generator needs for one query. <see cref="CatalogSnapshot.Resolve(Query)"/> explains a miss.
    /// </summary>
    public sealed class CallPlan
    {
        internal CallPlan(Node node)
        {
            Signature = node.OptionalText("signature");
            Code = node.OptionalText("code");
            Slots = ReadSlots(node.OptionalText("layout") ?? "", node.Texts("slots"));
            Result = node.OptionalType("result") ?? "System.Void";
            Conversions = node.Items("conversions", item => new Conversion(item));
            Params = node.Has("params") ? new ParamsArray(node.Child("params")) : null;
            Defaults = node.Items("defaults", item => new DefaultArgument(item));
            Constant = node.OptionalText("constant");
            ValidityCheck = node.OptionalText("validityCheck");
            Warning = node.OptionalText("warning");
        }

        /// <summary>Whether the query compiles.</summary>
        public bool Succeeded => Code == null;

        /// <summary>The code of a miss, such as CS1503 or not-exposed.</summary>
        public string? Code { get; }

        /// <summary>The extern; null for a miss, a constant, or a value that needs no call.</summary>
        public string? Signature { get; }

        /// <summary>In push order.</summary>
        public IReadOnlyList<Slot> Slots { get; }

        /// <summary>The type of the expression, without any Maybe; ready for the next query.</summary>
        public TypeRef Result { get; }

        /// <summary>Each slot's steps, in order.</summary>
        public IReadOnlyList<Conversion> Conversions { get; }

        /// <summary>If the call expands a params parameter.</summary>
        public ParamsArray? Params { get; }

        /// <summary>The slots that the call gives no argument for.</summary>
        public IReadOnlyList<DefaultArgument> Defaults { get; }

        /// <summary>A constant's value.</summary>
        public string? Constant { get; }

        /// <summary>The extern that Sobakasu's maybe calls.</summary>
        public string? ValidityCheck { get; }

        /// <summary>The code of a warning.</summary>
        public string? Warning { get; }

        private static Slot[] ReadSlots(string layout, IReadOnlyList<string> types)
        {
            if (layout.Length != types.Count)
                throw new InvalidDataException("a layout does not fit its slots");
            Slot[] slots = layout.Length == 0 ? Array.Empty<Slot>() : new Slot[layout.Length];
            for (int i = 0; i < slots.Length; i++)
                slots[i] = new Slot(layout[i], types[i]);
            return slots;
        }
    }
}
