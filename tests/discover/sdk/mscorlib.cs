// The least that a compiler accepts as a core library, so that the expected catalog is small and
// depends on no runtime's version. Built again as the netstandard that the rest compiles against.
namespace System
{
    public class Object { public extern virtual string ToString(); }
    public abstract class ValueType { }
    public abstract class Enum : ValueType { }
    public abstract class Array { }
    public abstract class Delegate { }
    public abstract class MulticastDelegate : Delegate { }
    public abstract class Type { public static extern Type GetTypeFromHandle(RuntimeTypeHandle handle); }
    public class Exception { }

    public struct Void { }
    public struct Boolean { }
    public struct Char { }
    public struct SByte { }
    public struct Byte { }
    public struct Int16 { }
    public struct UInt16 { }
    public struct Int32 { public const int MaxValue = 0x7fffffff; }
    public struct UInt32 { }
    public struct Int64 { }
    public struct UInt64 { }
    public struct Double { }
    public struct Decimal { }
    public struct IntPtr { }
    public struct RuntimeTypeHandle { }
    public struct TimeSpan { }

    public struct Single
    {
        public static extern bool operator ==(float left, float right);
        public static extern bool operator !=(float left, float right);
    }

    public sealed class String { public extern string[] Split(params char[] separator); }

    public interface IEquatable<T> { }
    public struct Memory<T> : IEquatable<Memory<T>> { }

    public class Attribute { }
    public sealed class ParamArrayAttribute : Attribute { }
    public sealed class ObsoleteAttribute : Attribute { public ObsoleteAttribute(string message) { } }
    public enum AttributeTargets { All = 0x7fff }

    public sealed class AttributeUsageAttribute : Attribute
    {
        public AttributeUsageAttribute(AttributeTargets targets) { }
        public bool AllowMultiple { get; set; }
        public bool Inherited { get; set; }
    }
}

namespace System.Collections { public interface IEnumerable { } }

namespace System.Collections.Generic
{
    public interface IEnumerable<out T> : IEnumerable { }
    public class List<T> : IEnumerable<T>, IEnumerable { public struct Enumerator { } }
}

namespace System.Reflection
{
    public sealed class DefaultMemberAttribute : Attribute { public DefaultMemberAttribute(string name) { } }
}

namespace System.Runtime.InteropServices
{
    public sealed class InAttribute : Attribute { }
    public sealed class OutAttribute : Attribute { }
}

namespace System.Runtime.CompilerServices
{
    public static class IsVolatile { }
    public sealed class ExtensionAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
    public sealed class TypeForwardedToAttribute : Attribute { public TypeForwardedToAttribute(Type type) { } }
}
