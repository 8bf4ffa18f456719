// Unity compiles this part of the SDK itself, into Library/ScriptAssemblies.
namespace VRC.Udon
{
    public sealed class UdonBehaviour : UnityEngine.Behaviour, Common.Interfaces.IUdonEventReceiver
    {
        public extern void SendCustomEvent(string eventName);
    }
}

namespace VRC.Udon.Wrapper.Modules
{
    public class ExternVRCInstantiate
    {
        extern void __Instantiate__UnityEngineObject__UnityEngineObject();
    }
}
