using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Text;

namespace Tsuyu
{
    /// <summary>
    /// Reads the daemon's JSON from UTF-8. netstandard2.0 has no reader, and the hosts of an analyzer
    /// load no library beside it. What is not JSON throws <see cref="InvalidDataException"/>.
    /// </summary>
    internal sealed class JsonReader
    {
        private const int DepthLimit = 64, NameSlots = 256, EscapeDigits = 4;

        // The same few field names come again and again, so each is made a string once.
        private static readonly string?[] KnownNames = new string[NameSlots];

        private readonly byte[] bytes;
        private readonly int end;
        private int at, nextBackslash = -1;

        public JsonReader(byte[] bytes, int start, int length)
        {
            this.bytes = bytes;
            at = start;
            end = start + length;
        }

        /// <summary>Reads an object, or an array of them, and hands on each as soon as it is whole.</summary>
        public void ReadEach(Action<Node> take)
        {
            if (!Accept('['))
            {
                take(ReadObject(0));
                return;
            }
            for (bool isFirst = true; HasMore(']', isFirst); isFirst = false)
                take(ReadObject(0));
        }

        private static InvalidDataException Malformed() => new("a reply is not JSON");

        private int Peek()
        {
            while (at < end && bytes[at] <= ' ')
                at++;
            return at < end ? bytes[at] : throw Malformed();
        }

        private bool Accept(char mark)
        {
            if (Peek() != mark)
                return false;
            at++;
            return true;
        }

        private void Expect(char mark)
        {
            if (!Accept(mark))
                throw Malformed();
        }

        private bool HasMore(char closer, bool isFirst)
        {
            if (Accept(closer))
                return false;
            if (!isFirst)
                Expect(',');
            return true;
        }

        private object? ReadValue(int depth) => Peek() switch
        {
            '"' => ReadString(),
            '{' when depth < DepthLimit => ReadObject(depth + 1),
            '[' when depth < DepthLimit => ReadArray(depth + 1),
            't' => ReadWord("true", true),
            'f' => ReadWord("false", false),
            'n' => ReadWord("null", null),
            _ => ReadNumber(),
        };

        private Node ReadObject(int depth)
        {
            Expect('{');
            var node = new Node();
            for (bool isFirst = true; HasMore('}', isFirst); isFirst = false)
            {
                string name = ReadName();
                Expect(':');
                node.Add(name, ReadValue(depth));
            }
            return node;
        }

        private List<object?> ReadArray(int depth)
        {
            Expect('[');
            var items = new List<object?>();
            for (bool isFirst = true; HasMore(']', isFirst); isFirst = false)
                items.Add(ReadValue(depth));
            return items;
        }

        private object? ReadWord(string word, object? value)
        {
            foreach (char letter in word)
                Expect(letter);
            return value;
        }

        /// <summary>A long; or null for a fraction, of which no answer makes use.</summary>
        private object? ReadNumber()
        {
            bool isNegative = Accept('-');
            int start = at;
            long number = 0;
            for (; at < end && (char)bytes[at] is >= '0' and <= '9'; at++)
                number = (number * 10) + (bytes[at] - '0');
            int wholeEnd = at > start ? at : throw Malformed();
            while (at < end && (char)bytes[at] is (>= '0' and <= '9') or '.' or 'e' or 'E' or '+' or '-')
                at++;
            return at > wholeEnd ? null : isNegative ? -number : number;
        }

        private string ReadName()
        {
            Expect('"');
            int length = PlainLength(), slot = 0;
            for (int i = 0; i < length; i++)
                slot = ((slot * 31) + bytes[at + i]) & (NameSlots - 1);
            string? name = KnownNames[slot];
            if (name == null || name.Length != length || !IsNext(name) || bytes[at + length] != '"')
                return KnownNames[slot] = ReadRestOfString();
            at += length + 1;
            return name;
        }

        private bool IsNext(string name)
        {
            for (int i = 0; i < name.Length; i++)
            {
                if (bytes[at + i] != name[i] || name[i] > '~')
                    return false;
            }
            return true;
        }

        private string ReadString()
        {
            Expect('"');
            return ReadRestOfString();
        }

        private string ReadRestOfString()
        {
            StringBuilder? escaped = null;
            while (true)
            {
                int length = PlainLength();
                string plain = Encoding.UTF8.GetString(bytes, at, length);
                at += length;
                if (bytes[at++] == '"')
                    return escaped == null ? plain : escaped.Append(plain).ToString();
                escaped = (escaped ?? new StringBuilder()).Append(plain).Append(ReadEscape());
            }
        }

        /// <summary>Up to the next quote or backslash.</summary>
        private int PlainLength()
        {
            if (nextBackslash < at && (nextBackslash = Array.IndexOf(bytes, (byte)'\\', at, end - at)) < 0)
                nextBackslash = end;
            int quote = Array.IndexOf(bytes, (byte)'"', at, nextBackslash - at);
            return (quote >= 0 ? quote : nextBackslash < end - 1 ? nextBackslash : throw Malformed()) - at;
        }

        private char ReadEscape()
        {
            char letter = (char)bytes[at++];
            if (letter != 'u')
                return letter switch { 'b' => '\b', 'f' => '\f', 'n' => '\n', 'r' => '\r', 't' => '\t', _ => letter };
            string digits = Encoding.ASCII.GetString(bytes, at, Math.Min(EscapeDigits, end - at));
            at += digits.Length;
            return int.TryParse(digits, NumberStyles.HexNumber, CultureInfo.InvariantCulture, out int unit)
                ? (char)unit
                : throw Malformed();
        }
    }
}
