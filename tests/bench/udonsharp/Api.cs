// What the generated project uses of Unity and the SDK, so that csc can compile it. Being far
// smaller than the real assemblies, this favours csc.
namespace UnityEngine
{
    public class Object { public string name => ""; }
    public class Component : Object
    {
        public Transform transform => null;
        public GameObject gameObject => null;
        public T GetComponent<T>() => default;
    }
    public class GameObject : Object { public void SetActive(bool value) { } }
    public class Light : Component { public float intensity { get; set; } }
    public class Transform : Component
    {
        public Vector3 position { get; set; }
        public void Rotate(Vector3 axis, float angle) { }
    }
    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 up => default;
        public static Vector3 Lerp(Vector3 a, Vector3 b, float t) => a;
        public static Vector3 operator +(Vector3 a, Vector3 b) => a;
        public static Vector3 operator *(Vector3 a, float b) => a;
    }
    public static class Mathf
    {
        public static float Clamp(float value, float min, float max) => value;
        public static int Clamp(int value, int min, int max) => value;
    }
    public static class Time { public static float deltaTime => 0; }
    public static class Debug { public static void Log(object message) { } }
}

namespace VRC.SDKBase
{
    public class VRCPlayerApi { public string displayName; }
    public static class Networking
    {
        public static VRCPlayerApi LocalPlayer => null;
        public static bool IsOwner(UnityEngine.GameObject target) => true;
    }
}

namespace UdonSharp
{
    public class UdonSyncedAttribute : System.Attribute { }
    public class UdonSharpBehaviour : UnityEngine.Component
    {
        public void RequestSerialization() { }
        public void SendCustomEvent(string name) { }
    }
}
