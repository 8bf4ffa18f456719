namespace VRC.Udon.Common.Interfaces
{
    public interface IUdonEventReceiver { void SendCustomEvent(string eventName); }
}
