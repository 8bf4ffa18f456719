using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Tsuyu
{
    /// <summary>The fields of a JSON object, as text. A null value adds no field.</summary>
    internal sealed class Fields
    {
        private const int UsualLength = 128;

        private readonly StringBuilder text = new(UsualLength);

        public Fields Add(string name, string? value) => value == null ? this : Name(name).Quoted(value);

        public Fields Add(string name, bool value) => Name(name).Raw(value ? "true" : "false");

        public Fields Add(string name, int value) => Name(name).Raw(value.ToString(CultureInfo.InvariantCulture));

        public Fields Add(string name, Fields? value) => value == null ? this : Name(name).Raw("{" + value + "}");

        public Fields Add(string name, IEnumerable<string>? values)
        {
            if (values == null)
                return this;
            Name(name).Raw("[");
            string separator = "";
            foreach (string value in values)
            {
                Raw(separator).Quoted(value);
                separator = ",";
            }
            return Raw("]");
        }

        public override string ToString() => text.ToString();

        private Fields Name(string name) => Raw(text.Length == 0 ? "" : ",").Quoted(name).Raw(":");

        /// <summary>Under Mono, JsonConvert.ToString would first load and compile LINQ.</summary>
        private Fields Quoted(string? value)
        {
            if (value == null)
                return Raw("null");
            text.Append('"');
            foreach (char next in value)
            {
                if (next is < ' ' or '"' or '\\')
                    text.Append("\\u").Append(((int)next).ToString("x4", CultureInfo.InvariantCulture));
                else
                    text.Append(next);
            }
            return Raw("\"");
        }

        private Fields Raw(string json)
        {
            text.Append(json);
            return this;
        }
    }

    /// <summary>A method with its parameters, and how to read its result.</summary>
    internal sealed class Request
    {
        public Request(string method, Fields parameters, Func<Node, object> read)
        {
            Method = method;
            Parameters = parameters.ToString();
            Read = read;
            Key = method + Parameters;
        }

        public string Method { get; }

        public string Parameters { get; }

        public Func<Node, object> Read { get; }

        /// <summary>Equal for requests that a catalog answers alike.</summary>
        public string Key { get; }
    }
}
