// One compilation never sees two SDKs, whatever happens to the file, the daemon or the cache.
using System;
using System.IO;
using System.Linq;

namespace Tsuyu.Tests
{
    internal static class SnapshotTests
    {
        public static void APinOutlastsAChangeOfTheFile()
        {
            using TsuyuClient client = World.Client(World.SaveCatalog("うどん catalog.json", "Old"));
            CatalogSnapshot before = client.Pin();
            Check.True(!Has(before, "New"));
            World.SaveCatalog("うどん catalog.json", "New");
            CatalogSnapshot after = client.Pin();
            Check.Equal((true, false, false, true),
                (Has(before, "Old"), Has(before, "New"), Has(after, "Old"), Has(after, "New")));
            Check.True(Has(client.Pin(before.Status.Id), "Old"));
        }

        public static void AReconnectionPinsTheSameCatalog()
        {
            using TsuyuClient client = World.Client(World.SaveCatalog("reconnect.json", "First"));
            CatalogSnapshot sdk = client.Pin();
            World.Tsuyu("stop");
            World.SaveCatalog("reconnect.json", "Second");
            Check.Equal((true, false), (Has(sdk, "First"), Has(sdk, "Second")));
        }

        public static void ALostCatalogThrowsEveryTime()
        {
            using TsuyuClient client = World.Client(World.SaveCatalog("lost.json", "Lost"));
            CatalogSnapshot sdk = client.Pin();
            World.Tsuyu("stop");
            World.SaveCatalog("lost.json", "Found");
            Directory.Delete(World.Scratch("cache"), recursive: true);
            for (int attempt = 0; attempt < 2; attempt++)
                Check.Contains(sdk.Status.Id, Check.Fails(TsuyuFailure.SnapshotGone, () => Has(sdk, "Found")));
            Check.True(Has(client.Pin(), "Found"));
        }

        public static void AProjectThatTurnsToAnotherCatalogDoesNotLeakIn()
        {
            string project = Directory.CreateDirectory(World.Scratch("turning")).FullName;
            World.SaveCatalog("turning/a.json", "Here");
            World.SaveCatalog("turning/b.json", "There");
            File.WriteAllText(Path.Combine(project, "tsuyu.json"), "{\"catalog\": \"a.json\"}");
            using var client = new TsuyuClient(new TsuyuOptions { Project = project });
            CatalogSnapshot sdk = client.Pin();
            File.WriteAllText(Path.Combine(project, "tsuyu.json"), "{\"catalog\": \"./b.json\"}");
            Check.Equal((true, false), (Has(sdk, "Here"), Has(sdk, "There")));
            Check.True(Has(client.Pin(), "There"));
        }

        public static void TheMemoSparesTheDaemonAcrossCompilations()
        {
            string project = Directory.CreateDirectory(World.Scratch("memo")).FullName;
            using var client = new TsuyuClient(new TsuyuOptions { Catalog = World.Catalog, Project = project });
            Resolution first = client.Pin().Resolve(new Query("Animal.Feed(i32)"));
            CatalogSnapshot next = client.Pin();
            World.Tsuyu("stop");
            Check.True(ReferenceEquals(first, next.Resolve(new Query("Animal.Feed(i32)"))));
            Check.True(!World.IsDaemonRunning());
        }

        public static void TheMemoForgetsWhenThePolicyChanges()
        {
            string project = Directory.CreateDirectory(World.Scratch("policy")).FullName;
            using var client = new TsuyuClient(new TsuyuOptions { Catalog = World.Catalog, Project = project });
            foreach (string denied in "Zoo.Keeper Zoo.Animal Zoo.Vet".Split(' '))
            {
                File.WriteAllText(Path.Combine(project, "tsuyu.json"), $"{{\"deny\": [\"{denied}\"]}}");
                Check.Equal(denied != "Zoo.Animal", Has(client.Pin(), "Feed"));
            }
            Check.Contains("Zoo.Vet", client.Pin().Export().Dropped[0]);
        }

        public static void AnAnswerUnderAPassingPolicyIsNotRemembered()
        {
            string project = Directory.CreateDirectory(World.Scratch("passing")).FullName;
            string config = Path.Combine(project, "tsuyu.json");
            using var client = new TsuyuClient(new TsuyuOptions { Catalog = World.Catalog, Project = project });
            CatalogSnapshot sdk = client.Pin();
            File.WriteAllText(config, "{\"deny\": [\"Zoo.Animal\"]}");
            Check.True(!Has(sdk, "Feed"));
            File.Delete(config);
            Check.True(Has(client.Pin(), "Feed"));
        }

        public static void ABrokenFileIsReported()
        {
            using TsuyuClient missing = World.Client(World.Scratch("missing.json"));
            Check.Contains("missing.json", Check.Fails(TsuyuFailure.UnusableCatalog, () => missing.Pin()));

            using TsuyuClient client = World.Client(World.SaveCatalog("broken.json", "Good"));
            client.Pin();
            File.WriteAllText(World.Scratch("broken.json"), "{");
            CatalogSnapshot lastGood = client.Pin();
            Check.Contains("broken.json", lastGood.Status.Problem!);
            Check.True(Has(lastGood, "Good"));
        }

        public static void ThreadsMayShareASnapshot()
        {
            using TsuyuClient client = World.Client();
            CatalogSnapshot sdk = client.Pin();
            Enumerable.Range(0, 400).AsParallel().WithDegreeOfParallelism(8).ForAll(i =>
                Check.Contains($"Kind{i}'", sdk.GetConstant("Zoo.Diet", $"Kind{i}").Diagnostics[0].Message));
        }

        public static void DisposingEndsEverySnapshot()
        {
            TsuyuClient client = World.Client();
            CatalogSnapshot sdk = client.Pin();
            Check.True(Has(sdk, "Feed"));
            client.Dispose();
            Check.Throws<ObjectDisposedException>(() => Has(sdk, "Feed"));
            Check.Throws<ObjectDisposedException>(() => client.Pin());
        }

        private static bool Has(CatalogSnapshot sdk, string method) =>
            sdk.Resolve(new Query(QueryKind.Method, "Zoo.Animal", method, "i32")).Succeeded;
    }
}
