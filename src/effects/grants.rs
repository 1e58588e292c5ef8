//! What a unit does with an effect that is not damage.

use super::{Scene, procs, rewards};
use crate::lanes::lesser;
use crate::limits::MAX_VALUE;
use crate::rules::def::Trigger;
use crate::rules::tables::{Grant, Level};
use crate::rules::{Definition, PoolId};
use crate::space::within_world;
use crate::state::{DamageSource, Delivery};
use crate::unit::{Actor, buffs, cooldowns, experience, orders, pools, threat};

#[inline(always)]
pub(crate) fn receive(unit: &mut Actor<'_, '_>, scene: Scene<'_>, delivery: &Delivery) {
    match scene.tables.grants[delivery.grant as usize] {
        Grant::Buff { buff, duration, from_aura } => {
            if buffs::apply(unit, buff, duration, from_aura, delivery) && scene.tables.buffs[buff.index()].dodge {
                procs::offer(unit, scene, Trigger::Dodge, &delivery.cause(unit.position()), None);
            }
        }
        ref grant => receive_other(unit, scene, grant, delivery),
    }
}

#[inline(never)]
pub(crate) fn receive_other(unit: &mut Actor<'_, '_>, scene: Scene<'_>, grant: &Grant, delivery: &Delivery) {
    let dealer = delivery.dealer.id;
    unit.provenance = delivery.provenance;
    match *grant {
        Grant::Buff { .. } => receive(unit, scene, delivery),
        Grant::Leech(PoolId::HEALTH) => _ = pools::heal(unit, delivery.scale, dealer, false, false),
        Grant::Leech(pool) => pools::restore(unit, pool, Level { value: 1.0, share: 0.0 }, delivery),
        Grant::Restore { pool, amount } => pools::restore(unit, pool, amount, delivery),
        Grant::Heal { amount, can_crit } => {
            let (offense, pulse) = (
                &unit.facts.stat_blocks.get(delivery.dealer.stat_block).offense,
                delivery.source == DamageSource::Pulse,
            );
            let crit =
                can_crit.unwrap_or(!pulse) && delivery.dice.against(unit.id()).chances()[0] < offense.crit_chance;
            let amount = lesser(delivery.dice.amount(amount) * delivery.scale, MAX_VALUE);
            let healed =
                pools::heal(unit, if crit { amount * offense.crit_factor } else { amount }, dealer, crit, pulse);
            if scene.tables.has_threat {
                scene.spread_healing_threat(&delivery.cause(unit.position()), healed as f32, unit.out);
            }
        }
        Grant::Dispel(ref dispel) => _ = buffs::dispel(unit, dispel),
        Grant::Revive(health) => _ = pools::revive(unit, health),
        Grant::Fought => pools::on_combat(unit),
        Grant::Blink(_) => orders::blink(unit, within_world(delivery.origin)),
        Grant::Refresh { ref abilities, class, by } => {
            cooldowns::refresh(unit, abilities, class, by, delivery.provenance.ability_in(unit.tables))
        }
        Grant::Taunt(buff) => {
            if let Grant::Buff { buff, duration, .. } = scene.tables.grants[buff as usize]
                && buffs::apply(unit, buff, duration, false, delivery)
            {
                threat::put_on_top(unit, dealer);
            }
        }
        Grant::Threat { engaged: true, .. } if !threat::has_any(unit) => {}
        Grant::Threat { amount, .. } => threat::add(unit, delivery.dealer, amount * delivery.scale),
        Grant::ShedThreat(_) if !threat::has_any(unit) => {}
        Grant::ShedThreat(share) => threat::change(unit, dealer, |held| held * (1.0 - share)),
        Grant::Experience(amount) => experience::receive(unit, amount, delivery),
        Grant::Proc(proc) => procs::run(unit, scene, proc, delivery),
        Grant::Died => rewards::on_death(unit, scene, delivery),
    }
}
