using System.Collections.Generic;

namespace Tsuyu
{
    /// <summary>How values of a type are held.</summary>
    public enum TypeShape
    {
        /// <summary>It has none.</summary>
        Void,

        /// <summary>A struct.</summary>
        Value,

        /// <summary>An enum.</summary>
        Enum,

        /// <summary>A class, an interface or an array.</summary>
        Reference,
    }

    /// <summary>How a type is declared.</summary>
    public enum TypeCategory
    {
        /// <summary>A class or a delegate.</summary>
        Class,

        /// <summary>An interface.</summary>
        Interface,

        /// <summary>A struct.</summary>
        Struct,

        /// <summary>An enum.</summary>
        Enum,
    }

    /// <summary>A constant of an enum.</summary>
    public sealed class EnumConstant
    {
        internal EnumConstant(Node node)
        {
            Name = node.Text("name");
            Value = node.Text("value");
        }

        /// <summary>Its name.</summary>
        public string Name { get; }

        /// <summary>In decimal; it may need 64 bits, signed or not.</summary>
        public string Value { get; }
    }

    /// <summary>A type. For an array, what a declaration would say is null, false or empty.</summary>
    public sealed class UdonType
    {
        internal UdonType(Node node, TypeRef? handle)
        {
            Name = node.Text("name");
            Token = node.Text("token");
            Reference = handle ?? Name;
            Shape = (TypeShape)node.Choice("shape", Names.Shapes);
            IsAbiAvailable = node.Flag("abiAvailable");
            SyncModes = SyncSupport.ReadModes(node, "syncModes");
            RuntimeName = node.OptionalText("runtimeName");
            Category = node.Has("category") ? (TypeCategory)node.Choice("category", Names.Categories) : null;
            IsExposed = node.Flag("exposed");
            IsAbstract = node.Flag("abstract");
            IsSealed = node.Flag("sealed");
            TypeParameters = node.Items("typeParameters", item => new TypeParameter(item));
            Base = node.OptionalText("base");
            Supertypes = node.Texts("supertypes");
            Underlying = node.OptionalText("underlying");
            Constants = node.Items("constants", item => new EnumConstant(item));
            Members = node.Items("members", item => new Member(item));
        }

        /// <summary>Its canonical spelling: equal types have equal names.</summary>
        public string Name { get; }

        /// <summary>As Udon spells it, and as a variable is declared with it: SystemInt32Array.</summary>
        public string Token { get; }

        /// <summary>Its handle, or its name if it has none.</summary>
        public TypeRef Reference { get; }

        /// <summary>How its values are held.</summary>
        public TypeShape Shape { get; }

        /// <summary>Whether Sobakasu may hold a value of it.</summary>
        public bool IsAbiAvailable { get; }

        /// <summary>The modes in which it can be synchronized.</summary>
        public IReadOnlyList<SyncMode> SyncModes { get; }

        /// <summary>Its definition's name in .NET: A.Outer`1+Inner.</summary>
        public string? RuntimeName { get; }

        /// <summary>How it is declared.</summary>
        public TypeCategory? Category { get; }

        /// <summary>Whether Udon knows its definition.</summary>
        public bool IsExposed { get; }

        /// <summary>A static class is both abstract and sealed.</summary>
        public bool IsAbstract { get; }

        /// <summary>Whether no class can extend it.</summary>
        public bool IsSealed { get; }

        /// <summary>Those of its definition.</summary>
        public IReadOnlyList<TypeParameter> TypeParameters { get; }

        /// <summary>Its base class.</summary>
        public string? Base { get; }

        /// <summary>All of them, in the order of member lookup.</summary>
        public IReadOnlyList<string> Supertypes { get; }

        /// <summary>An enum's integer type.</summary>
        public string? Underlying { get; }

        /// <summary>An enum's constants.</summary>
        public IReadOnlyList<EnumConstant> Constants { get; }

        /// <summary>Inherited and unexposed ones too; empty unless they were asked for.</summary>
        public IReadOnlyList<Member> Members { get; }

        /// <inheritdoc/>
        public override string ToString() => Name;
    }

    /// <summary>A type, or why a spelling names none.</summary>
    public sealed class TypeLookup : Answer
    {
        internal TypeLookup(Node node)
            : base(node)
        {
            Type = node.Has("type") ? new UdonType(node.Child("type"), node.OptionalType("handle")) : null;
        }

        /// <summary>Null on a miss.</summary>
        public UdonType? Type { get; }
    }

    /// <summary>An enum's constant, or why there is none.</summary>
    public sealed class ConstantLookup : Answer
    {
        internal ConstantLookup(Node node)
            : base(node)
        {
            Value = node.OptionalText("value");
        }

        /// <summary>In decimal; null on a miss.</summary>
        public string? Value { get; }
    }
}
