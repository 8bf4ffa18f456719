namespace VRC.Udon.Wrapper.Modules
{
    public class ExternVRCUdonCommonInterfacesIUdonEventReceiver
    {
        extern void __SendCustomEvent__SystemString__SystemVoid();
    }

    public class ExternVRCInstantiate
    {
        extern void __Instantiate__UnityEngineObject__UnityEngineObject();
    }
}
