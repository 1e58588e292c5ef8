#nullable enable
using System;

namespace Maniple
{
    public sealed unsafe partial class Battle
    {
        /// <summary>
        /// Puts modifiers, traits, immunities and tags on units under a name, replacing any of that name.
        /// </summary>
        public void SetSource(
            ReadOnlySpan<UnitId> units,
            string name,
            ReadOnlySpan<Modifier> modifiers = default,
            ReadOnlySpan<Trait> traits = default,
            ReadOnlySpan<Immunity> immunities = default,
            TagSet tags = default)
        {
            fixed (UnitId* ids = units)
            fixed (byte* text = Utf8.Name(name, stackalloc byte[Utf8.NameBytes]))
            fixed (Modifier* firstModifier = modifiers)
            fixed (Trait* firstTrait = traits)
            fixed (Immunity* firstImmunity = immunities)
            {
                RawSource source = new()
                {
                    Modifiers = firstModifier,
                    ModifierCount = (nuint)modifiers.Length,
                    Traits = firstTrait,
                    TraitCount = (nuint)traits.Length,
                    Immunities = firstImmunity,
                    ImmunityCount = (nuint)immunities.Length,
                    Tags = tags,
                };
                Done(Native.maniple_battle_set_source(Changing, ids, (nuint)units.Length, text, &source));
            }
        }

        /// <summary>Takes a named source off the units that have it.</summary>
        public void RemoveSource(ReadOnlySpan<UnitId> units, string name)
        {
            fixed (UnitId* ids = units)
            fixed (byte* text = Utf8.Name(name, stackalloc byte[Utf8.NameBytes]))
            {
                Done(Native.maniple_battle_remove_source(Changing, ids, (nuint)units.Length, text));
            }
        }

        /// <summary>Equips each unit with an item. Its slots must be free.</summary>
        public void Equip(ReadOnlySpan<UnitId> units, ItemId item)
        {
            fixed (UnitId* ids = units) Done(Native.maniple_battle_equip(Changing, ids, (nuint)units.Length, item));
        }

        /// <summary>Takes one of an item off each unit.</summary>
        public void Unequip(ReadOnlySpan<UnitId> units, ItemId item)
        {
            fixed (UnitId* ids = units) Done(Native.maniple_battle_unequip(Changing, ids, (nuint)units.Length, item));
        }

        /// <summary>Gives units a tag, or takes it away.</summary>
        public void SetTag(ReadOnlySpan<UnitId> units, TagId tag, bool tagged)
        {
            fixed (UnitId* ids = units)
            {
                Done(Native.maniple_battle_set_tag(Changing, ids, (nuint)units.Length, tag, tagged));
            }
        }

        /// <summary>Makes units immune, or not.</summary>
        public void SetImmunity(ReadOnlySpan<UnitId> units, Immunity immunity, bool immune)
        {
            fixed (UnitId* ids = units)
            {
                Done(Native.maniple_battle_set_immunity(Changing, ids, (nuint)units.Length, &immunity, immune));
            }
        }

        /// <summary>Grants units an ability, or revokes it.</summary>
        public void SetAbility(ReadOnlySpan<UnitId> units, AbilityId ability, bool granted)
        {
            fixed (UnitId* ids = units)
            {
                Done(Native.maniple_battle_set_ability(Changing, ids, (nuint)units.Length, ability, granted));
            }
        }

        /// <summary>Switches on or off the units' auras that grant a buff.</summary>
        public void SwitchAura(ReadOnlySpan<UnitId> units, BuffId buff, bool on)
        {
            fixed (UnitId* ids = units)
            {
                Done(Native.maniple_battle_switch_aura(Changing, ids, (nuint)units.Length, buff, on));
            }
        }

        /// <summary>Sets the units' level, from 1.</summary>
        public void SetLevel(ReadOnlySpan<UnitId> units, uint level)
        {
            fixed (UnitId* ids = units)
            {
                Done(Native.maniple_battle_set_level(Changing, ids, (nuint)units.Length, level));
            }
        }

        /// <summary>Gives experience to each unit that has a curve.</summary>
        public void AddExperience(ReadOnlySpan<UnitId> units, double amount)
        {
            fixed (UnitId* ids = units)
            {
                Done(Native.maniple_battle_add_experience(Changing, ids, (nuint)units.Length, amount));
            }
        }

        /// <summary>Hands units to another faction.</summary>
        public void SetFaction(ReadOnlySpan<UnitId> units, FactionId faction)
        {
            fixed (UnitId* ids = units)
            {
                Done(Native.maniple_battle_set_faction(Changing, ids, (nuint)units.Length, faction));
            }
        }

        /// <summary>Turns units into another kind in place.</summary>
        public void Morph(ReadOnlySpan<UnitId> units, KindId kind)
        {
            fixed (UnitId* ids = units) Done(Native.maniple_battle_morph(Changing, ids, (nuint)units.Length, kind));
        }

        /// <summary>Gives units a parent for their links to follow. No unit takes it away.</summary>
        public void SetParent(ReadOnlySpan<UnitId> units, UnitId parent)
        {
            fixed (UnitId* ids = units)
            {
                Done(Native.maniple_battle_set_parent(Changing, ids, (nuint)units.Length, parent));
            }
        }

        /// <summary>Sets the level of an upgrade for a whole faction. 0 removes it.</summary>
        public void SetUpgrade(FactionId faction, UpgradeId upgrade, uint level) =>
            Done(Native.maniple_battle_set_upgrade(Changing, faction, upgrade, level));
    }
}
