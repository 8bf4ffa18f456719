// Starting the daemon, and what happens when the other end is absent, silent or confused.
using System;
using System.IO;
using System.Linq;
using System.Net.Sockets;
using System.Text;
using System.Threading;
using Newtonsoft.Json.Linq;

namespace Tsuyu.Tests
{
    internal static class ConnectionTests
    {
        private const string PipePrefix = @"\\.\pipe\";

        public static void TheDaemonStartsOnDemand()
        {
            foreach (string? endpoint in new[] { null, World.Socket })
            {
                World.Tsuyu("stop");
                using var client = new TsuyuClient(new TsuyuOptions { Endpoint = endpoint });
                Check.True(!File.Exists(World.Socket));
                Check.True(client.Pin().FindType("i32").Succeeded);
            }
        }

        public static void AKnownEndpointNeedsNoProgram()
        {
            World.Tsuyu("start");
            using var client =
                new TsuyuClient(new TsuyuOptions { Endpoint = World.Socket, Executable = World.Scratch("absent") });
            CatalogSnapshot sdk = client.Pin();
            World.Tsuyu("stop");
            Check.Contains("absent", Check.Fails(TsuyuFailure.Unavailable, () => sdk.FindType("i32")));
        }

        public static void AFailedStartSaysWhy()
        {
            using var client = new TsuyuClient(new TsuyuOptions { Endpoint = World.Scratch(new string('x', 200)) });
            Check.Contains("too long", Check.Fails(TsuyuFailure.Unavailable, () => client.Pin()));
        }

        /// <summary>Outside Windows, a pipe whose name is an absolute path is that socket.</summary>
        public static void ANamedPipeCarriesLargeMessages()
        {
            World.Tsuyu("start");
            using var client = new TsuyuClient(
                new TsuyuOptions { Endpoint = PipePrefix + World.Socket, Executable = World.Scratch("absent") });
            var lookups = client.Pin().FindTypes(Enumerable.Range(0, 2000).Select(i => $"Type{i}"));
            Check.Contains("Type1999", lookups[1999].Diagnostics[0].Message);
        }

        public static void SilenceTimesOut()
        {
            using Socket silent = Listen("silent");
            foreach (string prefix in new[] { "", PipePrefix })
            {
                var options = new TsuyuOptions { Endpoint = prefix + World.Scratch("silent"),
                    Timeout = TimeSpan.FromMilliseconds(200) };
                using var client = new TsuyuClient(options);
                Check.Fails(TsuyuFailure.Timeout, () => client.Pin());
            }
        }

        public static void ALateReplyIsNotTakenForTheNext()
        {
            var pid = (int)JObject.Parse(World.Tsuyu("start --json"))["pid"]!;
            using var client = new TsuyuClient(new TsuyuOptions { Timeout = TimeSpan.FromSeconds(2) });
            CatalogSnapshot sdk = client.Pin();
            World.Run("sh", $"-c \"kill -STOP {pid}\"");
            try
            {
                Check.Fails(TsuyuFailure.Timeout, () => sdk.FindType("i32"));
            }
            finally
            {
                World.Run("sh", $"-c \"kill -CONT {pid}\"");
            }
            Check.Equal("System.Single", sdk.FindType("f32").Type!.Name);
        }

        public static void AnInterruptedCallLeavesNoReplyForTheNext()
        {
            var pid = (int)JObject.Parse(World.Tsuyu("start --json"))["pid"]!;
            using var client = new TsuyuClient(new TsuyuOptions { Endpoint = PipePrefix + World.Socket });
            CatalogSnapshot sdk = client.Pin();
            World.Run("sh", $"-c \"kill -STOP {pid}\"");
            try
            {
                Thread.CurrentThread.Interrupt(); // takes effect at the wait for the reply
                Check.Throws<ThreadInterruptedException>(() => sdk.FindType("i32"));
            }
            finally
            {
                World.Run("sh", $"-c \"kill -CONT {pid}\"");
            }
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
            using Socket listener = Listen("confused");
            using var client = new TsuyuClient(new TsuyuOptions { Endpoint = World.Scratch("confused") });
            foreach (string reply in replies)
            {
                var server = new Thread(() => Serve(listener, reply));
                server.Start();
                Check.Fails(TsuyuFailure.Protocol, () => client.Pin());
                server.Join();
            }
        }

        /// <summary>The runtime starts some helpers of its own, once; a leak would grow with each client.</summary>
        public static void NoThreadOrDescriptorIsLeft()
        {
            const int Rounds = 30;
            static int Count(string folder) => Directory.GetFileSystemEntries("/proc/self/" + folder).Length;
            static void UseOnce()
            {
                using TsuyuClient client = World.Client();
                Check.True(client.Pin().FindType("i32").Succeeded);
            }

            UseOnce();
            (int threads, int descriptors) = (Count("task"), Count("fd"));
            for (int round = 0; round < Rounds; round++)
                UseOnce();
            Check.True(Count("task") - threads < Rounds / 6);
            Check.True(Count("fd") - descriptors < Rounds / 6);
        }

        private static string Framed(string body) => $"Content-Length: {body.Length}\r\n\r\n{body}";

        private static Socket Listen(string name)
        {
            var listener = new Socket(AddressFamily.Unix, SocketType.Stream, ProtocolType.Unspecified);
            listener.Bind(new UnixDomainSocketEndPoint(World.Scratch(name)));
            listener.Listen(8);
            return listener;
        }

        private static void Serve(Socket listener, string reply)
        {
            using Socket peer = listener.Accept();
            peer.Receive(new byte[4096]);
            peer.Send(Encoding.UTF8.GetBytes(reply));
        }
    }
}
