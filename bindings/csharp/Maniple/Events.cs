#nullable enable
using System;

namespace Maniple
{
    /// <summary>What happened in the last step, and in the commands before it.</summary>
    /// <remarks>They outlast commands, and end when the battle is next asked for its events, or is disposed.</remarks>
    public readonly unsafe ref struct Events
    {
        private readonly RawEvents raw;
        private readonly Lease lease;

        internal Events(in RawEvents raw, Lease lease)
        {
            this.raw = raw;
            this.lease = lease;
        }

        /// <summary>Hits, including those that were evaded.</summary>
        public ReadOnlySpan<Hit> Hits => lease.Span(raw.Hits, raw.HitCount);

        /// <summary>Deaths.</summary>
        public ReadOnlySpan<Death> Deaths => lease.Span(raw.Deaths, raw.DeathCount);

        /// <summary>Heals and lifesteal.</summary>
        public ReadOnlySpan<Heal> Heals => lease.Span(raw.Heals, raw.HealCount);

        /// <summary>Buffs added, refreshed and removed.</summary>
        public ReadOnlySpan<BuffEvent> Buffs => lease.Span(raw.Buffs, raw.BuffCount);

        /// <summary>Pools that reached a mark.</summary>
        public ReadOnlySpan<PoolEvent> Pools => lease.Span(raw.Pools, raw.PoolCount);

        /// <summary>Units that entered or left.</summary>
        public ReadOnlySpan<Presence> Presence => lease.Span(raw.Presence, raw.PresenceCount);

        /// <summary>Projectiles launched and landed.</summary>
        public ReadOnlySpan<ShotEvent> Shots => lease.Span(raw.Shots, raw.ShotCount);

        /// <summary>Units that finished an order.</summary>
        public ReadOnlySpan<UnitRef> Arrivals => lease.Span(raw.Arrivals, raw.ArrivalCount);

        /// <summary>Units whose modifiers, traits or tags changed.</summary>
        public ReadOnlySpan<UnitRef> StatChanges => lease.Span(raw.StatChanges, raw.StatChangeCount);

        /// <summary>Casts starting, taking effect and ending.</summary>
        public ReadOnlySpan<CastEvent> Casts => lease.Span(raw.Casts, raw.CastCount);

        /// <summary>Lasting areas starting and ending.</summary>
        public ReadOnlySpan<ZoneEvent> Zones => lease.Span(raw.Zones, raw.ZoneCount);

        /// <summary>Effects for the host to carry out.</summary>
        public ReadOnlySpan<CustomEffect> CustomEffects => lease.Span(raw.CustomEffects, raw.CustomEffectCount);

        /// <summary>Drops and yields.</summary>
        public ReadOnlySpan<Loot> Loot => lease.Span(raw.Loot, raw.LootCount);

        /// <summary>Levels gained by experience.</summary>
        public ReadOnlySpan<LevelUp> LevelUps => lease.Span(raw.LevelUps, raw.LevelUpCount);
    }
}
