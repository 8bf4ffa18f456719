using System.Collections.Generic;
using System.Linq;

namespace Tsuyu
{
    /// <summary>A search's filters and page.</summary>
    public sealed class SearchOptions
    {
        /// <summary>The kinds to admit; none admits all.</summary>
        public ICollection<MemberKind> Kinds { get; } = new List<MemberKind>();

        /// <summary>Only what Udon has, or only what it lacks; null admits both.</summary>
        public bool? IsExposed { get; set; }

        /// <summary>A type that some parameter must have.</summary>
        public string? ParameterType { get; set; }

        /// <summary>The type that the result must have.</summary>
        public string? ResultType { get; set; }

        /// <summary>How many hits to pass over.</summary>
        public int Offset { get; set; }

        /// <summary>The most hits to give, up to 1,000.</summary>
        public int Limit { get; set; } = 20;

        internal Fields ToFields()
        {
            var fields = new Fields()
                .Add("kinds", Kinds.Select(kind => Names.MemberKinds[(int)kind]))
                .Add("parameter", ParameterType)
                .Add("result", ResultType)
                .Add("offset", Offset)
                .Add("limit", Limit);
            return IsExposed is bool isExposed ? fields.Add("exposed", isExposed) : fields;
        }
    }
}
