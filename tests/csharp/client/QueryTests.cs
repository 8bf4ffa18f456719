// Each typed call, once: that its parameters arrive and that every field of its answer is read.
using System.IO;
using System.Linq;

namespace Tsuyu.Tests
{
    internal static class QueryTests
    {
        public static void StatusNamesTheCatalog()
        {
            using TsuyuClient client = World.Client();
            CatalogStatus status = client.Pin().Status;
            Check.Equal(Path.GetFullPath(World.Catalog), Path.GetFullPath(status.Path));
            Check.Equal((32, "2022.3.22f1", "0.0.0", null, null),
                (status.Id.Length, status.UnityVersion, status.SdkVersion, status.Problem, status.Notice));
            Check.True(status.ExternCount > 100);
        }

        public static void WithoutACatalogTheStarterServes()
        {
            using var client = new TsuyuClient();
            CatalogSnapshot starter = client.Pin();
            Check.Equal(null, starter.Status.Path);
            Check.Equal(
                "UnityEngineDebug.__Log__SystemObject__SystemVoid",
                starter.Resolve(new Query("Debug.Log(string)")).Selected!.Signature);
        }

        public static void AnUnusableSdkIsNoticed()
        {
            string sdk = Directory.CreateDirectory(World.Scratch("world/Packages/com.vrchat.worlds")).FullName;
            File.WriteAllText(Path.Combine(sdk, "package.json"), "{\"version\": \"3.0.0\"}");
            Directory.CreateDirectory(World.Scratch("world/Assets"));
            Directory.CreateDirectory(World.Scratch("world/ProjectSettings"));
            using var client = new TsuyuClient(new TsuyuOptions { Project = World.Scratch("world") });
            CatalogStatus status = client.Pin().Status;
            Check.Equal(null, status.Path);
            Check.Contains("cannot build a catalog from this project's SDK", status.Notice ?? "");
        }

        public static void AnyTextArrivesAsItIs()
        {
            using TsuyuClient client = World.Client();
            CatalogSnapshot sdk = client.Pin();
            foreach (string name in "a\"b C:\\new\\u0041 \t\n\u001f うどん🍜".Split(' '))
                Check.Contains($"'{name}'", sdk.GetConstant("Zoo.Diet", name).Diagnostics[0].Message);
        }

        public static void ResolveGivesTheWholePlan()
        {
            using TsuyuClient client = World.Client();
            var query = new Query(
                QueryKind.Method, "Zoo.Keeper", "Sum", "long", "int") { Rules = RuleSet.CSharp, IsStatic = true };
            Resolution answer = client.Pin().Resolve(query);
            Check.True(answer.Succeeded);

            Selection call = answer.Selected!;
            Check.Equal(
                ("ZooKeeper.__Sum__SystemInt64Array__SystemVoid", "System.Void"), (call.Signature, call.Result));
            Check.Items("System.Int64[]", call.Inputs);
            Check.Items("(Argument, all, SystemInt64Array, In)",
                call.Operands.Select(o => (o.Role, o.Name, o.Type, o.Direction)));
            Check.Items(
                "(0, 1, Numeric, System.Int32, System.Int64, SystemConvert.__ToInt64__SystemInt32__SystemInt64)",
                call.Conversions.Select(c => (c.Operand, c.Element, c.Kind, c.From, c.To, c.Signature)));
            Check.Equal((0, "System.Int64[]", 2), (call.Params!.Operand, call.Params.Type, call.Params.Length));
            Check.Contains("__ctor__", call.Params.Constructor);
            Check.Contains("__Set__", call.Params.Setter);

            Member member = call.Member!;
            Check.Equal(("Zoo.Keeper", "Sum", MemberKind.Method, true),
                (member.Owner, member.Name, member.Kind, member.IsStatic));
            Check.True(member.Parameters[0].IsParams);
        }

        public static void AFailureIsAnAnswer()
        {
            using TsuyuClient client = World.Client();
            CatalogSnapshot sdk = client.Pin();
            Resolution narrow = sdk.Resolve(new Query(QueryKind.Method, "Zoo.Keeper", "Tame", "Zoo.Dog"));
            Check.Equal((false, null, "SBK2085"), (narrow.Succeeded, narrow.Selected, narrow.Diagnostics[0].Code));
            Check.Equal("ZooKeeper.__Tame__ZooAnimal__SystemVoid", narrow.OtherRules);
            Check.Contains("Dog", narrow.Candidates[0].Reason);
            Check.Items("Weigh", sdk.Resolve(new Query("Keeper.Wiegh(i32)")).Suggestions);
            Check.Fails(TsuyuFailure.Refused, () => sdk.Resolve(new Query("Keeper.Weigh((")));
            Check.Equal("1", sdk.Resolve(new Query(QueryKind.Get, "Zoo.Diet", "Meat")).Selected!.Constant);
        }

        public static void SobakasuBindingsArrive()
        {
            using var client = new TsuyuClient();
            var scope = new SourceScope { Forwardable = { "T" }, Aggregates = { "Point" },
                Aliases = { ["Thing"] = "UnityEngine.GameObject" } };
            var answers = client.Pin().Resolve(new[]
            {
                new Query(QueryKind.Method, "Thing", "Find", "string") { Scope = scope, IsMaybe = true },
                new Query(QueryKind.Method, "Thing", "GetComponent") { Scope = scope,
                    TypeArguments = scope.Forwardable.ToList() },
                new Query(QueryKind.Method, "UnityEngine.Debug", "Log", "Point") { Scope = scope },
                new Query(QueryKind.Method, "i32", "TryParse") { Abi = "string,out i32".Split(',') },
                new Query(QueryKind.Method, "Thing", "Find", "string") { Scope = scope, DeclaredResult = "i32" },
            });
            Check.Contains("IsValid", answers[0].Selected!.ValidityCheck!);
            Check.Items("Instance Type Result", answers[1].Selected!.Operands.Select(operand => operand.Role));
            Check.Equal("SBK2119", answers[2].Diagnostics[0].Code);
            Check.Equal(Passing.Out, answers[3].Selected!.Member!.Parameters[1].Passing);
            Check.Equal("SBK2159", answers[4].Diagnostics[0].Code);
        }

        public static void TypesAreFoundInEveryWay()
        {
            using TsuyuClient client = World.Client();
            CatalogSnapshot sdk = client.Pin();
            UdonType lion =
                sdk.FindType("Cub", new SourceScope { Aliases = { ["Cub"] = "Zoo::Lion" } }, withMembers: true).Type!;
            Check.Equal(("Zoo.Lion", "ZooLion", "Zoo.Cat"), (lion.Name, lion.Token, lion.Base));
            Check.Equal((TypeShape.Reference, TypeCategory.Class, true, true),
                (lion.Shape, lion.Category, lion.IsSealed, lion.IsExposed));
            Check.True(lion.IsAbiAvailable && lion.Supertypes.Contains("Zoo.IPet") &&
                lion.Members.Any(member => member.Name == "Feed"));

            UdonType size = sdk.FindTypeByToken("ZooSize")!;
            Check.Equal("System.Byte", size.Underlying);
            Check.Items("Large=1 Small=0", size.Constants.Select(constant => constant.Name + "=" + constant.Value));
            Check.True(sdk.FindTypeByRuntimeName("System.Nullable`1")!.TypeParameters[0].NeedsValueType);
            Check.Equal("System.Action`1", sdk.FindTypeBySourceName("System.Action", 1)!.RuntimeName);
            Check.Equal(null, sdk.FindTypeBySourceName("System.Action", 2));
            Check.Items("True False", sdk.FindTypes("[i32] Zoo.Unicorn".Split(' ')).Select(lookup => lookup.Succeeded));
        }

        public static void MembersAndOperatorsAreListed()
        {
            using TsuyuClient client = World.Client();
            CatalogSnapshot sdk = client.Pin();
            MemberGroup tame = sdk.GetMembers("Zoo.Keeper", "Tame");
            Check.Items("Zoo.Animal", tame.Candidates.Select(member => member.Parameters[0].Type));
            Check.Items("(Zoo.Cat, )", tame.Rejected.Select(member => (member.Parameters[0].Type, member.Signature)));
            Check.Items(
                "Zoo.Cat", sdk.GetOperators("Zoo.Cat", "op_Addition").Candidates.Select(member => member.ReturnType));
            Check.Items(
                "SystemInt32.__op_LessThan__SystemInt32_SystemInt32__SystemBoolean",
                sdk.GetExactOperators("op_LessThan", Enumerable.Repeat("i32", 2), "bool").Signatures);
            Check.True(sdk.CheckTypeArguments("ZooVet.__Own__T", Enumerable.Repeat("Zoo.Cat", 1)).Succeeded);
            Check.Equal(
                "SBK2126", sdk.CheckTypeArguments("ZooVet.__Own__T", Enumerable.Repeat("i32", 1)).Diagnostics[0].Code);
        }

        public static void CapabilitiesAreReported()
        {
            using TsuyuClient client = World.Client();
            CatalogSnapshot sdk = client.Pin();
            Check.Equal(
                ("1", null), (sdk.GetConstant("Zoo.Diet", "Meat").Value, sdk.GetConstant("Zoo.Diet", "Fish").Value));
            Check.Equal((true, false), (sdk.GetArray("[i32]").CanBePublic, sdk.GetArray("[Zoo.Cat]").CanBePublic));
            Check.Equal("SystemInt32Array.__get_Length__SystemInt32", sdk.GetArray("int[]").Intrinsics!.Length);
            Check.True(sdk.CheckSync("i32", SyncMode.Linear).IsSynchronizable);

            SyncSupport smooth = sdk.CheckSync("i32", SyncMode.Smooth);
            Check.Equal((false, "SBK2061"), (smooth.IsSynchronizable, smooth.Diagnostics[0].Code));
            Check.Items("None Linear", smooth.Modes);
        }

        public static void SignaturesGiveTheirPushOrder()
        {
            using TsuyuClient client = World.Client();
            var answers = client.Pin()
                .GetSignatures("ZooDog.__get_Breed__SystemString ZooDog.__get_Bread__SystemString".Split(' '));
            Check.True(answers[0].IsKnown && answers[0].IsInferred && answers[0].Members[0].IsInferred);
            Check.Items("ZooDog SystemString", answers[0].Operands.Select(operand => operand.Type));
            Check.Equal((false, "ZooDog.__get_Breed__SystemString"), (answers[1].IsKnown, answers[1].Suggestions[0]));
        }

        public static void SearchFiltersAndPages()
        {
            using TsuyuClient client = World.Client();
            CatalogSnapshot sdk = client.Pin();
            SearchPage page =
                sdk.Search("keeper.weigh", new SearchOptions { Kinds = { MemberKind.Method }, Offset = 1, Limit = 2 });
            Check.Equal((5, 2, "Weigh", "Zoo.Keeper"),
                (page.Total, page.Hits.Count, page.Hits[0].Member!.Name, page.Hits[0].Type));
            Check.Equal(
                1, sdk.Search("keeper.weigh", new SearchOptions { ParameterType = "f32", ResultType = "()" }).Total);
            Check.Items("False",
                sdk.Search("keeper.tame", new SearchOptions { IsExposed = false }).Hits.Select(hit => hit.IsExposed));
            Check.Equal((MemberKind.Type, null), sdk.Search("Lion").Hits.Select(hit => (hit.Kind, hit.Member)).First());
        }

        public static void AnExportAnswersAsItsSourceDoes()
        {
            using TsuyuClient whole = World.Client();
            ExportedCatalog export = whole.Pin().Export(Enumerable.Repeat("Zoo.Cage", 1));
            Check.True(export.TypeCount > 1 && export.MemberCount > 1);
            File.WriteAllText(World.Scratch("export.json"), export.Json);

            using TsuyuClient part = World.Client(World.Scratch("export.json"));
            Check.Equal("ZooCage.__ctor____ZooCage", part.Pin().Resolve(new Query("new Cage()")).Selected!.Signature);
            Check.Equal(null, part.Pin().FindTypeByRuntimeName("Zoo.Vet"));
        }

        public static void ABatchKeepsItsOrderAcrossMessages()
        {
            using TsuyuClient client = World.Client();
            string[] types = Enumerable.Range(0, 6000).Select(i => i % 4 == 0 ? "i32" : $"Zoo.存在しない{i}").ToArray();
            var answers = client.Pin()
                .Resolve(types.Select(type => new Query(QueryKind.Method, "Zoo.Keeper", "Weigh", type)));
            Check.Equal(types.Length, answers.Count);
            for (int i = 0; i < types.Length; i++)
            {
                Check.Equal(i % 4 == 0, answers[i].Succeeded);
                if (i % 4 != 0)
                    Check.Contains(types[i], answers[i].Diagnostics[0].Message);
            }
        }
    }
}
