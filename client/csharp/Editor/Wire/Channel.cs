using System;
using System.IO;

namespace Tsuyu
{
    /// <summary>JSON-RPC on one connection: a batch out, and its results back in order. Not thread-safe.</summary>
    internal sealed class Channel : IDisposable
    {
        private const int CatalogUnusable = -32010, ProjectUnusable = -32011, SnapshotGone = -32012;

        private readonly Connection connection;
        private readonly JsonText message = new();

        public Channel(Connection connection)
        {
            this.connection = connection;
        }

        /// <summary>Runs an exchange, again if its connection broke, and names any failure for the caller.</summary>
        public static T Try<T>(Func<T> exchange)
        {
            try
            {
                try
                {
                    return exchange();
                }
                catch (IOException)
                {
                    // The daemon may have been stopped. Every request only reads, so asking again is safe.
                    return exchange();
                }
            }
            catch (Exception error) when (error is IOException or TimeoutException or InvalidDataException)
            {
                throw Explain(error);
            }
        }

        /// <summary>Every request gets the fields of <paramref name="place"/> too.</summary>
        public object[] Exchange(Fields place, Request[] requests, Action<Node>? checkResult = null)
        {
            var answers = new object[requests.Length];
            int count = 0;
            connection.Exchange(Encode(place.Text, requests)).ReadEach(reply =>
            {
                Node result = count < answers.Length
                    ? ResultOf(reply, count)
                    : throw new InvalidDataException("there are too many replies");
                checkResult?.Invoke(result);
                answers[count] = requests[count].Read(result);
                count++;
            });
            return count == answers.Length ? answers : throw new InvalidDataException("replies are missing");
        }

        public void Dispose() => connection.Dispose();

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

        private JsonText Encode(JsonText place, Request[] requests)
        {
            message.Length = 0;
            for (int i = 0; i < requests.Length; i++)
            {
                Request request = requests[i];
                message.Raw(i == 0 ? '[' : ',')
                    .Raw("{\"jsonrpc\":\"2.0\",\"id\":").Number(i)
                    .Raw(",\"method\":").Quoted(request.Method)
                    .Raw(",\"params\":{").Raw(place)
                    .Raw(place.Length > 0 && request.Parameters.Length > 0 ? "," : "")
                    .Raw(request.Parameters).Raw("}}");
            }
            return message.Raw(']');
        }
    }
}
