using System.Collections.Generic;

namespace Tsuyu
{
    /// <summary>The variable in which an event's argument arrives, or its result goes.</summary>
    public sealed class EventVariable
    {
        internal EventVariable(Node node)
        {
            Symbol = node.Text("symbol");
            Name = node.OptionalText("name") ?? "result";
            Type = node.Text("type");
            HeapType = node.Text("heapType");
        }

        /// <summary>What a source would call it: player.</summary>
        public string Name { get; }

        /// <summary>What the program must call it: onPlayerJoinedPlayer.</summary>
        public string Symbol { get; }

        /// <summary>As a query spells it.</summary>
        public string Type { get; }

        /// <summary>What to declare it with, in assembly.</summary>
        public string HeapType { get; }
    }

    /// <summary>An event that Udon raises in a program that exports its entry point.</summary>
    public sealed class UdonEvent
    {
        internal UdonEvent(Node node)
        {
            Name = node.Text("name");
            EntryPoint = node.Text("entryPoint");
            SobakasuName = node.Text("sobakasuName");
            Summary = node.Text("summary");
            IsRaised = node.Flag("raised");
            Parameters = node.Items("parameters", item => new EventVariable(item));
            Result = node.Has("result") ? new EventVariable(node.Child("result")) : null;
        }

        /// <summary>As UdonSharp has it: OnPlayerJoined.</summary>
        public string Name { get; }

        /// <summary>The label to export: _onPlayerJoined.</summary>
        public string EntryPoint { get; }

        /// <summary>As Sobakasu has it: player_joined.</summary>
        public string SobakasuName { get; }

        /// <summary>When it is raised, for people to read.</summary>
        public string Summary { get; }

        /// <summary>False for the few that compilers know, but that Udon never raises.</summary>
        public bool IsRaised { get; }

        /// <summary>In order.</summary>
        public IReadOnlyList<EventVariable> Parameters { get; }

        /// <summary>Null for most.</summary>
        public EventVariable? Result { get; }

        /// <inheritdoc/>
        public override string ToString() => Name;
    }
}
