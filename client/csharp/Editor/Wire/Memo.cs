using System.Collections.Generic;

namespace Tsuyu
{
    /// <summary>The answers that one catalog has given under one policy. Any thread may use it.</summary>
    internal sealed class Memo
    {
        // Far more than a compilation asks, yet an editor that stays open for weeks stays small.
        private const int EntryLimit = 50_000;

        private readonly Dictionary<string, object> answers = new();
        private readonly string catalogId;
        private readonly string? policy;

        public Memo(CatalogStatus status)
        {
            catalogId = status.Id;
            policy = status.Policy;
        }

        public bool IsFor(CatalogStatus status) => status.Id == catalogId && status.Policy == policy;

        public object? Find(string key)
        {
            lock (answers)
                return answers.TryGetValue(key, out object? answer) ? answer : null;
        }

        public void Add(string key, object answer)
        {
            lock (answers)
            {
                if (answers.Count == EntryLimit)
                    answers.Clear();
                answers[key] = answer;
            }
        }
    }
}
