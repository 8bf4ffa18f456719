using System;
using System.Globalization;
using System.IO;
using System.Text;

namespace Tsuyu
{
    /// <summary>Messages in Content-Length frames: one out, one back.</summary>
    internal sealed class Connection : IDisposable
    {
        private const string LengthHeader = "Content-Length:";
        private const int HeaderLimit = 4 << 10;
        private const int BodyLimit = 256 << 20;

        private readonly Transport transport;
        private readonly byte[] input = new byte[HeaderLimit];
        private int start, end;

        public Connection(string endpoint, int timeoutMs)
        {
            transport = Transport.Open(endpoint, timeoutMs);
        }

        public TextReader Exchange(string message)
        {
            int length = Encoding.UTF8.GetByteCount(message);
            transport.Write(Encoding.UTF8.GetBytes(
                LengthHeader + " " + length.ToString(CultureInfo.InvariantCulture) + "\r\n\r\n" + message));

            var body = new byte[ReadHeaders()];
            int filled = Math.Min(body.Length, end - start);
            Buffer.BlockCopy(input, start, body, 0, filled);
            start += filled;
            while (filled < body.Length)
                filled += Receive(body, filled);
            return new StreamReader(new MemoryStream(body));
        }

        public void Dispose() => transport.Dispose();

        private int ReadHeaders()
        {
            int length = -1;
            for (string line = ReadLine(); line.Length > 0; line = ReadLine())
            {
                if (!line.StartsWith(LengthHeader, StringComparison.OrdinalIgnoreCase))
                    continue;
                ReadOnlySpan<char> digits = line.AsSpan(LengthHeader.Length);
                length = int.TryParse(digits, NumberStyles.Integer, CultureInfo.InvariantCulture, out int n) ? n : -1;
            }
            if (length is < 0 or > BodyLimit)
                throw new InvalidDataException("a reply has no usable Content-Length");
            return length;
        }

        private string ReadLine()
        {
            var line = new StringBuilder();
            while (line.Length < HeaderLimit)
            {
                if (start == end)
                    (start, end) = (0, Receive(input, 0));
                char next = (char)input[start++];
                if (next == '\n')
                    return line.ToString().TrimEnd('\r');
                line.Append(next);
            }
            throw new InvalidDataException("a reply's header is too long");
        }

        private int Receive(byte[] buffer, int offset)
        {
            int count = transport.Read(buffer, offset, buffer.Length - offset);
            return count > 0 ? count : throw new EndOfStreamException("the daemon closed the connection");
        }
    }
}
