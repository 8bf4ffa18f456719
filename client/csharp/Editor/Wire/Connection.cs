using System;
using System.Globalization;
using System.IO;
using System.Text;

namespace Tsuyu
{
    /// <summary>Messages in Content-Length frames: one out, one back.</summary>
    internal sealed class Connection : IDisposable
    {
        private const string LengthHeader = "Content-Length:", HeadersEnd = "\r\n\r\n";
        private const int HeaderLimit = 4 << 10;
        private const int BodyLimit = 256 << 20;

        private readonly Transport transport;
        private readonly byte[] input = new byte[HeaderLimit];

        public Connection(string endpoint, int timeoutMs)
        {
            transport = Transport.Open(endpoint, timeoutMs);
        }

        public string Exchange(string message)
        {
            string size = Encoding.UTF8.GetByteCount(message).ToString(CultureInfo.InvariantCulture);
            transport.Write(Encoding.UTF8.GetBytes(LengthHeader + " " + size + HeadersEnd + message));

            int filled = 0, start;
            while ((start = BodyStart(filled)) < 0)
                filled += Receive(input, filled);
            int length = ContentLength(Encoding.UTF8.GetString(input, 0, start));

            byte[] reply = input;
            if (start + length > reply.Length)
                Array.Resize(ref reply, start + length);
            while (filled < start + length)
                filled += Receive(reply, filled);
            return Encoding.UTF8.GetString(reply, start, length);
        }

        public void Dispose() => transport.Dispose();

        private static int ContentLength(string headers)
        {
            foreach (string line in headers.Split('\n'))
            {
                if (!line.StartsWith(LengthHeader, StringComparison.OrdinalIgnoreCase))
                    continue;
                string digits = line.Substring(LengthHeader.Length);
                if (int.TryParse(digits, NumberStyles.Integer, CultureInfo.InvariantCulture, out int length) &&
                    length is >= 0 and <= BodyLimit)
                    return length;
            }
            throw new InvalidDataException("a reply has no usable Content-Length");
        }

        /// <summary>Negative while the headers are not whole.</summary>
        private int BodyStart(int filled)
        {
            for (int end = HeadersEnd.Length; end <= filled; end++)
            {
                if (input[end - 1] == '\n' && input[end - 3] == '\n')
                    return end;
            }
            return filled < HeaderLimit ? -1 : throw new InvalidDataException("a reply's header is too long");
        }

        private int Receive(byte[] buffer, int offset)
        {
            int count = transport.Read(buffer, offset, buffer.Length - offset);
            return count > 0 ? count : throw new EndOfStreamException("the daemon closed the connection");
        }
    }
}
