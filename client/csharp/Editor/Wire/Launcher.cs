using System;
using System.ComponentModel;
using System.Diagnostics;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;

namespace Tsuyu
{
    /// <summary>Finds the daemon, starting it when need be. Any thread may use it.</summary>
    internal sealed class Launcher
    {
        private readonly string executable;
        private readonly string? chosenEndpoint;
        private readonly int timeoutMs;
        private volatile string? knownEndpoint;

        public Launcher(TsuyuOptions options)
        {
            if (options.Timeout.TotalMilliseconds is < 1 or > int.MaxValue)
                throw new ArgumentOutOfRangeException(nameof(options), "Timeout must be between 1 ms and 24 days.");
            executable = options.Executable;
            knownEndpoint = chosenEndpoint = options.Endpoint;
            timeoutMs = (int)options.Timeout.TotalMilliseconds;
        }

        public Channel Connect()
        {
            try
            {
                if (knownEndpoint is string endpoint)
                    return new Channel(new Connection(endpoint, timeoutMs));
            }
            catch (IOException)
            {
                // The daemon leaves when it has been idle for a while.
            }
            return new Channel(new Connection(knownEndpoint = Start(), timeoutMs));
        }

        private string Start()
        {
            var info = new ProcessStartInfo(Locate(executable), "start --json")
            {
                UseShellExecute = false,
                CreateNoWindow = true,
                RedirectStandardOutput = true,
                RedirectStandardError = true,
                StandardOutputEncoding = Encoding.UTF8,
                StandardErrorEncoding = Encoding.UTF8,
            };
            if (chosenEndpoint != null)
                info.Environment["TSUYU_SOCKET"] = chosenEndpoint;

            using Process process = Run(info);
            using StreamReader output = process.StandardOutput, errors = process.StandardError;

            // Both outputs are one short line, which a pipe holds until it is read.
            if (!process.WaitForExit(timeoutMs))
            {
                process.Kill();
                throw new TimeoutException();
            }
            if (process.ExitCode != 0)
                throw new TsuyuException(
                    TsuyuFailure.Unavailable, $"'{executable} start' failed: {errors.ReadToEnd().Trim()}");
            string? endpoint = null;
            byte[] reply = Encoding.UTF8.GetBytes(output.ReadToEnd());
            new JsonReader(reply, 0, reply.Length).ReadEach(daemon => endpoint = daemon.Text("endpoint"));
            return endpoint ?? throw new InvalidDataException($"'{executable} start' named no endpoint");
        }

        private static Process Run(ProcessStartInfo info)
        {
            try
            {
                return Process.Start(info);
            }
            catch (Win32Exception error)
            {
                throw CannotRun(info.FileName, error.Message, error);
            }
        }

        private static TsuyuException CannotRun(string program, string reason, Exception? cause = null) => new(
            TsuyuFailure.Unavailable,
            $"Cannot run '{program}'; install tsuyu, or set TsuyuOptions.Executable: {reason}",
            cause);

        /// <summary>Process.Start would try the working directory first, which is a project.</summary>
        private static string Locate(string program)
        {
            if (Path.GetFileName(program) != program)
                return program;
            bool lacksSuffix = RuntimeInformation.IsOSPlatform(OSPlatform.Windows) && !Path.HasExtension(program);
            string name = Path.DirectorySeparatorChar + program + (lacksSuffix ? ".exe" : "");
            foreach (string entry in (Environment.GetEnvironmentVariable("PATH") ?? "").Split(Path.PathSeparator))
            {
                string path = entry.Trim('"') + name;
                if (File.Exists(path) && Path.IsPathRooted(entry.Trim('"')))
                    return path;
            }
            throw CannotRun(program, "it is not on PATH");
        }
    }
}
