//! The host's stages of the damage pipeline.

use crate::support::Arena;
use maniple::events::{Hit, HitOutcome};
use maniple::{Config, Damage, DamageHook, DamageTypeId, Field, PendingHit};
use std::sync::{Arc, Mutex};

const RULES: &str = r#"
tuning.armor.model = "flat"
attack_types = ["siege"]
matrix.siege.unarmored = 3
units.post = { pools.health.max = 1000, stats = { armor = 10, resist_fire = "50%" } }
units.swordsman.weapons = [{ damage = 20 }]
"#;

type Edit = fn(Field<'_>, &mut PendingHit);

/// Makes one edit to every hit, on the dealing or the taking side.
struct Editor {
    dealing: bool,
    edit: Edit,
}

impl DamageHook for Editor {
    fn before_dealing(&mut self, field: Field<'_>, hits: &mut [PendingHit]) {
        hits.iter_mut().filter(|_| self.dealing).for_each(|hit| (self.edit)(field, hit));
    }

    fn before_taking(&mut self, field: Field<'_>, hits: &mut [PendingHit]) {
        hits.iter_mut().filter(|_| !self.dealing).for_each(|hit| (self.edit)(field, hit));
    }
}

type Calls = Vec<(&'static str, Vec<f32>)>;

/// Notes each call with the amounts in its batch.
#[derive(Clone, Default)]
struct Recorder(Arc<Mutex<Calls>>);

impl Recorder {
    fn note(&self, call: &'static str, amounts: impl Iterator<Item = f32>) {
        self.0.lock().unwrap().push((call, amounts.collect()));
    }
}

impl DamageHook for Recorder {
    fn before_dealing(&mut self, _: Field<'_>, hits: &mut [PendingHit]) {
        self.note("before dealing", hits.iter().map(PendingHit::amount));
    }

    fn before_taking(&mut self, _: Field<'_>, hits: &mut [PendingHit]) {
        self.note("before taking", hits.iter().map(PendingHit::amount));
    }

    fn after_taking(&mut self, _: Field<'_>, hits: &[Hit]) {
        self.note("after taking", hits.iter().map(|hit| hit.applied));
    }

    fn after_dealing(&mut self, _: Field<'_>, hits: &[Hit]) {
        self.note("after dealing", hits.iter().map(|hit| hit.applied));
    }
}

#[test]
fn either_side_can_scale_convert_absorb_or_cancel() {
    let cases: [(Edit, HitOutcome, f32, f32); 7] = [
        (|_, hit| assert!(hit.scale(2.0)), HitOutcome::Landed, 190.0, 0.0),
        (|_, hit| assert!(hit.convert(DamageTypeId::FIRE)), HitOutcome::Landed, 50.0, 0.0),
        (|_, hit| assert!(hit.absorb(30.0)), HitOutcome::Landed, 60.0, 30.0),
        (|_, hit| hit.ignore_armor(), HitOutcome::Landed, 100.0, 0.0),
        (|_, hit| hit.cancel(), HitOutcome::Cancelled, 0.0, 0.0),
        (|_, hit| assert!(!hit.scale(f32::NAN) && !hit.absorb(-1.0)), HitOutcome::Landed, 90.0, 0.0),
        (
            |field, hit| assert!(hit.set_attack_type(field.rules().attack_type("siege").unwrap())),
            HitOutcome::Landed,
            290.0,
            0.0,
        ),
    ];
    for (edit, outcome, applied, absorbed) in cases {
        for dealing in [true, false] {
            let (mut arena, attacker) = Arena::solo(RULES, "post");
            let victim = arena.blue("post");
            arena.add_hook(Editor { dealing, edit });
            let hit = arena.strike(victim, Damage::new(100.0).by(attacker));
            assert_eq!((hit.outcome, hit.applied, hit.absorbed), (outcome, applied, absorbed));
        }
    }
}

#[test]
fn the_four_hooks_see_a_tick_as_one_batch_without_any_subscription() {
    let (mut arena, recorder) = (Arena::with(RULES, Config::default()), Recorder::default());
    arena.add_hook(recorder.clone());
    (0..3).for_each(|_| _ = arena.attacker("swordsman"));
    arena.blue("post");
    arena.step();
    let expected = [("before dealing", 20.0), ("before taking", 20.0), ("after taking", 10.0), ("after dealing", 10.0)];
    assert_eq!(*recorder.0.lock().unwrap(), expected.map(|(call, amount)| (call, vec![amount; 3])));
    assert!(arena.events().hits().is_empty());
}

#[test]
fn only_the_taking_side_sees_the_environment() {
    let ((mut arena, post), recorder) = (Arena::solo(RULES, "post"), Recorder::default());
    arena.add_hook(recorder.clone());
    arena.dealt(post, Damage::new(30.0));
    let seen: Calls = recorder.0.lock().unwrap().iter().filter(|call| !call.1.is_empty()).cloned().collect();
    assert_eq!(seen, [("before taking", vec![30.0]), ("after taking", vec![20.0])]);
}

#[test]
fn hooks_run_before_immunity_in_the_order_added_until_cleared() {
    let (mut arena, post) = Arena::solo(RULES, "post");
    arena.set_immunity(&[post], maniple::Immunity::Damage(DamageTypeId::PHYSICAL), true).unwrap();
    arena.add_hook(Editor { dealing: false, edit: |_, hit| _ = hit.convert(DamageTypeId::COLD) });
    arena.add_hook(Editor { dealing: false, edit: |_, hit| _ = hit.convert(DamageTypeId::FIRE) });
    assert_eq!(arena.dealt(post, Damage::new(100.0)), 50.0);
    arena.clear_hooks();
    assert_eq!(arena.dealt(post, Damage::new(100.0)), 0.0);
}
