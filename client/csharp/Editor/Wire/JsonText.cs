using System;
using System.Globalization;
using System.Text;

namespace Tsuyu
{
    /// <summary>JSON as it is being written, in UTF-8.</summary>
    internal sealed class JsonText
    {
        private const int UsualLength = 128, LongestNumber = 20;

        private byte[] bytes = new byte[UsualLength];

        /// <summary>Set it to 0 to use the room again.</summary>
        public int Length { get; set; }

        /// <summary>Valid until the next addition.</summary>
        public byte[] Bytes => bytes;

        public JsonText Raw(char mark)
        {
            Reserve(1);
            bytes[Length++] = (byte)mark;
            return this;
        }

        public JsonText Raw(string ascii)
        {
            foreach (char next in ascii)
                Raw(next);
            return this;
        }

        public JsonText Raw(JsonText other)
        {
            Reserve(other.Length);
            Buffer.BlockCopy(other.bytes, 0, bytes, Length, other.Length);
            Length += other.Length;
            return this;
        }

        public JsonText Number(long number)
        {
            if (number < 0)
                return Raw(number.ToString(CultureInfo.InvariantCulture));
            Reserve(LongestNumber);
            int start = Length;
            do
                bytes[Length++] = (byte)('0' + (number % 10));
            while ((number /= 10) > 0);
            Array.Reverse(bytes, start, Length - start);
            return this;
        }

        public JsonText Quoted(string? text) => text == null ? Raw("null") : Raw('"').Escaped(text).Raw('"');

        /// <summary>The inside of a string.</summary>
        public JsonText Escaped(string text)
        {
            int start = 0;
            for (int i = 0; i < text.Length; i++)
            {
                if (text[i] is >= ' ' and not ('"' or '\\'))
                    continue;
                Encode(text, start, i).Raw("\\u").Raw(((int)text[i]).ToString("x4", CultureInfo.InvariantCulture));
                start = i + 1;
            }
            return Encode(text, start, text.Length);
        }

        public override string ToString() => Encoding.UTF8.GetString(bytes, 0, Length);

        private JsonText Encode(string text, int start, int end)
        {
            const int BytesPerUnit = 3;
            Reserve((end - start) * BytesPerUnit);
            Length += Encoding.UTF8.GetBytes(text, start, end - start, bytes, Length);
            return this;
        }

        private void Reserve(int more)
        {
            if (Length + more > bytes.Length)
                Array.Resize(ref bytes, Math.Max(Length + more, 2 * bytes.Length));
        }
    }
}
