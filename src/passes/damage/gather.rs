//! Reads each hit's numbers from its dealer's and its victim's stat blocks, and rolls evasion and crits.

use super::entry::Entry;
use super::kernel::{Lane, Lanes};
use super::sorting::Key;
use crate::effects::Scene;
use crate::lanes::{greater, lesser};
use crate::limits::{MAX_TYPES, MAX_VALUE};
use crate::rules::def::Channel;
use crate::rules::{DamageTypeId, Definition, Immunity};
use crate::state::events::HitOutcome;
use crate::state::{Applied, DamageSource, Hit, Offense, StatBlock};

#[inline(never)]
pub(crate) fn gather(scene: Scene<'_>, hits: &[Hit], order: &[Key], entries: &mut Vec<Entry>, lanes: &mut Lanes) {
    entries.clear();
    lanes.gathered.resize(hits.len(), Lane::default());
    lanes.damage_type.resize(hits.len(), DamageTypeId::PHYSICAL);
    for (lane, place) in order.iter().map(|key| key.place()).enumerate() {
        let hit = &hits[place];
        let (victim, offense) =
            (scene.stat_block(hit.victim), &scene.facts.stat_blocks.get(hit.dealer.stat_block).offense);
        let (evaded, crit) = roll(scene, hit, victim, offense);
        let mut strike = Strike {
            scene,
            hit,
            victim,
            offense,
            scale: hit.scale,
            crit_factor: if crit { offense.crit_factor } else { 1.0 },
        };
        let (damage, mut amount) = (&scene.tables.damages[hit.damage as usize], hit.amount);
        for bonus in damage.bonuses.iter().filter(|bonus| bonus.against & victim.tags != 0) {
            (amount, strike.scale) = (amount + bonus.add, lesser(strike.scale * bonus.multiply, MAX_VALUE));
        }

        let counts = |damage_type| !victim.immunities.has(Immunity::Damage(damage_type));
        let first_counts = counts(hit.form.damage_type);
        let first = if first_counts { strike.part(amount, hit.form.damage_type, true) } else { Lane::default() };
        (lanes.damage_type[lane], lanes.gathered[lane]) =
            (hit.form.damage_type, Lane { mitigated_scale: hit.mitigated_scale, ..first });
        let start = lanes.len();
        for (number, part) in (0..).zip(&damage.parts) {
            if (part.against == 0 || part.against & victim.tags != 0) && counts(part.damage_type) {
                lanes.push(
                    part.damage_type,
                    strike.part(hit.dice.branch(number).amount(part.amount), part.damage_type, false),
                );
            }
        }

        let outcome = match () {
            _ if hit.cancelled => HitOutcome::Cancelled,
            _ if victim.invulnerable || !victim.mortal || !first_counts && lanes.len() == start => HitOutcome::Immune,
            _ if evaded => HitOutcome::Evaded,
            _ => HitOutcome::Landed,
        };
        let shielded = outcome == HitOutcome::Landed && (victim.absorbs || hit.absorbed > 0.0);
        entries.push(Entry {
            hit: place as u32,
            outcome,
            crit,
            shielded,
            absorbed: 0.0,
            other_parts: start as u32..lanes.len() as u32,
        });
    }
    lanes.spread();
}

/// Whether a hit is evaded, and whether it is critical.
#[inline(always)]
fn roll(scene: Scene<'_>, hit: &Hit, victim: &StatBlock, offense: &Offense) -> (bool, bool) {
    let evasion = victim.defense.evade_chance;
    // Rolling when there is no chance costs less than a branch that a mixed army makes unpredictable.
    let [to_evade, to_crit] = hit.dice.against(scene.bodies.id[hit.victim as usize]).chances();
    let can_evade = hit.can_evade & (hit.form.damage_type != DamageTypeId::TRUE);
    (can_evade & (to_evade < evasion), hit.can_crit & (to_crit < offense.crit_chance))
}

struct Strike<'a> {
    scene: Scene<'a>,
    hit: &'a Hit,
    victim: &'a StatBlock,
    offense: &'a Offense,
    scale: f32,
    crit_factor: f32,
}

impl Strike<'_> {
    /// Flat power counts once a hit, so only for the `first` part.
    #[inline(always)]
    fn part(&self, amount: f32, damage_type: DamageTypeId, first: bool) -> Lane {
        let Self { scene: Scene { tables, .. }, hit, victim, offense, .. } = *self;
        let amount = lesser(greater(amount, 0.0) * self.scale, MAX_VALUE);
        if damage_type == DamageTypeId::TRUE {
            return Lane { amount, gain: self.crit_factor, matrix: 1.0, ..Lane::default() };
        }
        let power = match hit.form.channel {
            // It is a share of damage that has been scaled once already.
            _ if hit.source == DamageSource::Reflection => Applied::NEUTRAL,
            Channel::Magic => offense.spell_power,
            Channel::Melee | Channel::Ranged => offense.physical_power,
        };
        let rules = &tables.damage_types[damage_type.index()];
        let armor = rules
            .armor
            .filter(|_| !hit.form.ignore_armor)
            .map(|stat| greater(victim.armor(stat), tables.tuning.armor.floor));
        Lane {
            amount,
            gain: self.crit_factor * power.scale,
            boost: if first { power.flat * self.scale } else { 0.0 },
            resistance: victim.resistance(tables, damage_type),
            matrix: tables.matrix[hit.form.attack_type.index() * MAX_TYPES + victim.defense.armor_type.index()],
            armor: armor.unwrap_or(0.0),
            penetration: offense.penetration,
            mitigated_scale: 1.0,
        }
    }
}
