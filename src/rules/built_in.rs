//! The definitions that every rule set has.

use super::ids::{ArmorTypeId, AttackTypeId, DamageTypeId, PoolId, SlotId, StatId};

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
                    pub const $constant: Self = Self::built_in(Order::$constant as _);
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
