using System;
using System.ComponentModel;
using System.Diagnostics;
using System.IO;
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

        public Connection Connect()
        {
            try
            {
                if (knownEndpoint is string endpoint)
                    return new Connection(endpoint, timeoutMs);
            }
            catch (IOException)
            {
                // The daemon leaves when it has been idle for a while.
            }
            return new Connection(knownEndpoint = Start(), timeoutMs);
        }

        private string Start()
        {
            var info = new ProcessStartInfo(executable, "start --json")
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
            Node.ReadEach(output.ReadToEnd(), daemon => endpoint = daemon.Text("endpoint"));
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
                throw new TsuyuException(
                    TsuyuFailure.Unavailable,
                    $"Cannot run '{info.FileName}'; install tsuyu, or set TsuyuOptions.Executable: {error.Message}",
                    error);
            }
        }
    }
}
