using System;
using System.Collections.Generic;
using System.IO;

namespace Tsuyu
{
    /// <summary>
    /// The way to the tsuyu daemon for one project. Keep one for as long as you like, and
    /// <see cref="Pin"/> a snapshot for each compilation. Any thread may use it; it has none of its own.
    /// </summary>
    public sealed class TsuyuClient : IDisposable
    {
        private readonly Launcher launcher;
        private readonly string? catalog, project;
        private readonly List<CatalogSnapshot> open = new(); // also the lock
        private Memo? memo;
        private volatile bool isDisposed;

        /// <summary>Neither starts nor connects to anything yet.</summary>
        public TsuyuClient(TsuyuOptions? options = null)
        {
            options ??= new TsuyuOptions();
            launcher = new Launcher(options);
            catalog = FullPath(options.Catalog);
            project = FullPath(options.Project);
        }

        /// <summary>
        /// Fixes the catalog as it is now, starting the daemon if none runs. With a
        /// <paramref name="catalogId"/>, fixes that earlier one instead.
        /// </summary>
        /// <exception cref="TsuyuException">There is no daemon, or no such catalog.</exception>
        public CatalogSnapshot Pin(string? catalogId = null)
        {
            lock (open)
            {
                if (isDisposed)
                    throw new ObjectDisposedException(nameof(TsuyuClient));

                var session = new Session(launcher, catalog, project, catalogId);
                session.Send();
                CatalogStatus status = session.Status!;
                if (memo == null || !memo.IsFor(status))
                    memo = new Memo(status);

                open.RemoveAll(earlier => earlier.IsDisposed);
                var snapshot = new CatalogSnapshot(session, status, memo);
                open.Add(snapshot);
                return snapshot;
            }
        }

        /// <summary>
        /// Checks source files as <c>tsuyu check</c> does, against the catalog as it is now. Calls
        /// from several threads do not wait for one another.
        /// </summary>
        /// <exception cref="TsuyuException">There is no daemon, or the project is unusable.</exception>
        public SourceReport Check(params SourceFile[] files)
        {
            if (isDisposed)
                throw new ObjectDisposedException(nameof(TsuyuClient));
            Fields place = new Fields().Add("catalog", catalog).Add("project", project);
            Fields fields = new Fields()
                .Add("files", files, (json, file) => file.WriteTo(json))
                .Add("columns", "utf-16");
            Request[] batch = { new("source/check", fields, result => new SourceReport(result)) };
            return Channel.Try(() =>
            {
                using Channel channel = launcher.Connect();
                return (SourceReport)channel.Exchange(place, batch)[0];
            });
        }

        /// <summary>Closes every snapshot that is still open. The daemon stays, for other clients.</summary>
        public void Dispose()
        {
            lock (open)
            {
                isDisposed = true;
                memo = null;
                foreach (CatalogSnapshot snapshot in open)
                    snapshot.Dispose();
                open.Clear();
            }
        }

        private static string? FullPath(string? path) => string.IsNullOrEmpty(path) ? null : Path.GetFullPath(path);
    }
}
