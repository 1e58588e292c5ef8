//! A way to make up each command.

use crate::chooser::Chooser;
use maniple::{Battle, Command, Relation};

type Maker = fn(&Battle, &mut Chooser) -> Command;

macro_rules! commands {
    (|$battle:ident, $any:ident| $($Variant:ident { $($field:ident: $value:expr),* };)*) => {
        &[$((stringify!($Variant), |#[allow(unused_variables, reason = "few need it")] $battle, $any| {
            Command::$Variant { $($field: $value),* }
        })),*]
    };
}

const RELATIONS: [Relation; 4] = [Relation::Hostile, Relation::Hostile, Relation::Neutral, Relation::Allied];
const SOURCES: [&str; 2] = ["relic", "curse"];

pub const COMMANDS: &[(&str, Maker)] = commands! { |battle, any|
    Spawn { spawns: any.some(Chooser::spawn) };
    Despawn { units: any.group() };
    Teleport { moves: any.places() };
    SetHome { homes: any.places() };
    Withdraw { units: any.group() };
    Deploy { places: any.places() };
    Order { units: any.group(), order: any.order() };
    QueueOrder { units: any.group(), order: any.order() };
    OrderEach { orders: any.some(|any| (any.unit(), any.order())) };
    Cast { casts: vec![any.cast(battle), any.cast(battle)] };
    Interrupt { units: any.group() };
    Damage { victims: any.group(), damage: any.damage() };
    Heal { units: any.group(), amount: any.number(50.0), healer: any.maybe_unit() };
    Revive { units: any.group(), health: any.amount() };
    RunEffect { effect: any.id(), targets: any.some(Chooser::target), by: any.maybe_unit() };
    ApplyBuff { units: any.group(), buff: any.buff() };
    RemoveBuff { units: any.group(), buff: any.id() };
    Spend { units: any.group(), pool: any.pool(), amount: any.amount() };
    Restore { units: any.group(), pool: any.pool(), amount: any.amount() };
    Drain { units: any.group(), pool: any.pool(), amount: any.amount() };
    SetPool { units: any.group(), pool: any.pool(), value: any.amount() };
    ResetPool { units: any.group(), pool: any.pool() };
    SwitchPool { units: any.group(), pool: any.pool(), switch: any.switch(), on: any.flag() };
    MarkInCombat { units: any.group() };
    SetSource { units: any.group(), name: any.pick(&SOURCES).into(), source: any.source() };
    RemoveSource { units: any.group(), name: any.pick(&SOURCES).into() };
    Equip { units: any.group(), item: any.id() };
    Unequip { units: any.group(), item: any.id() };
    SetTag { units: any.group(), tag: any.id(), tagged: any.flag() };
    SetImmunity { units: any.group(), immunity: any.immunity(), immune: any.flag() };
    SetAbility { units: any.group(), ability: any.id(), granted: any.flag() };
    SwitchAura { units: any.group(), buff: any.id(), on: any.flag() };
    SetLevel { units: any.group(), level: any.level() };
    SetFaction { units: any.group(), faction: any.id() };
    Morph { units: any.group(), kind: any.id() };
    SetUpgrade { faction: any.id(), upgrade: any.id(), level: any.level() };
    SetParent { units: any.group(), parent: any.maybe_unit() };
    SetRelation { a: any.id(), b: any.id(), relation: any.pick(&RELATIONS) };
    AddThreat { units: any.group(), rival: any.unit(), amount: any.number(100.0) - 30.0 };
    AddExperience { units: any.group(), amount: any.amount() };
    SetMover { units: any.group(), mover: any.mover() };
    SetMoverOfAll { mover: any.mover() };
    SetPositions { x: any.nudged(battle.columns().x()), y: any.nudged(battle.columns().y()) };
    SetFacings { x: any.nudged(battle.columns().facing_x()), y: any.nudged(battle.columns().facing_y()) };
    Face { facings: any.places() };
    SetSight { faction: any.id(), mask: any.sight() };
};

impl Chooser {
    /// Any command, as a peer would receive it, and its name.
    pub fn command(&mut self, battle: &Battle) -> (&'static str, Command) {
        let (name, make) = self.pick(COMMANDS);
        let sent = make(battle, self);
        let received = Command::decode(&Command::encode(std::slice::from_ref(&sent))).unwrap().remove(0);
        // As text, since NaN differs from itself.
        assert_eq!(format!("{received:?}"), format!("{sent:?}"));
        (name, received)
    }
}
