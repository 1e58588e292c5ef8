//! Procs. An event is matched and rolled where it happens, and then mailed to the proc's owner,
//! which alone knows the cooldown.

use super::Scene;
use crate::rules::Time;
use crate::rules::def::Trigger;
use crate::rules::tables::{Proc, UnitFilter};
use crate::state::{Cause, DamageSource, Dealer, Delivery, Hit, Outbox, TimerKey, UnitId};
use crate::unit::{Actor, cooldowns};

impl Proc {
    fn matches(&self, hit: &Hit) -> bool {
        let allows = |set: u64, member: u8| set == 0 || set >> member & 1 == 1;
        allows(self.damage_types, hit.form.damage_type.number())
            && allows(self.sources, hit.source as u8)
            && allows(self.channels, hit.form.channel as u8)
            && self.projectile.is_none_or(|wanted| wanted == hit.provenance.by_projectile)
    }
}

impl Scene<'_> {
    /// Offers an event to the procs of `event.dealer`. The event is aimed at the other unit in it, if there is one.
    #[inline(never)]
    pub(crate) fn trigger(&self, trigger: Trigger, event: &Cause, hit: Option<&Hit>, out: &mut Outbox) {
        let Some(owner) = self.facts.ids.row(event.dealer.id).filter(|_| out.spend(0)) else { return };
        let other = event.target.map_or(UnitId::NONE, |row| self.bodies.id[row as usize]);
        for (number, &place) in (0..).zip(&self.facts.stat_blocks.get(event.dealer.stat_block).procs) {
            let (proc, provenance) = (&self.tables.procs[place as usize], event.provenance);
            let passes = |row| proc.targets.passes(self.stat_block(row).movement.layer(), self.stat_block(row).tags);
            let dice = || event.dice.against(other).against(event.dealer.id).branch(number);
            if proc.trigger == trigger
                && provenance.depth <= proc.chain_depth
                && hit.is_none_or(|hit| proc.matches(hit))
                && (proc.abilities.is_empty()
                    || provenance.ability_in(self.tables).is_some_and(|ability| proc.abilities.contains(&ability)))
                && (proc.targets == UnitFilter::ANY || event.target.is_some_and(passes))
                && dice().chances()[0] < proc.chance
            {
                let message = Cause {
                    dealer: Dealer { id: other, ..event.dealer },
                    dice: dice().branch(0),
                    scale: 1.0,
                    origin: event.aim,
                    ..*event
                };
                out.mail.deliveries.post(message.delivery(owner as u32, proc.grant));
            }
        }
    }
}

/// Offers one of its own events to its procs.
#[inline(always)]
pub(crate) fn offer(unit: &mut Actor<'_, '_>, scene: Scene<'_>, trigger: Trigger, event: &Cause, hit: Option<&Hit>) {
    if unit.stat_block.reacts_to(trigger) {
        scene.trigger(trigger, &Cause { dealer: unit.as_dealer(), ..*event }, hit, unit.out);
    }
}

pub(crate) fn run(unit: &mut Actor<'_, '_>, scene: Scene<'_>, place: u32, message: &Delivery) {
    let proc = &scene.tables.procs[place as usize];
    let rests = [(TimerKey::Proc(place), proc.cooldown), (TimerKey::Chained(place), Time::TICK)];
    let rests =
        rests.into_iter().take(1 + usize::from(message.provenance.depth > 0)).filter(|rest| rest.1 > Time::ZERO);
    if rests.clone().any(|(key, _)| unit.timers().first(key).is_some()) {
        return;
    }
    rests.for_each(|(key, duration)| cooldowns::start(unit, key, duration));
    unit.out.tally.procs += 1;

    let (here, other) = (unit.position(), scene.facts.ids.row(message.dealer.id).map(|row| row as u32));
    let cause = Cause::new(Dealer { id: unit.id(), ..message.dealer }, DamageSource::Proc, message.dice, here);
    let target = other.or((message.origin == here).then_some(unit.row()));
    scene.run(
        proc.effects,
        &Cause { provenance: message.provenance.deeper(), ..cause.at(message.origin, target) },
        unit.out,
    );
}
