// The lean list call, and the other calls that spare a compiler round trips.
using System;
using System.Collections.Generic;
using System.Linq;

namespace Tsuyu.Tests
{
    internal static class ListTests
    {
        private const string Starter = "configs/starter-catalog.json";

        private static readonly Query[] OfEveryKind =
        {
            new(QueryKind.Method, "UnityEngine.Mathf", "Clamp", "f32", "f32", "f32"),
            new(QueryKind.Method, "i32", "TryParse", "string", "out i32") { Rules = RuleSet.CSharp },
            new(QueryKind.Method, "UnityEngine.Mathf", "Sqrt", "1") { Rules = RuleSet.UdonSharp },
            new(QueryKind.Method, "UnityEngine.GameObject", "GetComponent")
                { TypeArguments = new[] { "UnityEngine.Light" } },
            new(QueryKind.Method, "UnityEngine.GameObject", "Find", "string") { IsMaybe = true, IsStatic = true },
            new(QueryKind.Method, "UnityEngine.Mathf", "Max", "f32", "f32", "f32") { Rules = RuleSet.CSharp },
            new("UdonBehaviour.SendCustomEventDelayedSeconds(string, float)") { Rules = RuleSet.CSharp },
            new(QueryKind.Get, "UnityEngine.Time", "time"),
            new(QueryKind.Get, "UnityEngine.Space", "World"),
            new(QueryKind.Set, "UnityEngine.Light", "range", "f32"),
            new(QueryKind.New, "UnityEngine.Vector2", null, "f32", "f32"),
            new(QueryKind.Operator, "i32", "+", "i32"),
            new(QueryKind.Convert, "i32", null, "f32") { Rules = RuleSet.CSharp },
            new(QueryKind.Get, "Place", "x")
                { Scope = new SourceScope { Aliases = { ["Place"] = "UnityEngine.Vector3" } } },
            new("Debug.Log(string)"),
            new(QueryKind.Method, "UnityEngine.Mathf", "Sqr", "f32"),
            new(QueryKind.Get, "No.Such", "thing"),
        };

        public static void AListAgreesWithSingleQueries()
        {
            using TsuyuClient client = World.Client(Starter);
            CatalogSnapshot sdk = client.Pin();
            IReadOnlyList<CallPlan> plans = sdk.ResolveMany(OfEveryKind);
            Check.Items("SBK2083 SBK2002", plans.Where(plan => !plan.Succeeded).Select(plan => plan.Code));
            foreach ((Query query, CallPlan plan) in OfEveryKind.Zip(plans, (query, plan) => (query, plan)))
            {
                Resolution answer = sdk.Resolve(query);
                Check.Equal(answer.Diagnostics.FirstOrDefault(each => each.IsError)?.Code, plan.Code);
                if (answer.Selected is Selection call)
                    Compare(call, plan, sdk);
            }
        }

        public static void ALongListKeepsItsOrder()
        {
            using TsuyuClient client = World.Client(Starter);
            CatalogSnapshot sdk = client.Pin();
            Query[] queries = Enumerable.Range(0, 5000).Select(i => OfEveryKind[i * i % OfEveryKind.Length]).ToArray();
            Check.True(sdk.ResolveMany(queries).Select(plan => plan.Signature)
                .SequenceEqual(sdk.Resolve(queries).Select(answer => answer.Selected?.Signature)));
            Check.Equal(0, sdk.ResolveMany(new List<Query>()).Count);
            Check.Throws<ArgumentException>(() => sdk.ResolveMany(new[] { new Query("Time.time") { IsMaybe = true } }));
        }

        public static void AHandleServesItsOwnCatalogOnly()
        {
            using TsuyuClient client = World.Client(Starter), other = World.Client();
            CatalogSnapshot sdk = client.Pin();
            UdonType transform = sdk.FindType("UnityEngine.Transform").Type!;
            CallPlan position = sdk.ResolveMany(new[] { new Query(QueryKind.Get, transform, "position") })[0];
            Check.Equal(sdk.FindType("UnityEngine.Vector3").Type!.Reference, position.Result);
            Check.True(position.Result != "UnityEngine.Vector3");

            Query[] next = { new(QueryKind.Get, position.Result, "x") };
            Check.Equal("UnityEngineVector3.__get_x__SystemSingle", sdk.ResolveMany(next)[0].Signature);
            Check.Fails(TsuyuFailure.Refused, () => other.Pin().ResolveMany(next));
        }

        public static void EventsNameTheirVariables()
        {
            using TsuyuClient client = World.Client(Starter);
            var events = client.Pin().GetEvents().ToDictionary(each => each.Name);
            UdonEvent joined = events["OnPlayerJoined"];
            Check.Equal(
                ("_onPlayerJoined", "player_joined", true, null),
                (joined.EntryPoint, joined.SobakasuName, joined.IsRaised, joined.Result));
            Check.Items(
                "(player, onPlayerJoinedPlayer, VRC.SDKBase.VRCPlayerApi, VRCSDKBaseVRCPlayerApi)",
                joined.Parameters.Select(p => (p.Name, p.Symbol, p.Type, p.HeapType)));
            Check.Equal(MemberKind.Event, client.Pin().Search("OnPlayerJoined").Hits[0].Kind);
            Check.Equal("__returnValue", events["OnOwnershipRequest"].Result!.Symbol);
        }

        public static void OneQuestionGivesMuch()
        {
            using TsuyuClient client = World.Client(Starter);
            CatalogSnapshot sdk = client.Pin();
            string[] externs = { "UnityEngineTime.__get_time__SystemSingle", "No.__Such__Thing" };
            Check.Items("True False", sdk.HasExterns(externs));

            Check.True(sdk.GetNamespace().Namespaces.Contains("UnityEngine"));
            Check.True(sdk.GetNamespace("UnityEngine").Types.Contains("UnityEngine.Mathf"));

            MemberGroup group = sdk.GetMembers("UnityEngine.Transform", "Rotate", withTypes: true);
            Check.Equal(TypeShape.Enum, group.Types["UnityEngine.Space"].Shape);
            Check.Equal("bad-type", sdk.FindType("float[,]").Diagnostics[0].Code);
        }

        private static void Compare(Selection call, CallPlan plan, CatalogSnapshot sdk)
        {
            string result = sdk.FindType(plan.Result).Type!.Name;
            Check.Equal(call.Result, plan.ValidityCheck == null ? result : $"Maybe<{result}>");
            Check.Equal(
                (call.Signature, call.Constant, call.ValidityCheck, call.Params?.Length, call.Defaults.Count),
                (plan.Signature, plan.Constant, plan.ValidityCheck, plan.Params?.Length, plan.Defaults.Count));
            Check.Items(
                string.Join(" ", call.Operands.Select(o => (o.Role, o.Direction, o.Type))),
                plan.Slots.Select(slot => (slot.Role, slot.Direction, slot.HeapType)));
            Check.Items(
                string.Join(
                    " ", call.Conversions.Select(c => (c.Operand, c.Signature, sdk.FindType(c.To).Type!.Token))),
                plan.Conversions.Select(c => (c.Operand, c.Signature, c.ToHeapType)));
        }
    }
}
