using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;
using Newtonsoft.Json;

namespace Tsuyu
{
    /// <summary>The fields of a JSON object, as text. A null value adds no field.</summary>
    internal sealed class Fields
    {
        private readonly StringBuilder text = new();

        public Fields Add(string name, string? value) => value == null ? this : Raw(name, JsonConvert.ToString(value));

        public Fields Add(string name, bool value) => Raw(name, value ? "true" : "false");

        public Fields Add(string name, int value) => Raw(name, value.ToString(CultureInfo.InvariantCulture));

        public Fields Add(string name, Fields? value) => value == null ? this : Raw(name, "{" + value + "}");

        public Fields Add(string name, IEnumerable<string>? values)
        {
            if (values == null)
                return this;
            Raw(name, "[");
            string separator = "";
            foreach (string value in values)
            {
                text.Append(separator).Append(JsonConvert.ToString(value));
                separator = ",";
            }
            text.Append(']');
            return this;
        }

        public override string ToString() => text.ToString();

        private Fields Raw(string name, string json)
        {
            text.Append(text.Length == 0 ? "" : ",").Append(JsonConvert.ToString(name)).Append(':').Append(json);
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
        }

        public string Method { get; }

        public string Parameters { get; }

        public Func<Node, object> Read { get; }

        /// <summary>Equal for requests that a catalog answers alike.</summary>
        public string Key => Method + Parameters;
    }
}
