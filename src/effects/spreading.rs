//! Threat that goes from one unit to others.

use super::Scene;
use crate::rules::Definition;
use crate::rules::tables::Grant;
use crate::space::{Area, Filter, Shape};
use crate::state::{Cause, NO_ROW, Outbox, category};
use crate::unit::{Actor, threat};
use glam::Vec2;

/// Notes a hit, and tells its faction-mates nearby.
pub(crate) fn on_hit(unit: &mut Actor<'_, '_>, scene: Scene<'_>, cause: &Cause, applied: f32) {
    let Some(threat) = unit.kind().threat.filter(|_| cause.dealer.id.some().is_some()) else { return };
    threat::add(unit, cause.dealer, applied);
    let (radius, share) = (threat.help_radius.unwrap_or(unit.stat_block.aggro_range), scene.tables.tuning.threat.help);
    if radius > 0.0 && applied * share > 0.0 {
        let cause = Cause { scale: applied * share, ..*cause };
        scene.spread_threat(
            &cause,
            unit.stat_block.radius + radius,
            1 << unit.stat_block.faction.number(),
            Grant::THREAT,
            unit.out,
        );
    }
}

impl Scene<'_> {
    /// Angers the healed unit's enemies at its healer. `cause` is aimed at the healed unit.
    pub fn spread_healing_threat(&self, cause: &Cause, healed: f32, out: &mut Outbox) {
        let tuning = &self.tables.tuning.threat;
        if let Some(row) = cause.target.filter(|_| healed * tuning.healing > 0.0 && cause.dealer.id.some().is_some()) {
            let (enemies, _) = self.facts.relations.enemies_of(self.stat_block(row).faction);
            self.spread_threat(
                &Cause { scale: healed * tuning.healing, ..*cause },
                tuning.healing_radius,
                enemies,
                Grant::HEALING_THREAT,
                out,
            );
        }
    }

    fn spread_threat(&self, cause: &Cause, radius: f32, factions: u64, grant: u32, out: &mut Outbox) {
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
