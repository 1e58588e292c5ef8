//! Targeting by a threat table.

use crate::effects::{Scene, TargetQuery};
use crate::space::Body;
use crate::state::{ThreatEntry, UnitId, flag};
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

/// The enemy that it can hit and is angriest at. Its present target, which must be in sight, holds on until another is
/// well ahead.
pub(super) fn top_rival(
    unit: &Actor<'_, '_>,
    scene: Scene<'_>,
    query: &TargetQuery<'_>,
    held: Option<Body>,
) -> Option<(UnitId, Body)> {
    let (table, target) = (unit.has(flag::PERIODIC).then(|| &unit.me.threat[unit.at])?, unit.me.target[unit.at]);
    let to_beat = threat::held_for(unit, target) * scene.tables.tuning.threat.switch_at;
    let held = held.filter(|held| query.can_hit(held)).map(|held| (target, held));
    // Where the target is itself a candidate, the rivals that cannot unseat it need no look.
    let is_candidate = to_beat > 0.0 && held.is_some_and(|(_, body)| !query.is_doomed(&body));
    let mut top: Option<((UnitId, Body), f32)> = None;
    for &ThreatEntry { rival, amount } in table.iter().filter(|entry| !is_candidate || entry.amount >= to_beat) {
        if top.is_none_or(|(_, most)| amount > most) {
            let body = scene.facts.ids.row(rival).map(|row| scene.bodies.body(row));
            top = body.filter(|body| query.wants(body)).map(|body| ((rival, body), amount)).or(top);
        }
    }
    let Some((rival, threat)) = top else { return held.filter(|_| is_candidate) };
    held.filter(|_| threat < to_beat).or(Some(rival))
}
