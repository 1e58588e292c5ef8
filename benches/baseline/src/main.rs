//! The brawl workload on bevy_ecs, hard-coded and tuned the usual way: parallel queries,
//! a counting-sort grid, staggered scans, dirty stats, pooled projectiles. It is not deterministic.
//!
//! Usage: bevy-brawl [UNITS] [THREADS] [WARMUP_TICKS] [TIMED_TICKS]. Prints one line of JSON.

#![allow(clippy::disallowed_methods, reason = "the baseline need not be deterministic")]

mod brawl;

use bevy_ecs::{prelude::*, schedule::SingleThreadedExecutor};
use bevy_tasks::{ComputeTaskPool, TaskPoolBuilder};
use bevy_utils::Parallel;
use brawl::*;
use glam::Vec2;
use smallvec::SmallVec;
use std::time::Instant;

#[derive(Component)]
struct Unit {
    index: u32,
    kind: u8,
    faction: u8,
    home: Vec2,
}
#[derive(Component)]
struct Position(Vec2);
/// The next tick on which a unit's buffs need a look.
#[derive(Component, Default)]
struct Due(u32);
#[derive(Component)]
struct Step(Vec2);
#[derive(Component)]
struct Health {
    hp: f32,
    respawn_at: u32,
}
#[derive(Component)]
struct Stats(Sheet);
#[derive(Component, Default)]
struct Fighter {
    target: Option<Entity>,
    ready_at: u32,
}
#[derive(Component, Default)]
struct Buffs {
    list: SmallVec<[Buff; 3]>,
    dirty: bool,
}

struct Buff {
    kind: u8,
    ends: u32,
    next_pulse: u32,
    from: Entity,
}

#[derive(Clone, Copy, PartialEq)]
enum Blow {
    Physical,
    Arrow,
    Fire,
    Poison,
    Thorns,
}
#[derive(Clone, Copy)]
struct Hit {
    from: Entity,
    to: Entity,
    amount: f32,
    blow: Blow,
}
struct Shot {
    from: Entity,
    faction: u8,
    homing: Option<Entity>,
    at: Vec2,
    aim: Vec2,
    step: f32,
    amount: f32,
    done: bool,
}
#[derive(Clone, Copy)]
struct Body {
    at: Vec2,
    entity: Entity,
    faction: u8,
}

#[derive(Resource, Default)]
struct Tick(u32);
/// Aura emitters, by the tick of the cycle on which they pulse.
#[derive(Resource, Default)]
struct Banners([Vec<Entity>; AURA_EVERY as usize]);
#[derive(Resource, Default)]
struct Hits(Parallel<Vec<Hit>>);
#[derive(Resource, Default)]
struct Shots {
    flying: Vec<Shot>,
    launched: Parallel<Vec<Shot>>,
}
#[derive(Resource, Default)]
struct Work {
    hits: u64,
    deaths: u64,
    buffs: u64,
    damage: f64,
}

const CELL: f32 = 2.0;

#[derive(Resource, Default)]
struct Grid {
    side: usize,
    starts: Vec<u32>,
    bodies: Vec<Body>,
    loose: Vec<(u32, Body)>,
}

impl Grid {
    fn axis(&self, v: f32) -> usize {
        (((v + 8.0) / CELL) as usize).min(self.side - 1)
    }

    /// Visits every body in the cells that a circle's bounding box touches.
    fn near(&self, at: Vec2, reach: f32, mut visit: impl FnMut(&Body)) {
        let (x0, x1) = (self.axis(at.x - reach), self.axis(at.x + reach));
        for y in self.axis(at.y - reach)..=self.axis(at.y + reach) {
            let span = self.starts[y * self.side + x0] as usize..self.starts[y * self.side + x1 + 1] as usize;
            self.bodies[span].iter().for_each(&mut visit);
        }
    }

    fn nearest_enemy(&self, at: Vec2, faction: u8) -> Option<Body> {
        [2.0, 5.0, AGGRO].into_iter().find_map(|reach| {
            let (mut best, mut found) = (reach * reach, None);
            self.near(at, reach, |body| {
                let d2 = body.at.distance_squared(at);
                if body.faction != faction && d2 < best {
                    (best, found) = (d2, Some(*body));
                }
            });
            found
        })
    }
}

fn respawn_and_regen(tick: Res<Tick>, mut units: Query<(&Unit, &Stats, &mut Health, &mut Position)>) {
    units.par_iter_mut().for_each(|(unit, stats, mut health, mut position)| {
        if health.hp > 0.0 {
            health.hp = (health.hp + stats.0.regen * DT).min(stats.0.max_hp);
        } else if health.respawn_at <= tick.0 {
            health.hp = stats.0.max_hp;
            position.0 = unit.home;
        }
    });
}

fn run_buffs(tick: Res<Tick>, hits: Res<Hits>, mut units: Query<(Entity, &Unit, &mut Due, &mut Buffs, &mut Stats)>) {
    units.par_iter_mut().for_each_init(
        || hits.0.borrow_local_mut(),
        |hits, (entity, unit, mut due, mut buffs, mut stats)| {
            if due.0 > tick.0 {
                return;
            }
            let before = buffs.list.len();
            buffs.list.retain(|buff| {
                if buff.kind == POISON && buff.next_pulse <= tick.0 {
                    buff.next_pulse += POISON_EVERY;
                    hits.push(Hit { from: buff.from, to: entity, amount: POISON_DAMAGE, blow: Blow::Poison });
                }
                buff.ends > tick.0
            });
            let next = |buff: &Buff| if buff.kind == POISON { buff.ends.min(buff.next_pulse) } else { buff.ends };
            due.0 = buffs.list.iter().map(next).min().unwrap_or(u32::MAX);
            if buffs.dirty || buffs.list.len() != before {
                buffs.dirty = false;
                stats.0 = SHEETS[unit.kind as usize];
                buffs.list.iter().for_each(|buff| apply_buff_stats(&mut stats.0, buff.kind));
            }
        },
    );
}

fn build_grid(mut grid: ResMut<Grid>, units: Query<(Entity, &Unit, &Position, &Health)>) {
    let grid = &mut *grid;
    grid.starts.fill(0);
    grid.loose.clear();
    for (entity, unit, position, health) in &units {
        if health.hp > 0.0 {
            let cell = grid.axis(position.0.y) * grid.side + grid.axis(position.0.x);
            grid.starts[cell + 2] += 1;
            grid.loose.push((cell as u32, Body { at: position.0, entity, faction: unit.faction }));
        }
    }
    for cell in 1..grid.starts.len() {
        grid.starts[cell] += grid.starts[cell - 1];
    }
    grid.bodies.resize(grid.loose.len(), Body { at: Vec2::ZERO, entity: Entity::PLACEHOLDER, faction: 0 });
    for &(cell, body) in &grid.loose {
        let slot = &mut grid.starts[cell as usize + 1];
        grid.bodies[*slot as usize] = body;
        *slot += 1;
    }
}

fn fight(
    tick: Res<Tick>,
    grid: Res<Grid>,
    hits: Res<Hits>,
    shots: Res<Shots>,
    others: Query<(&Position, &Health)>,
    mut units: Query<(Entity, &Unit, &Position, &Health, &Stats, &mut Fighter, &mut Step)>,
) {
    let buffers = || (hits.0.borrow_local_mut(), shots.launched.borrow_local_mut());
    units.par_iter_mut().for_each_init(
        buffers,
        |(hits, shots), (me, unit, position, health, stats, mut fighter, mut step)| {
            step.0 = Vec2::ZERO;
            if health.hp <= 0.0 {
                fighter.target = None;
                return;
            }
            let (at, sheet) = (position.0, &stats.0);
            grid.near(at, 2.0 * RADIUS, |body| {
                let away = at - body.at;
                let d2 = away.length_squared();
                if d2 > 0.0 && d2 < 4.0 * RADIUS * RADIUS {
                    let d = d2.sqrt();
                    step.0 += away * (0.25 * (2.0 * RADIUS - d) / d);
                }
            });
            let reach = sheet.range + 2.0 * RADIUS;
            let mut target = fighter.target.and_then(|entity| {
                let (position, health) = others.get(entity).ok()?;
                (health.hp > 0.0).then_some((entity, position.0))
            });
            let lost = fighter.target.is_some() && target.is_none();
            if lost
                || (tick.0 + unit.index).is_multiple_of(RESCAN)
                    && target.is_none_or(|(_, aim)| aim.distance_squared(at) > reach * reach)
            {
                target = grid.nearest_enemy(at, unit.faction).map(|body| (body.entity, body.at));
            }
            fighter.target = target.map(|(entity, _)| entity);
            let Some((victim, aim)) = target else { return };
            let distance = aim.distance(at);
            if distance > reach {
                step.0 += (aim - at) * (sheet.speed * DT / distance);
            } else if fighter.ready_at <= tick.0 {
                fighter.ready_at = tick.0 + sheet.interval;
                let amount = fastrand::u32(sheet.damage.0..=sheet.damage.1) as f32;
                if sheet.shot_speed > 0.0 {
                    let homing = (unit.kind == ARCHER).then_some(victim);
                    shots.push(Shot {
                        from: me,
                        faction: unit.faction,
                        homing,
                        at,
                        aim,
                        step: sheet.shot_speed * DT,
                        amount,
                        done: false,
                    });
                } else if unit.kind == CLEAVER {
                    let facing = (aim - at).normalize_or_zero();
                    grid.near(at, CONE_RADIUS + RADIUS, |body| {
                        let d = body.at.distance(at);
                        if body.faction != unit.faction
                            && d <= CONE_RADIUS + RADIUS
                            && (body.at - at).dot(facing) >= CONE_COS * d
                        {
                            hits.push(Hit { from: me, to: body.entity, amount, blow: Blow::Physical });
                        }
                    });
                } else {
                    hits.push(Hit { from: me, to: victim, amount, blow: Blow::Physical });
                }
            }
        },
    );
}

fn fly_shots(grid: Res<Grid>, hits: Res<Hits>, mut shots: ResMut<Shots>, units: Query<(&Position, &Health)>) {
    use bevy_tasks::ParallelSliceMut;
    let Shots { flying, launched } = &mut *shots;
    flying.par_splat_map_mut(ComputeTaskPool::get(), None, |_, chunk| {
        let mut hits = hits.0.borrow_local_mut();
        for shot in chunk {
            let chased = shot.homing.and_then(|entity| units.get(entity).ok()).filter(|(_, health)| health.hp > 0.0);
            shot.aim = chased.map_or(shot.aim, |(position, _)| position.0);
            let distance = shot.aim.distance(shot.at);
            shot.done = distance <= shot.step;
            if !shot.done {
                shot.at += (shot.aim - shot.at) * (shot.step / distance);
            } else if let Some(to) = shot.homing {
                hits.push(Hit { from: shot.from, to, amount: shot.amount, blow: Blow::Arrow });
            } else {
                grid.near(shot.aim, SPLASH_RADIUS + RADIUS, |body| {
                    let gap = (body.at.distance(shot.aim) - RADIUS).max(0.0);
                    if body.faction != shot.faction && gap < SPLASH_RADIUS {
                        let amount = shot.amount * (1.0 - gap / SPLASH_RADIUS);
                        hits.push(Hit { from: shot.from, to: body.entity, amount, blow: Blow::Fire });
                    }
                });
            }
        }
    });
    flying.retain(|shot| !shot.done);
    launched.drain_into(flying);
}

fn grant(buffs: &mut Buffs, due: &mut Due, kind: u8, from: Entity, tick: u32) {
    let ends = tick + BUFF_TICKS[kind as usize];
    match buffs.list.iter_mut().find(|buff| buff.kind == kind) {
        Some(buff) => (buff.ends, buff.from) = (ends, from),
        None => {
            buffs.list.push(Buff { kind, ends, next_pulse: tick + POISON_EVERY, from });
            buffs.dirty = true;
            due.0 = tick;
        }
    }
}

fn pulse_auras(
    tick: Res<Tick>,
    grid: Res<Grid>,
    banners: Res<Banners>,
    mut work: ResMut<Work>,
    units: Query<(&Unit, &Position, &Health)>,
    mut buffs: Query<(&mut Buffs, &mut Due)>,
) {
    for &me in &banners.0[(tick.0 % AURA_EVERY) as usize] {
        let (unit, position, health) = units.get(me).unwrap();
        if health.hp > 0.0 {
            grid.near(position.0, AURA_RADIUS + RADIUS, |body| {
                if body.faction == unit.faction
                    && body.at.distance_squared(position.0) <= (AURA_RADIUS + RADIUS).powi(2)
                {
                    let (mut buffs, mut due) = buffs.get_mut(body.entity).unwrap();
                    grant(&mut buffs, &mut due, RALLY, me, tick.0);
                    work.buffs += 1;
                }
            });
        }
    }
}

fn resolve_hits(
    tick: Res<Tick>,
    mut hits: ResMut<Hits>,
    mut work: ResMut<Work>,
    mut queue: Local<Vec<Hit>>,
    sheets: Query<&Stats>,
    mut units: Query<(&mut Health, &mut Buffs, &mut Due)>,
) {
    hits.0.drain_into(&mut queue);
    while let Some(hit) = queue.pop() {
        let (attacker, defender) = (&sheets.get(hit.from).unwrap().0, &sheets.get(hit.to).unwrap().0);
        let (mut health, mut buffs, mut due) = units.get_mut(hit.to).unwrap();
        let direct = !matches!(hit.blow, Blow::Poison | Blow::Thorns);
        if health.hp <= 0.0 || direct && fastrand::f32() < defender.evade {
            continue;
        }
        let crit = if direct && fastrand::f32() < attacker.crit { 2.0 } else { 1.0 };
        let kept = match hit.blow {
            Blow::Fire => 1.0 - defender.resist_fire,
            Blow::Poison => 1.0,
            _ => 1.0 / (1.0 + 0.06 * defender.armor),
        };
        let dealt = (hit.amount * crit * kept).round().min(health.hp);
        health.hp -= dealt;
        work.hits += 1;
        work.damage += dealt as f64;
        if health.hp <= 0.0 {
            health.respawn_at = tick.0 + RESPAWN;
            *buffs = Buffs { list: SmallVec::new(), dirty: true };
            due.0 = tick.0;
            work.deaths += 1;
        } else if matches!(hit.blow, Blow::Arrow | Blow::Fire) {
            grant(&mut buffs, &mut due, if hit.blow == Blow::Arrow { POISON } else { SLOW }, hit.from, tick.0);
            work.buffs += 1;
        }
        if defender.thorns > 0.0 && matches!(hit.blow, Blow::Physical | Blow::Arrow) {
            queue.push(Hit { from: hit.to, to: hit.from, amount: dealt * defender.thorns, blow: Blow::Thorns });
        }
        if direct && attacker.lifesteal > 0.0 {
            let mut health = units.get_mut(hit.from).unwrap().0;
            if health.hp > 0.0 {
                health.hp = (health.hp + dealt * attacker.lifesteal).min(attacker.max_hp);
            }
        }
    }
}

fn advance(mut tick: ResMut<Tick>, mut units: Query<(&Step, &mut Position)>) {
    units.par_iter_mut().for_each(|(step, mut position)| position.0 += step.0);
    tick.0 += 1;
}

fn main() {
    let arg = |n, default| std::env::args().nth(n).map_or(default, |text| text.parse().expect("a whole number"));
    let (units, threads, warmup, timed): (usize, usize, usize, usize) =
        (arg(1, 100_000), arg(2, 2), arg(3, 600), arg(4, 300));
    ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(threads).build());

    let mut world = World::new();
    let side = (((units as f32).sqrt() * 1.5 + 16.0) / CELL) as usize + 1;
    world.insert_resource(Grid { side, starts: vec![0; side * side + 2], ..Grid::default() });
    world.init_resource::<Tick>();
    world.init_resource::<Hits>();
    world.init_resource::<Shots>();
    world.init_resource::<Work>();
    world.spawn_batch((0..units).map(|i| {
        let (at, faction, kind) = place(i, units);
        let (home, sheet) = (Vec2::from(at), SHEETS[kind as usize]);
        let health = Health { hp: sheet.max_hp, respawn_at: 0 };
        (
            Unit { index: i as u32, kind, faction, home },
            Position(home),
            Step(Vec2::ZERO),
            health,
            Stats(sheet),
            Fighter::default(),
            Buffs::default(),
            Due::default(),
        )
    }));

    let mut banners = Banners::default();
    for (entity, unit) in world.query::<(Entity, &Unit)>().iter(&world).filter(|(_, unit)| unit.kind == BANNER) {
        banners.0[(unit.index / 20 % AURA_EVERY) as usize].push(entity);
    }
    world.insert_resource(banners);

    let mut schedule = Schedule::default();
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.add_systems(
        (run_buffs, respawn_and_regen, build_grid, fight, fly_shots, pulse_auras, resolve_hits, advance).chain(),
    );

    (0..warmup).for_each(|_| schedule.run(&mut world));
    world.insert_resource(Work::default());
    let mut ms: Vec<f64> = (0..timed)
        .map(|_| {
            let start = Instant::now();
            schedule.run(&mut world);
            start.elapsed().as_secs_f64() * 1e3
        })
        .collect();
    ms.sort_by(f64::total_cmp);

    let grid = world.resource::<Grid>();
    let mut overlaps = 0;
    for a in &grid.bodies {
        grid.near(a.at, 2.0 * RADIUS, |b| {
            overlaps += usize::from(a.entity < b.entity && a.at.distance(b.at) < 1.6 * RADIUS)
        });
    }

    let mean = ms.iter().sum::<f64>() / timed as f64;
    let (work, n) = (world.resource::<Work>(), timed as f64);
    println!(
        r#"{{"units":{units},"threads":{threads},"overlaps":{overlaps},"tick_ms_mean":{mean:.4},"tick_ms_p50":{:.4},"tick_ms_p99":{:.4},"hits_per_tick":{:.1},"deaths_per_tick":{:.2},"damage_per_tick":{:.0},"buff_applications_per_tick":{:.1}}}"#,
        ms[timed / 2],
        ms[timed * 99 / 100],
        work.hits as f64 / n,
        work.deaths as f64 / n,
        work.damage / n,
        work.buffs as f64 / n,
    );
}
