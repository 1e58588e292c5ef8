#nullable enable
using System;
using static Maniple.ManipleException;

namespace Maniple
{
    public sealed unsafe partial class Battle
    {
        private readonly Results<Projectile> projectiles = new();
        private readonly Results<Zone> zones = new();
        private readonly Results<UnitId> found = new();
        private readonly Results<RawPassTime> passes = new();

        internal Unit.Lists UnitLists { get; } = new();

        /// <summary>Every unit's id, position, health and more. Nothing is copied.</summary>
        public Columns Columns()
        {
            RawColumns raw;
            Check(Native.maniple_battle_columns(Reading, &raw));
            return new Columns(raw, state.Lend());
        }

        /// <summary>The events of the last step. Each call copies them, so ask once a step.</summary>
        public Events Events()
        {
            RawEvents raw;
            Check(Native.maniple_battle_events(Reading, &raw));
            events.EndLeases();
            return new Events(raw, events.Lend());
        }

        /// <summary>A view of one unit, alive or dead. Its methods throw once the unit is despawned.</summary>
        public Unit Unit(UnitId id) => new(this, id);

        /// <summary>Whether an id names a unit of this battle, alive or dead.</summary>
        public bool Contains(UnitId id)
        {
            UnitState unit;
            Status status = Native.maniple_unit_state(Reading, id, &unit);
            Check(status == Status.StaleUnit ? Status.Ok : status);
            return status == Status.Ok;
        }

        /// <summary>How many ticks have run.</summary>
        public uint Tick()
        {
            uint result;
            Check(Native.maniple_battle_tick(Reading, &result));
            return result;
        }

        /// <summary>
        /// A hash of the state. The same rules, seed and commands give the same one on every machine.
        /// </summary>
        public ulong Checksum()
        {
            ulong result;
            Check(Native.maniple_battle_checksum(Reading, &result));
            return result;
        }

        /// <summary>The counts of hits, damage and deaths since the battle began.</summary>
        public Tally Tally()
        {
            Tally result;
            Check(Native.maniple_battle_tally(Reading, &result));
            return result;
        }

        /// <summary>
        /// How a scenario or a workload stands. Ask after every step, since this watches for a stalemate.
        /// </summary>
        public Outcome Outcome()
        {
            Outcome result;
            Check(Native.maniple_battle_outcome(Reading, &result));
            return result;
        }

        /// <summary>How two factions stand.</summary>
        public Relation Relation(FactionId a, FactionId b)
        {
            Relation result;
            Check(Native.maniple_battle_relation(Reading, a, b, &result));
            return result;
        }

        /// <summary>The level of a faction's upgrade, or 0 if it does not have it.</summary>
        public uint UpgradeLevel(FactionId faction, UpgradeId upgrade)
        {
            uint result;
            Check(Native.maniple_battle_upgrade_level(Reading, faction, upgrade, &result));
            return result;
        }

        /// <summary>The selected living unit whose edge is nearest to a point, and no further than a limit.</summary>
        public Nearest Nearest(Vec2 point, Selection selection = default, float limit = float.PositiveInfinity)
        {
            Nearest result;
            Check(Native.maniple_battle_nearest(Reading, point, limit, &selection, &result));
            return result;
        }

        /// <summary>The selected living units that an area touches, in id order.</summary>
        public ReadOnlySpan<UnitId> Within(Area area, Selection selection = default) =>
            found.Of(Reading, (area, selection), static (battle, query, buffer, capacity, count) =>
                Native.maniple_battle_within(battle, &query.area, &query.selection, buffer, capacity, count));

        /// <summary>The shots in flight.</summary>
        public ReadOnlySpan<Projectile> Projectiles() =>
            projectiles.Of(Reading, 0, static (battle, _, buffer, capacity, count) =>
                Native.maniple_battle_projectiles(battle, buffer, capacity, count));

        /// <summary>The lasting areas on the ground.</summary>
        public ReadOnlySpan<Zone> Zones() => zones.Of(Reading, 0, static (battle, _, buffer, capacity, count) =>
            Native.maniple_battle_zones(battle, buffer, capacity, count));

        /// <summary>A new array of the last step's time in each pass, if the config had <c>Profile</c> on.</summary>
        public (string Pass, double Seconds)[] Profile()
        {
            ReadOnlySpan<RawPassTime> times = passes.Of(Reading, 0, static (battle, _, buffer, capacity, count) =>
                Native.maniple_battle_profile(battle, buffer, capacity, count));
            return Array.ConvertAll(times.ToArray(), time => (Utf8.Read(time.Name), time.Seconds));
        }
    }
}
