// Seeded calls. Each starts from a member's exact signature; most are then perturbed towards the
// types that make overload resolution interesting: neighbours by some conversion.
using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Tsuyu.Tests.Roslyn
{
    internal sealed class CallGenerator
    {
        private static readonly string[] UnarySymbols = { "+", "-", "!", "~" };
        private static readonly string[] BinarySymbols =
            "+ - * / % << >> & | ^ && || < <= > >= == != + - == !=".Split(' ');
        private static readonly RefKind[] Passings = { RefKind.None, RefKind.Ref, RefKind.Out, RefKind.In };
        private static readonly int[] PerturbedPercents = { 0, 25, 50, 90 };

        /// <summary>The ends of each integer type's range, and the other kinds of literal.</summary>
        private static readonly string[] Literals = ("0 0 0 1 1 -1 127 128 -128 -129 255 256 32767 32768 -32769 65535 " +
            "65536 2147483647 -2147483648 2147483648 4294967296 0u 1u 0L 1L -1L 1ul 0f 1.5f 0.0 1.5 0m 'a' '\\0' " +
            "true \"text\"").Split(' ');

        private readonly Random random;
        private readonly Compilation compilation;
        private readonly List<INamedTypeSymbol> all, hosts, enums, generics, primitives;
        private readonly ILookup<ISymbol?, INamedTypeSymbol> subtypes;
        private readonly List<IMethodSymbol> methods, overloaded, genericMethods, constructors, operators, conversions;
        private readonly List<ISymbol> values;
        private readonly List<IPropertySymbol> indexers;

        public CallGenerator(Compilation compilation, Declarations declarations, int seed)
        {
            random = new Random(seed);
            this.compilation = compilation;

            var declared = Find(declarations.Names);
            all = declared.Where(type => type.Arity == 0 && HasValues(type)).ToList();
            generics = declared.Where(type => type.Arity == 1 && HasValues(type)).ToList();
            hosts = Find(declarations.ExposedNames).Where(type => type.Arity == 0 &&
                type.TypeKind != TypeKind.Delegate && type.SpecialType != SpecialType.System_Void).ToList();
            enums = all.Where(type => type.TypeKind == TypeKind.Enum).ToList();
            primitives = all.Where(type => type.SpecialType is SpecialType.System_Object or
                (>= SpecialType.System_Boolean and <= SpecialType.System_String)).ToList();
            subtypes = all.SelectMany(type => Supertypes(type).Select(super => (super, type)))
                .ToLookup(pair => pair.super, pair => pair.type, SymbolEqualityComparer.Default);

            var members = hosts.SelectMany(type => type.GetMembers())
                .Where(member => member.DeclaredAccessibility == Accessibility.Public).ToList();
            List<IMethodSymbol> OfKind(MethodKind kind) =>
                members.OfType<IMethodSymbol>().Where(method => method.MethodKind == kind).ToList();
            methods = OfKind(MethodKind.Ordinary);
            overloaded = methods.Where(method => method.ContainingType.GetMembers(method.Name).Length > 1).ToList();
            genericMethods = methods.Where(method => method.IsGenericMethod).ToList();
            constructors = OfKind(MethodKind.Constructor);
            operators = OfKind(MethodKind.UserDefinedOperator);
            conversions = OfKind(MethodKind.Conversion);
            values = members.Where(
                member => member is IFieldSymbol or IEventSymbol or IPropertySymbol { IsIndexer: false }).ToList();
            indexers = members.OfType<IPropertySymbol>().Where(property => property.IsIndexer).ToList();
        }

        public Call Next() => random.Next(100) switch
        {
            < 10 => Invoke(Pick(methods)),
            < 42 => Invoke(Pick(overloaded)),
            < 54 => Invoke(Pick(genericMethods)),
            < 60 => Construct(Pick(constructors)),
            < 68 => Access(Pick(values)),
            < 72 => Index(),
            < 89 => Operate(),
            _ => Convert(),
        };

        private static IEnumerable<INamedTypeSymbol> Supertypes(ITypeSymbol type)
        {
            for (INamedTypeSymbol? current = type.BaseType; current != null; current = current.BaseType)
                yield return current;
            foreach (INamedTypeSymbol implemented in type.AllInterfaces)
                yield return implemented;
        }

        /// <summary>Whether a variable can have the type, and a query can spell it.</summary>
        private static bool HasValues(ITypeSymbol type) => type switch
        {
            IArrayTypeSymbol array => array.Rank == 1 && HasValues(array.ElementType),
            INamedTypeSymbol named => !named.IsStatic && named.ContainingType?.IsGenericType != true &&
                named.SpecialType is not (SpecialType.System_Void or SpecialType.System_TypedReference or
                    SpecialType.System_ArgIterator or SpecialType.System_RuntimeArgumentHandle),
            _ => false,
        };

        private List<INamedTypeSymbol> Find(IEnumerable<string> names) =>
            names.Select(compilation.GetTypeByMetadataName).OfType<INamedTypeSymbol>().ToList();

        private T Pick<T>(IReadOnlyList<T> items) => items[random.Next(items.Count)];

        private bool Chance(int percent) => random.Next(100) < percent;

        private ITypeSymbol PickOr(IEnumerable<ITypeSymbol> types, ITypeSymbol otherwise)
        {
            var usable = types.Where(HasValues).ToList();
            return usable.Count == 0 ? otherwise : Pick(usable);
        }

        private ITypeSymbol AnyType() => random.Next(20) switch
        {
            < 8 => Pick(primitives),
            < 10 => Pick(enums),
            < 12 => compilation.CreateArrayTypeSymbol(AnyType()),
            < 13 => Instantiate(Pick(generics), AnyType()),
            < 15 => Pick(conversions).Parameters[0].Type,
            _ => Pick(all),
        };

        private static bool Admits(ITypeParameterSymbol parameter, ITypeSymbol argument)
        {
            bool isPlainValue = argument.IsValueType &&
                argument.OriginalDefinition.SpecialType != SpecialType.System_Nullable_T;
            return parameter.ConstraintTypes.IsEmpty && !parameter.HasConstructorConstraint &&
                   (!parameter.HasValueTypeConstraint || isPlainValue) &&
                   (!parameter.HasReferenceTypeConstraint || argument.IsReferenceType);
        }

        /// <summary>Falls back on the argument where it might break the type's own constraints.</summary>
        private static ITypeSymbol Instantiate(INamedTypeSymbol definition, ITypeSymbol argument) =>
            Admits(definition.TypeParameters[0], argument) ? definition.Construct(argument) : argument;

        private IEnumerable<ITypeSymbol> ConversionPartners(ITypeSymbol type) => conversions
            .Select(method => new[] { method.Parameters[0].Type, method.ReturnType })
            .Where(pair => pair.Contains(type, SymbolEqualityComparer.Default))
            .SelectMany(pair => pair);

        private ITypeSymbol Neighbour(ITypeSymbol type)
        {
            if (type is IArrayTypeSymbol array && Chance(60))
            {
                ITypeSymbol element = Chance(70) ? Neighbour(array.ElementType) : array.ElementType;
                return Chance(80) ? compilation.CreateArrayTypeSymbol(element) : Instantiate(Pick(generics), element);
            }
            if (type is INamedTypeSymbol { Arity: 1 } generic && Chance(80))
            {
                ITypeSymbol argument = Chance(50) ? Neighbour(generic.TypeArguments[0]) : generic.TypeArguments[0];
                return random.Next(3) switch
                {
                    0 => compilation.CreateArrayTypeSymbol(argument),
                    1 => Instantiate(Pick(generics), argument),
                    _ => Instantiate(generic.OriginalDefinition, argument),
                };
            }
            if (type.IsValueType && primitives.Contains(type, SymbolEqualityComparer.Default) && Chance(65))
                return Pick(primitives);

            return random.Next(20) switch
            {
                < 7 => PickOr(subtypes[type], type),
                < 10 => PickOr(Supertypes(type), type),
                < 15 => PickOr(ConversionPartners(type), type),
                < 16 => Instantiate(compilation.GetSpecialType(SpecialType.System_Nullable_T), type),
                _ => AnyType(),
            };
        }

        private Argument Vary(ITypeSymbol type, int percent, RefKind passing = RefKind.None)
        {
            if (!IsSpellable(type))
                return new Argument(null);
            bool takesNumber = type.IsValueType && (type.SpecialType != SpecialType.None || type.TypeKind == TypeKind.Enum);
            if (passing == RefKind.None && Chance(takesNumber ? 25 : percent / 8))
                return new Argument(null) { Literal = Pick(Literals) };
            if (Chance(percent / 10))
                return Chance(70) ? new Argument(null) : new Argument(type, Pick(Passings));
            return new Argument(Chance(percent) ? Neighbour(type) : type, passing);
        }

        private static bool IsSpellable(ITypeSymbol type) => HasValues(type) && type switch
        {
            IArrayTypeSymbol array => IsSpellable(array.ElementType),
            INamedTypeSymbol named => named.TypeArguments.All(IsSpellable) &&
                named.TypeParameters.Zip(named.TypeArguments, Admits).All(fits => fits),
            _ => false,
        };

        private Argument VaryValue(ITypeSymbol type, int percent) =>
            Vary(type, percent) with { Passing = RefKind.None };

        private List<Argument> ArgumentsFor(IEnumerable<IParameterSymbol> parameters)
        {
            int percent = Pick(PerturbedPercents);
            var arguments = new List<Argument>();
            bool isNaming = false;
            foreach (IParameterSymbol parameter in parameters)
            {
                if (parameter.IsOptional && Chance(60))
                {
                    if (Chance(70))
                        break;
                    isNaming = true;
                }
                else if (isNaming |= Chance(3))
                {
                    Argument named = Vary(parameter.Type, percent, parameter.RefKind) with { Name = parameter.Name };
                    int firstNamed = arguments.Count(argument => argument.Name == null);
                    arguments.Insert(random.Next(firstNamed, arguments.Count + 1), named);
                }
                else if (parameter.IsParams && Chance(70))
                {
                    ITypeSymbol element = ((IArrayTypeSymbol)parameter.Type).ElementType;
                    arguments.AddRange(Enumerable.Range(0, random.Next(6)).Select(_ => Vary(element, percent)));
                }
                else
                {
                    bool omitsIn = parameter.RefKind == RefKind.In && Chance(50);
                    arguments.Add(Vary(parameter.Type, percent, omitsIn ? RefKind.None : parameter.RefKind));
                }
            }
            if (arguments.Count > 0 && Chance(percent / 10))
                arguments.RemoveAt(random.Next(arguments.Count));
            if (!isNaming && Chance(percent / 10))
                arguments.Add(new Argument(AnyType()));
            return arguments;
        }

        /// <summary>The declaring type, or one that inherits the member.</summary>
        private Call Through(QueryKind kind, ISymbol member, string name, IReadOnlyList<Argument> arguments)
        {
            ITypeSymbol receiver = member.ContainingType;
            if (Chance(40))
                receiver = PickOr(subtypes[receiver].Intersect(
                    hosts, (IEqualityComparer<INamedTypeSymbol>)SymbolEqualityComparer.Default), receiver);
            if (receiver.SpecialType == SpecialType.System_Array && !member.IsStatic && Chance(70))
                receiver = compilation.CreateArrayTypeSymbol(AnyType());

            bool isStatic = !HasValues(receiver) ||
                            (member.IsStatic != Chance(3) && receiver is not IArrayTypeSymbol);
            return new Call(kind, receiver, name, arguments) { IsStatic = isStatic };
        }

        private ITypeSymbol TypeArgumentFor(ITypeParameterSymbol parameter)
        {
            if (!parameter.ConstraintTypes.IsEmpty && Chance(50))
                return PickOr(subtypes[parameter.ConstraintTypes[0]], AnyType());
            return AnyType();
        }

        private Call Invoke(IMethodSymbol method)
        {
            var typeArguments = method.TypeParameters.Select(TypeArgumentFor).ToList();
            IMethodSymbol closed = method.IsGenericMethod ? method.Construct(typeArguments.ToArray()) : method;
            if (Chance(method.Parameters.IsEmpty ? 10 : 60))
                typeArguments.Clear();
            if (Chance(1))
                typeArguments.Add(AnyType());

            string name = Chance(1) ? AnyNameIn(method.ContainingType) : method.Name;
            return Through(QueryKind.Method, method, name, ArgumentsFor(closed.Parameters)) with
            {
                TypeArguments = name == method.Name ? typeArguments : new List<ITypeSymbol>(),
            };
        }

        /// <summary>Delegates aside: a catalog does not give their parameters.</summary>
        private string AnyNameIn(INamedTypeSymbol type) => Pick(type.GetMembers()
            .Where(member => member.CanBeReferencedByName &&
                (member is IMethodSymbol || TypeOf(member) is { TypeKind: not TypeKind.Delegate }))
            .Select(member => member.Name).Append("Missing").ToList());

        private static ITypeSymbol? TypeOf(ISymbol member) =>
            (member as IFieldSymbol)?.Type ?? (member as IPropertySymbol)?.Type ?? (member as IEventSymbol)?.Type;

        private Call Construct(IMethodSymbol constructor) =>
            new(QueryKind.New, constructor.ContainingType, "", ArgumentsFor(constructor.Parameters));

        private Call Access(ISymbol member)
        {
            if (Chance(40) || member.ContainingType.TypeKind == TypeKind.Enum)
                return Through(QueryKind.Get, member, member.Name, Array.Empty<Argument>());
            return Through(QueryKind.Set, member, member.Name, new[] { VaryValue(TypeOf(member)!, 60) });
        }

        private Call Index()
        {
            IPropertySymbol indexer = Pick(indexers);
            ITypeSymbol receiver = indexer.ContainingType, value = indexer.Type;
            var indices = indexer.Parameters.Select(parameter => VaryValue(parameter.Type, 50)).ToList();
            if (Chance(40))
            {
                value = AnyType();
                receiver = Chance(90) ? compilation.CreateArrayTypeSymbol(value) : Pick(primitives);
            }
            bool isSet = Chance(50);
            if (isSet)
                indices.Add(VaryValue(value, 50));
            return new Call(isSet ? QueryKind.Set : QueryKind.Get, receiver, "Item", indices);
        }

        private Call Operate()
        {
            ITypeSymbol left = AnyType(), right = left;
            string symbol = Pick(BinarySymbols);
            if (Chance(35))
            {
                IMethodSymbol declared = Pick(operators);
                (left, right) = (declared.Parameters[0].Type, declared.Parameters[^1].Type);
                if (declared.Parameters.Length == 2 && Chance(80))
                    symbol = Declarations.SymbolOf(declared.Name);
            }
            else if (Chance(25))
            {
                left = Pick(enums);
                right = Chance(50) ? left : Pick(primitives);
                (left, right) = Chance(50) ? (left, right) : (right, left);
            }

            if (Chance(15))
                return new Call(QueryKind.Operator, left, Pick(UnarySymbols), Array.Empty<Argument>());

            // Two constants would be folded, and could overflow.
            Argument first = VaryValue(left, 30), second = VaryValue(right, 60);
            if (first.Literal != null && second.Literal != null)
                first = new Argument(left);
            return new Call(QueryKind.Operator, first.Type, symbol, new[] { second }) { Literal = first.Literal };
        }

        private Call Convert()
        {
            ITypeSymbol from = AnyType(), to = from;
            if (Chance(30))
            {
                IMethodSymbol declared = Pick(conversions);
                (from, to) = (declared.Parameters[0].Type, declared.ReturnType);
            }
            return new Call(QueryKind.Convert, VaryValue(from, 40).Type, "",
                new[] { new Argument(Chance(85) ? Neighbour(to) : to) });
        }
    }
}
