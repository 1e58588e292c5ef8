//! Frames of the field. Nobody knows how long a battle will last, so a full film drops every other frame and slows down.

use super::Numbers;
use super::roster::Roster;
use maniple::{Battle, Definition, FactionId};
use serde_json::{Value, json};

const FRAMES_A_SECOND: u32 = 10;
const MAX_FRAMES: usize = 2_000;
/// Units times frames. The page holds 11 bytes for each.
const MAX_POSES: usize = 12_000_000;
/// A position is kept to this share of the smallest radius.
const GRAIN: f32 = 1.0 / 12.0;
/// This keeps the edge of the world within 31 bits.
const FINEST_GRAIN: f32 = 0.001;
// These three are known to `page/footage.js` too.
const DEAD: u8 = 1;
const HEALTH_STEPS: f64 = 32.0;
const HEADINGS: f32 = 32.0;

#[derive(Clone, Copy, Default)]
struct Pose {
    x: i32,
    y: i32,
    /// 0 off the field, then [`DEAD`], then the steps of health.
    state: u8,
    faction: u8,
    heading: u8,
}

struct Frame {
    tick: u32,
    poses: Vec<Pose>,
    /// The living units of each faction and their health, shown or not.
    strength: Vec<(u32, f64)>,
}

pub struct Film {
    frames: Vec<Frame>,
    ticks_a_frame: u32,
    /// The distance that 1 stands for.
    pub grain: f32,
}

impl Film {
    pub fn new(battle: &Battle, roster: &Roster) -> Self {
        let smallest = roster.cast.iter().map(|member| member.radius).filter(|&radius| radius > 0.0).reduce(f32::min);
        let grain = (smallest.unwrap_or(0.5) * GRAIN).max(FINEST_GRAIN);
        let mut film =
            Self { frames: Vec::new(), ticks_a_frame: battle.rules().tick_rate().div_ceil(FRAMES_A_SECOND), grain };
        film.shoot(battle, roster);
        film
    }

    pub fn watch(&mut self, battle: &Battle, roster: &Roster) {
        if (battle.tick() - self.frames[0].tick).is_multiple_of(self.ticks_a_frame) {
            self.shoot(battle, roster);
            // With an odd count the newest frame is among those kept.
            if self.frames.len() % 2 == 1 && self.frames.len() > MAX_FRAMES.min(MAX_POSES / roster.cast.len().max(1)) {
                self.thin();
            }
        }
    }

    /// Drops every other frame but the last, and returns whether there was any to drop.
    pub fn thin(&mut self) -> bool {
        let (count, mut places) = (self.frames.len(), 0..);
        self.frames.retain(|_| places.next().is_some_and(|place| place % 2 == 0 || place == count - 1));
        self.ticks_a_frame *= 2;
        self.frames.len() < count
    }

    pub fn shoot(&mut self, battle: &Battle, roster: &Roster) {
        self.frames.pop_if(|last| last.tick == battle.tick());
        let (columns, mut poses) = (battle.columns(), vec![Pose::default(); roster.cast.len()]);
        let mut strength = vec![(0, 0.0); battle.rules().all::<FactionId>().len()];
        for (row, &id) in columns.ids().iter().enumerate() {
            let (alive, health, faction) =
                (columns.alive()[row], columns.health()[row], columns.factions()[row].index());
            if alive {
                strength[faction] = (strength[faction].0 + 1, strength[faction].1 + health);
            }
            let Some(slot) = roster.get(id).and_then(|member| member.slot) else { continue };
            let most = f64::from(columns.max_health()[row]);
            let steps = if most > 0.0 { (health / most * HEALTH_STEPS).clamp(1.0, HEALTH_STEPS) } else { HEALTH_STEPS };
            let turns = columns.facing_y()[row].atan2(columns.facing_x()[row]) / std::f32::consts::TAU;
            poses[slot] = Pose {
                x: (columns.x()[row] / self.grain).round() as i32,
                y: (columns.y()[row] / self.grain).round() as i32,
                state: if columns.withdrawn()[row] { 0 } else { DEAD + if alive { steps.round() as u8 } else { 0 } },
                faction: faction as u8,
                heading: (turns * HEADINGS).round().rem_euclid(HEADINGS) as u8,
            };
        }
        self.frames.push(Frame { tick: battle.tick(), poses, strength });
    }

    pub fn index(&self) -> Vec<Value> {
        let entry = |frame: &Frame| {
            let (alive, health): (Vec<_>, Vec<_>) =
                frame.strength.iter().map(|&(alive, health)| (alive, health.round() as i64)).unzip();
            json!({ "tick": frame.tick, "slots": frame.poses.len(), "alive": alive, "health": health })
        };
        self.frames.iter().map(entry).collect()
    }

    /// The cast's kinds and radii, then for each frame each field's changes since the frame before.
    pub fn encode(&self, roster: &Roster, numbers: &mut Numbers) {
        const FIELDS: [fn(&Pose) -> i32; 5] =
            [|it| it.x, |it| it.y, |it| it.state.into(), |it| it.faction.into(), |it| it.heading.into()];
        numbers.extend(roster.cast.iter().map(|member| member.troop.1.index() as i32));
        numbers.extend(roster.cast.iter().map(|member| (member.radius / self.grain).round() as i32));
        let mut before: &[Pose] = &[];
        for frame in &self.frames {
            for field in FIELDS {
                let change = |(slot, pose)| field(pose) - before.get::<usize>(slot).map_or(0, field);
                numbers.extend(frame.poses.iter().enumerate().map(change));
            }
            before = &frame.poses;
        }
    }
}
