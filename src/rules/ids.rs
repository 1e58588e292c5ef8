//! The small typed numbers that names become when rules load.

use super::tables::{Names, Tables};

/// An id of something that a rule set defines.
pub trait Definition: Copy + sealed::Listed {
    /// The id's place among the rule set's definitions of its sort, from 0: built-in ones, then the rest by name.
    fn index(self) -> usize;
}

pub(crate) mod sealed {
    pub trait Listed {
        const SORT: &str;
        const LIST: usize;
        fn at(index: usize) -> Self;
    }
}

macro_rules! ids {
    (@id $(#[$meta:meta])* $visibility:vis $name:ident($number:ty) $sort:literal) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
        #[repr(transparent)]
        $visibility struct $name(pub(crate) $number);

        impl sealed::Listed for $name {
            const SORT: &str = $sort;
            const LIST: usize = List::$name as usize;

            fn at(index: usize) -> Self {
                Self(index as $number)
            }
        }

        impl Definition for $name {
            #[inline(always)]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
    (
        $($(#[$doc:meta])* $name:ident($number:ty, $limit:ident) $sort:literal $lookup:ident,)*
        ;
        $($part:ident $part_sort:literal,)*
    ) => {
        #[expect(clippy::enum_variant_names, reason = "each is named for its type")]
        enum List {
            $($name,)*
            $($part,)*
        }

        /// What each list of names is of. Saves use these words.
        pub(crate) const SORTS: [&str; LISTS] = [$($sort,)* $($part_sort,)*];

        /// How many sorts of id there are.
        pub(crate) const LISTS: usize = [$(List::$name,)* $(List::$part,)*].len();

        $(
            ids!(@id $(#[$doc])* pub $name($number) $sort);

            impl<'de> serde::Deserialize<'de> for $name {
                fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    let number = <$number>::deserialize(deserializer)?;
                    let beyond = || serde::de::Error::custom(concat!("no rules have that many of the sort ", $sort));
                    (usize::from(number) < crate::limits::$limit).then_some(Self(number)).ok_or_else(beyond)
                }
            }

            impl super::Rules {
                #[doc = concat!("The ", $sort, " of this name.")]
                pub fn $lookup(&self, name: &str) -> Result<$name, super::RulesError> {
                    self.find(name)
                }
            }
        )*

        $(ids!(
            @id
            /// A place in a table of things that have no name but their path in the rules.
            #[derive(serde::Deserialize)]
            pub(crate) $part(u32) $part_sort
        );)*
    };
}

ids! {
    /// A kind of unit.
    KindId(u16, MAX_DEFINITIONS) "unit" unit,
    /// A faction.
    FactionId(u8, MAX_FACTIONS) "faction" faction,
    /// A buff.
    BuffId(u16, MAX_DEFINITIONS) "buff" buff,
    /// An item.
    ItemId(u16, MAX_DEFINITIONS) "item" item,
    /// An upgrade.
    UpgradeId(u16, MAX_DEFINITIONS) "upgrade" upgrade,
    /// A named effect.
    EffectId(u16, MAX_DEFINITIONS) "effect" effect,
    /// A stat or an attribute.
    StatId(u16, MAX_STATS) "stat" stat,
    /// A pool.
    PoolId(u8, MAX_TYPES) "pool" pool,
    /// A tag.
    TagId(u8, MAX_TAGS) "tag" tag,
    /// A damage type.
    DamageTypeId(u8, MAX_TYPES) "damage type" damage_type,
    /// An attack type.
    AttackTypeId(u8, MAX_TYPES) "attack type" attack_type,
    /// An armor type.
    ArmorTypeId(u8, MAX_TYPES) "armor type" armor_type,
    /// An ability.
    AbilityId(u16, MAX_DEFINITIONS) "ability" ability,
    /// An effect that the host carries out.
    CustomEffectId(u16, MAX_DEFINITIONS) "custom effect" custom_effect,
    /// Something that units drop or yield, such as gold.
    ResourceId(u16, MAX_DEFINITIONS) "resource" resource,
    /// An experience curve.
    CurveId(u16, MAX_DEFINITIONS) "curve" curve,
    /// A loot table.
    LootTableId(u16, MAX_DEFINITIONS) "loot table" loot_table,
    /// An equipment slot.
    SlotId(u8, MAX_TYPES) "slot" slot,
    ;
    WeaponId "weapon",
    ProjectileId "projectile",
    VolleyId "volley",
    ZoneId "zone",
    ProcId "proc",
}

/// Declares the ids that every rule set has, as constants, and lists their names in the same order.
macro_rules! built_in {
    ($id:ident { $($constant:ident $name:literal,)* }) => {
        const _: () = {
            #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
            enum Order {
                $($constant,)*
            }

            impl $id {
                $(
                    #[doc = concat!("The built-in `", $name, "`.")]
                    pub const $constant: Self = Self(Order::$constant as _);
                )*

                pub(crate) const BUILT_IN: &[&str] = &[$($name),*];
            }
        };
    };
}

built_in!(StatId {
    ARMOR "armor",
    SHIELD_ARMOR "shield_armor",
    EVADE_CHANCE "evade_chance",
    RESIST_ALL "resist_all",
    THORNS "thorns",
    ARMOR_PENETRATION "armor_penetration",
    CRIT_CHANCE "crit_chance",
    CRIT_MULTIPLIER "crit_multiplier",
    LIFESTEAL "lifesteal",
    MANA_STEAL "mana_steal",
    DAMAGE_BONUS "damage_bonus",
    PHYSICAL_POWER "physical_power",
    SPELL_POWER "spell_power",
    ATTACK_SPEED "attack_speed",
    ATTACK_RANGE_BONUS "attack_range_bonus",
    PROJECTILE_SPEED "projectile_speed",
    COOLDOWN_REDUCTION "cooldown_reduction",
    POTION_COOLDOWN_REDUCTION "potion_cooldown_reduction",
    MOVE_SPEED "move_speed",
    AGGRO_RANGE "aggro_range",
    VISION_RADIUS "vision_radius",
    GATHERING_SPEED "gathering_speed",
    XP_GAIN_MULTIPLIER "xp_gain_multiplier",
    TARGETING_PRIORITY "targeting_priority",
    THREAT_MULTIPLIER "threat_multiplier",
});

built_in!(PoolId {
    HEALTH "health",
    MANA "mana",
    STAMINA "stamina",
    RAGE "rage",
    FOCUS "focus",
    ENERGY "energy",
    COMBO_POINTS "combo_points",
    CHARGES "charges",
    HUNGER "hunger",
    THIRST "thirst",
    SHIELD "shield",
});

built_in!(DamageTypeId {
    PHYSICAL "physical",
    FIRE "fire",
    COLD "cold",
    POISON "poison",
    LIGHTNING "lightning",
    HOLY "holy",
    SHADOW "shadow",
    ARCANE "arcane",
    NATURE "nature",
    TRUE "true",
});

built_in!(AttackTypeId { NORMAL "normal", });

built_in!(ArmorTypeId {
    UNARMORED "unarmored",
    LIGHT "light",
    MEDIUM "medium",
    HEAVY "heavy",
});

built_in!(SlotId {
    MAIN_HAND "main_hand",
    OFF_HAND "off_hand",
});

impl Tables {
    pub(crate) fn names<Id: Definition>(&self) -> &Names {
        &self.names[Id::LIST]
    }

    pub(crate) fn names_mut<Id: Definition>(&mut self) -> &mut Names {
        &mut self.names[Id::LIST]
    }

    /// Every id of one sort.
    pub(crate) fn ids<Id: Definition>(&self) -> impl ExactSizeIterator<Item = Id> + Clone + use<Id> {
        (0..self.names::<Id>().len()).map(Id::at)
    }

    pub(crate) fn find<Id: Definition>(&self, name: &str) -> Result<Id, super::Problem> {
        let names = self.names::<Id>();
        names.find(name).map(Id::at).ok_or_else(|| super::Problem::unknown(Id::SORT, name, names.all()))
    }
}
