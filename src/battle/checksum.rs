//! A hash of everything that decides the future.

use super::Battle;
use crate::rules::{FactionId, Time};
use crate::state::{Digest, Order, Payload, PoolState, State, column, flag};
use crate::work::share;
use glam::Vec2;
use std::ops::Range;

const CHUNK_ROWS: usize = 4096;

impl Battle {
    /// A hash of the battle's logical state. Two battles with the same rules, seed and commands have the
    /// same one on every machine, whatever their threads, chunks, subscriptions and user data.
    pub fn checksum(&self) -> u64 {
        let (state, len) = (&self.state, self.unit_count());
        // Sums make the order of rows and shots irrelevant.
        let units = self.pool.run_if(self.engine.is_worth_sharing(len), |workers| match workers {
            1 => hash_units(state, 0..len),
            _ => {
                let mut sums = vec![0u64; workers];
                share(&mut sums, (0..len).step_by(CHUNK_ROWS), |sum, first| {
                    *sum = sum.wrapping_add(hash_units(state, first..len.min(first + CHUNK_ROWS)));
                });
                sums.into_iter().fold(0, u64::wrapping_add)
            }
        });
        let (facts, mut digest) = (&state.facts, Digest::default());
        let shots = state.shots.iter().flat_map(|page| page.iter()).map(|(shot, flight)| {
            let following = flight.chased != crate::state::NO_ROW;
            let (Payload::Weapon(payload) | Payload::Volley(payload)) = shot.payload;
            shot.cause(flight.aim, None).digest(&mut digest, &facts.sheets).word(shot.id).word(shot.target.to_bits());
            digest
                .pair(payload, matches!(shot.payload, Payload::Volley(_)))
                .pair(shot.projectile, following)
                .word(shot.launched);
            digest.point(flight.position).real(flight.step).real(shot.expected).finish()
        });
        let shots = shots.fold(0, u64::wrapping_add);
        let zones = state.zones.iter().map(|zone| {
            zone.cause
                .digest(&mut digest, &facts.sheets)
                .word(zone.id)
                .word(zone.zone)
                .word(zone.next_pulse.0)
                .word(zone.ends.0)
                .finish()
        });
        let shots = zones.fold(shots, u64::wrapping_add);

        digest.word(facts.seed).pair(facts.now, state.commands).word(units).word(shots);
        for faction in facts.rules.all::<FactionId>() {
            let [hostile, allied] =
                [crate::Relation::Hostile, crate::Relation::Allied].map(|it| facts.relations.with(faction, it));
            digest.word(hostile).word(allied).word(state.spawned[usize::from(faction.0)]);
            digest.each(1, facts.sheets.upgrades(faction), |digest, &(upgrade, level)| digest.pair(upgrade.0, level));
        }
        digest.each(2, facts.ids.upcoming(), Digest::word);
        digest.each(3, &state.links.of_child, |digest, (child, link)| {
            digest.word(child.to_bits()).word(link.parent.to_bits());
            digest.each(4, &link.pools, |digest, pool| {
                digest.word(pool.pool.0).real(pool.own).real(pool.parent).real(pool.written)
            })
        });
        digest.finish()
    }
}

fn hash_units(state: &State, rows: Range<usize>) -> u64 {
    macro_rules! read {
        ($($name:ident: $Column:ident),*) => { $(let $name = state.units.read::<column::$Column>();)* };
    }
    read!(id: Id, x: X, y: Y, sheet: Sheet, home: Home, ordinal: Ordinal, calm_at: CalmAt, flags: Flags, duty: CurrentDuty);
    read!(step_x: StepX, step_y: StepY);
    read!(goal_x: GoalX, goal_y: GoalY, queued: Queued, target: Target, reload: FirstReload);
    read!(other_reloads: OtherReloads, extras: AnyExtras);
    read!(facing_x: FacingX, facing_y: FacingY, health: Health, pool_states: PoolStates, buffs: ActiveBuffs, died_at: DiedAt);
    let (facts, mut digest) = (&state.facts, Digest::default());
    // A timer that has run out is the same as any other that has.
    let (now, next_tick) = (facts.now, Time::at(facts.now + 1));
    let hashes = rows.map(|row| {
        let sheet = facts.sheets.get(sheet[row]);
        let remembered = if sheet.auras.is_empty() { flag::REMEMBERED & !flag::FRESH } else { flag::REMEMBERED };
        digest.word(id[row].to_bits()).word(sheet.key.loadout.digest()).word(target[row].to_bits()).real(health[row]);
        digest.point(Vec2::new(x[row], y[row])).point(Vec2::new(facing_x[row], facing_y[row])).point(home[row]);
        digest.point(Vec2::new(step_x[row], step_y[row]));
        digest.point(Vec2::new(goal_x[row], goal_y[row])).pair(flags[row] & remembered, duty[row] as u8);
        digest
            .pair(ordinal[row], died_at[row])
            .word(calm_at[row].get().saturating_sub(now))
            .word(reload[row].normalised(next_tick));
        digest.each(1, buffs[row].iter(), |digest, buff| {
            digest
                .pair(u32::from(buff.id.0) << 16 | u32::from(buff.stacks), buff.charge.to_bits())
                .word(buff.dealer.id.to_bits());
            buff.lineage
                .digest(digest)
                .word(buff.ends().0)
                .word(buff.next_pulse().0)
                .word(facts.sheets.get(buff.dealer.sheet).offense.digest)
        });
        extras[row].iter().for_each(|extras| _ = extras.digest(&mut digest, Time::at(now)));
        digest.each(2, &other_reloads[row], |digest, &reload| digest.word(reload.normalised(next_tick)));
        digest.each(3, &queued[row], |digest, &order| hash_order(digest, order));
        digest.each(4, state.units.pool_values(row), |digest, &value| digest.real(value));
        digest.each(5, pool_states[row].iter().filter(|state| **state != PoolState::new(state.pool)), hash_pool_state);
        digest.finish()
    });
    hashes.fold(0, u64::wrapping_add)
}

fn hash_order(digest: &mut Digest, order: Order) -> &mut Digest {
    let (duty, goal) = order.split();
    digest.word(duty as u8).point(goal.unwrap_or_default()).word(order.quarry().to_bits())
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
        .pair(state.pool.0, state.latch as u8)
        .word(switches.into_iter().fold(0u8, |bits, on| bits << 1 | u8::from(on)));
    digest.word(state.changed_at.map_or(0, |tick| tick + 1)).word(state.next_pulse.0).real(state.share_put_by)
}
