// Stand-ins for the parts of Unity that `tsuyu run` has built in, from their documented formulas.
using System;

namespace VRC.SDKBase
{
    static class Utilities
    {
        public static bool IsValid(object? value) => value != null;
    }
}

namespace UnityEngine
{
    sealed class Object
    {
        public static implicit operator bool(Object? value) => value is not null;
    }

    static class Debug
    {
        static string Text(object? message) => message == null ? "Null" : message.ToString()!;

        public static void Log(object? message, Object? context = null) => Judge.Logged = Text(message);
        public static void LogWarning(object? message, Object? context = null) => Judge.Logged = "warning: " + Text(message);
        public static void LogError(object? message, Object? context = null) => Judge.Logged = "error: " + Text(message);
        public static void LogFormat(Object? _, string format, object[] items) => LogFormat(format, items);
        public static void LogWarningFormat(Object? _, string format, object[] items) => LogWarningFormat(format, items);
        public static void LogErrorFormat(Object? _, string format, object[] items) => LogErrorFormat(format, items);
        public static void LogFormat(string format, object[] items) => Log(string.Format(null, format, items));
        public static void LogWarningFormat(string format, object[] items) => LogWarning(string.Format(null, format, items));
        public static void LogErrorFormat(string format, object[] items) => LogError(string.Format(null, format, items));
    }

    static class Mathf
    {
        public const float PI = (float)Math.PI, Deg2Rad = PI * 2 / 360, Rad2Deg = 1 / Deg2Rad;
        public const float Epsilon = float.Epsilon;
        public const float Infinity = float.PositiveInfinity, NegativeInfinity = float.NegativeInfinity;

        public static float Sin(float f) => (float)Math.Sin(f);
        public static float Cos(float f) => (float)Math.Cos(f);
        public static float Tan(float f) => (float)Math.Tan(f);
        public static float Asin(float f) => (float)Math.Asin(f);
        public static float Acos(float f) => (float)Math.Acos(f);
        public static float Atan(float f) => (float)Math.Atan(f);
        public static float Atan2(float y, float x) => (float)Math.Atan2(y, x);
        public static float Sqrt(float f) => (float)Math.Sqrt(f);
        public static float Pow(float f, float p) => (float)Math.Pow(f, p);
        public static float Exp(float f) => (float)Math.Exp(f);
        public static float Log(float f) => (float)Math.Log(f);
        public static float Log(float f, float p) => (float)Math.Log(f, p);
        public static float Log10(float f) => (float)Math.Log10(f);
        public static float Ceil(float f) => (float)Math.Ceiling(f);
        public static float Floor(float f) => (float)Math.Floor(f);
        public static float Round(float f) => (float)Math.Round(f);
        public static int CeilToInt(float f) => (int)Math.Ceiling(f);
        public static int FloorToInt(float f) => (int)Math.Floor(f);
        public static int RoundToInt(float f) => (int)Math.Round(f);
        public static float Abs(float f) => Math.Abs(f);
        public static int Abs(int n) => Math.Abs(n);
        public static float Sign(float f) => f >= 0 ? 1 : -1;
        public static float Min(float a, float b) => a < b ? a : b;
        public static float Max(float a, float b) => a > b ? a : b;
        public static int Min(int a, int b) => Math.Min(a, b);
        public static int Max(int a, int b) => Math.Max(a, b);
        public static float Min(float[] all) => Pick(all, (item, best) => item < best);
        public static float Max(float[] all) => Pick(all, (item, best) => item > best);
        public static int Min(int[] all) => Pick(all, (item, best) => item < best);
        public static int Max(int[] all) => Pick(all, (item, best) => item > best);

        static T Pick<T>(T[] all, Func<T, T, bool> isBetter) where T : struct
        {
            T best = all.Length > 0 ? all[0] : default;
            foreach (T item in all)
                best = isBetter(item, best) ? item : best;
            return best;
        }

        public static int Clamp(int n, int low, int high) => n < low ? low : Min(n, high);
        public static float Clamp(float f, float low, float high) => f < low ? low : f > high ? high : f;
        public static float Clamp01(float f) => Clamp(f, 0f, 1f);
        public static float LerpUnclamped(float a, float b, float t) => a + (b - a) * t;
        public static float Lerp(float a, float b, float t) => LerpUnclamped(a, b, Clamp01(t));
        public static float LerpAngle(float a, float b, float t) => a + DeltaAngle(a, b) * Clamp01(t);
        public static float InverseLerp(float a, float b, float f) => a == b ? 0 : Clamp01((f - a) / (b - a));
        public static float Repeat(float t, float span) => Clamp(t - Floor(t / span) * span, 0, span);
        public static float PingPong(float t, float span) => span - Abs(Repeat(t, 2 * span) - span);
        public static bool IsPowerOfTwo(int n) => (n & (n - 1)) == 0;

        public static bool Approximately(float a, float b) =>
            Abs(a - b) < Max(1e-6f * Max(Abs(a), Abs(b)), 8 * Epsilon);

        public static float DeltaAngle(float from, float to) =>
            Repeat(to - from, 360) is var turn && turn > 180 ? turn - 360 : turn;

        public static float MoveTowards(float from, float to, float step) =>
            Abs(to - from) <= step ? to : from + Sign(to - from) * step;

        public static float MoveTowardsAngle(float from, float to, float step) =>
            DeltaAngle(from, to) is var turn && Abs(turn) < step ? to : MoveTowards(from, from + turn, step);

        public static float SmoothStep(float from, float to, float t)
        {
            float s = Clamp01(t), weight = -2 * s * s * s + 3 * s * s;
            return to * weight + from * (1 - weight);
        }

        public static int NextPowerOfTwo(int n)
        {
            long power = n == 0 ? 0 : 1;
            while (power < (uint)n)
                power *= 2;
            return (int)power;
        }
    }

    struct Vector3 : IEquatable<Vector3>, IFormattable
    {
        public const float kEpsilon = 1e-5f, kEpsilonNormalSqrt = 1e-15f;

        public float x, y, z;

        public Vector3(float x, float y, float z = 0) => (this.x, this.y, this.z) = (x, y, z);

        public static Vector3 zero => new(0, 0, 0);
        public static Vector3 one => new(1, 1, 1);
        public static Vector3 right => new(1, 0, 0);
        public static Vector3 left => new(-1, 0, 0);
        public static Vector3 up => new(0, 1, 0);
        public static Vector3 down => new(0, -1, 0);
        public static Vector3 forward => new(0, 0, 1);
        public static Vector3 back => new(0, 0, -1);
        public static Vector3 positiveInfinity => one * float.PositiveInfinity;
        public static Vector3 negativeInfinity => one * float.NegativeInfinity;

        public float sqrMagnitude => Dot(this, this);
        public float magnitude => Mathf.Sqrt(sqrMagnitude);
        public Vector3 normalized => magnitude > kEpsilon ? this / magnitude : zero;

        public float this[int i]
        {
            get => new[] { x, y, z }[i];
            set
            {
                float[] parts = { x, y, z };
                parts[i] = value;
                Set(parts[0], parts[1], parts[2]);
            }
        }

        public static Vector3 operator +(Vector3 a, Vector3 b) => new(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => new(a.x - b.x, a.y - b.y, a.z - b.z);
        public static Vector3 operator -(Vector3 a) => new(-a.x, -a.y, -a.z);
        public static Vector3 operator *(Vector3 a, float f) => new(a.x * f, a.y * f, a.z * f);
        public static Vector3 operator *(float f, Vector3 a) => a * f;
        public static Vector3 operator /(Vector3 a, float f) => new(a.x / f, a.y / f, a.z / f);
        public static bool operator ==(Vector3 a, Vector3 b) => (a - b).sqrMagnitude < kEpsilon * kEpsilon;
        public static bool operator !=(Vector3 a, Vector3 b) => !(a == b);

        static Vector3 Each(Vector3 a, Vector3 b, Func<float, float, float> f) =>
            new(f(a.x, b.x), f(a.y, b.y), f(a.z, b.z));

        public static float Dot(Vector3 a, Vector3 b) => a.x * b.x + a.y * b.y + a.z * b.z;
        public static float Magnitude(Vector3 a) => a.magnitude;
        public static float SqrMagnitude(Vector3 a) => a.sqrMagnitude;
        public static float Distance(Vector3 a, Vector3 b) => (a - b).magnitude;
        public static Vector3 Normalize(Vector3 a) => a.normalized;
        public static Vector3 Scale(Vector3 a, Vector3 b) => Each(a, b, (p, q) => p * q);
        public static Vector3 Min(Vector3 a, Vector3 b) => Each(a, b, Mathf.Min);
        public static Vector3 Max(Vector3 a, Vector3 b) => Each(a, b, Mathf.Max);
        public static Vector3 LerpUnclamped(Vector3 a, Vector3 b, float t) => a + (b - a) * t;
        public static Vector3 Lerp(Vector3 a, Vector3 b, float t) => LerpUnclamped(a, b, Mathf.Clamp01(t));
        public static Vector3 Reflect(Vector3 a, Vector3 normal) => -2 * Dot(normal, a) * normal + a;
        public static Vector3 ProjectOnPlane(Vector3 a, Vector3 normal) => a - Project(a, normal);

        public static Vector3 Cross(Vector3 a, Vector3 b) =>
            new(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);

        public static Vector3 Project(Vector3 a, Vector3 normal) =>
            normal.sqrMagnitude < Mathf.Epsilon ? zero : normal * Dot(a, normal) / normal.sqrMagnitude;

        public static Vector3 ClampMagnitude(Vector3 a, float most) =>
            a.sqrMagnitude > most * most ? a / a.magnitude * most : a;

        public static float SignedAngle(Vector3 a, Vector3 b, Vector3 axis) =>
            Angle(a, b) * Mathf.Sign(Dot(axis, Cross(a, b)));

        public static float Angle(Vector3 a, Vector3 b)
        {
            float lengths = Mathf.Sqrt(a.sqrMagnitude * b.sqrMagnitude);
            return lengths < kEpsilonNormalSqrt
                ? 0
                : Mathf.Acos(Mathf.Clamp(Dot(a, b) / lengths, -1f, 1f)) * Mathf.Rad2Deg;
        }

        public static Vector3 MoveTowards(Vector3 from, Vector3 to, float step)
        {
            Vector3 way = to - from;
            bool arrives = way.sqrMagnitude == 0 || (step >= 0 && way.sqrMagnitude <= step * step);
            return arrives ? to : from + way / way.magnitude * step;
        }

        public void Set(float newX, float newY, float newZ) => this = new(newX, newY, newZ);
        public void Normalize() => this = normalized;
        public void Scale(Vector3 factors) => this = Scale(this, factors);

        public bool Equals(Vector3 other) => x == other.x && y == other.y && z == other.z;
        public override bool Equals(object? other) => other is Vector3 vector && Equals(vector);
        public override int GetHashCode() => HashCode.Combine(x, y, z);
        public override string ToString() => ToString(null);

        public string ToString(string? format, IFormatProvider? provider = null)
        {
            format = string.IsNullOrEmpty(format) ? "F2" : format;
            return $"({x.ToString(format, provider)}, {y.ToString(format, provider)}, {z.ToString(format, provider)})";
        }
    }
}
