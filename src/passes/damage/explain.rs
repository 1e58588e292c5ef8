//! Takes one weapon hit through the pipeline's own stages, and notes its size after each. No tick comes here.

use super::kernel::Lanes;
use super::{Entry, absorb, gather};
use crate::lanes::lesser;
use crate::passes::sorting::Key;
use crate::passes::{Chunk, Engine, Recruit, Scene, spawn};
use crate::rules::def::Stage;
use crate::rules::tables::{Damage, Form, Roll};
use crate::rules::{DamageTypeId, FactionId, KindId, Rules, StatId};
use crate::state::events::{EventKinds, HitOutcome};
use crate::state::{Armament, Cause, DamageSource, Dice, Hit, Order, Rows, State};
use glam::Vec2;

/// How many dice are tried for the extreme rolls of a hit's further parts, which roll inside the pipeline.
const TRIES: u32 = 1 << 16;

/// The sum of a hit's parts after each stage. Where there is a pair, the second is what acts on its first part.
pub(crate) struct Trace {
    pub weapon: Armament,
    pub form: Form,
    /// Whether the weapon may target the victim, which is not immune.
    pub lands: bool,
    /// The chances of a crit and of evasion, within their caps.
    pub chances: [f32; 2],
    pub rolled: f32,
    pub with_bonuses: f32,
    pub with_crit: (f32, f32),
    pub with_power: f32,
    pub resisted: (f32, f32),
    pub mitigated: Vec<(Stage, f32, f32)>,
    pub rounded: f32,
    pub absorbed: f32,
}

impl Engine {
    /// The first hit of each of a fresh unit's weapons on another, at the lowest or the `highest` roll.
    pub fn explain(rules: &Rules, units: [(KindId, FactionId); 2], highest: bool, crit: bool) -> Vec<Trace> {
        // Absorbing uses shields up, so each weapon gets a field of its own.
        let of_slot = |slot| {
            let (mut engine, mut state) = (Self::new(false, None), State::new(rules.clone(), 0, EventKinds::empty()));
            let (position, facing, order) = (Vec2::ZERO, Vec2::X, Order::Stop);
            let recruits = units.map(|(kind, faction)| Recruit {
                kind,
                faction,
                level: None,
                position,
                facing,
                order,
                user_data: 0,
            });
            spawn(&mut engine, &mut state, (recruits.len(), |number| recruits[number]), 1, drop);
            engine.plan(&mut state, 1);
            let mut columns = state.units.borrow();
            let Rows { bodies, mut selves } = columns.rows();
            let scene = Scene::new(&state.facts, &bodies, &engine.index, &engine.intel);
            let weapon = *scene.sheet(0).weapons.get(slot)?;
            Some(trace(&mut Chunk { scene, me: &mut selves, out: &mut engine.workers[0].out }, weapon, highest, crit))
        };
        (0..).map_while(of_slot).collect()
    }
}

fn extreme_dice(damage: &Damage, highest: bool) -> Dice {
    let tries = if damage.parts.iter().all(|part| part.amount.least == part.amount.most) { 1 } else { TRIES };
    let sum = |dice: Dice| (0..).zip(&damage.parts).map(|(at, part)| dice.branch(at).amount(part.amount)).sum::<f32>();
    let sums = (0..tries).map(|seed| (Dice(seed), if highest { -sum(Dice(seed)) } else { sum(Dice(seed)) }));
    sums.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(Dice(0), |(dice, _)| dice)
}

/// Row 0 hits row 1.
fn trace(chunk: &mut Chunk<'_, '_>, weapon: Armament, highest: bool, crit: bool) -> Trace {
    let scene = chunk.scene;
    let (tuning, offense, victim) = (&scene.tables.tuning, &scene.sheet(0).offense, scene.sheet(1));
    let damage = scene.tables.weapons[weapon.weapon as usize].damage;
    let dice = extreme_dice(&scene.tables.damages[damage as usize], highest);
    let cause = Cause::new(chunk.actor(0).as_dealer(), DamageSource::Melee, dice, Vec2::ZERO);
    let hit = scene.weapon_hit(damage, &cause, dice, |roll: Roll| if highest { roll.most } else { roll.least });
    let hit = Hit { victim: 1, can_crit: false, can_evade: false, ..hit };

    let (mut entries, mut lanes) = (Vec::<Entry>::new(), Lanes::default());
    gather::gather(scene, &[hit], &[Key::default()], &mut entries, &mut lanes);
    let (entry, parts) = (&mut entries[0], 1..lanes.len() as u32);
    let (with_bonuses, crit_factor) = (lanes.total(0, &parts), if crit { offense.crit_factor } else { 1.0 });
    lanes.gain.iter_mut().for_each(|gain| *gain *= crit_factor);
    lanes.amplify_and_resist(tuning);
    lanes.sum_unmitigated(0, &parts);
    let resistance = lesser(lanes.resistance[0], tuning.resistance_cap);
    let (with_power, resisted) = (lanes.unmitigated[0], (lanes.total(0, &parts), resistance));

    let stages = tuning.before_absorb.iter().chain(&[Stage::Absorb]).chain(&tuning.after_absorb);
    let mitigate = |&stage: &Stage| {
        match stage {
            Stage::Absorb if entry.shielded => absorb::absorb(&mut chunk.actor(1), &hit, 0, entry, &mut lanes),
            Stage::Absorb => {}
            _ => lanes.mitigate(tuning, &[stage]),
        }
        let cause = match stage {
            Stage::Absorb => entry.absorbed,
            Stage::Armor => lanes.armor[0],
            Stage::Matrix => lanes.matrix[0],
        };
        (stage, lanes.total(0, &parts), cause)
    };
    let mitigated = stages.map(mitigate).collect();
    lanes.amount[0] = lanes.total(0, &parts);
    lanes.round(tuning);
    let evasion = lesser(victim.stat(StatId::EVADE_CHANCE), tuning.evade_cap);
    Trace {
        weapon,
        form: hit.form,
        lands: entry.outcome == HitOutcome::Landed && weapon.targets.passes(victim.movement.layer(), victim.tags),
        chances: [offense.crit_chance, if hit.form.damage_type == DamageTypeId::TRUE { 0.0 } else { evasion }],
        rolled: hit.amount,
        with_bonuses,
        with_crit: (with_bonuses * crit_factor, crit_factor),
        with_power,
        resisted,
        mitigated,
        rounded: lanes.amount[0],
        absorbed: entry.absorbed,
    }
}
