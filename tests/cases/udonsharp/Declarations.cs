using System;
using UdonSharp;
using UnityEngine;
using VRC.SDKBase;

public enum Speed { Slow, Fast }

public abstract class Machine : UdonSharpBehaviour
{
    protected int fuel;
    public virtual int Load { get; set; }
    void Start() { }
    public abstract void Run();
}

[DefaultExecutionOrder(int.MinValue)]
// <- unsupported-declaration
public class Declarations : Machine, IDisposable
//                                   ^^^^^^^^^^^ unsupported-declaration
{
    enum Mode { Off, On }
    //   ^^^^ unsupported-declaration
    static int count;
    //         ^^^^^ unsupported-declaration
    static int Total { get; set; }
    //         ^^^^^ unsupported-declaration
    public event Action Stopped;
    //                  ^^^^^^^ unsupported-declaration
    new int fuel;
    //      ^^^^ unsupported-declaration
    public override int Load { get; set; }
    //                  ^^^^ unsupported-declaration

    public Declarations() { }
    //     ^^^^^^^^^^^^ unsupported-declaration
    void Start() { }
    //   ^^^^^ unsupported-declaration
    T Same<T>(T value) => value;
    //^^^^ unsupported-declaration
    void Drive(Speed speed = Speed.Slow) { }
    //               ^^^^^ unsupported-declaration
    public void Dispose() { OnPickup(); }
    //                      ^^^^^^^^ unsupported-use

    public void OnPlayerJoined(string who) { }
    //          ^^^^^^^^^^^^^^ event-signature
    public void OnStationEntered() { }
    //          ^^^^^^^^^^^^^^^^ event-signature
    public override void Update() { }
    public override void OnPlayerLeave(VRCPlayerApi player) { }
    public override void OnPlayerRespawn() { }
    void Awake() { }
    //   ^^^^^ unknown-event
}

public class Misplaced : UdonSharpBehaviour { }
//           ^^^^^^^^^ program-asset

// Nothing derives from this yet, so what would fail is only a warning.
public abstract class Draft : UdonSharpBehaviour
{
    static int count;
    //         ^^^^^ unsupported-declaration
}
