// A whole compiler from a toy language to Udon assembly. It names no extern, event or heap type:
// tsuyu supplies them all, from the SDK of the project that it runs in.
//
//   program    = { "on" EVENT block }
//   block      = "{" { statement } "}"
//   statement  = "let" NAME "=" expression | NAME "=" expression
//              | ("if" | "while") expression block | expression
//   expression = operand { OPERATOR operand }
//   operand    = (NUMBER | STRING | NAME | TYPE | "(" expression ")") { "." NAME [arguments] }
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using Tsuyu;

[assembly: System.Reflection.AssemblyVersion("1.0")]

namespace Toy
{
    /// <summary>A variable of the program's heap; or, without a symbol, a type before one of its statics.</summary>
    internal sealed class Value
    {
        public string? Symbol;
        public string? HeapType;
        public TypeRef Type;
    }

    internal sealed class Compiler
    {
        private static readonly string[][] Operators = // the loosest first
        {
            new[] { "==", "!=", "<", ">", "<=", ">=" }, new[] { "+", "-" }, new[] { "*", "/", "%" },
        };

        private readonly CatalogSnapshot sdk;
        private readonly Queue<string> tokens;
        private readonly List<string> data = new(), code = new();
        private readonly Dictionary<string, Value> names = new();

        private Compiler(CatalogSnapshot sdk, string source)
        {
            this.sdk = sdk;
            tokens = new(Regex.Matches(source, @"""[^""\\\n]*""|\d+(\.\d+)?|\w+|[=!<>]=|\S").Select(m => m.Value));
        }

        private static int Main(string[] arguments)
        {
            try
            {
                using var client = new TsuyuClient(new TsuyuOptions { Project = "." });
                using CatalogSnapshot sdk = client.Pin();
                Console.Write(new Compiler(sdk, File.ReadAllText(arguments[0])).Program());
                return 0;
            }
            catch (Exception error) when (error is InvalidDataException or IOException or TsuyuException)
            {
                Console.Error.WriteLine($"{arguments[0]}: {error.Message}");
                return 1;
            }
        }

        private string Program()
        {
            while (tokens.Count > 0)
                Event();
            return string.Join("\n", data.Prepend(".data_start").Append(".data_end")
                .Concat(code.Prepend(".code_start").Append(".code_end\n")));
        }

        private void Event()
        {
            Expect("on");
            string name = Next();
            UdonEvent raised = sdk.GetEvents().FirstOrDefault(each => each.Name == name)
                ?? throw Error($"no event {name}");
            names.Clear();
            foreach (EventVariable parameter in raised.Parameters)
                names[parameter.Name] = Declare(parameter.HeapType, parameter.Type, symbol: parameter.Symbol);
            code.Add($".export {raised.EntryPoint}\n{raised.EntryPoint}: NOP");
            Block();
            code.Add("JUMP, 0xFFFFFFFC");
        }

        private void Block()
        {
            for (Expect("{"); !Accept("}");)
            {
                if (Accept("let"))
                    Assign(Next(), isNew: true);
                else if (tokens.ElementAtOrDefault(1) == "=")
                    Assign(Next(), isNew: false);
                else if (Peek() is "if" or "while")
                    Branch(isLoop: Next() == "while");
                else
                    Expression();
            }
        }

        private void Assign(string name, bool isNew)
        {
            Expect("=");
            Value value = Expression();
            if (isNew)
                names[name] = Declare(value.HeapType, value.Type);
            if (!names.TryGetValue(name, out Value? variable) || variable.HeapType != value.HeapType)
                throw Error($"{name} is no variable of the type {value.HeapType}");
            code.Add($"PUSH, {value.Symbol}\nPUSH, {variable.Symbol}\nCOPY");
        }

        private void Branch(bool isLoop)
        {
            string start = $"start{code.Count}", end = $"end{code.Count}";
            code.Add($"{start}: NOP"); // two labels may not share an address
            Value condition = Expression();
            if (condition.HeapType != sdk.FindType("bool").Type!.Token)
                throw Error("a condition must be a bool");
            code.Add($"PUSH, {condition.Symbol}\nJUMP_IF_FALSE, {end}");
            Block();
            code.Add((isLoop ? $"JUMP, {start}\n" : "") + $"{end}: NOP");
        }

        private Value Expression(int level = 0)
        {
            if (level == Operators.Length)
                return Operand();
            Value left = Expression(level + 1);
            while (Operators[level].Contains(Peek()))
                left = Call(QueryKind.Operator, left, Next(), Expression(level + 1));
            return left;
        }

        private Value Operand()
        {
            Value value = Primary(Next());
            while (Accept("."))
            {
                string member = Next();
                value = Accept("(")
                    ? Call(QueryKind.Method, value, member, Arguments())
                    : Call(QueryKind.Get, value, member);
            }
            return value;
        }

        private Value Primary(string token)
        {
            if (token == "(")
                return Arguments() is { Length: 1 } group ? group[0] : throw Error("expected one expression");
            if (token[0] == '"' || char.IsDigit(token[0]))
            {
                UdonType type = sdk.FindType(token[0] == '"' ? "string" : token.Contains('.') ? "float" : "int").Type!;
                return Declare(type.Token, type, token);
            }
            if (names.TryGetValue(token, out Value? variable))
                return variable;
            while (sdk.FindType(token).Type == null)
                token += Accept(".") ? "." + Next() : throw Error($"no variable or type {token}");
            return new Value { Type = sdk.FindType(token).Type! };
        }

        private Value[] Arguments()
        {
            var values = new List<Value>();
            while (!Accept(")"))
                values.Add(values.Count == 0 || Accept(",") ? Expression() : throw Error("expected , or )"));
            return values.ToArray();
        }

        /// <summary>The heart of it: ask for a plan, and do as it says.</summary>
        private Value Call(QueryKind kind, Value subject, string member, params Value[] arguments)
        {
            var query = new Query(kind, subject.Type, member, arguments.Select(each => each.Type).ToArray())
            {
                Rules = RuleSet.UdonSharp,
                IsStatic = kind == QueryKind.Operator ? null : subject.Symbol == null,
            };
            CallPlan plan = sdk.ResolveMany(new[] { query })[0];
            if (!plan.Succeeded)
                throw Error(sdk.Resolve(query).Diagnostics.First(each => each.IsError).Message);
            if (plan.Signature == null || plan.Params != null || plan.Defaults.Count > 0)
                throw Error($"{member} needs constants or arrays, which the toy language lacks");

            var inputs = new Queue<Value>(subject.Symbol == null ? arguments : arguments.Prepend(subject));
            Value[] slots = plan.Slots
                .Select(each => each.Role != OperandRole.Result ? Take(inputs) : Declare(each.HeapType, plan.Result))
                .ToArray();
            Value result = plan.Slots.Any(slot => slot.Role == OperandRole.Result) ? slots[^1] : new Value();
            foreach (Conversion step in plan.Conversions.Where(step => slots[step.Operand] != result))
                slots[step.Operand] = Convert(slots[step.Operand], step);
            Extern(plan.Signature, slots);
            return plan.Conversions.Where(step => slots[step.Operand] == result).ToList().Aggregate(result, Convert);
        }

        private Value Take(Queue<Value> inputs) => inputs.Count > 0 ? inputs.Dequeue() : throw Error("too few values");

        /// <summary>A step without an extern, such as boxing, needs no code.</summary>
        private Value Convert(Value value, Conversion step)
        {
            if (step.Signature == null)
                return value;
            Value converted = Declare(step.ToHeapType, step.To);
            Extern(step.Signature, value, converted);
            return converted;
        }

        private void Extern(string signature, params Value[] slots)
        {
            code.AddRange(slots.Select(slot => $"PUSH, {slot.Symbol ?? throw Error("expected a value")}"));
            code.Add($"EXTERN, \"{signature}\"");
        }

        private Value Declare(string? heapType, TypeRef type, string initial = "null", string? symbol = null)
        {
            symbol ??= $"v{data.Count}";
            data.Add($"{symbol}: %{heapType ?? throw Error("expected a value")}, {initial}");
            return new Value { Symbol = symbol, HeapType = heapType, Type = type };
        }

        private string? Peek() => tokens.Count > 0 ? tokens.Peek() : null;

        private string Next() => tokens.Count > 0 ? tokens.Dequeue() : throw Error("the program ends too early");

        private bool Accept(string token) => Peek() == token && Next() == token;

        private void Expect(string token) => _ = Accept(token) ? token : throw Error($"expected {token}");

        private InvalidDataException Error(string message) => new($"{message}, before '{Peek()}'");
    }
}
