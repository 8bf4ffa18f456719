using System;
using System.Collections.Generic;
using System.IO;
using Newtonsoft.Json;

namespace Tsuyu
{
    /// <summary>
    /// A JSON object from the daemon. It is built from Newtonsoft's reader alone: under Mono,
    /// compiling the serializer would take longer than all of a compilation's queries. A missing or
    /// mistyped field throws <see cref="InvalidDataException"/>.
    /// </summary>
    internal sealed class Node
    {
        // Objects have few fields, so a chain is cheaper to build than a table. A value is a Node, a
        // list, a string, a long, a bool or null.
        private Field? fields;

        /// <summary>Reads an object, or an array of them, and hands on each as soon as it is whole.</summary>
        public static void ReadEach(string json, Action<Node> take)
        {
            using var reader =
                new JsonTextReader(new StringReader(json)) { DateParseHandling = DateParseHandling.None };
            try
            {
                JsonToken token = Next(reader);
                if (token != JsonToken.StartArray)
                {
                    take(From(ReadValue(reader, token)));
                    return;
                }
                while ((token = Next(reader)) != JsonToken.EndArray)
                    take(From(ReadValue(reader, token)));
            }
            catch (JsonException error)
            {
                throw new InvalidDataException(error.Message, error);
            }
        }

        public bool Has(string name) => Get(name) != null;

        public Node Child(string name) => Get(name) as Node ?? throw Malformed(name);

        public string Text(string name) => OptionalText(name) ?? throw Malformed(name);

        public string? OptionalText(string name) => Get(name) as string;

        public bool Flag(string name) => Get(name) is true;

        public int Number(string name) => Get(name) is long number ? (int)number : throw Malformed(name);

        /// <summary>The index of the field's text among <paramref name="choices"/>.</summary>
        public int Choice(string name, string[] choices) => Names.IndexOf(choices, Text(name));

        /// <summary>An absent list is an empty one.</summary>
        public IReadOnlyList<T> Items<T>(string name, Func<Node, T> read)
            where T : class
        {
            if (Get(name) is not List<object?> { Count: > 0 } items)
                return Array.Empty<T>();
            var result = new T[items.Count];
            for (int i = 0; i < result.Length; i++)
                result[i] = read(From(items[i]));
            return result;
        }

        public IReadOnlyList<string> Texts(string name)
        {
            if (Get(name) is not List<object?> { Count: > 0 } items)
                return Array.Empty<string>();
            var result = new string[items.Count];
            for (int i = 0; i < result.Length; i++)
                result[i] = items[i] as string ?? throw Malformed(name);
            return result;
        }

        private static InvalidDataException Malformed(string what) => new($"a reply lacks {what}");

        private static Node From(object? value) => value as Node ?? throw Malformed("an object");

        private static JsonToken Next(JsonReader reader) =>
            reader.Read() ? reader.TokenType : throw Malformed("its end");

        private static object? ReadValue(JsonReader reader, JsonToken token)
        {
            if (token == JsonToken.StartObject)
            {
                var node = new Node();
                while (Next(reader) == JsonToken.PropertyName)
                    node.fields = new Field((string)reader.Value!, ReadValue(reader, Next(reader)), node.fields);
                return node;
            }
            if (token == JsonToken.StartArray)
            {
                var items = new List<object?>();
                while ((token = Next(reader)) != JsonToken.EndArray)
                    items.Add(ReadValue(reader, token));
                return items;
            }
            return reader.Value;
        }

        private object? Get(string name)
        {
            // Mono calls a method to compare strings, but not for their lengths.
            Field? field = fields;
            while (field != null && (field.Name.Length != name.Length || field.Name != name))
                field = field.Next;
            return field?.Value;
        }

        private sealed class Field
        {
            public readonly string Name;
            public readonly object? Value;
            public readonly Field? Next;

            public Field(string name, object? value, Field? next)
            {
                Name = name;
                Value = value;
                Next = next;
            }
        }
    }
}
