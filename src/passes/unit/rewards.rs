//! What deaths and hits on resource nodes give: experience, levels and loot.

use super::Actor;
use crate::passes::Scene;
use crate::rules::def::Trigger;
use crate::rules::tables::{Drop, Goods, Grant};
use crate::rules::{Definition, StatId};
use crate::state::events::{EventKinds, LevelUp, Loot};
use crate::state::{Cause, Dealer, Delivery, Dice, Hit, UnitId};

impl Actor<'_, '_> {
    /// What follows from its own death.
    pub fn bequeath(&mut self, scene: Scene<'_>, letter: &Delivery) {
        let (killer, cause) = (letter.dealer.id, letter.cause(self.position()));
        let as_it_died = Cause { dealer: Dealer { id: self.id(), ..letter.dealer }, ..cause };
        if !self.has(crate::state::flag::AWAY) {
            scene.trigger(Trigger::Death, &as_it_died, None, self.out);
        }
        if let Some(row) =
            self.facts.ids.row(killer).filter(|_| self.kind().experience_award > 0.0 && killer != self.id())
        {
            let award = Cause { scale: self.kind().experience_award, ..as_it_died };
            self.out.mail.deliveries.post(award.delivery(row as u32, Grant::EXPERIENCE));
        }
        let Some(table) = self.kind().loot.map(|table| &scene.tables.loot_tables[table.index()]) else { return };
        let mut rest = letter.dice.chances()[0] * table.one_of.iter().map(|drop| drop.weight).sum::<f32>();
        let picked = table.one_of.iter().find(|drop| {
            rest -= drop.weight;
            rest < 0.0
        });
        for (number, &Drop { goods, amount, chance, .. }) in (0..).zip(table.drops.iter().chain(picked)) {
            let dice = letter.dice.branch(number);
            if dice.chances()[0] < chance {
                self.give(goods, dice.branch(0).amount(amount), killer);
            }
        }
    }

    /// What a resource node gives for a hit.
    pub fn yield_to(&mut self, hit: &Hit) {
        let yields =
            self.kind().yields.filter(|it| it.damage_types == 0 || it.damage_types >> hit.form.damage_type.0 & 1 == 1);
        if let Some(yields) = yields.filter(|_| hit.dealer.id.some().is_some()) {
            self.give(
                Goods::Resource(yields.resource),
                Dice::against(hit.dice, self.id()).branch(1).amount(yields.amount),
                hit.dealer.id,
            );
        }
    }

    fn give(&mut self, goods: Goods, amount: f32, receiver: UnitId) {
        if self.reports(EventKinds::LOOT) && amount > 0.0 {
            let loot = Loot {
                unit: self.unit_ref(),
                receiver: self.other_ref(receiver),
                goods,
                amount,
                position: self.position(),
            };
            self.out.events.loot.push(loot);
        }
    }

    /// A summons with no curve of its own hands the experience to its owner.
    pub fn receive_experience(&mut self, amount: f32, letter: &Delivery) {
        let owner = self.extras().and_then(|extras| self.facts.ids.row(extras.owner));
        match owner.filter(|_| self.kind().curve.is_none()) {
            Some(owner) => self.out.mail.deliveries.post(Delivery { target: owner as u32, ..*letter }),
            None => self.gain_experience(f64::from(amount) * f64::from(letter.scale)),
        }
    }

    pub fn gain_experience(&mut self, amount: f64) {
        let Some(curve) = self.kind().curve.map(|curve| &self.tables.curves[curve.index()]) else { return };
        let gain =
            amount * f64::from(crate::lanes::greater(self.sheet.applied(StatId::XP_GAIN_MULTIPLIER).to(1.0), 0.0));
        let from = self.extras().and_then(|extras| extras.level).unwrap_or(self.sheet.key.level());
        let (mut level, mut experience) = (from, self.extras_mut().experience + gain);
        while let Some(step) = curve.get(level as usize - 1).filter(|&&step| step <= experience) {
            (level, experience) = (level + 1, experience - step);
        }
        self.extras_mut().experience = if level as usize > curve.len() { 0.0 } else { experience };
        if level > from {
            self.extras_mut().level = Some(level);
            self.go_stale();
            if self.reports(EventKinds::LEVEL_UPS) {
                let unit = self.unit_ref();
                self.out.events.level_ups.push(LevelUp { unit, from, to: level });
            }
        }
    }
}
