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
        private readonly JsonText output = new();
        private byte[] input = new byte[HeaderLimit];

        public Connection(string endpoint, int timeoutMs)
        {
            transport = Transport.Open(endpoint, timeoutMs);
        }

        /// <summary>The reply can be read until the next exchange.</summary>
        public JsonReader Exchange(JsonText message)
        {
            output.Length = 0;
            output.Raw(LengthHeader).Raw(' ').Number(message.Length).Raw(HeadersEnd).Raw(message);
            transport.Write(output.Bytes, output.Length);

            int filled = 0, start;
            while ((start = BodyStart(filled)) < 0)
                filled += Receive(filled);
            int length = ContentLength(Encoding.UTF8.GetString(input, 0, start));

            if (start + length > input.Length)
                Array.Resize(ref input, start + length);
            while (filled < start + length)
                filled += Receive(filled);
            return new JsonReader(input, start, length);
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

        private int Receive(int offset)
        {
            int count = transport.Read(input, offset, input.Length - offset);
            return count > 0 ? count : throw new EndOfStreamException("the daemon closed the connection");
        }
    }
}
