//! A hash of everything that decides the future.

use super::Battle;
use crate::rules::{Definition, FactionId, Time};
use crate::state::digest::{Digest, hash_words, pair, point};
use crate::state::{
    NO_ROW, Order, Payload, PoolState, Relation, Shots, StatBlocks, State, TimerKey, UnitId, Units, column, flag,
};
use crate::work::share;
use glam::Vec2;
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

const CHUNK_ROWS: usize = 2048;

impl Battle {
    /// A hash of the battle's logical state. Two battles with the same rules, seed and commands have the
    /// same one on every machine, whatever their threads, chunks, subscriptions and user data.
    pub fn checksum(&self) -> u64 {
        let (state, len) = (&self.state, self.unit_count());
        // Sums make the order of rows and shots irrelevant.
        let sum = AtomicU64::new(0);
        self.pool.run_if(self.engine.is_worth_sharing(len), |workers| {
            share(&mut vec![(); workers], 0..len.div_ceil(CHUNK_ROWS).max(state.shots.len()), |(), number| {
                let rows = len.min(number * CHUNK_ROWS)..len.min((number + 1) * CHUNK_ROWS);
                let shots = state.shots.get(number).map_or(0, |page| hash_shots(page, &state.facts.stat_blocks));
                sum.fetch_add(hash_units(state, rows).wrapping_add(shots), Relaxed);
            });
        });
        let (facts, mut digest) = (&state.facts, Digest::default());
        let zones = state.zones.iter().map(|zone| {
            let rest = [zone.id, zone.zone.into(), zone.next_pulse.0, zone.ends.0];
            hash_words(rest, hash_words(zone.cause.words(&facts.stat_blocks), 0))
        });
        digest.word(zones.fold(sum.into_inner(), u64::wrapping_add));

        digest.word(facts.seed).pair(facts.now, state.commands).word(state.hosts_new_units);
        for faction in facts.rules.all::<FactionId>() {
            let [hostile, allied] = [Relation::Hostile, Relation::Allied].map(|it| facts.relations.with(faction, it));
            digest.word(hostile).word(allied).word(state.spawned[faction.index()]);
            digest.each(1, facts.stat_blocks.upgrades(faction), |digest, &(upgrade, level)| {
                digest.pair(upgrade.number(), level)
            });
            digest.each(5, &facts.sight[faction.index()], |digest, mask| mask.digest(digest));
        }
        let (vacancies, slots) = facts.ids.vacancies();
        digest.word(slots).each(2, vacancies.map(UnitId::to_bits), Digest::word);
        digest.each(3, &state.links.of_child, |digest, (child, link)| {
            digest.word(child.to_bits()).word(link.parent.to_bits());
            digest.each(4, &link.pools, |digest, pool| {
                digest.word(pool.pool.number()).real(pool.own).real(pool.parent).real(pool.written)
            })
        });
        digest.finish()
    }
}

fn hash_shots(page: &Shots, stat_blocks: &StatBlocks) -> u64 {
    let hashes = page.iter().map(|(shot, flight)| {
        let (Payload::Weapon(payload) | Payload::Volley(payload)) = shot.payload;
        let switches = u32::from(matches!(shot.payload, Payload::Volley(_))) | u32::from(flight.chased != NO_ROW) << 1;
        let [a, b, c, d, e, f] = shot.cause(flight.aim, None).words(stat_blocks);
        let (what, when) = (pair(payload, shot.projectile), pair(shot.launched, switches));
        let (place, numbers) = (point(flight.position), point(Vec2::new(flight.step, shot.expected)));
        hash_words([a, b, c, d, e, f, shot.id, shot.target.to_bits(), what, when, place, numbers], 0)
    });
    hashes.fold(0, u64::wrapping_add)
}

pub(super) fn hash_units(state: &State, rows: Range<usize>) -> u64 {
    // Slices of one length need no checks of bounds.
    macro_rules! slices {
        ($($name:ident: $Column:ident),*) => {
            read_columns!(state, $($name: $Column),*);
            $(let $name = &$name[rows.clone()];)*
        };
    }
    slices!(id: Id, x: X, y: Y, stat_block: StatBlock, home: Home, ordinal: Ordinal, combat_ends: CombatEnds, flags: Flags);
    slices!(order_kind: CurrentOrder, step_x: StepX, step_y: StepY, goal_x: GoalX, goal_y: GoalY);
    slices!(target: Target, reload: FirstReload,  health: Health);
    slices!(facing_x: FacingX, facing_y: FacingY,  died_at: DiedAt);
    let (facts, mut digest, mut sum) = (&state.facts, Digest::default(), 0u64);
    // A timer that has run out is the same as any other that has.
    let (now, next_tick, units) = (facts.now, Time::at(facts.now + 1), &state.units);
    slices!(withdrawn: Withdrawn);
    for at in 0..rows.len() {
        let (stat_block, of) =
            (facts.stat_blocks.get(stat_block[at]), |x: &[f32], y: &[f32]| point(Vec2::new(x[at], y[at])));
        let (row, remembered) = (rows.start + at, flag::REMEMBERED & !flag::RETURNING);
        let words = [
            id[at].to_bits(),
            stat_block.key.loadout.digest(),
            target[at].to_bits(),
            (health[at] + 0.0).to_bits(),
            of(x, y),
            of(facing_x, facing_y),
            of(step_x, step_y),
            of(goal_x, goal_y),
            point(home[at]),
            pair(
                flags[at] & remembered | u32::from(withdrawn[at]) << 16 | (order_kind[at] as u32) << 24,
                combat_ends[at].get().saturating_sub(now),
            ),
            pair(ordinal[at], died_at[at]),
            reload[at].old_normalised(next_tick),
        ];
        let mut hash = hash_words(words, 0);
        for buff in &units.lists::<column::Buffs>()[row] {
            hash = hash_words(buff.words(), hash ^ facts.stat_blocks.get(buff.dealer.stat_block).offense.digest);
        }
        hash_extras(&mut digest, units, row, Time::at(now));
        digest.each(22, (flags[at] & flag::RETURNING != 0).then_some(1u8), Digest::word);
        digest.each(2, &units.lists::<column::OtherReloads>()[row], |digest, &reload| {
            digest.word(reload.old_normalised(next_tick))
        });
        digest.each(3, &units.lists::<column::QueuedOrders>()[row], |digest, &order| hash_order(digest, order));
        digest.each(
            4,
            &units.per_pool::<column::PoolValue>()[row * units.pools()..][..units.pools()],
            |digest, &value| digest.real(value),
        );
        digest.each(
            5,
            units.lists::<column::PoolStates>()[row].iter().filter(|state| **state != PoolState::new(state.pool)),
            hash_pool_state,
        );
        if !digest.is_empty() {
            hash = digest.word(hash).finish();
        }
        sum = sum.wrapping_add(hash);
    }
    sum
}

fn hash_order(digest: &mut Digest, order: Order) -> &mut Digest {
    let (order_kind, goal) = order.split();
    digest.word(order_kind as u8).point(goal.unwrap_or_default()).word(order.ordered_target().to_bits())
}

fn hash_pool_state<'a>(digest: &'a mut Digest, state: &PoolState) -> &'a mut Digest {
    let switches = [
        state.enabled,
        state.immune,
        state.regenerating,
        state.degenerating.is_some(),
        state.degenerating == Some(true),
    ];
    digest
        .pair(state.pool.number(), state.latch as u8)
        .word(switches.into_iter().fold(0u8, |bits, on| bits << 1 | u8::from(on)));
    digest.word(state.changed_at.map_or(0, |tick| tick + 1)).word(state.next_pulse.0).real(state.share_put_by)
}

fn hash_extras(digest: &mut Digest, units: &Units, row: usize, now: Time) {
    digest.each(10, units.lists::<column::Timers>()[row].iter().filter(|timer| timer.until > now), |digest, timer| {
        let (sort, number): (u8, u32) = match timer.key {
            TimerKey::GlobalCooldown => (0, 0),
            TimerKey::Cooldown(ability) => (1, ability.0.into()),
            TimerKey::Charge(ability) => (2, ability.0.into()),
            TimerKey::Rotation(entry) => (3, entry),
            TimerKey::Proc(proc) => (4, proc),
            TimerKey::Chained(proc) => (5, proc),
            TimerKey::Released => (6, 0),
            TimerKey::Return => (7, 0),
        };
        digest.pair(sort, number).word(timer.from.0).word(timer.until.0)
    });
    digest.each(11, units.lists::<column::CurrentCast>().one(row), |digest, cast| {
        cast.target.digest(digest.word(cast.ability.number())).word(cast.from.0).word(cast.until.0);
        digest.each(12, cast.next_pulse, |digest, time| digest.word(time.0))
    });

    digest.each(23, &units.lists::<column::Payments>()[row], |digest, it| {
        digest.word(it.pool.number()).word(it.amount.to_bits())
    });
    digest.each(13, units.lists::<column::NextCast>().one(row), |digest, it| {
        it.target.digest(digest.word(it.ability.number()))
    });
    digest
        .each(14, &units.lists::<column::Threat>()[row], |digest, it| digest.word(it.rival.to_bits()).real(it.amount));
    let progress = units.lists::<column::Progression>().one(row).unwrap_or_default();
    digest.each(15, progress.level, Digest::word).each(
        16,
        Some(progress.experience).filter(|&it| it > 0.0),
        Digest::real,
    );
    let (summoned, detail) = (
        units.lists::<column::Summoning>().one(row),
        units.lists::<column::OrderDetails>().one(row).unwrap_or_default(),
    );
    digest.each(17, summoned.and_then(|it| it.owner.some()).map(UnitId::to_bits), Digest::word).each(
        18,
        summoned.and_then(|it| it.vanishes_at),
        Digest::word,
    );
    digest.each(19, detail.target.some().map(UnitId::to_bits), Digest::word);
    digest.each(20, Some(detail.patrol_from).filter(|&it| it != Vec2::ZERO), Digest::point);
    digest.each(21, units.lists::<column::RoamsAt>().one(row), Digest::word);
}
