//! What deaths and hits on resource nodes give: experience, levels and loot.

use super::Scene;
use crate::rules::Definition;
use crate::rules::def::Trigger;
use crate::rules::tables::{Drop, Goods, Grant};
use crate::state::events::{EventKinds, Loot};
use crate::state::{Cause, Dealer, Delivery, Dice, Hit, UnitId};
use crate::unit::Actor;

/// What follows from its own death.
pub(crate) fn on_death(unit: &mut Actor<'_, '_>, scene: Scene<'_>, message: &Delivery) {
    let (killer, cause) = (message.dealer.id, message.cause(unit.position()));
    let as_it_died = Cause { dealer: Dealer { id: unit.id(), ..message.dealer }, ..cause };
    if !unit.is_withdrawn() {
        scene.trigger(Trigger::Death, &as_it_died, None, unit.out);
    }
    if let Some(row) = unit.facts.ids.row(killer).filter(|_| unit.kind().experience_award > 0.0 && killer != unit.id())
    {
        let award = Cause { scale: unit.kind().experience_award, ..as_it_died };
        unit.out.mail.deliveries.post(award.delivery(row as u32, Grant::EXPERIENCE));
    }
    let Some(table) = unit.kind().loot.map(|table| &scene.tables.loot_tables[table.index()]) else { return };
    let mut rest = message.dice.chances()[0] * table.one_of.iter().map(|drop| drop.weight).sum::<f32>();
    let picked = table.one_of.iter().find(|drop| {
        rest -= drop.weight;
        rest < 0.0
    });
    for (number, &Drop { goods, amount, chance, .. }) in (0..).zip(table.drops.iter().chain(picked)) {
        let dice = message.dice.branch(number);
        if dice.chances()[0] < chance {
            give(unit, goods, dice.branch(0).amount(amount), killer);
        }
    }
}

/// What a resource node gives for a hit.
pub(crate) fn yield_to(unit: &mut Actor<'_, '_>, hit: &Hit) {
    let yields = unit
        .kind()
        .yields
        .filter(|it| it.damage_types == 0 || it.damage_types >> hit.form.damage_type.number() & 1 == 1);
    if let Some(yields) = yields.filter(|_| hit.dealer.id.some().is_some()) {
        give(
            unit,
            Goods::Resource(yields.resource),
            Dice::against(hit.dice, unit.id()).branch(1).amount(yields.amount),
            hit.dealer.id,
        );
    }
}

pub(crate) fn give(unit: &mut Actor<'_, '_>, goods: Goods, amount: f32, receiver: UnitId) {
    if unit.reports(EventKinds::LOOT) && amount > 0.0 {
        let loot = Loot {
            unit: unit.unit_ref(),
            receiver: unit.other_ref(receiver),
            goods,
            amount,
            position: unit.position(),
        };
        unit.out.events.loot.push(loot);
    }
}
