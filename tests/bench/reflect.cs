// The peer of the generation benchmark: discovery by reflection under Mono, which is how it is done
// inside Unity. It does less than tsuyu: it writes one line a member, unsorted, and checks nothing.
//
//   mono reflect.exe FOLDER EXTERNS OUTPUT
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;

static class Reflect
{
    const BindingFlags Declared =
        BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

    static readonly HashSet<Type> Seen = new HashSet<Type>();
    static readonly Queue<Type> Waiting = new Queue<Type>();

    static string Token(Type type) => (type.FullName ?? type.Name).Replace(".", "").Replace("+", "");

    // Gives the type's token, and queues the definitions that it mentions.
    static string Reach(Type type)
    {
        if (type.HasElementType)
            return Reach(type.GetElementType()!) + (type.IsArray ? "Array" : "Ref");
        if (type.IsConstructedGenericType)
            return Reach(type.GetGenericTypeDefinition()) + string.Concat(type.GenericTypeArguments.Select(Reach));
        if (!type.IsGenericParameter && Seen.Add(type))
            Waiting.Enqueue(type);
        return Token(type);
    }

    static IEnumerable<string> Signatures(Type type)
    {
        string host = Token(type);
        foreach (FieldInfo field in type.GetFields(Declared))
            yield return $"{host}.__get_{field.Name}__{Reach(field.FieldType)}";
        foreach (MethodBase method in type.GetMethods(Declared).Concat<MethodBase>(type.GetConstructors()))
        {
            string parameters = string.Join("_", method.GetParameters().Select(p => Reach(p.ParameterType)));
            string result = Reach((method as MethodInfo)?.ReturnType ?? type);
            yield return $"{host}.__{method.Name.TrimStart('.')}__{parameters}{(parameters.Length > 0 ? "__" : "")}{result}";
        }
    }

    static void Main(string[] arguments)
    {
        var externs = new HashSet<string>(File.ReadLines(arguments[1]));
        var modules = new HashSet<string>(externs.Select(signature => signature.Split('.')[0]));
        foreach (string path in Directory.GetFiles(arguments[0], "*.dll"))
            foreach (Type type in Assembly.LoadFrom(path).GetExportedTypes())
                if (modules.Contains(Token(type)))
                    Reach(type);

        using var output = new StreamWriter(arguments[2]);
        while (Waiting.Count > 0)
        {
            Type type = Waiting.Dequeue();
            foreach (Type supertype in type.GetInterfaces().Append(type.BaseType ?? type))
                Reach(supertype);
            foreach (string signature in Signatures(type))
                output.WriteLine(externs.Remove(signature) ? $"exposed {signature}" : signature);
        }
        foreach (string signature in externs)
            output.WriteLine(signature);
    }
}
