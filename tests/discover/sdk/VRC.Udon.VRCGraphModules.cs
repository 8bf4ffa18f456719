namespace VRC.Udon.Graph
{
    public static class NodeRegistry
    {
        static readonly string[] Texts = { "Branch", "Event_Interact", "Type_UnityEngineLamp", "instance", "ランプ" };
    }
}
