// What a catalog cannot say, made up from the seed: which parameters are optional, and which members
// override. Roslyn reads it in the declarations, and tsuyu in a saved supplement.
using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;

namespace Tsuyu.Tests.Roslyn
{
    internal sealed class Supplement
    {
        private const int PercentWithDefaults = 30;
        private const int PercentHiding = 30;

        private readonly Random random;
        private readonly List<string> lines = new();

        public Supplement(int seed) => random = new Random(seed);

        /// <summary>The position of the first optional parameter; a `params` array may follow them.</summary>
        public int FirstOptional(IReadOnlyList<JToken> parameters)
        {
            int end = parameters.Count(parameter => parameter["params"] == null);
            int earliest = end;
            while (earliest > 0 && parameters[earliest - 1]["passing"] == null)
                earliest--;
            return random.Next(100) < PercentWithDefaults ? random.Next(earliest, end + 1) : end;
        }

        /// <summary>Whether a method that repeats its base's signature is `new`, not `override`.</summary>
        public bool Hides() => random.Next(100) < PercentHiding;

        public void Add(string line) => lines.Add(line);

        public override string ToString() =>
            new JObject { ["supplementVersion"] = 1, ["declarations"] = new JArray(lines) }.ToString();
    }
}
