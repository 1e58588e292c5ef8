//! A scenario being fought, and how it ends.

use super::host::Host;
use crate::battle::{Battle, Selection};
use crate::rules::{Definition, FactionId, PoolId};
use crate::state::{Relation, Tally, UnitId, column};
use hashbrown::HashMap;

const STALEMATE_SECONDS: u32 = 60;
/// Most lulls end sooner than this, and measuring one costs a search for every unit.
const SHORT_LULL_SECONDS: u32 = 10;
/// Jostling in a crowd is not closing in.
const LEAST_APPROACH: f32 = 0.1;

/// How a scenario ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// No enemies remain. Of several factions left at peace, this is the one with the most units.
    Victory(FactionId),
    /// Nobody remains, besides neutral factions, wildlife and units without health.
    Draw,
    /// For a minute nobody was hurt or closed on an enemy.
    Stalemate,
    /// The scenario's `time_limit` ran out.
    TimeUp,
}

/// What a faction has left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// The faction.
    pub faction: FactionId,
    /// Its living units.
    pub alive: usize,
    /// The sum of their health.
    pub health: f64,
}

/// A scenario's battle, with what it takes to tell when that is over.
#[derive(Debug)]
pub struct Run {
    battle: Battle,
    host: Host,
    last_tick: u32,
    /// Whether only the clock ends it.
    endless: bool,
    /// The deaths and the number of units when the sides were last counted, and the outcome by that count.
    counted: Option<((u64, usize), Option<Outcome>)>,
    last_hurt: (Tally, u32),
    /// When a lull was first measured, and each unit's distance to its nearest enemy then.
    lull: Option<(u32, HashMap<UnitId, f32>)>,
}

impl Run {
    pub(super) fn new(battle: Battle, host: Host, time_limit: f64, endless: bool) -> Self {
        let last_tick = crate::rules::Time::from_seconds(time_limit, battle.rules().tick_rate()).next_tick();
        Self { battle, host, endless, last_tick, counted: None, last_hurt: (Tally::default(), 0), lull: None }
    }

    /// The battle.
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// The battle, for commands and queries.
    pub fn battle_mut(&mut self) -> &mut Battle {
        self.counted = None;
        &mut self.battle
    }

    /// The battle alone, to go on without the scenario.
    pub fn into_battle(self) -> Battle {
        self.battle
    }

    /// Makes the workload's own calls, if it has any, and runs one tick, whether or not the scenario is over.
    pub fn step(&mut self) {
        // A refused call changes nothing, and only a battle that its caller has filled to the limit refuses these.
        self.host.act(&mut self.battle).ok();
        self.battle.step();
    }

    /// Steps until the scenario is over.
    pub fn finish(&mut self) -> Outcome {
        loop {
            match self.outcome() {
                Some(outcome) => return outcome,
                None => self.step(),
            }
        }
    }

    /// How the scenario has ended, if it has. Ask after every step, since this is what watches for a stalemate.
    pub fn outcome(&mut self) -> Option<Outcome> {
        if self.endless {
            return (self.battle.tick() >= self.last_tick).then_some(Outcome::TimeUp);
        }
        let census = (self.battle.tally().deaths, self.battle.unit_count());
        let decided = match self.counted {
            Some((counted, None)) if counted == census => None,
            _ => self.decided(),
        };
        self.counted = Some((census, decided));
        // A last shot in the air may yet make it a draw.
        let decided = decided.filter(|_| self.battle.projectiles().next().is_none());
        decided
            .or_else(|| self.is_stalemate().then_some(Outcome::Stalemate))
            .or((self.battle.tick() >= self.last_tick).then_some(Outcome::TimeUp))
    }

    /// An outcome and the time so far in words, such as "red wins after 41.2 s". `None` is a battle that goes on.
    pub fn verdict(&self, outcome: Option<Outcome>) -> String {
        let rules = self.battle.rules();
        let verdict = match outcome {
            Some(Outcome::Victory(faction)) => {
                format!("{} wins", rules.info(faction).map_or("", |info| &info.display_name))
            }
            Some(Outcome::Draw) => "A draw: nobody is left".into(),
            Some(Outcome::Stalemate) => "A stalemate".into(),
            Some(Outcome::TimeUp) => "Time is up".into(),
            None => "Still fighting".into(),
        };
        format!("{verdict} after {:.1} s", f64::from(self.battle.tick()) / f64::from(rules.tick_rate()))
    }

    /// Each faction's living units and health.
    pub fn standings(&self) -> Vec<Standing> {
        let mut standings: Vec<_> =
            self.battle.rules().all().map(|faction| Standing { faction, ..Standing::default() }).collect();
        let columns = self.battle.columns();
        for row in (0..columns.ids().len()).filter(|&row| columns.alive()[row]) {
            let standing = &mut standings[columns.factions()[row].index()];
            (standing.alive, standing.health) = (standing.alive + 1, standing.health + columns.health()[row]);
        }
        standings
    }

    fn decided(&self) -> Option<Outcome> {
        let (state, tables, columns) = (&self.battle.state, &self.battle.rules().0, self.battle.columns());
        let (mut counts, mut present) = ([0usize; crate::limits::MAX_FACTIONS], Vec::new());
        for (&stat_block, &alive) in state.units.read::<column::StatBlock>().iter().zip(columns.alive()) {
            // A charm wears off, so it wins no battle.
            let own = &state.facts.stat_blocks.get(stat_block).key().loadout;
            let (kind, faction) = (&tables.kinds[own.kind.index()], own.faction);
            if !(alive || kind.respawn.is_some())
                || tables.factions[faction.index()].wildlife
                || kind.pool(PoolId::HEALTH).is_none()
            {
                continue;
            }
            counts[faction.index()] += 1;
            if counts[faction.index()] == 1 {
                if present.iter().any(|&other| self.battle.relation(faction, other) == Some(Relation::Hostile)) {
                    return None;
                }
                present.push(faction);
            }
        }
        let contenders = present.into_iter().filter(|faction| !tables.factions[faction.index()].neutral);
        let strongest = contenders.min_by_key(|&faction| (std::cmp::Reverse(counts[faction.index()]), faction.index()));
        Some(strongest.map_or(Outcome::Draw, Outcome::Victory))
    }

    fn is_stalemate(&mut self) -> bool {
        let (tally, now, second) = (self.battle.tally(), self.battle.tick(), self.battle.rules().tick_rate());
        if tally.since(&self.last_hurt.0).damage() > 0.0 {
            (self.last_hurt, self.lull) = ((tally, now), None);
        }
        let (began, measured) = (self.lull.as_ref().map_or(self.last_hurt.1, |lull| lull.0), self.lull.is_some());
        let wait = if measured { STALEMATE_SECONDS } else { SHORT_LULL_SECONDS };
        if now < began + wait * second {
            return false;
        }
        let distances = self.distances();
        let closed = |before: &HashMap<UnitId, f32>| {
            distances.iter().any(|(id, now)| before.get(id).is_none_or(|then| now + LEAST_APPROACH < *then))
        };
        let stalemate = self.lull.as_ref().is_some_and(|(_, before)| !closed(before));
        if !stalemate {
            self.lull = Some((if measured { now } else { began }, distances));
        }
        stalemate
    }

    fn distances(&mut self) -> HashMap<UnitId, f32> {
        let living = self.battle.units().filter(|unit| unit.is_alive());
        let living: Vec<_> =
            living.map(|unit| (unit.id(), unit.position(), Selection::hostile_to(unit.faction()))).collect();
        let space = self.battle.space();
        living
            .into_iter()
            .filter_map(|(id, at, enemies)| Some((id, space.nearest(at, f32::INFINITY, enemies).ok()??.1)))
            .collect()
    }
}
