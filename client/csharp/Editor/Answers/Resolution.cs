using System.Collections.Generic;

namespace Tsuyu
{
    /// <summary>What a conversion step does.</summary>
    public enum ConversionKind
    {
        /// <summary>Between numbers.</summary>
        Numeric,

        /// <summary>Between reference types.</summary>
        Reference,

        /// <summary>From a value to a reference.</summary>
        Boxing,

        /// <summary>From a reference to a value.</summary>
        Unboxing,

        /// <summary>Between an enum and a number.</summary>
        Enum,

        /// <summary>Calls op_Implicit or op_Explicit.</summary>
        User,
    }

    /// <summary>One step on the way to an operand or, for the result, from it.</summary>
    public sealed class Conversion
    {
        internal Conversion(Node node)
        {
            Operand = node.Number("operand");
            Element = node.Has("element") ? node.Number("element") : null;
            Kind = (ConversionKind)node.Choice("kind", Names.ConversionKinds);
            From = node.Text("from");
            To = node.Text("to");
            FromHeapType = node.OptionalText("fromHeap");
            ToHeapType = node.OptionalText("toHeap");
            Signature = node.OptionalText("signature");
        }

        /// <summary>An index into the operands.</summary>
        public int Operand { get; }

        /// <summary>Which item it converts, if that operand is a params array.</summary>
        public int? Element { get; }

        /// <summary>What it does.</summary>
        public ConversionKind Kind { get; }

        /// <summary>The type before.</summary>
        public string From { get; }

        /// <summary>The type after.</summary>
        public string To { get; }

        /// <summary>What to declare the variable before with, in assembly.</summary>
        public string? FromHeapType { get; }

        /// <summary>And the variable after.</summary>
        public string? ToHeapType { get; }

        /// <summary>The extern to call; null if there is none.</summary>
        public string? Signature { get; }
    }

    /// <summary>An array to build from the last arguments.</summary>
    public sealed class ParamsArray
    {
        internal ParamsArray(Node node)
        {
            Operand = node.Number("operand");
            Type = node.Text("type");
            Length = node.Number("length");
            Constructor = node.Text("constructor");
            Setter = node.Text("setter");
        }

        /// <summary>An index into the operands.</summary>
        public int Operand { get; }

        /// <summary>The array's type.</summary>
        public string Type { get; }

        /// <summary>How many arguments go into it.</summary>
        public int Length { get; }

        /// <summary>The extern that creates it.</summary>
        public string Constructor { get; }

        /// <summary>The extern that stores an item.</summary>
        public string Setter { get; }
    }

    /// <summary>The value of a parameter that a call leaves out.</summary>
    public sealed class DefaultArgument
    {
        internal DefaultArgument(Node node)
        {
            Operand = node.Number("operand");
            Value = node.OptionalText("value");
        }

        /// <summary>An index into the operands.</summary>
        public int Operand { get; }

        /// <summary>A number, true, false or a string's text; null for the default of the operand's type.</summary>
        public string? Value { get; }
    }

    /// <summary>The whole plan of a call.</summary>
    public sealed class Selection
    {
        internal Selection(Node node)
        {
            Signature = node.OptionalText("signature");
            Constant = node.OptionalText("constant");
            Member = node.Has("declaration") ? new Member(node) : null;
            Operands = node.Items("operands", item => new Operand(item));
            Conversions = node.Items("conversions", item => new Conversion(item));
            Params = node.Has("params") ? new ParamsArray(node.Child("params")) : null;
            Defaults = node.Items("defaults", item => new DefaultArgument(item));
            Inputs = node.Texts("inputs");
            Result = node.Text("result");
            ValidityCheck = node.OptionalText("validityCheck");
        }

        /// <summary>The extern; null for a constant, or a value that needs no call.</summary>
        public string? Signature { get; }

        /// <summary>An enum constant's decimal value.</summary>
        public string? Constant { get; }

        /// <summary>The member that was selected, if any.</summary>
        public Member? Member { get; }

        /// <summary>In push order.</summary>
        public IReadOnlyList<Operand> Operands { get; }

        /// <summary>Each operand's steps, in order.</summary>
        public IReadOnlyList<Conversion> Conversions { get; }

        /// <summary>If the call expands a params parameter.</summary>
        public ParamsArray? Params { get; }

        /// <summary>The operands that the call gives no argument for.</summary>
        public IReadOnlyList<DefaultArgument> Defaults { get; }

        /// <summary>The types of the receiver and of every parameter that is not out.</summary>
        public IReadOnlyList<string> Inputs { get; }

        /// <summary>The type of the expression.</summary>
        public string Result { get; }

        /// <summary>The extern that Sobakasu's maybe calls.</summary>
        public string? ValidityCheck { get; }
    }

    /// <summary>A member that lost.</summary>
    public sealed class Candidate : Member
    {
        internal Candidate(Node node)
            : base(node)
        {
            Reason = node.Text("reason");
        }

        /// <summary>Why.</summary>
        public string Reason { get; }
    }

    /// <summary>The answer to a <see cref="Query"/>. An error can come with a selection, so check Succeeded.</summary>
    public sealed class Resolution : Answer
    {
        internal Resolution(Node node)
            : base(node)
        {
            Selected = node.Has("selected") ? new Selection(node.Child("selected")) : null;
            Candidates = node.Items("candidates", item => new Candidate(item));
            Suggestions = node.Texts("suggestions");
            Replacement = node.OptionalText("replacement");
            OtherRules = node.OptionalText("otherRules");
        }

        /// <summary>Null if nothing fits.</summary>
        public Selection? Selected { get; }

        /// <summary>After a failure, what was tried.</summary>
        public IReadOnlyList<Candidate> Candidates { get; }

        /// <summary>After a failure, the nearest member names.</summary>
        public IReadOnlyList<string> Suggestions { get; }

        /// <summary>After a failure, what to write instead, if there is a known way round.</summary>
        public string? Replacement { get; }

        /// <summary>After a failure, the extern that the other rule set would select.</summary>
        public string? OtherRules { get; }
    }
}
