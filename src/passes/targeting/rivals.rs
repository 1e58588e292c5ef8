//! Targeting by a threat table.

use crate::effects::{Scene, TargetQuery};
use crate::space::Body;
use crate::state::{ThreatEntry, flag};
use crate::unit::{Actor, threat};

/// Applies one scan interval's decay, and forgets the faint and the dead.
pub(crate) fn fade(unit: &mut Actor<'_, '_>, scene: Scene<'_>) {
    if threat::has_any(unit) {
        let tuning = &scene.tables.tuning.threat;
        unit.me.threat.retain(unit.at, |ThreatEntry { rival: other, amount: threat }| {
            *threat *= tuning.kept_per_scan;
            *threat >= tuning.least && scene.facts.ids.row(*other).is_some_and(|row| scene.bodies.alive[row])
        });
    }
}

/// The enemy that it can hit and is angriest at. Its present target holds on until another is well ahead.
pub(crate) fn top_rival(
    unit: &Actor<'_, '_>,
    scene: Scene<'_>,
    query: &TargetQuery<'_>,
    held: Option<Body>,
) -> Option<Body> {
    let mut top: Option<(Body, f32)> = None;
    for &ThreatEntry { rival: other, amount: threat } in unit.has(flag::PERIODIC).then(|| &unit.me.threat[unit.at])? {
        if top.is_none_or(|(_, most)| threat > most) {
            let body = scene.facts.ids.row(other).map(|row| scene.bodies.body(row));
            top = body.filter(|body| query.wants(body)).map(|body| (body, threat)).or(top);
        }
    }
    let (body, threat) = top?;
    let to_beat = threat::held_for(unit, unit.me.target[unit.at]) * scene.tables.tuning.threat.switch_at;
    held.filter(|held| threat < to_beat && query.can_hit(held)).or(Some(body))
}
