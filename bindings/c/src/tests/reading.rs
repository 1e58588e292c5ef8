//! Views, queries and events say what the Rust API says.

use super::{Twins, at, get, listed};
use crate::events::combat::{BuffChange, CastChange, HitOutcome};
use crate::events::maniple_battle_events;
use crate::ids::{NO_ID, number};
use crate::values::{TagSet, UnitId, all};
use crate::{queries::*, views::*};
use maniple::{Target, vec2};
use std::mem::MaybeUninit;
use std::slice::from_raw_parts;

#[test]
fn columns_are_the_engines() {
    let mut twins = Twins::new();
    let archer = twins.units[0];
    twins.both(|battle| battle.order(&[archer], maniple::Order::AttackMove(vec2(-3.0, 30.0))));
    (0..12).for_each(|_| twins.step());
    let (ours, theirs) =
        (get(|columns| unsafe { maniple_battle_columns(twins.handle, columns) }), twins.rust.columns());
    macro_rules! compare {
        ($($name:ident)* => |$item:ident| $plain:expr) => {$(
            let expected: Vec<_> = theirs.$name().iter().map(|&$item| $plain).collect();
            assert_eq!(unsafe { from_raw_parts(ours.$name, ours.count) }, expected, stringify!($name));
        )*};
    }
    compare!(user_data alive withdrawn x y step_x step_y facing_x facing_y radii health max_health => |item| item);
    compare!(ids targets => |id| UnitId::from(id));
    compare!(kinds => |kind| number(kind));
    compare!(factions => |faction| number(faction) as u8);
    assert_eq!(theirs.targets()[twins.rust.unit(archer).unwrap().row()], twins.units[2]);
}

#[test]
fn every_kind_of_event_arrives() {
    let mut twins = Twins::new();
    let ([archer, _, dummy], [ours_archer, _, ours_dummy]) = (twins.units, twins.ids());
    let daze = twins.id::<maniple::BuffId>("daze");
    let (bolt, signal, mire) = (twins.id("bolt"), twins.id("signal"), twins.id("mire"));
    let (gold, mut seen) = (twins.id::<maniple::ResourceId>("gold").0, [0; 14]);
    for tick in 0..60 {
        twins.both(|battle| match tick {
            1 => battle.cast(archer, bolt.1, Target::Unit(dummy)).map(drop),
            2 => battle.apply_buff(&[dummy], daze.1).map(drop),
            3 => battle.run_effect(signal.1, &[Target::Unit(dummy)], Some(archer)),
            4 => battle.run_effect(mire.1, &[Target::Point(vec2(30.0, 0.0))], None),
            20 => battle.heal(&[dummy], 5.0, Some(archer)),
            21 => battle.add_experience(&[archer], 100.0),
            40 => battle.damage(&[dummy], maniple::Damage::new(5000.0).by(archer)),
            41 => battle.order(&[archer], maniple::Order::Move(vec2(1.0, 1.0))),
            _ => Ok(()),
        });
        twins.step();
        let (ours, theirs) =
            (get(|events| unsafe { maniple_battle_events(twins.handle, events) }), twins.rust.events());
        let mut kinds = seen.iter_mut();
        macro_rules! compare {
            ($($list:ident $count:ident |$ours:pat_param, $theirs:pat_param| $left:expr => $right:expr;)*) => {$(
                assert_eq!(ours.$count, theirs.$list().len(), stringify!($list));
                *kinds.next().unwrap() += ours.$count;
                for ($ours, $theirs) in unsafe { from_raw_parts(ours.$list, ours.$count) }.iter().zip(theirs.$list()) {
                    assert_eq!($left, $right, stringify!($list));
                }
            )*};
        }
        compare! {
            hits hit_count |a, b| (a.unit.id, a.attacker.id, a.applied, a.overkill, a.outcome)
                => (ours_dummy, ours_archer, b.applied, b.overkill, HitOutcome::Landed);
            deaths death_count |a, _| (a.unit.id, a.killer.id, a.killer.user_data) => (ours_dummy, ours_archer, 40);
            heals heal_count |a, _| (a.unit.id, a.healer.id, a.amount) => (ours_dummy, ours_archer, 5.0);
            buffs buff_count |a, b| (a.buff, a.change == BuffChange::Expired)
                => (number(b.buff), matches!(b.change, maniple::events::BuffChange::Removed(_)));
            pools pool_count |a, b| (a.pool, format!("{:?}", a.mark)) => (number(b.pool), format!("{:?}", b.mark));
            presence presence_count |a, b| (a.unit, a.position) => (b.unit.into(), b.position.into());
            shots shot_count |a, b| (a.shot, format!("{:?}", a.change)) => (b.shot, format!("{:?}", b.change));
            arrivals arrival_count |a, _| a.id => ours_archer;
            stat_changes stat_change_count |a, b| *a => b.unit.into();
            casts cast_count |a, _| (a.ability, a.target.unit, a.change == CastChange::Started)
                => (bolt.0, ours_dummy, tick == 1);
            zones zone_count |a, b| (a.zone, a.ended, a.position) => (b.zone, tick > 4, at(30.0, 0.0));
            custom_effects custom_effect_count |a, _| (a.unit.id, a.target.id) => (ours_archer, ours_dummy);
            loot loot_count |a, _| (a.item, a.resource, a.amount) => (NO_ID, gold, 7.0);
            level_ups level_up_count |a, _| (a.from, a.to) => (1, 2);
        }

        let shots =
            listed(|buffer, room, count| unsafe { maniple_battle_projectiles(twins.handle, buffer, room, count) });
        let expected = twins.rust.projectiles().map(|shot| (shot.id, shot.position.into(), shot.step.into()));
        assert!(shots.iter().map(|shot| (shot.id, shot.position, shot.step)).eq(expected));
        let zones = listed(|buffer, room, count| unsafe { maniple_battle_zones(twins.handle, buffer, room, count) });
        assert!(zones.iter().map(|zone| zone.remaining).eq(twins.rust.zones().map(|zone| zone.remaining)));
    }
    assert!(!seen.contains(&0), "some kind never happened: {seen:?}");
}

#[test]
fn queries_read_each_field_of_an_area_and_a_selection() {
    let mut twins = Twins::new();
    let ([archer, banner, dummy], [unit, ..]) = (twins.ids(), twins.units);
    let ((red, _), (blue, _)) = (twins.id::<maniple::FactionId>("red"), twins.id::<maniple::FactionId>("blue"));
    let (tag, rust_tag) = twins.id("veteran");
    twins.both(|battle| battle.set_tag(&[unit], rust_tag, true));
    let within = |shape, reach, selection: Selection| {
        let (origin, direction, shape) = (at(-2.0, 1.0), at(1.0, 0.0), MaybeUninit::new(shape));
        let area = Area { shape, origin, reach, inner: 4.0, direction, degrees: 30.0, width: 1.0 };
        listed(|buffer, room, count| unsafe {
            maniple_battle_within(twins.handle, &area, &selection, buffer, room, count)
        })
    };
    let anyone: Selection = unsafe { std::mem::zeroed() };
    assert_eq!(within(Shape::Circle, 3.0, anyone), [archer]);
    assert_eq!(within(Shape::Ring, 9.0, anyone), [banner, dummy]);
    assert_eq!(within(Shape::Cone, 9.0, anyone), [archer, dummy]);
    assert_eq!(within(Shape::Line, 4.0, anyone), [archer]);

    let (select, tags) = (|selection| within(Shape::Circle, 50.0, selection), TagSet { low: 1 << tag, high: 0 });
    let side = |sides, faction| Selection { sides: MaybeUninit::new(sides), faction, ..anyone };
    assert_eq!(all::<_, maniple::UnitId>(&select(anyone)), twins.units);
    assert_eq!(select(side(Sides::HostileTo, red)), [dummy]);
    assert_eq!(select(side(Sides::AlliedWith, red)), [archer, banner]);
    assert_eq!(select(side(Sides::Of, blue)), [dummy]);
    assert_eq!(select(Selection { with_tags: tags, ..anyone }), [archer]);
    assert_eq!(select(Selection { without_tags: tags, except: dummy, ..anyone }), [banner]);
    assert_eq!(select(Selection { layers: MaybeUninit::new(Layers::Air), ..anyone }), []);

    let nearest =
        |limit| get(|found| unsafe { maniple_battle_nearest(twins.handle, at(9.0, 1.0), limit, &anyone, found) });
    assert_eq!((nearest(9.0).unit, nearest(9.0).distance, nearest(1.0).unit), (dummy, 3.5, UnitId::default()));
}
