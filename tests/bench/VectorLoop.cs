// The peer of run.c: prints the seconds that each of several runs of the loop takes.
using System;
using System.Diagnostics;
using System.Globalization;
using System.Runtime.CompilerServices;

// Three fields, like Unity's; System.Numerics has a type that the compiler knows.
struct Vector3
{
    public float x, y, z;

    public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

    public static Vector3 operator +(Vector3 a, Vector3 b) => new(a.x + b.x, a.y + b.y, a.z + b.z);
}

sealed class VectorLoop
{
    Vector3 v;

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    void Run(int rounds)
    {
        v = default;
        for (int i = 0; i < rounds; i++)
            v += new Vector3(1, 1, 1);
    }

    static int Main(string[] arguments)
    {
        int rounds = int.Parse(arguments[0], CultureInfo.InvariantCulture);
        var seconds = new double[int.Parse(arguments[1], CultureInfo.InvariantCulture)];
        var loop = new VectorLoop();
        loop.Run(rounds);
        for (int i = 0; i < seconds.Length; i++)
        {
            long start = Stopwatch.GetTimestamp();
            loop.Run(rounds);
            seconds[i] = (double)(Stopwatch.GetTimestamp() - start) / Stopwatch.Frequency;
        }
        Console.WriteLine(string.Join(" ", seconds));
        return loop.v.z == rounds ? 0 : 1;
    }
}
