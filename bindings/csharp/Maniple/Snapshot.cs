#nullable enable
using System;
using static Maniple.ManipleException;

namespace Maniple
{
    /// <summary>A copy of a battle at one moment, for rollback. Refill one rather than making another.</summary>
    public sealed unsafe class Snapshot : IDisposable
    {
        private RawSnapshot* handle;

        /// <summary>An empty one, for <see cref="Battle.SnapshotInto"/>.</summary>
        public Snapshot()
        {
            RawSnapshot* snapshot;
            Check(Native.maniple_snapshot_new(&snapshot));
            handle = snapshot;
        }

        internal RawSnapshot* Handle => handle != null ? handle : throw new ObjectDisposedException(nameof(Snapshot));

        /// <summary>Frees it.</summary>
        public void Dispose()
        {
            Check(Native.maniple_snapshot_free(handle));
            handle = null;
        }
    }
}
