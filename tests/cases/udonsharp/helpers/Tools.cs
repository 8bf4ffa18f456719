using UnityEngine;

public static class Tools
{
    public static string Outer() => Inner("a");
    static string Inner(string text) => text?.Trim();
    //                                      ^ unsupported-syntax because Caller.Start uses Outer
    public static string Unused(string text) => text?.Trim();
    public static string Joined(this string first, params string[] rest) => first;
    public static object Name<T>() => typeof(T);
    //                                ^^^^^^^^^ unsupported-use because Caller.Start uses Name
}

public static class Counter
{
    public const int Limit = 3;
    static int count;
    //         ^^^^^ unsupported-declaration because Caller.Start uses Counter
    public static int Count => 1;
    //                ^^^^^ unsupported-declaration because Caller.Start uses Counter
}

public static class Spare
{
    static int count;
}

public class Record { }
