// A stand-in for the part of YukataScript that generated modules use. Like the real one, it finds
// each registered member by reflection, and it has delegates or function pointers, never both.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using YS.Modules;

namespace System.Runtime.CompilerServices
{
    /// <summary>Unlike the real cast, this one is checked, so a stub with a wrong slot type fails.</summary>
    static class Unsafe
    {
        public static T As<T>(object value) where T : class => (T)value;
    }
}

namespace YS
{
    public abstract class Variable
    {
        public abstract Type Type { get; }
    }

    public sealed class Variable<T> : Variable
    {
        public T value;

        public Variable() { }

        public Variable(T value) => this.value = value;

        public override Type Type => typeof(T);
    }

    /// <summary>A registered stub and the .NET member that it stands for.</summary>
    public sealed class Binding
    {
        public string Name { get; set; }
        public MemberInfo Member { get; set; }
        public Type[] Parameters { get; set; }
        public IntPtr Stub { get; set; }
    }

    public sealed partial class TypeModule
    {
        const BindingFlags Declared =
            BindingFlags.Public | BindingFlags.Static | BindingFlags.Instance | BindingFlags.DeclaredOnly;

        readonly Type type;

        public TypeModule(Type type) => this.type = type;

        public TypeModule BaseModule { get; set; }
        public List<Binding> Bindings { get; } = new();
        public Dictionary<string, Variable> Constants { get; } = new();
        public bool IsFinished { get; private set; }

        public void RegisterConst(string name, Variable value) => Constants.Add(name, value);

        public void ClearTempMembers() => IsFinished = true;

        void Add(string name, MemberInfo member, Type[] parameters, IntPtr stub)
        {
            if (Bindings.Any(other => other.Name == name && other.Member == member))
                throw new InvalidOperationException($"{type}.{name} is registered twice");
            if (member == null)
                throw new MissingMemberException(type.FullName, name);
            Bindings.Add(new Binding { Name = name, Member = member, Parameters = parameters, Stub = stub });
        }

        static Type[] ParametersOf(MethodBase method) =>
            method.GetParameters().Select(parameter => parameter.ParameterType).ToArray();

        void AddConstructor(IntPtr stub, params Type[] types) =>
            Add("ctor", type.GetConstructor(types), types, stub);

        void AddField(string prefix, string name, IntPtr stub) =>
            Add(prefix + name, type.GetField(name, Declared), Type.EmptyTypes, stub);

        void AddMethod(string name, Type[] types, int slots, IntPtr stub)
        {
            var found = type.GetMethods(Declared)
                .Where(method => method.Name == name && !method.IsGenericMethodDefinition)
                .Where(method => types == null || ParametersOf(method).SequenceEqual(types))
                .ToArray();
            if (found.Length != 1)
                throw new MissingMemberException($"{found.Length} methods fit {type}.{name}");
            var parameters = ParametersOf(found[0]);
            int needed = (found[0].ReturnType == typeof(void) ? 0 : 1) + (found[0].IsStatic ? 0 : 1);
            if (needed + parameters.Length != slots)
                throw new InvalidOperationException($"{type}.{name} does not take {slots} slots");
            Add(name, found[0], parameters, stub);
        }
    }
}

namespace YS.Modules
{
    public static class ModuleLibrary
    {
        public static Dictionary<Type, Lazy<TypeModule>> Modules { get; } = new();

        public static void Register(Type type, Func<TypeModule> create) => Modules.Add(type, new(create));

        public static void Register(Variable variable, Func<TypeModule> create) => Register(variable.Type, create);
    }
}

namespace YS.Generated
{
    public static partial class Wrapper
    {
        public static void Init() => RegisterModules();

        static Type[] Types(params Type[] types) => types;

        static TypeModule GetModule(this Type type) => ModuleLibrary.Modules[type].Value;
    }
}
