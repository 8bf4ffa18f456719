using System;

namespace Tsuyu
{
    /// <summary>
    /// A connection that is pinned to one catalog. The pin dies with the connection, so
    /// each new connection first pins the same id again. Not thread-safe.
    /// </summary>
    internal sealed class Session : IDisposable
    {
        private readonly Launcher launcher;
        private readonly string? project;
        private Fields place; // the catalog and project, which every request names
        private Channel? channel;
        private string? catalogId;

        /// <summary>Without a <paramref name="catalogId"/>, the first connection pins the current catalog.</summary>
        public Session(Launcher launcher, string? catalog, string? project, string? catalogId)
        {
            this.launcher = launcher;
            this.project = project;
            this.catalogId = catalogId;
            place = PlaceOf(catalog);
        }

        /// <summary>What the latest pin gave; null before the first.</summary>
        public CatalogStatus? Status { get; private set; }

        /// <summary>Only a project has a policy.</summary>
        public bool HasProject => project != null;

        /// <summary>One round trip; with no requests it only connects.</summary>
        public object[] Send(params Request[] requests) => Channel.Try(() => Attempt(requests));

        public void Dispose()
        {
            channel?.Dispose();
            channel = null;
        }

        private object[] Attempt(Request[] requests)
        {
            channel ??= ConnectAndPin();
            try
            {
                return requests.Length == 0 ? Array.Empty<object>() : Exchange(channel, requests);
            }
            catch (Exception error) when (error is not TsuyuException)
            {
                // Whatever cut the wait short, the late reply must never be taken for the next request's.
                Dispose();
                throw;
            }
        }

        private Channel ConnectAndPin()
        {
            Channel fresh = launcher.Connect();
            try
            {
                var pin =
                    new Request("catalog/pin", new Fields().Add("id", catalogId), result => new CatalogStatus(result));
                var status = (CatalogStatus)Exchange(fresh, pin)[0];
                CheckCatalog(status.Id);
                catalogId = status.Id;
                Status = status;

                // A pin holds for one path, and tsuyu.json can come to name another.
                place = PlaceOf(status.Path);
                return fresh;
            }
            catch
            {
                fresh.Dispose();
                throw;
            }
        }

        private object[] Exchange(Channel through, params Request[] requests) =>
            through.Exchange(place, requests, result => CheckCatalog(result.OptionalText("catalog") ?? catalogId));

        private Fields PlaceOf(string? catalog) => new Fields().Add("catalog", catalog).Add("project", project);

        private void CheckCatalog(string? answeredBy)
        {
            if (catalogId == null || answeredBy == catalogId)
                return;
            Dispose();
            throw new TsuyuException(
                TsuyuFailure.SnapshotGone, $"The catalog changed from {catalogId} to {answeredBy}");
        }
    }
}
