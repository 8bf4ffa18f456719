// The client's tests, against the real daemon. Run through tests/csharp/with-daemon, from the
// repository's root. Every public static method of a class named *Tests is one test.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Threading;
using Newtonsoft.Json.Linq;

[assembly: AssemblyVersion("1.0")]

namespace Tsuyu.Tests
{
    internal static class Runner
    {
        private enum Outcome { Passed, Skipped, Failed }

        private static int Main()
        {
            var tests = typeof(Runner).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Where(test => Platform.IsWindows || !test.IsDefined(typeof(OnlyOnWindowsAttribute)))
                .ToList();
            var outcomes = tests.ToLookup(RunApart);
            int passed = outcomes[Outcome.Passed].Count(), failed = outcomes[Outcome.Failed].Count();
            string runtime = Type.GetType("Mono.Runtime") == null ? ".NET" : "Mono";
            Console.WriteLine($"{runtime}: {passed} of {passed + failed} client tests pass");
            return failed == 0 && passed > 0 ? 0 : 1;
        }

        /// <summary>Under Wine 8, an exception from the runtime's native code leaves its thread unsound.</summary>
        private static Outcome RunApart(MethodInfo test)
        {
            Outcome outcome = Outcome.Failed;
            var thread = new Thread(() => outcome = Run(test));
            thread.Start();
            thread.Join();
            return outcome;
        }

        private static Outcome Run(MethodInfo test)
        {
            try
            {
                ((Action)test.CreateDelegate(typeof(Action)))();
                return Outcome.Passed;
            }
            catch (SkipException skip)
            {
                Console.WriteLine($"SKIP {test.DeclaringType!.Name}.{test.Name}: {skip.Message}");
                bool isAllowed = Environment.GetEnvironmentVariable("TSUYU_TEST_ALL") == null;
                return isAllowed ? Outcome.Skipped : Outcome.Failed;
            }
            catch (Exception error)
            {
                Console.WriteLine($"FAIL {test.DeclaringType!.Name}.{test.Name}: {error}");
                return Outcome.Failed;
            }
        }
    }

    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class OnlyOnWindowsAttribute : Attribute
    {
    }

    internal sealed class SkipException : Exception
    {
        public SkipException(string reason)
            : base(reason)
        {
        }
    }

    internal static class Check
    {
        public static void Equal<T>(T expected, T actual)
        {
            if (!EqualityComparer<T>.Default.Equals(expected, actual))
                throw new InvalidOperationException($"expected {expected}, got {actual}");
        }

        public static void SkipUnless(bool condition, string reason)
        {
            if (!condition)
                throw new SkipException(reason);
        }

        public static void True(bool condition) => Equal(true, condition);

        public static void Items<T>(string expected, IEnumerable<T> actual) =>
            Equal(expected, string.Join(" ", actual));

        public static void Contains(string part, string text) =>
            Equal(part, text.Contains(part, StringComparison.Ordinal) ? part : text);

        public static TException Throws<TException>(Action action)
            where TException : Exception
        {
            try
            {
                action();
            }
            catch (TException error)
            {
                return error;
            }
            throw new InvalidOperationException($"expected a {typeof(TException).Name}");
        }

        /// <summary>Gives the message.</summary>
        public static string Fails(TsuyuFailure failure, Action action)
        {
            TsuyuException error = Throws<TsuyuException>(action);
            Equal(failure, error.Failure);
            return error.Message;
        }
    }

    internal static class World
    {
        public const string Catalog = "tests/fixtures/csharp-rules.json";

        public static string Scratch(string name) =>
            Path.GetFullPath(Path.Combine(Environment.GetEnvironmentVariable("TSUYU_TEST_SCRATCH"), name));

        public static TsuyuClient Client(string catalog = Catalog) => new(new TsuyuOptions { Catalog = catalog });

        /// <summary>Saves a catalog in which Animal.Feed goes by another name.</summary>
        public static string SaveCatalog(string file, string method)
        {
            File.WriteAllText(
                Scratch(file), File.ReadAllText(Catalog).Replace("Feed", method, StringComparison.Ordinal));
            return Scratch(file);
        }

        public static (string Endpoint, int Pid, string Version) StartDaemon()
        {
            var daemon = JObject.Parse(Tsuyu("start --json"));
            return ((string)daemon["endpoint"]!, (int)daemon["pid"]!, (string)daemon["version"]!);
        }

        public static bool IsDaemonRunning() => Run("status").ExitCode == 0;

        public static string Tsuyu(string arguments)
        {
            (int exitCode, string output) = Run(arguments);
            Check.Equal(0, exitCode);
            return output;
        }

        private static (int ExitCode, string Output) Run(string arguments)
        {
            using Process process = Process.Start(new ProcessStartInfo("tsuyu", arguments)
            {
                UseShellExecute = false,
                RedirectStandardOutput = true,
                RedirectStandardError = true,
            });
            string output = process.StandardOutput.ReadToEnd();
            process.WaitForExit();
            return (process.ExitCode, output);
        }
    }
}
