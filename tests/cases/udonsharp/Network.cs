using UdonSharp;
using UnityEngine;
using VRC.SDK3.UdonNetworkCalling;
using VRC.Udon.Common.Interfaces;

public abstract class Shared : UdonSharpBehaviour
{
    [UdonSynced(UdonSyncMode.Smooth)] float height;
    //                                      ^^^^^^ sync
}

[UdonBehaviourSyncMode(BehaviourSyncMode.Manual)]
// <- sync
public class Network : Shared
{
    [UdonSynced] int[] scores;
    [UdonSynced] GameObject held;
    //           ^^^^^^^^^^ sync
    [UdonSynced] int Level { get; set; }
//   ^^^^^^^^^^ CS0592
    [UdonSync] int lives;
//   ^^^^^^^^ CS0246 did you mean 'UdonSynced'?
    [FieldChangeCallback(nameof(Open))] public bool open;
    [FieldChangeCallback("Closed")] bool closed;
    //                   ^^^^^^^^ field-callback
    [FieldChangeCallback(nameof(Open))] int ajar;
    //                   ^^^^^^^^^^^^ field-callback
    public bool Open { get => open; set => open = value; }
    public Network other;

    [NetworkCallable] public void Score(int points) { other.open = true; }
    //                                                      ^^^^ field-callback
    [NetworkCallable] void Hidden() { }
    //                     ^^^^^^ network-callable
    [NetworkCallable] public int Ask() => 1;
    //                           ^^^ network-callable
    [NetworkCallable(120)] public void Hit(Transform where, int times = 1) { }
    //               ^^^ network-callable
    //                                     ^^^^^^^^^ network-callable
    //                                                          ^^^^^ network-callable
    [NetworkCallable] public void Ring() { }
    //                            ^^^^ network-callable
    public void Ring(int times) { }
    //          ^^^^ network-callable
    public void Cheer(int times) { }
    public void _Local() { }

    void Start()
    {
        SendCustomNetworkEvent(NetworkEventTarget.All, nameof(Score), 1);
        SendCustomNetworkEvent(NetworkEventTarget.All, nameof(Score), 1f);
        //                                             ^^^^^^^^^^^^^ unknown-event 'Score' takes int as argument 1, and float is sent unconverted
        SendCustomNetworkEvent(NetworkEventTarget.All, nameof(Score));
        //                                             ^^^^^^^^^^^^^ unknown-event 'Score' takes 1 argument, and is sent 0
        SendCustomNetworkEvent(NetworkEventTarget.All, nameof(Cheer), 1);
        //                                             ^^^^^^^^^^^^^ unknown-event 'Cheer' has parameters, but no [NetworkCallable]
        SendCustomNetworkEvent(NetworkEventTarget.All, nameof(_Local));
        //                                             ^^^^^^^^^^^^^^ unknown-event '_Local' starts with an underscore, and has no [NetworkCallable]
        SendCustomEventDelayedSeconds(nameof(Hidden), 1);
        //                            ^^^^^^^^^^^^^^ unknown-event 'Hidden' is not public
        other.SendCustomEvent("_Locale");
        //                    ^^^^^^^^^ unknown-event did you mean '_Local'?
        other.SendCustomEvent("_interact");
    }
}
