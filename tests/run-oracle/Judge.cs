// Runs each case that cases.c wrote through real C#, and reports where the outcomes differ.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text;

static class Judge
{
    const int ShownPerExtern = 2;

    const string Native = "computed by the engine, which is not here";
    const BindingFlags Own = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    static readonly Dictionary<long, UnityEngine.Object> Objects = new();

    public static string Logged { get; set; } = "";

    // This Mono's GetHashCode differs from run to run.
    public static int LegacyHash(string text) => text.Length < 0 ? 0
        : (int)typeof(string).GetMethod("GetLegacyNonRandomizedHashCode", Own)!.Invoke(text, null)!;

    static Type TypeOf(string name) =>
        Type.GetType(name) ?? Type.GetType(name + (name[0] == 'U' ? ", UnityEngine.CoreModule" : ", VRCSDK3"), true)!;

    static long Number(Queue<string> words) => long.Parse(words.Dequeue(), CultureInfo.InvariantCulture);

    static object?[] Several(Queue<string> words, long count) => new object[count].Select(_ => Read(words)).ToArray();

    static string Text(Queue<string> words) => new(new char[Number(words)].Select(_ => (char)Number(words)).ToArray());

    static object? Get(object value, string field) => value.GetType().GetField(field, Own)!.GetValue(value);

    static Random ReadRandom(int[] state)
    {
        var random = new Random(0);
        state[1..].CopyTo((int[])Get(random, "_seedArray")!, 1);
        typeof(Random).GetField("_inext", Own)!.SetValue(random, state[0]);
        typeof(Random).GetField("_inextp", Own)!.SetValue(random, (state[0] + 20) % 55 + 1);
        return random;
    }

    static object ReadToken(Type type, Queue<string> words)
    {
        long kind = Number(words);
        object error = Enum.ToObject(TypeOf("VRC.SDK3.Data.DataError"), Number(words));
        object? content = Read(words);
        return kind switch
        {
            0 => Activator.CreateInstance(type)!,
            15 => type.GetConstructor(new[] { typeof(object) })!.Invoke(new[] { content }),
            16 => Activator.CreateInstance(type, error, content)!,
            _ => Activator.CreateInstance(type, content)!,
        };
    }

    static object ReadContainer(Type type, Queue<string> words, int width)
    {
        object container = Activator.CreateInstance(type)!;
        MethodInfo add = type.GetMethods().First(method => method.Name == "Add" && method.GetParameters().Length == width);
        for (long left = Number(words); left > 0; left--)
            add.Invoke(container, Several(words, width));
        return container;
    }

    // For a struct whose constructor would change what it is given.
    static object WithFields(Type type, object?[] values)
    {
        object made = Activator.CreateInstance(type)!;
        FieldInfo[] fields = type.GetFields(Own);
        for (int i = 0; i < fields.Length; i++)
            fields[i].SetValue(made, values[i]);
        return made;
    }

    static object? Read(Queue<string> words)
    {
        string name = words.Dequeue();
        switch (name)
        {
            case "null": return null;
            case "System.Single": return BitConverter.Int32BitsToSingle((int)Number(words));
            case "System.Double": return BitConverter.Int64BitsToDouble(Number(words));
            case "System.UInt64": return (ulong)Number(words);
            case "System.Decimal": return decimal.Parse(words.Dequeue(), CultureInfo.InvariantCulture);
            case "System.TimeSpan": return new TimeSpan(Number(words));
            case "System.DateTime": return new DateTime(Number(words), (DateTimeKind)Number(words));
            case "System.String": return Text(words);
            case "System.Text.StringBuilder": return new StringBuilder(Text(words));
            case "System.Random": return ReadRandom((int[])Read(words)!);
            case "System.Object": return Number(words) < 0 ? null : new object();
            case "UnityEngine.Object":
                long number = Number(words);
                return Objects.TryGetValue(number, out var known) ? known : Objects[number] = new();
            case "VRC.SDK3.Data.DataToken": return ReadToken(TypeOf(name), words);
            case "VRC.SDK3.Data.DataList": return ReadContainer(TypeOf(name), words, 1);
            case "VRC.SDK3.Data.DataDictionary": return ReadContainer(TypeOf(name), words, 2);
        }
        Type type = TypeOf(name);
        if (type.IsEnum)
            return Enum.ToObject(type, Number(words));
        if (type.IsPrimitive)
            return Convert.ChangeType(Number(words), type, CultureInfo.InvariantCulture);
        object?[] items = Several(words, Number(words));
        if (type.Name is "Bounds" or "Plane" or "Ray" or "Matrix4x4")
            return WithFields(type, items);
        if (!type.IsArray)
            return Activator.CreateInstance(type, items);
        var array = Array.CreateInstance(type.GetElementType()!, items.Length);
        for (int i = 0; i < items.Length; i++)
            array.SetValue(items[i], i);
        return array;
    }

    static List<object?> ReadAll(string text)
    {
        var words = new Queue<string>(text.Split(' ', StringSplitOptions.RemoveEmptyEntries));
        var values = new List<object?>();
        while (words.Count > 0)
            values.Add(Read(words));
        return values;
    }

    // Exact, down to the sign of zero. All NaNs are one.
    static string Show(object? value) => value switch
    {
        null => "null",
        float f => f == 0 && float.IsNegative(f) ? "-0f" : $"{f:G9}f",
        double d => d == 0 && double.IsNegative(d) ? "-0d" : $"{d:G17}d",
        string s => $"\"{s}\"",
        char c => $"U+{(int)c:X4}",
        DateTime date => $"{date.Ticks} {date.Kind}",
        Random random => ShowAll(((int[])Get(random, "_seedArray")!)[1..].Cast<object?>()),
        Array a => $"{a.GetType().Name} {{{ShowAll(a.Cast<object?>())}}}",
        System.Collections.IEnumerable items => $"{{{ShowAll(items.Cast<object?>())}}}",
        ValueType when value.GetType().Name == "DataToken" => $"{Get(value, "_tokenType")} {Show(ContentOf(value))}",
        ValueType when value.GetType().IsGenericType || (value.GetType().Namespace == "UnityEngine" && value is not Enum) =>
            $"({ShowAll(value.GetType().GetFields(Own).Where(field => field.Name != "rgba").Select(field => field.GetValue(value)))})",
        _ => $"{value.GetType().Name} {value}",
    };

    static object? ContentOf(object token) => Get(token, "_tokenType")!.ToString() switch
    {
        "Null" => null,
        "Error" => token.ToString(),
        string kind => token.GetType().GetProperty(kind)!.GetValue(token),
        _ => null,
    };

    static string ShowAll(IEnumerable<object?> values) => string.Join(", ", values.Select(Show));

    static string Outcome(string signature, object?[] operands)
    {
        Action<object?[]> call = Calls.All[signature];
        Logged = "";
        try
        {
            call(operands);
            if (signature.StartsWith("SystemString.__Compare", StringComparison.Ordinal))
                operands[^1] = Math.Sign((int)operands[^1]!); // no more is promised
        }
        catch (Exception problem) when (problem is MissingMethodException or TypeInitializationException)
        {
            return Native;
        }
        catch (SystemException)
        {
            return "halt";
        }
        return ShowAll(operands.Append(Logged));
    }

    static int Main(string[] arguments)
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        var differences = new Dictionary<string, int>();
        int count = 0, halts = 0;
        foreach (string line in File.ReadLines(arguments[0]))
        {
            string[] parts = line.Split(" |");
            string ours = parts[2] == " halt" ? "halt" : ShowAll(ReadAll(parts[2]));
            string theirs = Outcome(parts[0], ReadAll(parts[1]).ToArray());
            if (theirs == Native)
                continue;
            count++;
            halts += theirs == "halt" ? 1 : 0;
            if (ours != theirs &&
                (differences[parts[0]] = differences.GetValueOrDefault(parts[0]) + 1) <= ShownPerExtern)
                Console.Error.WriteLine($"{parts[0]}\n  given: {ShowAll(ReadAll(parts[1]))}\n  tsuyu: {ours}\n  Mono:  {theirs}");
        }
        Console.WriteLine($"{Calls.All.Count} externs, {count} cases ({halts} halt), " +
                          $"{differences.Values.Sum()} differ from Mono");
        return differences.Count == 0 && count > 0 ? 0 : 1;
    }
}
