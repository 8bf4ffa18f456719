namespace VRC.Udon.Graph
{
    public static class NodeRegistry
    {
        static readonly string[] Texts = { "Branch", "Event_Interact", "Type_UnityEngineLamp", "instance", "ランプ" };
    }

    public static class EventRegistry
    {
        static extern void Node(string name, System.Type result);
        static extern void Name(string name);
        static extern void Kind(System.Type type);

        // An event that is newer than the built-in ones.
        static void Fill()
        {
            Node("Event_OnDusk", typeof(void));
            Name("lamps");
            Kind(typeof(string[]));
        }
    }
}
