#nullable enable
using System;
using static Maniple.ManipleException;

namespace Maniple
{
    /// <summary>A view of one unit, which hooks may use too. To read many, the columns are far quicker.</summary>
    /// <remarks>
    /// A span that a method returns lasts until that method is next called, for any unit of the battle.
    /// </remarks>
    public readonly unsafe struct Unit
    {
        private readonly Battle battle;

        internal Unit(Battle battle, UnitId id) => (this.battle, Id) = (battle, id);

        /// <summary>Its id.</summary>
        public UnitId Id { get; }

        /// <summary>Its place, health, order, traits and more.</summary>
        public UnitState State()
        {
            UnitState result;
            Check(Native.maniple_unit_state(battle.Reading, Id, &result));
            return result;
        }

        /// <summary>The value of a stat or an attribute.</summary>
        public float Stat(StatId stat)
        {
            float result;
            Check(Native.maniple_unit_stat(battle.Reading, Id, stat, &result));
            return result;
        }

        /// <summary>One of its pools.</summary>
        public PoolStatus Pool(PoolId pool)
        {
            PoolStatus result;
            Check(Native.maniple_unit_pool(battle.Reading, Id, pool, &result));
            return result;
        }

        /// <summary>What it is casting.</summary>
        public CastStatus Cast()
        {
            CastStatus result;
            Check(Native.maniple_unit_cast(battle.Reading, Id, &result));
            return result;
        }

        /// <summary>Whether it has a tag.</summary>
        public bool HasTag(TagId tag)
        {
            bool result;
            Check(Native.maniple_unit_has_tag(battle.Reading, Id, tag, &result));
            return result;
        }

        /// <summary>Whether it is immune to something.</summary>
        public bool IsImmune(Immunity immunity)
        {
            bool result;
            Check(Native.maniple_unit_is_immune(battle.Reading, Id, &immunity, &result));
            return result;
        }

        /// <summary>Whether a buff holds it under a category of crowd control.</summary>
        public bool IsUnder(Control control)
        {
            bool result;
            Check(Native.maniple_unit_is_under(battle.Reading, Id, control, &result));
            return result;
        }

        /// <summary>Its buffs, in id order.</summary>
        public ReadOnlySpan<BuffStatus> Buffs() =>
            battle.UnitLists.Buffs.Of(battle.Reading, Id, static (battle, id, buffer, capacity, count) =>
                Native.maniple_unit_buffs(battle, id, buffer, capacity, count));

        /// <summary>Its abilities in id order, with their cooldowns and charges.</summary>
        public ReadOnlySpan<AbilityStatus> Abilities() =>
            battle.UnitLists.Abilities.Of(battle.Reading, Id, static (battle, id, buffer, capacity, count) =>
                Native.maniple_unit_abilities(battle, id, buffer, capacity, count));

        /// <summary>What it has equipped, in id order.</summary>
        public ReadOnlySpan<ItemId> Items() =>
            battle.UnitLists.Items.Of(battle.Reading, Id, static (battle, id, buffer, capacity, count) =>
                Native.maniple_unit_items(battle, id, buffer, capacity, count));

        /// <summary>The orders that wait, the next first.</summary>
        public ReadOnlySpan<Order> QueuedOrders() =>
            battle.UnitLists.QueuedOrders.Of(battle.Reading, Id, static (battle, id, buffer, capacity, count) =>
                Native.maniple_unit_queued_orders(battle, id, buffer, capacity, count));

        /// <summary>Its threat table, the highest first.</summary>
        public ReadOnlySpan<Threat> Threat() =>
            battle.UnitLists.Threat.Of(battle.Reading, Id, static (battle, id, buffer, capacity, count) =>
                Native.maniple_unit_threat(battle, id, buffer, capacity, count));

        /// <summary>Every modifier to a stat, and its base, for a tooltip.</summary>
        public ReadOnlySpan<Contribution> Breakdown(StatId stat, out float baseValue)
        {
            fixed (float* written = &baseValue)
            {
                var question = (Id, Stat: stat, Base: (IntPtr)written);
                return battle.UnitLists.Parts.Of(battle.Reading, question, static (battle, it, buffer, room, count) =>
                    Native.maniple_unit_breakdown(battle, it.Id, it.Stat, (float*)it.Base, buffer, room, count));
            }
        }

        internal sealed class Lists
        {
            public Results<BuffStatus> Buffs { get; } = new();
            public Results<AbilityStatus> Abilities { get; } = new();
            public Results<ItemId> Items { get; } = new();
            public Results<Order> QueuedOrders { get; } = new();
            public Results<Threat> Threat { get; } = new();
            public Results<Contribution> Parts { get; } = new();
        }
    }
}
