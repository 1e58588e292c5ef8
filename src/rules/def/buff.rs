//! Buffs and debuffs.

use super::EffectDef;

source! {
    /// A buff or debuff.
    pub struct BuffDef {
        /// Seconds that it lasts. Default: 5.
        pub duration: Option<f64>,
        /// Lasts until removed, in place of a duration.
        pub permanent: bool,
        /// What applying it again does. Default: refresh.
        pub stacking: Option<Stacking>,
        /// The cap on counted stacks or independent instances. Default: none.
        pub max_stacks: Option<f64>,
        /// The cap on the time left, when durations add. Default: none.
        pub max_duration: Option<f64>,
        /// Whether it is a debuff. Default: if it has a `control` or a pulse that deals damage.
        pub harmful: Option<bool>,
        /// Whether a dispel that does not name it can remove it. Default: true.
        pub dispellable: Option<bool>,
        /// Buffs in one group give only the strongest of each kind of modifier to each stat.
        pub group: Option<String>,
        /// Effects on the carrier at a fixed period.
        pub pulse: Option<PulseDef>,
        /// Damage that it takes in the carrier's place.
        pub absorb: Option<AbsorbDef>,
        /// The crowd control that it exerts.
        pub control: Option<Control>,
        /// How far a knockback throws its carrier over the buff's `duration`. Negative pulls. Default: 3.
        pub distance: Option<f64>,
        /// Buffs that applying it removes.
        pub removes: Vec<String>,
        /// What the carrier does or suffers that ends it.
        pub remove_on: Vec<RemoveOn>,
        /// Stays on a corpse.
        pub keep_on_death: bool,
    }
}

table! {
    /// Effects at a fixed period. The first comes one period in.
    pub struct PulseDef {
        /// Seconds between pulses. Default: 1.
        pub every: Option<f64>,
        /// What each pulse does.
        pub effects: Vec<EffectDef>,
    }
}

table! {
    /// Damage that a buff takes in its carrier's place. The buff ends when this is used up.
    pub struct AbsorbDef {
        /// How much, for each stack. Required.
        pub amount: Option<f64>,
        /// Only the parts of a hit that have one of these damage types. Default: all.
        pub types: Option<Vec<String>>,
    }
}

choice! {
    /// What applying a buff to a unit that already has it does.
    pub enum Stacking {
        /// Nothing.
        Unique,
        /// Starts its duration again, keeping the rhythm of its pulses.
        Refresh,
        /// Adds another instance that runs on its own.
        Independent,
        /// Adds the duration to the time left.
        AddDuration,
        /// Refreshes it and adds a stack. Modifiers, pulses and absorbs count once for each.
        Counted,
        /// Ends it and starts a new one.
        Replace,
    }
}

choice! {
    /// A category of crowd control.
    pub enum Control {
        /// Cannot move, attack or cast.
        Stun,
        /// Cannot move.
        Root,
        /// Cannot cast.
        Silence,
        /// Cannot use weapons.
        Disarm,
        /// Runs away from the cause, and neither attacks nor casts.
        Fear,
        /// Fights for the applier's faction.
        Charm,
        /// As stun, until it takes damage.
        Sleep,
        /// As stun; the host changes its looks.
        Polymorph,
        /// Only a label for immunities and dispels: the buff's modifiers do the slowing.
        Slow,
        /// Is thrown away from the cause, and cannot act meanwhile.
        Knockback,
        /// As stun; the host lifts it.
        Knockup,
        /// Must attack the applier.
        Taunt,
    }
}

choice! {
    /// Something that ends a buff early.
    pub enum RemoveOn {
        /// The carrier swings a weapon.
        Attack,
        /// The carrier casts.
        Cast,
        /// The carrier takes damage.
        Damage,
        /// The carrier's weapons change.
        WeaponChange,
    }
}
