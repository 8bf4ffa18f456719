// Runs each case that cases.c wrote through real C#, and reports where the outcomes differ.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using UnityEngine;

static class Judge
{
    const int ShownPerExtern = 2;

    static readonly UnityEngine.Object[] Objects = { new(), new() };

    static Type TypeOf(string token) =>
        token.EndsWith("Array", StringComparison.Ordinal) ? TypeOf(token[..^5]).MakeArrayType()
        : token == "UnityEngineVector3" ? typeof(Vector3)
        : Type.GetType("System." + token[6..], true)!;

    static long Number(Queue<string> words) => long.Parse(words.Dequeue(), CultureInfo.InvariantCulture);

    static float Single(Queue<string> words) => BitConverter.Int32BitsToSingle((int)Number(words));

    static object? Read(Queue<string> words)
    {
        string token = words.Dequeue();
        switch (token)
        {
            case "null": return null;
            case "SystemSingle": return Single(words);
            case "SystemDouble": return BitConverter.Int64BitsToDouble(Number(words));
            case "SystemUInt64": return (ulong)Number(words);
            case "UnityEngineVector3": return new Vector3(Single(words), Single(words), Single(words));
            case "UnityEngineObject": return Objects[Number(words) - 1];
            case "SystemString":
                return new string(new char[Number(words)].Select(_ => (char)Number(words)).ToArray());
        }
        Type type = TypeOf(token);
        if (!type.IsArray)
            return Convert.ChangeType(Number(words), type, CultureInfo.InvariantCulture);
        var array = Array.CreateInstance(type.GetElementType()!, Number(words));
        for (int i = 0; i < array.Length; i++)
            array.SetValue(Read(words), i);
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
        Vector3 v => $"({Show(v.x)}, {Show(v.y)}, {Show(v.z)})",
        string s => $"\"{s}\"",
        char c => $"U+{(int)c:X4}",
        Array a => $"{a.GetType().Name} {{{ShowAll(a.Cast<object?>())}}}",
        _ => $"{value.GetType().Name} {value}",
    };

    static string ShowAll(IEnumerable<object?> values) => string.Join(", ", values.Select(Show));

    static string Outcome(string signature, object?[] operands)
    {
        Action<object?[]> call = Calls.All[signature];
        Debug.Logged = "";
        try
        {
            call(operands);
        }
        catch (SystemException)
        {
            return "halt";
        }
        return ShowAll(operands.Append(Debug.Logged));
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
            count++;
            halts += theirs == "halt" ? 1 : 0;
            if (ours != theirs &&
                (differences[parts[0]] = differences.GetValueOrDefault(parts[0]) + 1) <= ShownPerExtern)
                Console.WriteLine($"{parts[0]}\n  given: {ShowAll(ReadAll(parts[1]))}\n  tsuyu: {ours}\n  Mono:  {theirs}");
        }
        Console.WriteLine($"{Calls.All.Count} externs, {count} cases ({halts} halt), " +
                          $"{differences.Values.Sum()} differ from Mono");
        return differences.Count == 0 && count > 0 ? 0 : 1;
    }
}
