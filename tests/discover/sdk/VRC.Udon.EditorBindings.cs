using System;
using System.Collections.Generic;
using UnityEngine;

namespace VRC.Udon.EditorBindings
{
    public static class UdonTypeResolver
    {
        static extern void Add(string key, Type type);
        static extern void Note(long number, double fraction);

        // The switch and the constants hold the bytes of ldstr and ldtoken, which are no
        // instructions there.
        static void Fill(int part)
        {
            switch (part)
            {
                case 0: Add("UnityEngineLampMode", typeof(Lamp.Mode)); break;
                case 1: Add("SystemTimeSpanRef", typeof(TimeSpan)); break;
                case 2: Add("UnityEngineUnreachedArray", typeof(Unreached[])); break;
                case 3: Note(0x01d07000000172, 0.5); break;
            }
            Add("IEnumerableT", typeof(IEnumerable<>));
            Add("UnityEngineLamp", typeof(Lamp));
            Add("VRCUdonCommonInterfacesIUdonEventReceiver", typeof(Common.Interfaces.IUdonEventReceiver));
        }
    }
}
