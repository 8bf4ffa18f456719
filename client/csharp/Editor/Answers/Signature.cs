using System.Collections.Generic;

namespace Tsuyu
{
    /// <summary>What an operand is to its extern.</summary>
    public enum OperandRole
    {
        /// <summary>The receiver.</summary>
        Instance,

        /// <summary>A declared parameter.</summary>
        Argument,

        /// <summary>A System.Type constant that stands for a type argument.</summary>
        Type,

        /// <summary>The slot for the result.</summary>
        Result,
    }

    /// <summary>Whether an extern reads or writes a slot.</summary>
    public enum OperandDirection
    {
        /// <summary>Reads it.</summary>
        In,

        /// <summary>Writes it.</summary>
        Out,

        /// <summary>Both.</summary>
        InOut,
    }

    /// <summary>One PUSH before an EXTERN.</summary>
    public sealed class Operand
    {
        internal Operand(Node node)
        {
            Role = (OperandRole)node.Choice("role", Names.Roles);
            Name = node.Text("name");
            Type = node.Text("type");
            Direction = (OperandDirection)node.Choice("direction", Names.Directions);
        }

        /// <summary>What it is.</summary>
        public OperandRole Role { get; }

        /// <summary>A parameter's or a type parameter's name; else its role's.</summary>
        public string Name { get; }

        /// <summary>As Udon spells it: SystemInt32.</summary>
        public string Type { get; }

        /// <summary>Which way the value goes.</summary>
        public OperandDirection Direction { get; }
    }

    /// <summary>What is known of an extern.</summary>
    public sealed class SignatureInfo : Answer
    {
        internal SignatureInfo(Node node)
            : base(node)
        {
            IsKnown = node.Flag("known");
            IsInferred = node.Flag("inferred");
            Operands = node.Items("operands", item => new Operand(item));
            Members = node.Items("members", item => new Member(item));
            Suggestions = node.Texts("suggestions");
        }

        /// <summary>Whether the catalog has it.</summary>
        public bool IsKnown { get; }

        /// <summary>Whether its operands are a guess from the signature's text.</summary>
        public bool IsInferred { get; }

        /// <summary>In push order.</summary>
        public IReadOnlyList<Operand> Operands { get; }

        /// <summary>The members that it stands for.</summary>
        public IReadOnlyList<Member> Members { get; }

        /// <summary>For an unknown one, the nearest real ones.</summary>
        public IReadOnlyList<string> Suggestions { get; }
    }
}
