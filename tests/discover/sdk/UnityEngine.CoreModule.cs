// A made-up engine that has one of every kind of member.
using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public class Object { public extern string name { get; set; } }

    public class Component : Object
    {
        public extern T GetComponent<T>();
        public extern void GetComponents<T>(List<T> results);
        public extern T Require<T>() where T : Component, IEquatable<T>, new();
        public extern void Fill<TItem, TTag>(Memory<TItem> items, TTag tag) where TItem : struct where TTag : class;
    }

    // Udon does not name it, so its members only draw Socket into the catalog.
    public abstract class Behaviour : Component { public Socket socket; }
    public interface Socket { }

    public sealed unsafe class Lamp : Behaviour
    {
        public enum Mode : sbyte { Off = -128, On = 1, Lit = On }
        public enum Mask : ulong { All = 18446744073709551615 }
        public delegate void Watcher();
        class Wiring { public class Fuse { } }

        public const int Limit = 8;
        public static readonly TimeSpan WarmUp;
        public volatile Mode mode;
        internal int serial;

        public Lamp() { }
        public Lamp(Mask mask) { }

        public extern float level { get; private set; }
        public extern event Watcher Changed;

        public extern bool Aim(in Vector3 target, ref float speed, out int steps);
        public extern static void Log(string format, params object[] values);
        public extern List<Lamp>.Enumerator Paint(float[,] pixels, [System.Runtime.InteropServices.Out] int[][] rows);
        public extern void Upload(byte* bytes, delegate*<ref int, void> done, Priority priority);
        internal extern void Flicker();
    }

    public enum Priority : long { Lowest = -9223372036854775808 }
    public class Unreached { }

    // Only a supplement has it.
    public static class Lantern
    {
        public const float Wick = 0.1f;
        public const string Motto = "\"灯\" 🏮";

        [Obsolete("Use a hook.")]
        public static extern void Hang(Lamp.Mode mode = Lamp.Mode.Off, string note = null);
        public static extern void Dim(this Lamp lamp, float share = 0.5f);
    }

    public struct Vector3
    {
        public float x;
        public extern float this[int index] { get; set; }
        public static extern Vector3 operator *(Vector3 a, float d);
        public static extern Vector3 operator -(Vector3 a);
        public static extern implicit operator float(Vector3 a);
    }
}
