namespace VRC.Udon.Wrapper.Modules
{
    public class ExternVRCUdonCommonInterfacesIUdonEventReceiver
    {
        extern void __SendCustomEvent__SystemString__SystemVoid();
    }
}
