//! Each command does what its Rust method does, whether it is given at once or drafted and then applied.

use super::{Twins, at, get, ok};
use crate::values::{Placement, TagSet, UnitId};
use crate::{
    casts::*, commands::*, damage::*, hosting::*, loadout::*, orders::*, pools::*, saves::*, source::*, spawn::*,
};
use maniple::{Error, def, vec2};
use std::mem::MaybeUninit;
use std::ptr::null_mut;

fn pick<Enum>(variant: Enum) -> MaybeUninit<Enum> {
    MaybeUninit::new(variant)
}

fn zeros<T>() -> T {
    unsafe { std::mem::zeroed() }
}

struct Trial {
    twins: Twins,
    drafting: bool,
}

impl Trial {
    /// The command must change the checksum, or agreeing on it would prove nothing.
    #[track_caller]
    fn same<T>(
        &mut self,
        in_c: impl FnOnce(*mut crate::battle::Battle) -> crate::status::Status,
        in_rust: impl FnOnce(&mut maniple::Battle) -> Result<T, Error>,
    ) {
        let (before, battle) = (self.twins.checksum(), self.twins.handle);
        if self.drafting {
            ok(unsafe { maniple_battle_begin_draft(battle) });
            ok(in_c(battle));
            assert_eq!(self.twins.checksum(), before, "a drafted command took effect");
            let mut bytes: Bytes = get(|bytes| unsafe { maniple_battle_end_draft(battle, bytes) });
            assert_eq!(get(|refused| unsafe { maniple_battle_apply(battle, bytes.data, bytes.length, refused) }), 0);
            ok(unsafe { maniple_bytes_free(&mut bytes) });
        } else {
            ok(in_c(battle));
        }
        in_rust(&mut self.twins.rust).unwrap();
        assert_ne!(self.twins.rust.checksum(), before, "the command changed nothing");
        assert_eq!(self.twins.checksum(), self.twins.rust.checksum());
    }
}

fn both_ways(script: impl Fn(&mut Trial)) {
    [false, true].into_iter().for_each(|drafting| script(&mut Trial { twins: Twins::new(), drafting }));
}

/// Makes a call with the battle as its first argument, and a method call on the twin.
macro_rules! same {
    ($trial:ident, $function:ident($($ours:expr),*), $method:ident($($theirs:expr),*)) => {
        $trial.same(|battle| unsafe { $function(battle, $($ours),*) }, |battle| battle.$method($($theirs),*))
    };
}

#[test]
fn spawning_and_placing() {
    both_ways(|trial| {
        let ([archer, ..], [unit, ..]) = (trial.twins.ids(), trial.twins.units);
        let ((kind, rust_kind), (faction, rust_faction)) = (trial.twins.id("archer"), trial.twins.id("blue"));
        let (plain, rust_plain) = (Spawn { kind, faction, ..zeros() }, maniple::Spawn::new(rust_kind, rust_faction));
        let order = Order { kind: pick(OrderKind::Hunt), ..zeros() };
        let full = Spawn { level: 3, position: at(1.0, 2.0), facing: at(0.0, 4.0), order, ..plain };
        let rust_full = rust_plain.level(3).at(vec2(1.0, 2.0)).facing(vec2(0.0, 4.0)).order(maniple::Order::Hunt);
        same!(trial, maniple_battle_spawn([plain, full].as_ptr(), 2, null_mut()), spawn_all(&[rust_plain, rust_full]));

        let (to, rust_to) = (|x| Placement { unit: archer, to: at(x, 8.0) }, |x| [(unit, vec2(x, 8.0))]);
        same!(trial, maniple_battle_teleport(&to(1.0), 1), teleport(&rust_to(1.0)));
        same!(trial, maniple_battle_set_home(&to(2.0), 1), set_home(&rust_to(2.0)));
        same!(trial, maniple_battle_face(&to(3.0), 1), face(&rust_to(3.0)));
        same!(trial, maniple_battle_withdraw(&archer, 1), withdraw(&[unit]));
        same!(trial, maniple_battle_deploy(&to(4.0), 1), deploy(&rust_to(4.0)));
        same!(trial, maniple_battle_despawn(&archer, 1), despawn(unit));
    });
}

#[test]
fn orders_and_sides() {
    both_ways(|trial| {
        let ([archer, _, dummy], [unit, _, enemy]) = (trial.twins.ids(), trial.twins.units);
        let (order, point) = (|kind| Order { kind: pick(kind), point: at(3.0, 4.0), unit: dummy }, vec2(3.0, 4.0));
        for (kind, rust_order) in [
            (OrderKind::Move, maniple::Order::Move(point)),
            (OrderKind::Stop, maniple::Order::Stop),
            (OrderKind::AttackMove, maniple::Order::AttackMove(point)),
            (OrderKind::Hunt, maniple::Order::Hunt),
            (OrderKind::Hold, maniple::Order::Hold),
            (OrderKind::Attack, maniple::Order::Attack(enemy)),
            (OrderKind::AttackGround, maniple::Order::AttackGround(point)),
            (OrderKind::Patrol, maniple::Order::Patrol(point)),
        ] {
            same!(trial, maniple_battle_order(&archer, 1, &order(kind)), order(&[unit], rust_order));
            assert_eq!(unsafe { Order::from(rust_order).checked() }.unwrap(), rust_order);
        }
        let walk = UnitOrder { unit: archer, order: order(OrderKind::Move) };
        same!(trial, maniple_battle_order_each(&walk, 1), order_each(&[(unit, maniple::Order::Move(point))]));
        let hold = order(OrderKind::Hold);
        same!(trial, maniple_battle_queue_order(&archer, 1, &hold), queue_order(&[unit], maniple::Order::Hold));
        same!(trial, maniple_battle_add_threat(&archer, 1, dummy, 5.0), add_threat(&[unit], enemy, 5.0));

        let (red, blue, peace) = (trial.twins.id("red"), trial.twins.id("blue"), maniple::Relation::Neutral);
        same!(
            trial,
            maniple_battle_set_relation(red.0, blue.0, pick(Relation::Neutral)),
            set_relation(red.1, blue.1, peace)
        );
    });
}

#[test]
fn casts_hits_and_buffs() {
    both_ways(|trial| {
        let ([archer, _, dummy], [unit, _, enemy]) = (trial.twins.ids(), trial.twins.units);
        let (target, rust_target) =
            (Target { kind: pick(TargetKind::Unit), unit: dummy, ..zeros() }, maniple::Target::Unit(enemy));
        let (bolt, signal, daze) = (trial.twins.id("bolt"), trial.twins.id("signal"), trial.twins.id("daze"));
        trial.twins.step();
        let cast = Cast { unit: archer, ability: bolt.0, target };
        same!(trial, maniple_battle_cast(&cast, 1, null_mut()), cast(unit, bolt.1, rust_target));
        same!(trial, maniple_battle_interrupt(&archer, 1), interrupt(&[unit]));
        same!(
            trial,
            maniple_battle_run_effect(signal.0, &target, 1, archer),
            run_effect(signal.1, &[rust_target], Some(unit))
        );

        let (fire, plain) = (trial.twins.id("fire"), Damage { amount: 300.0, ..zeros() });
        same!(trial, maniple_battle_damage(&dummy, 1, &plain), damage(&[enemy], maniple::Damage::new(300.0)));
        same!(trial, maniple_battle_heal(&dummy, 1, 20.0, archer), heal(&[enemy], 20.0, Some(unit)));
        let lethal = Damage { amount: 900.0, damage_type: fire.0, attacker: archer, ..plain };
        let rust_lethal = maniple::Damage::new(900.0).of_type(fire.1).by(unit);
        same!(trial, maniple_battle_damage(&dummy, 1, &lethal), damage(&[enemy], rust_lethal));
        same!(trial, maniple_battle_revive(&dummy, 1, 55.0), revive(&[enemy], 55.0));

        let (usual, rust_usual) = (BuffApplication { buff: daze.0, ..zeros() }, maniple::BuffApplication::new(daze.1));
        same!(trial, maniple_battle_apply_buff(&dummy, 1, &usual, null_mut()), apply_buff(&[enemy], rust_usual));
        same!(trial, maniple_battle_remove_buff(&dummy, 1, daze.0, null_mut()), remove_buff(&[enemy], daze.1));
        let (long, rust_long) =
            (BuffApplication { seconds: 9.0, applier: archer, ..usual }, rust_usual.lasting(9.0).by(unit));
        same!(trial, maniple_battle_apply_buff(&dummy, 1, &long, null_mut()), apply_buff(&[enemy], rust_long));
    });
}

#[test]
fn pools() {
    both_ways(|trial| {
        let ([archer, ..], [unit, ..], (pool, mana)) = (trial.twins.ids(), trial.twins.units, trial.twins.id("mana"));
        let mut change = |how, amount, in_rust: &dyn Fn(&mut maniple::Battle) -> Result<(), Error>| {
            trial.same(
                |battle| unsafe { maniple_battle_change_pool(battle, &archer, 1, pool, pick(how), amount) },
                in_rust,
            );
        };
        change(PoolChange::Spend, 9.0, &|battle| battle.spend(&[unit], mana, 9.0));
        change(PoolChange::Restore, 2.0, &|battle| battle.restore(&[unit], mana, 2.0));
        change(PoolChange::Drain, 99.0, &|battle| battle.drain(&[unit], mana, 99.0));
        change(PoolChange::Set, 7.0, &|battle| battle.set_pool(&[unit], mana, 7.0));
        change(PoolChange::Reset, 0.0, &|battle| battle.reset_pool(&[unit], mana));
        let (ours, theirs) = (pick(PoolSwitch::Immune), maniple::PoolSwitch::Immune);
        same!(
            trial,
            maniple_battle_switch_pool(&archer, 1, pool, ours, true),
            switch_pool(&[unit], mana, theirs, true)
        );
        same!(trial, maniple_battle_mark_in_combat(&archer, 1), mark_in_combat(&[unit]));
    });
}

#[test]
fn loadouts() {
    both_ways(|trial| {
        let (twins, [archer, banner, _], [unit, bearer, _]) = (&trial.twins, trial.twins.ids(), trial.twins.units);
        let (ring, tag, shout, rally) = (twins.id("ring"), twins.id("undead"), twins.id("shout"), twins.id("rally"));
        let (blue, dummy, forging, fire) = (twins.id("blue"), twins.id("dummy"), twins.id("forging"), twins.id("fire"));
        let immunity = Immunity { kind: pick(ImmunityKind::DamageType), damage_type: fire.0, ..zeros() };
        let rust_immunity = maniple::Immunity::Damage(fire.1);
        same!(trial, maniple_battle_equip(&archer, 1, ring.0), equip(&[unit], ring.1));
        same!(trial, maniple_battle_unequip(&archer, 1, ring.0), unequip(&[unit], ring.1));
        same!(trial, maniple_battle_set_tag(&archer, 1, tag.0, true), set_tag(&[unit], tag.1, true));
        same!(
            trial,
            maniple_battle_set_immunity(&archer, 1, &immunity, true),
            set_immunity(&[unit], rust_immunity, true)
        );
        same!(trial, maniple_battle_set_ability(&archer, 1, shout.0, true), set_ability(&[unit], shout.1, true));
        same!(trial, maniple_battle_switch_aura(&banner, 1, rally.0, false), switch_aura(&[bearer], rally.1, false));
        same!(trial, maniple_battle_set_level(&archer, 1, 2), set_level(&[unit], 2));
        same!(trial, maniple_battle_add_experience(&archer, 1, 250.0), add_experience(&[unit], 250.0));
        same!(trial, maniple_battle_set_parent(&archer, 1, banner), set_parent(&[unit], Some(bearer)));
        same!(trial, maniple_battle_set_parent(&archer, 1, UnitId::default()), set_parent(&[unit], None));
        same!(trial, maniple_battle_set_faction(&archer, 1, blue.0), set_faction(&[unit], blue.1));
        same!(trial, maniple_battle_set_upgrade(blue.0, forging.0, 2), set_upgrade(blue.1, forging.1, 2));
        same!(trial, maniple_battle_morph(&archer, 1, dummy.0), morph(&[unit], dummy.1));
    });
}

#[test]
fn sources() {
    both_ways(|trial| {
        let ([archer, ..], [unit, ..]) = (trial.twins.ids(), trial.twins.units);
        let ((stat, armor), (tag, rust_tag)) = (trial.twins.id("armor"), trial.twins.id("veteran"));
        let operations = [Operation::Add, Operation::Increase, Operation::Multiply, Operation::Set];
        let modifiers =
            operations.map(|operation| Modifier { stat, operation: pick(operation), value: 3.0, priority: 9 });
        let traits = [TraitKind::Movement, TraitKind::Stealth].map(|kind| Trait {
            kind: pick(kind),
            priority: 300,
            movement: pick(Movement::Fly),
            on: true,
            ..zeros()
        });
        let immunity = Immunity { kind: pick(ImmunityKind::Control), control: pick(Control::Fear), ..zeros() };
        let source = Source {
            modifiers: modifiers.as_ptr(),
            modifier_count: 4,
            traits: traits.as_ptr(),
            trait_count: 2,
            immunities: &immunity,
            immunity_count: 1,
            tags: TagSet { low: 1 << tag, high: 0 },
        };
        let rust_source = (maniple::Source::default().plus(armor, 3.0).increase(armor, 3.0).multiply(armor, 3.0))
            .set(armor, 3.0, 9)
            .with_trait(maniple::Trait::Movement(def::Movement::Fly), 300)
            .with_trait(maniple::Trait::Stealth(true), 300)
            .immune_to(maniple::Immunity::Control(def::Control::Fear))
            .tag(rust_tag);
        let name = c"wings".as_ptr();
        same!(trial, maniple_battle_set_source(&archer, 1, name, &source), set_source(&[unit], "wings", rust_source));
        same!(trial, maniple_battle_remove_source(&archer, 1, name), remove_source(&[unit], "wings"));
    });
}

#[test]
fn hosting() {
    both_ways(|trial| {
        let ([archer, ..], [unit, ..], red) = (trial.twins.ids(), trial.twins.units, trial.twins.id("red"));
        let (host, x, y) = (pick(Mover::Host), [1.0, 2.0, 3.0], [4.0, 5.0, 6.0]);
        same!(trial, maniple_battle_set_mover(&archer, 1, host), set_mover(&[unit], maniple::Mover::Host));
        same!(trial, maniple_battle_set_mover_of_all(host), set_mover_of_all(maniple::Mover::Host));
        same!(trial, maniple_battle_set_positions(x.as_ptr(), y.as_ptr(), 3), set_positions(&x, &y));
        same!(trial, maniple_battle_set_facings(x.as_ptr(), y.as_ptr(), 3), set_facings(&x, &y));
        let own = get(|columns| unsafe { crate::views::maniple_battle_columns(trial.twins.handle, columns) });
        same!(trial, maniple_battle_set_positions(own.y, own.x, 3), set_positions(&y, &x));

        let seen = [0, 1, 255, 0, 0, 1];
        let mask = SightMask { corner: at(-1.0, -2.0), cell_size: 4.0, columns: 3, seen: seen.as_ptr(), count: 6 };
        let rust_mask = maniple::SightMask::new(vec2(-1.0, -2.0), 4.0, 3, &seen.map(|cell| cell != 0)).unwrap();
        same!(trial, maniple_battle_set_sight(red.0, &mask), set_sight(red.1, Some(rust_mask)));
        same!(trial, maniple_battle_clear_sight(red.0), set_sight(red.1, None));
    });
}
