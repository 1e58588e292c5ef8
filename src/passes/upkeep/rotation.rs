//! What a unit casts by itself, and at whom.

use crate::effects::{Scene, casting};
use crate::lanes::greater;
use crate::rules::def::{TargetRule, Targeting};
use crate::rules::tables::{Ability, Rotation};
use crate::rules::{Definition, Time};
use crate::space::{Area, Body, Filter, Shape, within_world};
use crate::state::{OrderKind, Target, TimerKey, category, flag};
use crate::unit::{Actor, casts, conduct, cooldowns};
use glam::Vec2;

pub(crate) fn rotate(unit: &mut Actor<'_, '_>, scene: Scene<'_>) {
    let rotation = &unit.kind().rotation;
    if rotation.is_empty()
        || unit.facts.now % unit.tables.tuning.scan_ticks != unit.turn()
        || unit.me.order_kind[unit.at] == OrderKind::Move
        || unit.is_returning()
    {
        return;
    }
    let max = unit.me.max_health[unit.at];
    let (health_share, now) = (if max > 0.0 { unit.me.health[unit.at] as f32 / max } else { 1.0 }, unit.now());
    for (number, entry) in (0..).zip(rotation) {
        let needs_fight = matches!(entry.rule, TargetRule::Current | TargetRule::Away);
        if needs_fight && !unit.has(flag::HAS_TARGET) && !picks_fights_by_spell(unit)
            || !entry.own_health.contains(&health_share)
            || cooldowns::entry_ready_at(unit, number, entry) > now
        {
            continue;
        }
        let ability = &unit.tables.abilities[entry.ability.index()];
        let target = casts::check_ready(unit, entry.ability).ok().and_then(|()| choose(unit, scene, entry, ability));
        if target.is_some_and(|target| casting::start(unit, scene, entry.ability, target).is_ok()) {
            if entry.every > Time::ZERO {
                cooldowns::start(unit, TimerKey::Rotation(number), entry.every);
            }
            return;
        }
    }
}

/// Weapons find a unit's target, but not if it has none or cannot bring them into range.
pub(crate) fn picks_fights_by_spell(unit: &Actor<'_, '_>) -> bool {
    (unit.stat_block.weapons.is_empty() || !unit.has(flag::CHASES)) && conduct::is_aggressive(unit)
}

pub(crate) fn choose(unit: &Actor<'_, '_>, scene: Scene<'_>, entry: &Rotation, ability: &Ability) -> Option<Target> {
    let (here, reach) = (unit.position(), casting::reach_of(unit, ability));
    let health_share = |body: &Body| scene.survey.health_share[body.row as usize];
    let weak_enough = |body: &Body| entry.target_health >= 1.0 || health_share(body) <= entry.target_health;
    let fits = |body: &Body| weak_enough(body) && casting::may_aim_at(unit, scene, ability, body);
    let id = |body: &Body| scene.bodies.id[body.row as usize];
    let index = if ability.corpses { &scene.survey.corpses } else { scene.index };
    let filter = || {
        Filter(
            unit.facts.relations.sides(unit.facts.relations.reached(Some(unit.stat_block.faction), ability.affects)),
            category::layers(ability.targets.layers),
        )
    };
    let body = match entry.rule {
        TargetRule::Caster => scene.bodies.body(unit.row() as usize),
        TargetRule::Current | TargetRule::Away if !unit.has(flag::HAS_TARGET) => {
            let aggro = unit.stat_block.radius + unit.stat_block.aggro_range;
            let range = if unit.me.order_kind[unit.at] == OrderKind::Idle { aggro } else { greater(aggro, reach) };
            let (enemies, sides) = unit.facts.relations.enemies_of(unit.stat_block.faction);
            let hostile = |body: &Body| category::among(body.category, enemies) && fits(body);
            scene.index.nearest(here, 0.0, range, Filter(sides, filter().1), hostile, id)?.0
        }
        TargetRule::Current | TargetRule::Away => {
            let body = scene.bodies.body(unit.facts.ids.row(unit.me.target[unit.at])?);
            Some(body).filter(|body| body.category != 0 && weak_enough(body))?
        }
        TargetRule::Nearest => index.nearest(here, 0.0, reach, filter(), fits, id)?.0,
        TargetRule::Weakest => {
            let mut weakest: Option<Body> = None;
            index.query(
                &Area { shape: Shape::Circle { radius: reach }, origin: here, direction: Vec2::X },
                filter(),
                |body, _| {
                    let weaker = weakest.map_or(health_share(&body) < 1.0, |held| {
                        (health_share(&body), id(&body)) < (health_share(&held), id(&held))
                    });
                    weakest = Some(body).filter(|body| weaker && fits(body)).or(weakest);
                },
            );
            weakest?
        }
    };
    let facing = Vec2::new(unit.me.facing_x[unit.at], unit.me.facing_y[unit.at]);
    let way = (body.position - here).normalize_or(facing).map(crate::lanes::snap);
    match (ability.targeting, entry.rule) {
        (Targeting::Caster, _) => Some(Target::Caster),
        (Targeting::Unit, _) => Some(Target::Unit(id(&body))),
        (Targeting::Point, TargetRule::Away) => Some(Target::Point(within_world(here - way * ability.range))),
        (Targeting::Point, _) => Some(Target::Point(body.position)),
        (Targeting::Direction, TargetRule::Away) => Some(Target::Direction(-way)),
        (Targeting::Direction, _) => (body.gap(here) <= reach).then_some(Target::Direction(way)),
    }
}
