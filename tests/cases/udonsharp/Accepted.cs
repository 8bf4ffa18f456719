// What looks doubtful, but compiles.
using System;
using UdonSharp;
using UnityEngine;
using VRC.SDKBase;
using static UnityEngine.Mathf;
using Direction = UnityEngine.Vector3;

namespace Garden
{
    public enum Season : byte { Spring, Summer = Spring + 1 << 1, Autumn }

    public abstract class Plant : UdonSharpBehaviour
    {
        protected int height;
        public abstract int Grow(int by = 1);
        public virtual string Label => "plant";
    }

    public partial class Accepted : Plant
    {
        const int Mask = unchecked((int)0x80000000) | 1 << 3;
        const bool Verbose = false;
        public Season Season;
        public Transform Transform;
        public Accepted[] neighbours = new Accepted[2];
        int[] squares = Array.ConvertAll(new[] { 1, 2 }, n => n * n);
        Vector3 origin = new Vector3 { y = 1 };

        public override int Grow(int by = 1) => height += by;
        public override string Label => base.Label + $" of {height,3:D}";
        public override void Interact() { base.Interact(); }

        object Boxed() => (IComparable)height;

        static void Unused() { try { } finally { } }

        void Start()
        {
            if (Verbose)
                throw new Exception();
            Season = Season == Season.Summer ? 0 : Season.Autumn;
            Transform.position = Direction.up * Clamp(height, 0f, 1f) + origin;
            byte small = 200;
            height <<= small;
            if (int.TryParse(name, out var number) && number > Mask)
                neighbours[0].Grow(number);
            foreach (Transform child in transform)
                child.gameObject.SetActive(Utilities.IsValid(child));
            foreach (var letter in Label)
                Debug.Log(letter);
            neighbours[1].SendCustomEvent(nameof(Water));
            Debug.Log(Sign(height) + squares[0] + Sum(1, 2, 3));
        }
    }

    public partial class Accepted
    {
        public void Water() { }

        int Sum(params int[] items)
        {
            int total;
            Vector3 parts;
            parts.x = 0;
            while (true)
            {
                total = items[0];
                if (total > 0)
                    break;
            }
            switch (total)
            {
                case 1:
                case 2:
                    return 0;
                default:
                    return total;
            }
        }
    }

    public class Gardener : MonoBehaviour
    {
        static int count;
        public int Count => count;
        void Update() { try { Application.Quit(); } catch { } }
    }
}
