//! Commands as data, to send, queue and record.

use super::saves::{self, Dictionary, Format, LoadError, Translate};
use super::{Battle, BuffApplication, Damage, Error, Mover, PoolSwitch, Spawn};
use crate::effects::CastStart;
use crate::rules::{
    AbilityId, BuffId, EffectId, FactionId, Immunity, ItemId, KindId, PoolId, Source, TagId, UpgradeId,
};
use crate::state::{Order, Relation, SightMask, Target, UnitId};
use crate::unit::CastRefusal;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// What a [`Command`] returned.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reply {
    /// Nothing more to say.
    Done,
    /// The ids of the new units.
    Spawned(Vec<UnitId>),
    /// How many buffs were applied or removed.
    Count(usize),
    /// What became of each cast.
    Casts(Vec<Result<CastStart, CastRefusal>>),
}

macro_rules! commands {
    ($($Variant:ident { $($field:ident: $Type:ty),* } => $method:ident($($argument:expr),*) $(-> $Reply:ident)?;)*) => {
        /// A call on a battle, with its arguments. Its ids are those of one rule set, so peers must agree on
        /// [`Rules::fingerprint`](crate::Rules::fingerprint).
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[non_exhaustive]
        #[expect(missing_docs, reason = "the fields are the method's arguments")]
        pub enum Command {
            $(#[doc = concat!("[`Battle::", stringify!($method), "`].")] $Variant { $($field: $Type),* },)*
        }

        impl Battle {
            /// Makes the call that a command stands for.
            pub fn apply(&mut self, command: &Command) -> Result<Reply, Error> {
                match command {
                    $(Command::$Variant { $($field),* } => self.$method($($argument),*).map(commands!(@reply $($Reply)?)),)*
                }
            }
        }

        impl Translate for Command {
            fn translate(&mut self, dictionary: &Dictionary) -> Result<(), LoadError> {
                match self {
                    $(Self::$Variant { $($field),* } => { $($field.translate(dictionary)?;)* })*
                }
                Ok(())
            }
        }
    };
    (@reply $Reply:ident) => { Reply::$Reply };
    (@reply) => { |()| Reply::Done };
}

type Units = Vec<UnitId>;

// Replays hold each command by its place in this list, so new ones go last.
commands! {
    Spawn { spawns: Vec<Spawn> } => spawn_all(spawns) -> Spawned;
    Despawn { units: Units } => despawn_all(units);
    Teleport { moves: Vec<(UnitId, Vec2)> } => teleport(moves);
    SetHome { homes: Vec<(UnitId, Vec2)> } => set_home(homes);
    Withdraw { units: Units } => withdraw(units);
    Deploy { places: Vec<(UnitId, Vec2)> } => deploy(places);
    Order { units: Units, order: Order } => order(units, *order);
    QueueOrder { units: Units, order: Order } => queue_order(units, *order);
    OrderEach { orders: Vec<(UnitId, Order)> } => order_each(orders);
    Cast { casts: Vec<(UnitId, AbilityId, Target)> } => cast_all(casts) -> Casts;
    Interrupt { units: Units } => interrupt(units);
    Damage { victims: Units, damage: Damage } => damage(victims, *damage);
    Heal { units: Units, amount: f32, healer: Option<UnitId> } => heal(units, *amount, *healer);
    Revive { units: Units, health: f64 } => revive(units, *health);
    RunEffect { effect: EffectId, targets: Vec<Target>, by: Option<UnitId> } => run_effect(*effect, targets, *by);
    ApplyBuff { units: Units, buff: BuffApplication } => apply_buff(units, *buff) -> Count;
    RemoveBuff { units: Units, buff: BuffId } => remove_buff(units, *buff) -> Count;
    Spend { units: Units, pool: PoolId, amount: f64 } => spend(units, *pool, *amount);
    Restore { units: Units, pool: PoolId, amount: f64 } => restore(units, *pool, *amount);
    Drain { units: Units, pool: PoolId, amount: f64 } => drain(units, *pool, *amount);
    SetPool { units: Units, pool: PoolId, value: f64 } => set_pool(units, *pool, *value);
    ResetPool { units: Units, pool: PoolId } => reset_pool(units, *pool);
    SwitchPool { units: Units, pool: PoolId, switch: PoolSwitch, on: bool } => switch_pool(units, *pool, *switch, *on);
    MarkInCombat { units: Units } => mark_in_combat(units);
    SetSource { units: Units, name: String, source: Source } => set_source(units, name, source.clone());
    RemoveSource { units: Units, name: String } => remove_source(units, name);
    Equip { units: Units, item: ItemId } => equip(units, *item);
    Unequip { units: Units, item: ItemId } => unequip(units, *item);
    SetTag { units: Units, tag: TagId, tagged: bool } => set_tag(units, *tag, *tagged);
    SetImmunity { units: Units, immunity: Immunity, immune: bool } => set_immunity(units, *immunity, *immune);
    SetAbility { units: Units, ability: AbilityId, granted: bool } => set_ability(units, *ability, *granted);
    SwitchAura { units: Units, buff: BuffId, on: bool } => switch_aura(units, *buff, *on);
    SetLevel { units: Units, level: u32 } => set_level(units, *level);
    SetFaction { units: Units, faction: FactionId } => set_faction(units, *faction);
    Morph { units: Units, kind: KindId } => morph(units, *kind);
    SetUpgrade { faction: FactionId, upgrade: UpgradeId, level: u32 } => set_upgrade(*faction, *upgrade, *level);
    SetParent { units: Units, parent: Option<UnitId> } => set_parent(units, *parent);
    SetRelation { a: FactionId, b: FactionId, relation: Relation } => set_relation(*a, *b, *relation);
    AddThreat { units: Units, rival: UnitId, amount: f32 } => add_threat(units, *rival, *amount);
    AddExperience { units: Units, amount: f64 } => add_experience(units, *amount);
    SetMover { units: Units, mover: Mover } => set_mover(units, *mover);
    SetMoverOfAll { mover: Mover } => set_mover_of_all(*mover);
    SetPositions { x: Vec<f32>, y: Vec<f32> } => set_positions(x, y);
    SetFacings { x: Vec<f32>, y: Vec<f32> } => set_facings(x, y);
    Face { facings: Vec<(UnitId, Vec2)> } => face(facings);
    SetSight { faction: FactionId, mask: Option<SightMask> } => set_sight(*faction, mask.clone());
}

impl Command {
    /// Some commands as bytes, to send to peers.
    pub fn encode(commands: &[Self]) -> Vec<u8> {
        saves::seal(Format::Commands, commands)
    }

    /// The inverse of [`Self::encode`]. Bytes that a peer made up give an error, here or when they are applied.
    pub fn decode(bytes: &[u8]) -> Result<Vec<Self>, LoadError> {
        saves::open(Format::Commands, bytes)
    }
}
