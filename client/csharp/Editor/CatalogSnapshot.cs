using System;
using System.Collections.Generic;
using System.IO;

namespace Tsuyu
{
    /// <summary>
    /// One catalog, fixed for one compilation: every answer comes from it, or the call throws
    /// <see cref="TsuyuException"/>. Calls block, and any thread may make them.
    /// </summary>
    /// <remarks>
    /// Types are spelled <c>i32</c>, <c>int</c> or <c>System.Int32</c>; <c>T[]</c> or <c>[T]</c>;
    /// <c>System.Collections.Generic.List&lt;T&gt;</c>. Answers are shared, so never change their lists.
    /// </remarks>
    public sealed class CatalogSnapshot : IDisposable
    {
        // Keeps each message far below the daemon's limits.
        private const int BatchLimit = 2000;

        private readonly Session session; // also the lock
        private readonly Memo memo;
        private volatile bool isDisposed;

        internal CatalogSnapshot(Session session, CatalogStatus status, Memo memo)
        {
            this.session = session;
            this.memo = memo;
            Status = status;
        }

        /// <summary>Which catalog this is.</summary>
        public CatalogStatus Status { get; }

        internal bool IsDisposed => isDisposed;

        /// <summary>Selects the extern for a call, an access, an operator or a conversion.</summary>
        public Resolution Resolve(Query query) => Ask<Resolution>(ResolveRequest(query));

        /// <summary>The same for many queries, in order, with one round trip for thousands.</summary>
        public IReadOnlyList<Resolution> Resolve(IEnumerable<Query> queries) =>
            AskAll<Query, Resolution>(queries, ResolveRequest);

        /// <summary>
        /// The fast way for a code generator: only what it needs, in order. Nothing is remembered,
        /// since asking takes no longer than looking an answer up.
        /// </summary>
        /// <exception cref="ArgumentException">A query in text has options besides Rules and Scope.</exception>
        public IReadOnlyList<CallPlan> ResolveMany(IReadOnlyList<Query> queries)
        {
            ThrowIfDisposed();
            var plans = new List<CallPlan>(queries.Count);
            while (plans.Count < queries.Count)
            {
                foreach (object part in Send(ListRequests(queries, plans.Count)))
                    plans.AddRange((IReadOnlyList<CallPlan>)part);
            }
            return plans;
        }

        /// <summary>Every event, with its entry point and its variables.</summary>
        public IReadOnlyList<UdonEvent> GetEvents() => Ask<IReadOnlyList<UdonEvent>>(
            new Request("udon/events", new Fields(), result => result.Items("events", item => new UdonEvent(item))));

        /// <summary>Whether the catalog has each of these externs, in order.</summary>
        public IReadOnlyList<bool> HasExterns(IEnumerable<string> signatures)
        {
            Fields fields = new Fields().Add("signatures", signatures);
            var request = new Request("udon/exists", fields, result => result.Values<bool>("exists"));
            return (IReadOnlyList<bool>)Send(request)[0];
        }

        /// <summary>The namespaces and types directly in a namespace; with null, at the top.</summary>
        public NamespaceContent GetNamespace(string? name = null) => Ask<NamespaceContent>(
            new Request("udon/namespaces", new Fields().Add("parent", name), result => new NamespaceContent(result)));

        /// <summary>What an extern pops, or the nearest real ones if there is no such extern.</summary>
        public SignatureInfo GetSignature(string signature) => Ask<SignatureInfo>(SignatureRequest(signature));

        /// <summary>The same for many signatures, in order.</summary>
        public IReadOnlyList<SignatureInfo> GetSignatures(IEnumerable<string> signatures) =>
            AskAll<string, SignatureInfo>(signatures, SignatureRequest);

        /// <summary>The type that a spelling stands for, with a scope's aliases erased.</summary>
        public TypeLookup FindType(string type, SourceScope? scope = null, bool withMembers = false) =>
            Ask<TypeLookup>(TypeRequest(About(type, scope).Add("members", withMembers)));

        /// <summary>The type that a handle stands for, such as that of a <see cref="CallPlan.Result"/>.</summary>
        public TypeLookup FindType(TypeRef type) =>
            Ask<TypeLookup>(TypeRequest(new Fields().Add("type", type).Add("members", false)));

        /// <summary>The same for many spellings, in order.</summary>
        public IReadOnlyList<TypeLookup> FindTypes(IEnumerable<string> types, SourceScope? scope = null) =>
            AskAll<string, TypeLookup>(types, type => TypeRequest(About(type, scope).Add("members", false)));

        /// <summary>By a name such as <c>A.Outer`1+Inner</c>; null on a miss.</summary>
        public UdonType? FindTypeByRuntimeName(string name) =>
            Ask<TypeLookup>(TypeRequest(new Fields().Add("runtimeName", name))).Type;

        /// <summary>By a name such as <c>A.Outer.Inner</c> and its total arity; null on a miss.</summary>
        public UdonType? FindTypeBySourceName(string name, int arity = 0) =>
            Ask<TypeLookup>(TypeRequest(new Fields().Add("sourceName", name).Add("arity", arity))).Type;

        /// <summary>By Udon's spelling, such as <c>SystemInt32Array</c>; null on a miss.</summary>
        public UdonType? FindTypeByToken(string token) =>
            Ask<TypeLookup>(TypeRequest(new Fields().Add("token", token))).Type;

        /// <summary>What Sobakasu sees under a name, inherited members included, before any ranking.</summary>
        public MemberGroup GetMembers(string type, string name, SourceScope? scope = null, bool withTypes = false) =>
            AskGroup("udon/members", About(type, scope).Add("member", name), withTypes);

        /// <summary>The operators of a name such as <c>op_Addition</c> whose first operand has the type.</summary>
        public MemberGroup GetOperators(
            string firstOperand, string name, SourceScope? scope = null, bool withTypes = false) =>
            AskGroup("udon/operators", About(firstOperand, scope).Add("name", name), withTypes);

        /// <summary>The operators with exactly these operand and result types.</summary>
        public ExactOperators GetExactOperators(
            string name, IEnumerable<string> operands, string result, SourceScope? scope = null)
        {
            Fields fields = About(null, scope).Add("name", name).Add("operands", operands).Add("result", result);
            return Ask<ExactOperators>(new Request("udon/exactOperator", fields, reply => new ExactOperators(reply)));
        }

        /// <summary>Checks type arguments against a generic extern's constraints, as Sobakasu does.</summary>
        public Answer CheckTypeArguments(string signature, IEnumerable<string> typeArguments, SourceScope? scope = null)
        {
            Fields fields = About(null, scope).Add("signature", signature).Add("typeArguments", typeArguments);
            return Ask<Answer>(new Request("udon/checkTypeArguments", fields, result => new Answer(result)));
        }

        /// <summary>The value of an enum's constant.</summary>
        public ConstantLookup GetConstant(string type, string name, SourceScope? scope = null) =>
            Ask<ConstantLookup>(new Request(
                "udon/constant", About(type, scope).Add("name", name), result => new ConstantLookup(result)));

        /// <summary>The externs that create, read, write and measure an array type.</summary>
        public ArraySupport GetArray(string type, SourceScope? scope = null) =>
            Ask<ArraySupport>(new Request("udon/array", About(type, scope), result => new ArraySupport(result)));

        /// <summary>Whether a variable of the type can be synchronized in a mode.</summary>
        public SyncSupport CheckSync(string type, SyncMode mode = SyncMode.None, SourceScope? scope = null)
        {
            Fields fields = About(type, scope).Add("mode", Names.SyncModes[(int)mode]);
            return Ask<SyncSupport>(new Request("udon/sync", fields, result => new SyncSupport(result)));
        }

        /// <summary>Finds types, members and constants by parts of their names.</summary>
        public SearchPage Search(string text, SearchOptions? options = null)
        {
            Fields fields = (options ?? new SearchOptions()).ToFields().Add("query", text);
            return Ask<SearchPage>(new Request("udon/search", fields, result => new SearchPage(result)));
        }

        /// <summary>A format 2 catalog of these types and all that they need; with null, of all types.</summary>
        public ExportedCatalog Export(IEnumerable<string>? types = null)
        {
            var request =
                new Request("catalog/export", new Fields().Add("types", types), result => new ExportedCatalog(result));
            return (ExportedCatalog)Send(request)[0]; // too large for the memo
        }

        /// <summary>Releases the pin and closes the connection.</summary>
        public void Dispose()
        {
            lock (session)
            {
                isDisposed = true;
                session.Dispose();
            }
        }

        private static Fields About(string? type, SourceScope? scope) =>
            new Fields().Add("type", type).Add("scope", scope?.ToFields());

        private static Request ResolveRequest(Query query) =>
            new("udon/resolve", query.ToFields(), result => new Resolution(result));

        /// <summary>One round trip's queries, as a list for each run that shares its rules and scope.</summary>
        private static Request[] ListRequests(IReadOnlyList<Query> queries, int start)
        {
            var requests = new List<Request>();
            for (int end = Math.Min(queries.Count, start + BatchLimit); start < end;)
            {
                var run = new List<Query> { queries[start++] };
                while (start < end && queries[start].SharesFieldsWith(run[0]))
                    run.Add(queries[start++]);
                Fields fields = run[0].SharedFields().Add("queries", run, (json, query) => query.WriteTo(json));
                requests.Add(new Request("udon/resolveMany", fields, result => ReadPlans(result, run.Count)));
            }
            return requests.ToArray();
        }

        private static IReadOnlyList<CallPlan> ReadPlans(Node result, int count)
        {
            IReadOnlyList<CallPlan> plans = result.Items("results", item => new CallPlan(item));
            return plans.Count == count ? plans : throw new InvalidDataException("a list has results missing");
        }

        private static Request SignatureRequest(string signature) =>
            new("udon/signature", new Fields().Add("signature", signature), result => new SignatureInfo(result));

        private static Request TypeRequest(Fields fields) => new("udon/type", fields, result => new TypeLookup(result));

        private MemberGroup AskGroup(string method, Fields fields, bool withTypes) =>
            Ask<MemberGroup>(new Request(method, fields.AddIf("shapes", withTypes), result => new MemberGroup(result)));

        private T Ask<T>(Request request)
            where T : class
        {
            ThrowIfDisposed();
            return (T)(memo.Find(request.Key) ?? Fetch(request)[0]);
        }

        private TAnswer[] AskAll<TQuestion, TAnswer>(
            IEnumerable<TQuestion> questions, Func<TQuestion, Request> toRequest)
            where TAnswer : class
        {
            ThrowIfDisposed();
            var keys = new List<string>();
            var answers = new Dictionary<string, object?>();
            var missing = new List<Request>();
            foreach (TQuestion question in questions)
            {
                Request request = toRequest(question);
                string key = request.Key;
                keys.Add(key);
                if (!answers.ContainsKey(key) && (answers[key] = memo.Find(key)) == null)
                    missing.Add(request);
            }

            for (int start = 0; start < missing.Count; start += BatchLimit)
            {
                int count = Math.Min(BatchLimit, missing.Count - start);
                object[] fetched = Fetch(missing.GetRange(start, count).ToArray());
                for (int i = 0; i < count; i++)
                    answers[missing[start + i].Key] = fetched[i];
            }

            var ordered = new TAnswer[keys.Count];
            for (int i = 0; i < ordered.Length; i++)
                ordered[i] = (TAnswer)answers[keys[i]]!;
            return ordered;
        }

        private object[] Fetch(params Request[] batch)
        {
            // A pin does not hold the policy still, and the memo is for one policy.
            int count = batch.Length;
            if (session.HasProject)
            {
                Array.Resize(ref batch, count + 1);
                batch[count] = new Request("catalog/status", new Fields(), result => new CatalogStatus(result));
            }
            object[] fetched = Send(batch);
            if (!session.HasProject || memo.IsFor((CatalogStatus)fetched[count]))
            {
                for (int i = 0; i < count; i++)
                    memo.Add(batch[i].Key, fetched[i]);
            }
            return fetched;
        }

        private object[] Send(params Request[] requests)
        {
            lock (session)
            {
                ThrowIfDisposed();
                return session.Send(requests);
            }
        }

        private void ThrowIfDisposed()
        {
            if (isDisposed)
                throw new ObjectDisposedException(nameof(CatalogSnapshot));
        }
    }
}
