using System;
using System.Globalization;
using System.IO;
using System.Text;

namespace Tsuyu
{
    /// <summary>
    /// JSON-RPC on a connection that is pinned to one catalog. The pin dies with the connection, so
    /// each new connection first pins the same id again. Not thread-safe.
    /// </summary>
    internal sealed class Session : IDisposable
    {
        private const int CatalogUnusable = -32010, ProjectUnusable = -32011, SnapshotGone = -32012;
        private const int UsualMessageLength = 384;

        private readonly Launcher launcher;
        private readonly string? project;
        private string place; // the catalog and project, which every request names
        private Connection? connection;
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
        public object[] Send(params Request[] requests)
        {
            try
            {
                try
                {
                    return Attempt(requests);
                }
                catch (IOException)
                {
                    // The daemon may have been stopped. Every request only reads, so asking again is safe.
                    return Attempt(requests);
                }
            }
            catch (Exception error) when (error is IOException or TimeoutException or InvalidDataException)
            {
                throw Explain(error);
            }
        }

        public void Dispose()
        {
            connection?.Dispose();
            connection = null;
        }

        private static TsuyuException Explain(Exception error) => error switch
        {
            TimeoutException => new(TsuyuFailure.Timeout, "tsuyu did not answer in time", error),
            IOException => new(TsuyuFailure.Unavailable, "Cannot reach tsuyu: " + error.Message, error),
            _ => new(TsuyuFailure.Protocol, "Cannot understand tsuyu: " + error.Message, error),
        };

        private static Node ResultOf(Node reply, int id)
        {
            if (reply.Has("error"))
            {
                Node error = reply.Child("error");
                TsuyuFailure failure = error.Number("code") switch
                {
                    CatalogUnusable or ProjectUnusable => TsuyuFailure.UnusableCatalog,
                    SnapshotGone => TsuyuFailure.SnapshotGone,
                    _ => TsuyuFailure.Refused,
                };
                throw new TsuyuException(failure, error.Text("message"));
            }
            return reply.Number("id") == id
                ? reply.Child("result")
                : throw new InvalidDataException("replies are out of order");
        }

        private object[] Attempt(Request[] requests)
        {
            connection ??= ConnectAndPin();
            try
            {
                return requests.Length == 0 ? Array.Empty<object>() : Exchange(connection, requests);
            }
            catch (Exception error) when (error is not TsuyuException)
            {
                // Whatever cut the wait short, the late reply must never be taken for the next request's.
                Dispose();
                throw;
            }
        }

        private Connection ConnectAndPin()
        {
            Connection fresh = launcher.Connect();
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

        private object[] Exchange(Connection through, params Request[] requests)
        {
            var answers = new object[requests.Length];
            int count = 0;
            Node.ReadEach(through.Exchange(Encode(requests)), reply =>
            {
                Node result = count < answers.Length
                    ? ResultOf(reply, count)
                    : throw new InvalidDataException("there are too many replies");
                CheckCatalog(result.OptionalText("catalog") ?? catalogId);
                answers[count] = requests[count].Read(result);
                count++;
            });
            return count == answers.Length ? answers : throw new InvalidDataException("replies are missing");
        }

        private string PlaceOf(string? catalog) =>
            new Fields().Add("catalog", catalog).Add("project", project).ToString();

        private void CheckCatalog(string? answeredBy)
        {
            if (catalogId == null || answeredBy == catalogId)
                return;
            Dispose();
            throw new TsuyuException(
                TsuyuFailure.SnapshotGone, $"The catalog changed from {catalogId} to {answeredBy}");
        }

        private string Encode(Request[] requests)
        {
            var message = new StringBuilder("[", UsualMessageLength);
            for (int i = 0; i < requests.Length; i++)
            {
                Request request = requests[i];
                message.Append(i == 0 ? "" : ",")
                    .Append("{\"jsonrpc\":\"2.0\",\"id\":").Append(i.ToString(CultureInfo.InvariantCulture))
                    .Append(",\"method\":\"").Append(request.Method)
                    .Append("\",\"params\":{").Append(place)
                    .Append(place.Length > 0 && request.Parameters.Length > 0 ? "," : "")
                    .Append(request.Parameters).Append("}}");
            }
            return message.Append(']').ToString();
        }
    }
}
