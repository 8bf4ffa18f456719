using UdonSharp;
using UnityEngine;

public class Lamp : UdonSharpBehaviour
{
    public Light lamp;

    public override void Interact()
    {
        lamp.enabled = !lamp.enabled;
    }
}
