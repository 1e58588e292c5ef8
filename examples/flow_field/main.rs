//! The host steers an army around a wall with its own flow field, and lets nobody shoot through the wall.
//! The engine picks targets and fights. Run it with `cargo run --release --example flow_field`.

mod terrain;

use anyhow::{Result, ensure};
use maniple::{
    Area, Battle, Config, EventKinds, FactionId, Field, FireHook, LineOfFire, Motion, Mover, Order, Rules, Selection,
    Spawn, StatId, Vec2, vec2,
};
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use terrain::{FlowField, HEIGHT, WIDTH, cell_of, is_clear, is_open, slide};

const RULES: &str = r#"
factions = { raiders = {}, guards = {} }
units.soldier = { radius = 0.4, move_speed = 4, aggro_range = 12, pools.health.max = 100 }
units.swordsman = { extends = "soldier", weapons = [{ damage = [12, 18], range = 0.5 }] }
units.archer = { extends = "soldier", weapons = [{ damage = [6, 10], range = 9 }] }
"#;
/// Just behind the wall, within bowshot of its other side.
const CAMP: Vec2 = vec2(48.0, 8.0);
const MOST_SECONDS: u32 = 90;

/// Vetoes every line of fire that the wall blocks, and counts them.
struct Wall(Arc<AtomicUsize>);

impl FireHook for Wall {
    fn check(&mut self, _: Field<'_>, lines: &mut [LineOfFire]) {
        for line in lines.iter_mut().filter(|line| !is_clear(line.from(), line.to())) {
            line.veto();
            self.0.fetch_add(1, Relaxed);
        }
    }
}

/// Moves and turns the raiders by one tick.
fn steer(battle: &mut Battle, flow: &FlowField) -> Result<()> {
    let tick = 1.0 / battle.rules().tick_rate() as f32;
    let places: Vec<_> = battle.units().map(|unit| unit.position()).collect();
    let mut facings: Vec<_> = battle.units().map(|unit| unit.facing()).collect();
    let mut steps = elbow_room(battle)?;
    for intent in battle.intents() {
        let (row, here) = (intent.row, places[intent.row]);
        let toward = |there: Vec2| (there - here).normalize_or_zero();
        let (way, speed) = match intent.motion {
            Motion::Approach { position, speed, .. } if is_clear(here, position) => (toward(position), speed),
            Motion::Approach { speed, .. } => (flow.direction(here), speed),
            Motion::Face { position } if is_clear(here, position) => (toward(position), 0.0),
            // In range, as far as the engine knows, but the wall is between.
            Motion::Face { .. } => {
                (flow.direction(here), battle.unit(intent.unit.id).map_or(0.0, |unit| unit.stat(StatId::MOVE_SPEED)))
            }
            // These rules have no fear, knockback or blink.
            _ => continue,
        };
        steps[row] += way * speed * tick;
        facings[row] = way.normalize_or(facings[row]);
    }
    let (x, y) = split(places.into_iter().zip(steps).map(|(from, step)| slide(from, step)));
    battle.set_positions(&x, &y)?;
    let (x, y) = split(facings.into_iter());
    Ok(battle.set_facings(&x, &y)?)
}

fn split(points: impl Iterator<Item = Vec2>) -> (Vec<f32>, Vec<f32>) {
    points.map(|point| (point.x, point.y)).unzip()
}

/// For each row, a step out of the bodies that it overlaps. The engine does not push the units that the host moves.
fn elbow_room(battle: &mut Battle) -> Result<Vec<Vec2>> {
    let (mut steps, mut touching) = (vec![Vec2::ZERO; battle.unit_count()], Vec::new());
    let living = battle.units().filter(|unit| unit.is_alive());
    let bodies: HashMap<_, _> = living.map(|unit| (unit.id(), (unit.row(), unit.position(), unit.radius()))).collect();
    let space = battle.space();
    for (&id, &(row, here, radius)) in &bodies {
        space.within(&Area::circle(here, radius)?, Selection::ALL.except(id), &mut touching)?;
        // Floats add up the same only in the same order.
        touching.sort_unstable();
        for (_, there, other_radius) in touching.iter().map(|other| bodies[other]) {
            steps[row] += (here - there).normalize_or_zero() * (radius + other_radius - here.distance(there)) / 2.0;
        }
    }
    Ok(steps)
}

/// A square of swordsmen and archers.
fn company(rules: &Rules, faction: FactionId, center: Vec2, side: usize, order: Order) -> Result<Vec<Spawn>> {
    let kinds = [rules.unit("swordsman")?, rules.unit("archer")?];
    let place = |nth: usize| center + vec2((nth % side) as f32, (nth / side) as f32) - side as f32 / 2.0;
    Ok((0..side * side).map(|nth| Spawn::new(kinds[nth % 2], faction).at(place(nth)).order(order)).collect())
}

fn draw(battle: &Battle, raiders: FactionId) {
    let living = battle.units().filter(|unit| unit.is_alive());
    let marks: HashMap<_, _> =
        living.map(|unit| (cell_of(unit.position()), if unit.faction() == raiders { 'R' } else { 'g' })).collect();
    println!("After {} s:", battle.tick() / battle.rules().tick_rate());
    // Letters are about twice as tall as wide.
    for y in (0..HEIGHT).step_by(2).rev() {
        let ground = |x| if is_open((x, y)) { &'.' } else { &'#' };
        let mark = |x| marks.get(&(x, y)).or(marks.get(&(x, y + 1))).unwrap_or(ground(x));
        println!("{}", (0..WIDTH).map(mark).collect::<String>());
    }
}

fn main() -> Result<()> {
    let rules = Rules::from_toml(RULES)?;
    let (raiders, guards, second) = (rules.faction("raiders")?, rules.faction("guards")?, rules.tick_rate());
    let mut battle = Battle::new(rules.clone(), Config { events: EventKinds::HITS, ..Config::default() })?;
    battle.spawn_all(&company(&rules, guards, CAMP, 7, Order::Hold)?)?;
    let army = battle.spawn_all(&company(&rules, raiders, vec2(28.0, 9.0), 13, Order::AttackMove(CAMP))?)?;
    battle.set_mover(&army, Mover::Host)?;
    let (flow, vetoes) = (FlowField::toward(CAMP), Arc::new(AtomicUsize::new(0)));
    battle.set_fire_hook(Wall(vetoes.clone()));

    let alive = |battle: &Battle, side| battle.units().filter(|unit| unit.is_alive() && unit.faction() == side).count();
    while alive(&battle, guards) > 0 {
        ensure!(battle.tick() < MOST_SECONDS * second, "the camp still stands after {MOST_SECONDS} s");
        if [0, 7 * second].contains(&battle.tick()) {
            draw(&battle, raiders);
        }
        steer(&mut battle, &flow)?;
        battle.step();

        ensure!(battle.units().all(|unit| is_open(cell_of(unit.position()))), "somebody is in the wall");
        for hit in battle.events().hits() {
            let attacker = hit.attacker.and_then(|attacker| battle.unit(attacker.id));
            ensure!(attacker.is_some_and(|it| is_clear(it.position(), hit.position)), "{hit:?} went through the wall");
        }
    }
    draw(&battle, raiders);

    let (survivors, hits, vetoes) = (alive(&battle, raiders), battle.tally().hits, vetoes.load(Relaxed));
    ensure!(vetoes > 0, "nobody tried to shoot through the wall");
    println!("{survivors} of {} raiders took the camp. {hits} hits landed, none through the wall.", army.len());
    println!("The wall blocked {vetoes} lines of fire.");
    Ok(())
}
