//! Makes an image of a battle.

use super::image::{BuffRecord, Image, ShotRecord, StatBlockRecord, UnitRecord, WholeRecord};
use crate::battle::Battle;
use crate::rules::{Definition, FactionId, Time};
use crate::state::{Extras, Loadout, NO_ROW, PoolState, Relations, StatBlock, StatBlocks, State, column, flag};
use glam::Vec2;
use hashbrown::HashMap;

/// Numbers stat blocks from 1 as they come. A battle's own ids for them depend on how its work was shared, and on units
/// that an audience may not see.
#[derive(Default)]
pub(crate) struct Numbering(HashMap<u32, u32>);

impl Numbering {
    pub fn of(&mut self, id: u32) -> u32 {
        let next = self.0.len() as u32 + 1;
        *self.0.entry(id).or_insert(next)
    }
}

impl Image {
    /// With the units of some rows. It has the battle's own numbers for stat blocks until they are gathered.
    pub fn of(battle: &Battle, rows: impl Iterator<Item = usize>) -> Self {
        let state = &battle.state;
        let flights = state.shots.iter().flat_map(|page| page.iter()).map(|(shot, flight)| ShotRecord {
            position: flight.position,
            aim: flight.aim,
            step: flight.step,
            homing: flight.chased != NO_ROW,
            shot,
        });
        let (mut shots, mut zones): (Vec<_>, _) = (flights.collect(), state.zones.clone());
        shots.sort_unstable_by_key(|record| record.shot.id);
        zones.sort_unstable_by_key(|zone| zone.id);
        Self {
            whole: WholeRecord { tally: battle.tally(), ..whole(state) },
            stat_blocks: Default::default(),
            units: units(state, rows),
            shots,
            zones,
            pending: battle.engine.pending.clone(),
            published: battle.engine.published.clone(),
        }
    }

    /// Adds a record of each stat block that the others name, under the number that `renumber` gives it.
    pub fn gather_stat_blocks(&mut self, stat_blocks: &StatBlocks, mut renumber: impl FnMut(u32, &StatBlock) -> u32) {
        let of_units = self.units.iter_mut().flat_map(|unit| {
            std::iter::once(&mut unit.stat_block).chain(unit.buffs.iter_mut().map(|buff| &mut buff.dealer.stat_block))
        });
        let of_shots = self.shots.iter_mut().map(|record| &mut record.shot.dealer.stat_block);
        let named = of_units.chain(of_shots).chain(self.zones.iter_mut().map(|zone| &mut zone.cause.dealer.stat_block));
        for number in named.filter(|number| **number != StatBlocks::NOBODY) {
            let stat_block = stat_blocks.get(*number);
            *number = renumber(*number, stat_block);
            self.stat_blocks.entry(*number).or_insert_with(|| StatBlockRecord {
                loadout: Loadout::clone(&stat_block.key.loadout),
                condition: stat_block.key.condition.clone(),
                upgrades: stat_block.upgrades.to_vec(),
            });
        }
    }
}

fn whole(state: &State) -> WholeRecord {
    let (facts, factions) = (&state.facts, state.facts.rules.all::<FactionId>());
    let (usual, (vacancies, slots)) = (Relations::new(&facts.rules.0), facts.ids.vacancies());
    let mut whole = WholeRecord {
        tick: facts.now,
        seed: facts.seed,
        commands: state.commands,
        hosts_new_units: state.hosts_new_units,
        slots,
        vacancies: vacancies.collect(),
        ..WholeRecord::default()
    };
    for faction in factions.clone() {
        whole.spawned.push((faction, state.spawned[faction.index()]));
        whole.sight.extend(facts.sight[faction.index()].clone().map(|mask| (faction, mask)));
        let relations =
            factions.clone().take(faction.index()).map(|b| (faction, b, facts.relations.between(faction, b)));
        whole.relations.extend(relations.filter(|&(a, b, relation)| relation != usual.between(a, b)));

        let (first, now) = (&facts.rules.0.factions[faction.index()].upgrades, facts.stat_blocks.upgrades(faction));
        let lost = first.iter().filter(|had| now.iter().all(|has| has.0 != had.0)).map(|had| (had.0, 0));
        let changed = lost.chain(now.iter().copied().filter(|has| !first.contains(has)));
        whole.upgrades.extend(changed.map(|(upgrade, level)| (faction, upgrade, level)));
    }
    whole
}

fn units(state: &State, rows: impl Iterator<Item = usize>) -> Vec<UnitRecord> {
    read_columns!(state, id: Id, user_data: UserData, x: X, y: Y, stat_block: StatBlock, home: Home, ordinal: Ordinal);
    read_columns!(state, alive: Alive, combat_ends: CombatEnds, flags: Flags, order_kind: CurrentOrder, goal_x: GoalX, goal_y: GoalY);
    read_columns!(state, queued: Queued, target: Target, reach: Reach, speed: Speed, step_x: StepX, step_y: StepY);
    read_columns!(state, reload: FirstReload, other_reloads: OtherReloads, facing_x: FacingX, facing_y: FacingY);
    read_columns!(state, health: Health, max_health: MaxHealth, pool_states: PoolStates, buffs: ActiveBuffs);
    read_columns!(state, died_at: DiedAt, extras: AnyExtras);
    let (tables, now) = (&*state.facts.rules.0, Time::at(state.facts.now));
    let record = |row: usize| {
        let own = state.facts.stat_blocks.get(stat_block[row]);
        let pools = tables.kinds[own.kind.index()]
            .pools
            .iter()
            .filter_map(|pool| Some((pool.id, state.units.pool_values(row)[pool.extra?], own.max_of(tables, pool))));
        let buffs = buffs[row].iter().map(|buff| BuffRecord {
            id: buff.id,
            stacks: buff.stacks,
            ends: buff.ends(),
            next_pulse: buff.next_pulse(),
            dealer: buff.dealer,
            charge: buff.charge,
            provenance: buff.provenance(),
        });
        let running = |extras: &Extras| extras.timers.iter().copied().filter(|timer| timer.until > now).collect();
        UnitRecord {
            position: Vec2::new(x[row], y[row]),
            facing: Vec2::new(facing_x[row], facing_y[row]),
            health: health[row],
            step: Vec2::new(step_x[row], step_y[row]),
            id: id[row],
            user_data: user_data[row],
            max_health: max_health[row],
            home: home[row],
            alive: alive[row],
            order_kind: order_kind[row],
            goal: Vec2::new(goal_x[row], goal_y[row]),
            reach: reach[row],
            speed: speed[row],
            ordinal: ordinal[row],
            pools: pools.collect(),
            flags: flags[row] & flag::REMEMBERED,
            stat_block: stat_block[row],
            target: target[row],
            combat_ends: combat_ends[row].get(),
            died_at: died_at[row],
            reloads: std::iter::once(reload[row]).chain(other_reloads[row].iter().copied()).collect(),
            queued: queued[row].to_vec(),
            pool_states: pool_states[row].iter().copied().filter(|held| *held != PoolState::new(held.pool)).collect(),
            link: state.links.of_child.get(&id[row]).cloned().map(Box::new),
            buffs: buffs.collect(),
            extras: extras[row].as_deref().map(|extras| Extras { timers: running(extras), ..extras.clone() }.into()),
        }
    };
    rows.map(record).collect()
}
