//! Threat tables: who has angered a unit, and how much.

use super::Actor;
use crate::lanes::lesser;
use crate::limits::MAX_VALUE;
use crate::passes::seeker::Seeker;
use crate::passes::{Outbox, Scene};
use crate::rules::tables::Grant;
use crate::rules::{Definition, StatId};
use crate::space::{Area, Body, Filter, Shape};
use crate::state::{Cause, Dealer, NO_ROW, UnitId, category, flag};
use glam::Vec2;

impl Actor<'_, '_> {
    fn threat_from(&self, unit: UnitId) -> f32 {
        self.extras().and_then(|extras| extras.threat.iter().find(|entry| entry.0 == unit)).map_or(0.0, |entry| entry.1)
    }

    pub fn has_quarrel(&self) -> bool {
        self.extras().is_some_and(|extras| !extras.threat.is_empty())
    }

    /// Does nothing to a unit without a table.
    pub fn change_threat(&mut self, unit: UnitId, change: impl FnOnce(f32) -> f32) {
        if self.kind().threat.is_none()
            || unit.some().is_none()
            || unit == self.id()
            || self.is_dead()
            || self.is_returning()
        {
            return;
        }
        let table = &mut self.extras_mut().threat;
        let place = table.binary_search_by_key(&unit, |entry| entry.0).unwrap_or_else(|place| {
            table.insert(place, (unit, 0.0));
            place
        });
        table[place].1 = crate::lanes::snap(lesser(change(table[place].1), MAX_VALUE));
        if !self.has(flag::HAS_TARGET) {
            self.set(flag::LOOK, true);
        }
    }

    pub fn add_threat(&mut self, dealer: Dealer, amount: f32) {
        let threat = lesser(amount, MAX_VALUE) * self.facts.sheets.get(dealer.sheet).offense.threat;
        self.change_threat(dealer.id, |held| held + threat);
    }

    /// Makes a unit the one that it would choose once a taunt wears off.
    pub fn put_on_top(&mut self, unit: UnitId) {
        let rivals = self.extras().into_iter().flat_map(|extras| &extras.threat).filter(|entry| entry.0 != unit);
        let top = rivals.map(|entry| entry.1).fold(1.0, crate::lanes::greater) * self.tables.tuning.threat.switch_at;
        self.change_threat(unit, |held| crate::lanes::greater(held, top));
    }

    /// Applies one scan interval's decay, and forgets the faint and the dead.
    pub fn fade_threat(&mut self, scene: Scene<'_>) {
        if self.has_quarrel() {
            let tuning = &scene.tables.tuning.threat;
            self.extras_mut().threat.retain(|(unit, threat)| {
                *threat *= tuning.kept_per_scan;
                *threat >= tuning.least && scene.facts.ids.row(*unit).is_some_and(|row| scene.bodies.alive[row])
            });
        }
    }

    /// The enemy that it can hit and is angriest at. Its present target holds on until another is well ahead.
    pub fn top_threat(&self, scene: Scene<'_>, seeker: &Seeker<'_>, held: Option<Body>) -> Option<Body> {
        let mut top: Option<(Body, f32)> = None;
        for &(unit, threat) in &self.extras().filter(|_| self.has(flag::VIGILANT))?.threat {
            if top.is_none_or(|(_, most)| threat > most) {
                let body = scene.facts.ids.row(unit).map(|row| scene.bodies.body(row));
                top = body.filter(|body| seeker.wants(body)).map(|body| (body, threat)).or(top);
            }
        }
        let (body, threat) = top?;
        let to_beat = self.threat_from(self.me.target[self.at]) * scene.tables.tuning.threat.switch_at;
        held.filter(|held| threat < to_beat && seeker.can_hit(held)).or(Some(body))
    }

    /// Notes a hit, and tells its faction-mates nearby.
    pub fn resent(&mut self, scene: Scene<'_>, cause: &Cause, applied: f32) {
        let Some(threat) = self.kind().threat.filter(|_| cause.dealer.id.some().is_some()) else { return };
        self.add_threat(cause.dealer, applied);
        let (radius, share) =
            (threat.help_radius.unwrap_or(self.sheet.stat(StatId::AGGRO_RANGE)), scene.tables.tuning.threat.help);
        if radius > 0.0 && applied * share > 0.0 {
            let cause = Cause { scale: applied * share, ..*cause };
            scene.anger(&cause, self.sheet.radius + radius, 1 << self.sheet.faction.0, Grant::THREAT, self.out);
        }
    }
}

impl Scene<'_> {
    /// Angers the healed unit's enemies at its healer. `cause` is aimed at the healed unit.
    pub fn resent_healing(&self, cause: &Cause, healed: f32, out: &mut Outbox) {
        let tuning = &self.tables.tuning.threat;
        if let Some(row) = cause.target.filter(|_| healed * tuning.healing > 0.0 && cause.dealer.id.some().is_some()) {
            let (enemies, _) = self.facts.relations.enemies_of(self.sheet(row).faction);
            self.anger(
                &Cause { scale: healed * tuning.healing, ..*cause },
                tuning.healing_radius,
                enemies,
                Grant::HEALING_THREAT,
                out,
            );
        }
    }

    fn anger(&self, cause: &Cause, radius: f32, factions: u64, grant: u32, out: &mut Outbox) {
        if !out.spend(1) {
            return;
        }
        let area = Area { shape: Shape::Circle { radius }, origin: cause.aim, direction: Vec2::X };
        let mut send_to = out.mail.broadcasts.post(cause.delivery(NO_ROW, grant));
        self.index.query(&area, Filter(self.facts.relations.sides(factions), u32::MAX), |body, _| {
            let has_table = || self.tables.kinds[self.bodies.kind[body.row as usize].index()].threat.is_some();
            if category::among(body.category, factions) && Some(body.row) != cause.target && has_table() {
                send_to(&[body.row]);
            }
        });
    }
}
