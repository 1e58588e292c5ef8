//! Takes one weapon hit through the pipeline, and notes its size after each stage. No tick comes here.

use super::entry::Entry;
use super::kernel::Lanes;
use super::sorting::Key;
use super::stages::{self, Done};
use super::{absorb, gather};
use crate::lanes::lesser;
use crate::passes::Chunk;
use crate::rules::DamageTypeId;
use crate::rules::def::Stage;
use crate::rules::tables::{Damage, Form, Roll};
use crate::state::events::HitOutcome;
use crate::state::{Cause, DamageSource, Dice, Hit, ResolvedWeapon};
use glam::Vec2;

/// How many dice are tried for the extreme rolls of a hit's further parts, which roll inside the pipeline.
const TRIES: u32 = 1 << 16;

/// The sum of a hit's parts after each stage. Where there is a pair, the second is what acts on its first part.
pub(crate) struct Trace {
    pub weapon: ResolvedWeapon,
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

fn extreme_dice(damage: &Damage, highest: bool) -> Dice {
    let tries = if damage.parts.iter().all(|part| part.amount.least == part.amount.most) { 1 } else { TRIES };
    let sum = |dice: Dice| (0..).zip(&damage.parts).map(|(at, part)| dice.branch(at).amount(part.amount)).sum::<f32>();
    let sums = (0..tries).map(|seed| (Dice(seed), if highest { -sum(Dice(seed)) } else { sum(Dice(seed)) }));
    sums.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(Dice(0), |(dice, _)| dice)
}

/// Row 0 hits row 1.
pub(crate) fn trace(chunk: &mut Chunk<'_, '_>, weapon: ResolvedWeapon, highest: bool, crit: bool) -> Trace {
    let scene = chunk.scene;
    let (tuning, offense, victim) = (&scene.tables.tuning, &scene.stat_block(0).offense, scene.stat_block(1));
    let damage = scene.tables.weapons[weapon.weapon as usize].damage;
    let dice = extreme_dice(&scene.tables.damages[damage as usize], highest);
    let cause = Cause::new(chunk.actor(0).as_dealer(), DamageSource::Melee, dice, Vec2::ZERO);
    let hit = scene.weapon_hit(damage, &cause, dice, |roll: Roll| if highest { roll.most } else { roll.least });
    let hit = Hit { victim: 1, can_crit: false, can_evade: false, ..hit };

    let (mut entries, mut lanes) = (Vec::<Entry>::new(), Lanes::default());
    gather::gather(scene, &[hit], &[Key::default()], &mut entries, &mut lanes);
    let parts = 1..lanes.len() as u32;
    let (with_bonuses, crit_factor) = (lanes.total(0, &parts), if crit { offense.crit_factor } else { 1.0 });
    lanes.gain.iter_mut().for_each(|gain| *gain *= crit_factor);
    let (mut with_power, mut resisted, mut mitigated) = (0.0, (0.0, 0.0), Vec::new());
    let witness = |done, entries: &[Entry], lanes: &Lanes| {
        let total = lanes.total(0, &parts);
        match done {
            Done::PowerAndResistance => {
                (with_power, resisted) =
                    (lanes.unmitigated[0], (total, lesser(lanes.resistance[0], tuning.resistance_cap)))
            }
            Done::Mitigation(Stage::Matrix) => mitigated.push((Stage::Matrix, total, lanes.matrix[0])),
            Done::Mitigation(Stage::Armor) => mitigated.push((Stage::Armor, total, lanes.armor[0])),
            Done::Mitigation(Stage::Absorb) => mitigated.push((Stage::Absorb, total, entries[0].absorbed)),
        }
    };
    let absorb =
        |lane, entry: &mut Entry, lanes: &mut Lanes| absorb::absorb(&mut chunk.actor(1), &hit, lane, entry, lanes);
    stages::run(tuning, &mut entries, &mut lanes, absorb, witness);
    let entry = &entries[0];
    let evasion = victim.defense.evade_chance;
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
