#nullable enable
using System;

namespace Maniple
{
    public sealed unsafe partial class Battle
    {
        /// <summary>Adds a unit.</summary>
        public UnitId Spawn(Spawn spawn)
        {
            UnitId id;
            Done(Native.maniple_battle_spawn(Changing, &spawn, 1, &id));
            return id;
        }

        /// <summary>Adds many units. Unless <paramref name="ids"/> is empty, it gets an id for each.</summary>
        public void Spawn(ReadOnlySpan<Spawn> spawns, Span<UnitId> ids = default)
        {
            fixed (Spawn* items = spawns)
            fixed (UnitId* written = OneEach(ids, spawns.Length, nameof(ids)))
            {
                Done(Native.maniple_battle_spawn(Changing, items, (nuint)spawns.Length, written));
            }
        }

        /// <summary>Removes units, alive or dead.</summary>
        public void Despawn(ReadOnlySpan<UnitId> units)
        {
            fixed (UnitId* ids = units) Done(Native.maniple_battle_despawn(Changing, ids, (nuint)units.Length));
        }

        /// <summary>Puts each unit at a position.</summary>
        public void Teleport(ReadOnlySpan<Placement> places)
        {
            fixed (Placement* items = places)
            {
                Done(Native.maniple_battle_teleport(Changing, items, (nuint)places.Length));
            }
        }

        /// <summary>Sets where each unit respawns, roams and is leashed to.</summary>
        public void SetHome(ReadOnlySpan<Placement> places)
        {
            fixed (Placement* items = places)
            {
                Done(Native.maniple_battle_set_home(Changing, items, (nuint)places.Length));
            }
        }

        /// <summary>Takes units off the field, as into a garrison.</summary>
        public void Withdraw(ReadOnlySpan<UnitId> units)
        {
            fixed (UnitId* ids = units) Done(Native.maniple_battle_withdraw(Changing, ids, (nuint)units.Length));
        }

        /// <summary>Puts each unit on the field at a position.</summary>
        public void Deploy(ReadOnlySpan<Placement> places)
        {
            fixed (Placement* items = places) Done(Native.maniple_battle_deploy(Changing, items, (nuint)places.Length));
        }

        /// <summary>Replaces the units' orders. A group keeps its shape: its centre goes to the point.</summary>
        public void Order(ReadOnlySpan<UnitId> units, Order order)
        {
            fixed (UnitId* ids = units) Done(Native.maniple_battle_order(Changing, ids, (nuint)units.Length, &order));
        }

        /// <summary>Adds an order for after the moves that the units already have.</summary>
        public void QueueOrder(ReadOnlySpan<UnitId> units, Order order)
        {
            fixed (UnitId* ids = units)
            {
                Done(Native.maniple_battle_queue_order(Changing, ids, (nuint)units.Length, &order));
            }
        }

        /// <summary>Gives each unit an order of its own, to exactly its point.</summary>
        public void OrderEach(ReadOnlySpan<UnitOrder> orders)
        {
            fixed (UnitOrder* items = orders)
            {
                Done(Native.maniple_battle_order_each(Changing, items, (nuint)orders.Length));
            }
        }

        /// <summary>Adds to a rival's entry in each unit's threat table.</summary>
        public void AddThreat(ReadOnlySpan<UnitId> units, UnitId rival, float amount)
        {
            fixed (UnitId* ids = units)
            {
                Done(Native.maniple_battle_add_threat(Changing, ids, (nuint)units.Length, rival, amount));
            }
        }

        /// <summary>Changes how two different factions stand.</summary>
        public void SetRelation(FactionId a, FactionId b, Relation relation) =>
            Done(Native.maniple_battle_set_relation(Changing, a, b, relation));

        /// <summary>
        /// Has a unit cast now, or as soon as it is free. A refusal is an outcome, and does not throw.
        /// </summary>
        public CastOutcome Cast(UnitId unit, AbilityId ability, Target target)
        {
            Cast cast = new() { Unit = unit, Ability = ability, Target = target };
            CastOutcome outcome;
            Done(Native.maniple_battle_cast(Changing, &cast, 1, &outcome));
            return outcome;
        }

        /// <summary>
        /// Makes many casts at once. Unless <paramref name="outcomes"/> is empty, it gets one for each.
        /// </summary>
        public void Cast(ReadOnlySpan<Cast> casts, Span<CastOutcome> outcomes = default)
        {
            fixed (Cast* items = casts)
            fixed (CastOutcome* written = OneEach(outcomes, casts.Length, nameof(outcomes)))
            {
                Done(Native.maniple_battle_cast(Changing, items, (nuint)casts.Length, written));
            }
        }

        /// <summary>Ends the units' casts, and forgets their queued ones.</summary>
        public void Interrupt(ReadOnlySpan<UnitId> units)
        {
            fixed (UnitId* ids = units) Done(Native.maniple_battle_interrupt(Changing, ids, (nuint)units.Length));
        }

        /// <summary>Deals a hit to each unit, with all that follows from it.</summary>
        public void Damage(ReadOnlySpan<UnitId> units, Damage damage)
        {
            fixed (UnitId* ids = units) Done(Native.maniple_battle_damage(Changing, ids, (nuint)units.Length, &damage));
        }

        /// <summary>Heals each living unit. A healer's crit chance applies.</summary>
        public void Heal(ReadOnlySpan<UnitId> units, float amount, UnitId healer = default)
        {
            fixed (UnitId* ids = units)
            {
                Done(Native.maniple_battle_heal(Changing, ids, (nuint)units.Length, amount, healer));
            }
        }

        /// <summary>Brings corpses back where they lie, with this much health.</summary>
        public void Revive(ReadOnlySpan<UnitId> units, double health)
        {
            fixed (UnitId* ids = units) Done(Native.maniple_battle_revive(Changing, ids, (nuint)units.Length, health));
        }

        /// <summary>Runs one of the rules' named effects on each target, for a unit or for nobody.</summary>
        public void RunEffect(EffectId effect, ReadOnlySpan<Target> targets, UnitId causer = default)
        {
            fixed (Target* items = targets)
            {
                Done(Native.maniple_battle_run_effect(Changing, effect, items, (nuint)targets.Length, causer));
            }
        }

        /// <summary>
        /// Applies a buff, for its own duration if the seconds are 0. Returns how many units it took on.
        /// </summary>
        public int ApplyBuff(ReadOnlySpan<UnitId> units, BuffId buff, float seconds = 0, UnitId applier = default)
        {
            BuffApplication application = new() { Buff = buff, Seconds = seconds, Applier = applier };
            nuint applied;
            fixed (UnitId* ids = units)
            {
                Done(Native.maniple_battle_apply_buff(Changing, ids, (nuint)units.Length, &application, &applied));
            }
            return (int)applied;
        }

        /// <summary>Removes every instance of a buff. Returns how many there were.</summary>
        public int RemoveBuff(ReadOnlySpan<UnitId> units, BuffId buff)
        {
            nuint removed;
            fixed (UnitId* ids = units)
            {
                Done(Native.maniple_battle_remove_buff(Changing, ids, (nuint)units.Length, buff, &removed));
            }
            return (int)removed;
        }

        /// <summary>Spends, restores, drains, sets or resets a pool of each unit.</summary>
        public void ChangePool(ReadOnlySpan<UnitId> units, PoolId pool, PoolChange how, double amount)
        {
            fixed (UnitId* ids = units)
            {
                Done(Native.maniple_battle_change_pool(Changing, ids, (nuint)units.Length, pool, how, amount));
            }
        }

        /// <summary>Turns something about a pool on or off.</summary>
        public void SwitchPool(ReadOnlySpan<UnitId> units, PoolId pool, PoolSwitch which, bool on)
        {
            fixed (UnitId* ids = units)
            {
                Done(Native.maniple_battle_switch_pool(Changing, ids, (nuint)units.Length, pool, which, on));
            }
        }

        /// <summary>Restarts the units' combat timers, as a hit does.</summary>
        public void MarkInCombat(ReadOnlySpan<UnitId> units)
        {
            fixed (UnitId* ids = units) Done(Native.maniple_battle_mark_in_combat(Changing, ids, (nuint)units.Length));
        }

        /// <summary>An empty span pins as null, which declines the results.</summary>
        private static Span<T> OneEach<T>(Span<T> results, int count, string name) =>
            results.IsEmpty || results.Length == count
                ? results
                : throw new ArgumentException($"It has {results.Length} items, and needs {count} or none.", name);
    }
}
