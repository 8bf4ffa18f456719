using System;
using System.Collections.Generic;
using System.IO;

namespace Tsuyu
{
    /// <summary>
    /// A JSON object from the daemon. A missing or mistyped field throws <see cref="InvalidDataException"/>.
    /// </summary>
    internal sealed class Node
    {
        // Objects have few fields, so a chain is cheaper to build than a table. A value is a Node, a
        // list, a string, a long, a bool or null.
        private Field? fields;

        public void Add(string name, object? value) => fields = new Field(name, value, fields);

        public bool Has(string name) => Get(name) != null;

        public Node Child(string name) => Get(name) as Node ?? throw Malformed(name);

        public string Text(string name) => OptionalText(name) ?? throw Malformed(name);

        public string? OptionalText(string name) => Get(name) as string;

        public bool Flag(string name) => Get(name) is true;

        public int Number(string name) => Get(name) is long number ? (int)number : throw Malformed(name);

        public TypeRef? OptionalType(string name) => Get(name) switch
        {
            long handle => new TypeRef(handle),
            string spelling => new TypeRef(spelling),
            _ => default(TypeRef?),
        };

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

        public IReadOnlyList<string> Texts(string name) => Values<string>(name);

        public IReadOnlyList<T> Values<T>(string name)
        {
            if (Get(name) is not List<object?> { Count: > 0 } items)
                return Array.Empty<T>();
            var result = new T[items.Count];
            for (int i = 0; i < result.Length; i++)
                result[i] = items[i] is T value ? value : throw Malformed(name);
            return result;
        }

        /// <summary>Each of this object's fields, which are objects too.</summary>
        public Dictionary<string, T> Entries<T>(Func<Node, T> read)
        {
            var entries = new Dictionary<string, T>();
            for (Field? field = fields; field != null; field = field.Next)
                entries[field.Name] = read(From(field.Value));
            return entries;
        }

        private static InvalidDataException Malformed(string what) => new($"a reply lacks {what}");

        private static Node From(object? value) => value as Node ?? throw Malformed("an object");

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
