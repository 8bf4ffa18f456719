// Builds every generated module, which finds each member by reflection, and calls some stubs.
using System;
using System.Linq;
using YS;
using YS.Generated;
using YS.Modules;

static class Program
{
    static TypeModule ModuleOf(Type type) => ModuleLibrary.Modules[type].Value;

    static unsafe void Call(Type type, string name, Type[] parameters, params Variable[] s)
    {
        var stub = ModuleOf(type).Bindings.Single(b => b.Name == name && b.Parameters.SequenceEqual(parameters)).Stub;
        if (s.Length == 2)
            ((delegate*<Variable, Variable, void>)stub)(s[0], s[1]);
        else if (s.Length == 3)
            ((delegate*<Variable, Variable, Variable, void>)stub)(s[0], s[1], s[2]);
        else
            ((delegate*<Variable, Variable, Variable, Variable, void>)stub)(s[0], s[1], s[2], s[3]);
    }

    static Variable<T> Slot<T>(T value) => new(value);

    static void Expect<T>(Variable<T> slot, T expected)
    {
        if (!Equals(slot.value, expected))
            throw new InvalidOperationException($"expected {expected}, got {slot.value}");
    }

    static void Main()
    {
        Wrapper.Init();
        var modules = ModuleLibrary.Modules.Values.Select(module => module.Value).ToArray();
        if (!modules.All(module => module.IsFinished))
            throw new InvalidOperationException("a module did not call ClearTempMembers");

        var number = Slot(0);
        var truth = Slot(false);
        var text = Slot("");
        Call(typeof(Math), "Abs", new[] { typeof(int) }, number, Slot(-3));
        Expect(number, 3);
        Call(typeof(int), "TryParse", new[] { typeof(string), typeof(int).MakeByRefType() }, truth, Slot("42"), number);
        Expect(truth, true);
        Expect(number, 42);
        Call(typeof(string), "Substring", new[] { typeof(int), typeof(int) }, text, Slot("tsuyu"), Slot(1), Slot(2));
        Expect(text, "su");
        Call(typeof(string), "get_Length", Type.EmptyTypes, number, Slot("soba"));
        Expect(number, 4);
        Call(typeof(string), "op_Equality", new[] { typeof(string), typeof(string) }, truth, Slot("a"), Slot("b"));
        Expect(truth, false);
        Expect((Variable<int>)ModuleOf(typeof(int)).Constants["MaxValue"], int.MaxValue);

        Console.WriteLine($"{modules.Length} modules, {modules.Sum(module => module.Bindings.Count)} stubs, " +
                          $"{modules.Sum(module => module.Constants.Count)} constants");
    }
}
