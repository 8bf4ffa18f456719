// Enough of Unity and UdonSharp for csc to compile the scripts beside this file.
namespace UnityEngine
{
    public class MonoBehaviour { }
}

namespace UdonSharp
{
    public class UdonSharpBehaviour : UnityEngine.MonoBehaviour { }
}
