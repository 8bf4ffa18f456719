// Turns a format 2 catalog into C# source that stands on its own: it declares System.Object too, so
// Roslyn sees the catalog's API and nothing else. Members have no bodies; only calls are checked.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Newtonsoft.Json.Linq;

namespace Tsuyu.Tests.Roslyn
{
    internal sealed class Declarations
    {
        private const string Overriding = "public override extern";

        private static readonly Dictionary<string, string> OperatorSymbols = new()
        {
            ["op_UnaryPlus"] = "+", ["op_UnaryNegation"] = "-", ["op_LogicalNot"] = "!",
            ["op_OnesComplement"] = "~", ["op_Increment"] = "++", ["op_Decrement"] = "--",
            ["op_Addition"] = "+", ["op_Subtraction"] = "-", ["op_Multiply"] = "*",
            ["op_Division"] = "/", ["op_Modulus"] = "%", ["op_LeftShift"] = "<<",
            ["op_RightShift"] = ">>", ["op_BitwiseAnd"] = "&", ["op_BitwiseOr"] = "|",
            ["op_ExclusiveOr"] = "^", ["op_Equality"] = "==", ["op_Inequality"] = "!=",
            ["op_LessThan"] = "<", ["op_LessThanOrEqual"] = "<=", ["op_GreaterThan"] = ">",
            ["op_GreaterThanOrEqual"] = ">=",
        };

        private static readonly string[] Exposures = { "exposed", "unexposed" };

        private readonly Dictionary<string, Declared> types = new();
        private readonly HashSet<string> exposed = new();
        private readonly List<string> bareOperators;
        private readonly StringBuilder source = new();
        private readonly Supplement supplement;

        public Declarations(JObject catalog, Supplement supplement)
        {
            this.supplement = supplement;
            foreach (JToken space in catalog["namespaces"]!)
            {
                foreach (string exposure in Exposures)
                {
                    foreach (JProperty set in Items(space[exposure]).Cast<JProperty>())
                    {
                        foreach (JToken record in set.Value)
                        {
                            var type = new Declared(Text(space["name"]), set.Name, record);
                            types.Add(type.Name, type);
                            if (exposure == "exposed")
                                exposed.Add(type.Name);
                        }
                    }
                }
            }

            bareOperators = Items(catalog["unmodeledUdonSignatures"]).Select(Text)
                .Where(text => text.Contains(".__op_")).ToList();

            ILookup<string, Declared> nested = types.Values.ToLookup(type => type.EnclosingName);
            foreach (Declared type in nested[""])
            {
                source.Append(type.Space == "" ? "" : "namespace " + type.Space + " {\n");
                WriteType(type, nested);
                source.Append(type.Space == "" ? "" : "}\n");
            }
        }

        /// <summary>The runtime names of the types whose members the catalog lists.</summary>
        public IEnumerable<string> ExposedNames => Names.Where(exposed.Contains);

        /// <summary>
        /// Every type but those that get operators from an unexposed base, as AnimationState does:
        /// tsuyu knows these from bare signatures, and there is no record to declare them from.
        /// </summary>
        public IEnumerable<string> Names =>
            types.Values.Where(type => !HasUndescribedOperators(type)).Select(type => type.Name);

        public static string SymbolOf(string operatorName) => OperatorSymbols[operatorName];

        public override string ToString() => source.ToString();

        private static JEnumerable<JToken> Items(JToken? list) =>
            list?.Children() ?? JEnumerable<JToken>.Empty;

        private static string Text(JToken? token) => (string?)token ?? "";

        private static string Listed(string open, IEnumerable<string> items, string close) =>
            items.Any() ? open + string.Join(", ", items) + close : "";

        private static int Arity(string segment) =>
            segment.Split('`') is { Length: 2 } parts ? (int)new JValue(parts[1]) : 0;

        private static string Bare(string segment) => "@" + segment.Split('`')[0];

        private static IEnumerable<JToken> Members(Declared type, string side, string kind) =>
            Exposures.SelectMany(exposure => Items(
                side == "" ? type.Record[exposure]?[kind] : type.Record[exposure]?[side]?[kind]));

        /// <summary>What an override has in common with the member that it overrides.</summary>
        private static string Identity(JToken member) => string.Join(
            "|",
            member["name"],
            Items(member["genericParameters"]).Count(),
            member["returnType"] ?? member["type"],
            string.Concat(Items(member["parameters"]).Select(p => $"{p["passing"]} {p["type"]},")));

        private static string Parameters(JToken member, Func<JToken, string> spell, string mark, int firstOptional) =>
            string.Join(", ", Items(member["parameters"]).Select((p, i) =>
                $"{(p["params"] == null ? p["passing"] : "params")} {spell(p["type"]!)} {mark}{p["name"]}".TrimStart() +
                (i >= firstOptional && p["params"] == null ? " = default" : "")));

        private static string Parameters(Scope scope, JToken member, int firstOptional = int.MaxValue) =>
            Parameters(member, scope.Spell, "@", firstOptional);

        /// <summary>Tells tsuyu a member's remarks; `head` is all before its parameters.</summary>
        private void Remark(Scope scope, string head, JToken member, JToken? result, int firstOptional = int.MaxValue)
        {
            string parameters = Parameters(member, scope.SpellForSupplement, "", firstOptional);
            supplement.Add(head + (parameters == "" ? "" : $"({parameters})") +
                           (result == null ? "" : ": " + scope.SpellForSupplement(result)));
        }

        private static string GenericParameters(IEnumerable<JToken> parameters) =>
            Listed("<", parameters.Select(p => $"{p["variance"]} @{p["name"]}"), ">");

        private static string Constraints(Scope scope, IEnumerable<JToken> parameters) =>
            string.Concat(parameters.Select(parameter =>
            {
                bool isStruct = parameter["nonNullableValueType"] != null;
                var clauses = Items(parameter["constraints"])
                    .Where(type => !isStruct || type.ToString() != "System.ValueType")
                    .OrderBy(type => scope.Definition(type)?.Category != "classes")
                    .Select(scope.Spell)
                    .ToList();
                if (isStruct || parameter["referenceType"] != null)
                    clauses.Insert(0, isStruct ? "struct" : "class");
                if (!isStruct && parameter["defaultConstructor"] != null)
                    clauses.Add("new()");
                return Listed($" where @{parameter["name"]} : ", clauses, "");
            }));

        private static string Token(Declared type) => type.Name.Replace(".", "").Replace("+", "");

        private bool HasUndescribedOperators(Declared type) =>
            BaseOf(type) is Declared parent && !exposed.Contains(parent.Name) && bareOperators.Any(signature =>
                signature.Split('.')[0] == Token(type) && signature.Contains("__" + Token(parent) + "_"));

        private void Line(string text) => source.Append(text).Append('\n');

        private void WriteType(Declared type, ILookup<string, Declared> nested)
        {
            JToken record = type.Record;
            var scope = new Scope(types, type, null);
            var own = Items(record["genericParameters"]).TakeLast(Arity(type.Path[^1])).ToList();
            string head = Bare(type.Path[^1]) + GenericParameters(own);

            if (type.Category == "enums")
            {
                Line($"public enum {head} : {scope.Spell(record["underlyingType"]!)} {{");
                Line(string.Concat(Items(record["constants"]).Select(c => $"@{c["name"]} = 0, ")) + "}");
                return;
            }
            if (record["baseType"]?.ToString() == "System.MulticastDelegate")
            {
                Line($"public delegate void {head}(){Constraints(scope, own)};");
                return;
            }

            string keyword = (type.Category, record["abstract"] != null, record["sealed"] != null) switch
            {
                ("interfaces", _, _) => "interface",
                ("structs", _, _) => "struct",
                (_, true, true) => "static class",
                (_, true, false) => "abstract class",
                (_, false, true) => "sealed class",
                _ => "class",
            };
            var supertypes = Items(record["interfaces"]).Prepend(record["baseType"]).OfType<JToken>();
            Line($"public {keyword} {head}{Listed(" : ", supertypes.Select(scope.Spell), "")}" +
                 $"{Constraints(scope, own)} {{");
            supplement.Add($"complete amend {(type.Category == "classes" ? "class" : keyword)} {type.Name}" +
                           Listed("<", Items(record["genericParameters"]).Select(p => Text(p["name"])), ">"));
            WriteConstructors(type, scope);
            WriteOperators(type, scope);
            WriteMembers(type, "instance");
            WriteMembers(type, "static");
            foreach (Declared inner in nested[type.Name])
                WriteType(inner, nested);
            Line("}");
        }

        private void WriteConstructors(Declared type, Scope scope)
        {
            string name = Bare(type.Path[^1]);
            var constructors = Members(type, "", "constructors").ToList();
            foreach (JToken constructor in constructors)
            {
                int firstOptional = supplement.FirstOptional(Items(constructor["parameters"]).ToList());
                Line($"public extern {name}({Parameters(scope, constructor, firstOptional)});");
                Remark(scope, "constructor new", constructor, null, firstOptional);
            }

            // Without one, C# would supply a public constructor.
            if (constructors.Count == 0 && type.Category == "classes" &&
                type.Record["hasPublicParameterlessConstructor"] == null)
                Line($"protected extern {name}();");
        }

        private void WriteOperators(Declared type, Scope scope)
        {
            foreach (JToken member in Members(type, "", "operators"))
            {
                string result = scope.Spell(member["returnType"]!);
                string head = Text(member["name"]) switch
                {
                    "op_Implicit" => "implicit operator " + result,
                    "op_Explicit" => "explicit operator " + result,
                    string name => $"{result} operator {OperatorSymbols[name]}",
                };
                Line($"public static extern {head}({Parameters(scope, member)});");
            }
        }

        /// <summary>A repeated signature is an override, unless the caller says otherwise.</summary>
        private string Modifiers(Declared type, string side, JToken member, params string[] kinds)
        {
            if (side == "static")
                return "public static extern";
            if (type.Category == "interfaces")
                return "";

            string identity = Identity(member);
            for (Declared? current = BaseOf(type); current != null; current = BaseOf(current))
            {
                if (kinds.SelectMany(kind => Members(current, side, kind)).Any(other =>
                        Text(other["name"]) == Text(member["name"]) && Identity(other) == identity))
                    return Overriding;
            }
            return type.Category == "classes" ? "public virtual extern" : "public extern";
        }

        private Declared? BaseOf(Declared type) => type.Category == "structs"
            ? types["System.Object"]
            : new Scope(types, type, null).Definition(type.Record["baseType"]);

        private void WriteMembers(Declared type, string side)
        {
            foreach (JToken method in Members(type, side, "methods"))
            {
                var inner = new Scope(types, type, method);
                var generics = Items(method["genericParameters"]);
                string modifiers = Modifiers(type, side, method, "methods");
                if (modifiers == Overriding && type.Category == "classes" && supplement.Hides())
                    modifiers = "public new virtual extern";
                string constraints = modifiers == Overriding ? "" : Constraints(inner, generics);
                int firstOptional = supplement.FirstOptional(Items(method["parameters"]).ToList());
                Line($"{modifiers} {inner.Spell(method["returnType"]!)} @{method["name"]}" +
                     $"{GenericParameters(generics)}({Parameters(inner, method, firstOptional)}){constraints};");

                string remarks = side == "static" ? "static " : modifiers == Overriding ? "override " : "";
                Remark(inner, $"{remarks}method {method["name"]}{Listed("<", generics.Select(p => Text(p["name"])), ">")}",
                    method, method["returnType"], firstOptional);
            }

            var scope = new Scope(types, type, null);
            var accessors = Members(type, side, "propertyGetters").Select(member => (member, word: "get; "))
                .Concat(Members(type, side, "propertySetters").Select(member => (member, word: "set; ")));
            foreach (var property in accessors.GroupBy(accessor => Identity(accessor.member)))
            {
                JToken first = property.First().member;
                string name = first["parameters"] == null ? $"@{first["name"]}" : $"this[{Parameters(scope, first)}]";
                Line($"{Modifiers(type, side, first, "propertyGetters", "propertySetters")} " +
                     $"{scope.Spell(first["type"]!)} {name} {{ {string.Concat(property.Select(a => a.word))}}}");
            }

            string visibility = side == "static" ? "public static" : "public";
            var writable = Members(type, side, "fieldSetters").Select(Identity).ToHashSet();
            foreach (JToken field in Members(type, side, "fieldGetters"))
            {
                Line($"{visibility} {(writable.Contains(Identity(field)) ? "" : "readonly")} " +
                     $"{scope.Spell(field["type"]!)} @{field["name"]};");
            }
            foreach (JToken member in Members(type, side, "events"))
                Line($"{visibility} event {scope.Spell(member["type"]!)} @{member["name"]};");
        }

        private sealed class Declared
        {
            public Declared(string space, string category, JToken record)
            {
                (Space, Category, Record) = (space, category, record);
                Path = record["path"]!.Select(Text).ToArray();
                string prefix = space == "" ? "" : space + ".";
                Name = prefix + string.Join('+', Path);
                EnclosingName = Path.Length == 1 ? "" : prefix + string.Join('+', Path[..^1]);
            }

            public string Space { get; }
            public string Category { get; }
            public JToken Record { get; }
            public string[] Path { get; }
            public string Name { get; }
            public string EnclosingName { get; }
        }

        /// <summary>The declaration within which a type reference stands.</summary>
        private sealed record Scope(Dictionary<string, Declared> Types, Declared Type, JToken? Method)
        {
            public Declared? Definition(JToken? reference) =>
                Types.GetValueOrDefault(Text(reference is JObject ? reference["generic"] : reference));

            public string Spell(JToken reference)
            {
                if (reference is not JObject)
                {
                    // A generic type mentions itself without arguments.
                    Declared named = Definition(reference)!;
                    return Spell(named, Items(named.Record["genericParameters"]).Select(p => $"@{p["name"]}"));
                }
                if (reference["array"] is JToken element)
                    return $"{Spell(element)}[{new string(',', ((int?)reference["rank"] ?? 1) - 1)}]";
                if (reference["typeParameter"] is JToken index)
                    return $"@{Type.Record["genericParameters"]![(int)index]!["name"]}";
                if (reference["methodParameter"] is JToken position)
                    return $"@{Method!["genericParameters"]![(int)position]!["name"]}";
                return Spell(Definition(reference)!, reference["arguments"]!.Select(Spell));
            }

            /// <summary>By runtime names, as the lines of a supplement have it.</summary>
            public string SpellForSupplement(JToken reference)
            {
                if (reference is not JObject)
                    return Text(reference);
                if (reference["array"] is JToken element)
                    return $"{SpellForSupplement(element)}[{new string(',', ((int?)reference["rank"] ?? 1) - 1)}]";
                if (reference["generic"] == null)
                    return Spell(reference).TrimStart('@');
                return Text(reference["generic"]) + Listed("<", reference["arguments"]!.Select(SpellForSupplement), ">");
            }

            private static string Spell(Declared type, IEnumerable<string> arguments)
            {
                if (type.Name == "System.Void")
                    return "void";

                var segments = new List<string>();
                foreach (string segment in type.Path)
                {
                    segments.Add(Bare(segment) + Listed("<", arguments.Take(Arity(segment)), ">"));
                    arguments = arguments.Skip(Arity(segment));
                }
                return "global::" + (type.Space == "" ? "" : type.Space + ".") + string.Join('.', segments);
            }
        }
    }
}
