using System;
using System.Collections.Generic;

namespace Tsuyu
{
    /// <summary>The fields of a JSON object, without its braces. A null value adds no field.</summary>
    internal sealed class Fields
    {
        public JsonText Text { get; } = new();

        public Fields Add(string name, string? value)
        {
            if (value != null)
                Name(name).Quoted(value);
            return this;
        }

        public Fields Add(string name, bool? value)
        {
            if (value is bool flag)
                Name(name).Raw(flag ? "true" : "false");
            return this;
        }

        public Fields Add(string name, int value)
        {
            Name(name).Number(value);
            return this;
        }

        public Fields Add(string name, TypeRef? type)
        {
            type?.WriteTo(Name(name));
            return this;
        }

        public Fields Add(string name, Fields? value)
        {
            if (value != null)
                Name(name).Raw('{').Raw(value.Text).Raw('}');
            return this;
        }

        /// <summary>A flag whose absence means false.</summary>
        public Fields AddIf(string name, bool value) => value ? Add(name, true) : this;

        public Fields Add(string name, IEnumerable<string>? values) =>
            Add(name, values, (text, value) => text.Quoted(value));

        public Fields Add<T>(string name, IEnumerable<T>? values, Action<JsonText, T> write)
        {
            if (values == null)
                return this;
            int start = Name(name).Raw('[').Length;
            foreach (T value in values)
                write(Text.Length > start ? Text.Raw(',') : Text, value);
            Text.Raw(']');
            return this;
        }

        private JsonText Name(string name) => (Text.Length > 0 ? Text.Raw(',') : Text).Quoted(name).Raw(':');
    }

    /// <summary>A method with its parameters, and how to read its result.</summary>
    internal sealed class Request
    {
        private string? key;

        public Request(string method, Fields parameters, Func<Node, object> read)
        {
            Method = method;
            Parameters = parameters.Text;
            Read = read;
        }

        public string Method { get; }

        public JsonText Parameters { get; }

        public Func<Node, object> Read { get; }

        /// <summary>Equal for requests that a catalog answers alike.</summary>
        public string Key => key ??= Method + Parameters;
    }
}
