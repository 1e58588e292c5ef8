#nullable enable
using System;
using static Maniple.ManipleException;

namespace Maniple
{
    /// <summary>Makes a server's updates for one audience, which <see cref="Battle.NewReplica"/> follows.</summary>
    /// <remarks>The bytes that it returns last until it next returns some.</remarks>
    public sealed unsafe class Feed : IDisposable
    {
        private readonly Battle battle;
        private readonly Bytes updates = new();
        private RawFeed* handle;

        /// <summary>A feed of what a faction may know of a battle, or without one, of everything.</summary>
        public Feed(Battle battle, FactionId faction = FactionId.None)
        {
            RawFeed* feed;
            Check(Native.maniple_feed_new(Battle.Given(battle).Reading, faction, &feed));
            this.battle = battle;
            handle = feed;
        }

        private RawFeed* Handle => handle != null ? handle : throw new ObjectDisposedException(nameof(Feed));

        /// <summary>
        /// Keeps the battle's events for the next update. Call it after each step that no update follows.
        /// </summary>
        public void Watch() => Check(Native.maniple_feed_watch(Handle, battle.Changing));

        /// <summary>What has changed since the last update. The first holds everything.</summary>
        public ReadOnlySpan<byte> Update()
        {
            RawBytes update;
            Check(Native.maniple_feed_update(Handle, battle.Changing, &update));
            return updates.Take(update);
        }

        /// <summary>The battle as of the last update, whole, for a replica that joins late or has missed one.</summary>
        public ReadOnlySpan<byte> CatchUp()
        {
            RawBytes update;
            Check(Native.maniple_feed_catch_up(Handle, &update));
            return updates.Take(update);
        }

        /// <summary>Frees it.</summary>
        public void Dispose()
        {
            Check(Native.maniple_feed_free(handle));
            handle = null;
        }
    }
}
