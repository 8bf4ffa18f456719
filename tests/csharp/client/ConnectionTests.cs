// Starting the daemon, and what happens when the other end is absent, silent, confused or a stranger.
using System;
using System.IO;
using System.IO.Pipes;
using System.Linq;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace Tsuyu.Tests
{
    internal static class ConnectionTests
    {
        public static void TheDaemonStartsOnDemand()
        {
            // On Windows, the setting is a path that only stands for a pipe.
            string setting = Environment.GetEnvironmentVariable("TSUYU_SOCKET");
            foreach (string? endpoint in new[] { null, setting, World.StartDaemon().Endpoint })
            {
                World.Tsuyu("stop");
                using var client = new TsuyuClient(new TsuyuOptions { Endpoint = endpoint });
                Check.True(!World.IsDaemonRunning());
                Check.True(client.Pin().FindType("i32").Succeeded);
            }
        }

        public static void AKnownEndpointNeedsNoProgram()
        {
            using var client = new TsuyuClient(
                new TsuyuOptions { Endpoint = World.StartDaemon().Endpoint, Executable = World.Scratch("absent") });
            CatalogSnapshot sdk = client.Pin();
            World.Tsuyu("stop");
            Check.Contains("absent", Check.Fails(TsuyuFailure.Unavailable, () => sdk.FindType("i32")));
        }

        public static void AFailedStartSaysWhy()
        {
            using var client = new TsuyuClient(new TsuyuOptions { Endpoint = Platform.Endpoint(new string('x', 300)) });
            Check.Contains("too long", Check.Fails(TsuyuFailure.Unavailable, () => client.Pin()));
        }

        public static void AFileIsNoEndpoint()
        {
            string file = World.Scratch("notes.txt");
            File.WriteAllText(file, "mine");
            using var client =
                new TsuyuClient(new TsuyuOptions { Endpoint = file, Executable = World.Scratch("absent") });
            Check.Contains("absent", Check.Fails(TsuyuFailure.Unavailable, () => client.Pin()));
            Check.Equal("mine", File.ReadAllText(file));
        }

        public static void AStrangerIsToldNothing()
        {
            string endpoint = World.StartDaemon().Endpoint;
            using var client = new TsuyuClient(new TsuyuOptions { Endpoint = endpoint });
            CatalogSnapshot sdk = client.Pin();
            World.Tsuyu("stop");
            foreach (Action visit in new Action[] { () => client.Pin(), () => sdk.FindType("i32") })
            {
                Check.Equal(0, Platform.WhileAStrangerServes(endpoint, () =>
                    Check.Contains("belongs to another user", Check.Fails(TsuyuFailure.Unavailable, visit))));
            }
            Check.True(sdk.FindType("i32").Succeeded);
        }

        public static void LargeMessagesArriveWhole()
        {
            using TsuyuClient client = World.Client();
            var lookups = client.Pin().FindTypes(Enumerable.Range(0, 2000).Select(i => $"Type{i}"));
            Check.Contains("Type1999", lookups[1999].Diagnostics[0].Message);
        }

        public static void SilenceTimesOut()
        {
            string endpoint = Platform.Endpoint("silent");
            using NamedPipeServerStream silent = Platform.Listen(endpoint);
            using var client =
                new TsuyuClient(new TsuyuOptions { Endpoint = endpoint, Timeout = TimeSpan.FromMilliseconds(200) });
            Check.Fails(TsuyuFailure.Timeout, () => client.Pin());
            Check.Fails(TsuyuFailure.Timeout, () => client.Pin()); // on Windows, the pipe is busy now
        }

        public static void ALateReplyIsNotTakenForTheNext()
        {
            (string endpoint, int pid, _) = World.StartDaemon();
            using var client =
                new TsuyuClient(new TsuyuOptions { Endpoint = endpoint, Timeout = TimeSpan.FromSeconds(2) });
            CatalogSnapshot sdk = client.Pin();
            Platform.WhileFrozen(pid, () => Check.Fails(TsuyuFailure.Timeout, () => sdk.FindType("i32")));
            Check.Equal("System.Single", sdk.FindType("f32").Type!.Name);
        }

        [OnlyOnWindows] // only a wait on a pipe can be interrupted
        public static void AnInterruptedCallLeavesNoReplyForTheNext()
        {
            using TsuyuClient client = World.Client();
            CatalogSnapshot sdk = client.Pin();
            Platform.WhileFrozen(World.StartDaemon().Pid, () =>
            {
                Thread.CurrentThread.Interrupt(); // takes effect at the wait for the reply
                Check.Throws<ThreadInterruptedException>(() => sdk.FindType("i32"));
            });
            Check.Equal("System.Single", sdk.FindType("f32").Type!.Name);
        }

        public static void NonsenseIsAProtocolFailure()
        {
            string[] replies =
            {
                "HTTP/1.1 200 OK\r\n\r\n",
                "Content-Length: 99999999999\r\n\r\n",
                new string('x', 5000),
                Framed("[{"),
                Framed("[]"),
                Framed("[{\"id\":7,\"result\":{}}]"),
                Framed("[{\"id\":0,\"result\":{\"id\":5}}]"),
            };
            foreach (string reply in replies)
                PinOnMock(reply, reply.Length, client => Check.Fails(TsuyuFailure.Protocol, () => client.Pin()));
        }

        public static void AReplyMayComeByteByByteAndWithOtherHeaders()
        {
            const string Body =
                "{\"id\":0,\"result\":{\"id\":\"うどん\",\"unityVersion\":\"\",\"sdkVersion\":\"\",\"externs\":1}}";
            string reply = $"Content-Type: json\r\ncontent-length:{Encoding.UTF8.GetByteCount(Body)}\r\n\r\n{Body}";
            PinOnMock(reply, 1, client => Check.Equal("うどん", client.Pin().Status.Id));
        }

        /// <summary>The runtime starts some helpers of its own, once; a leak would grow with each client.</summary>
        public static void NoThreadOrDescriptorIsLeft()
        {
            const int Rounds = 30;
            static void UseOnce()
            {
                using TsuyuClient client = World.Client();
                Check.True(client.Pin().FindType("i32").Succeeded);
            }

            UseOnce();
            var before = Platform.CountResources();
            for (int round = 0; round < Rounds; round++)
                UseOnce();
            var after = Platform.CountResources();
            Check.True(after.Threads - before.Threads < Rounds / 6);
            Check.True(after.Handles - before.Handles < Rounds / 6);
        }

        private static string Framed(string body) => $"Content-Length: {body.Length}\r\n\r\n{body}";

        /// <summary>The mock answers the first request, in writes of <paramref name="step"/> bytes.</summary>
        private static void PinOnMock(string reply, int step, Action<TsuyuClient> pin)
        {
            string endpoint = Platform.Endpoint("mock");
            using NamedPipeServerStream server = Platform.Listen(endpoint);
            Task serving = Task.Run(() =>
            {
                server.WaitForConnection();
                Check.True(server.Read(new byte[4096]) > 0);
                byte[] bytes = Encoding.UTF8.GetBytes(reply);
                for (int offset = 0; offset < bytes.Length; offset += step)
                    server.Write(bytes, offset, step);
            });
            using (var client = new TsuyuClient(new TsuyuOptions { Endpoint = endpoint }))
                pin(client);
            serving.Wait();
        }
    }
}
