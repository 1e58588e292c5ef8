//! Compiles the pools of a unit kind.

use super::check::{AMOUNT, FACTOR, SECONDS, SIGNED, VALUE_LIMIT, between};
use super::{Compiler, set};
use crate::rules::def::{PoolDef, RegenMode, ResetTo};
use crate::rules::tables::{Kind, Level, Pool};
use crate::rules::{At, Definition, PoolId};

impl Compiler<'_> {
    /// Adds a pool to a kind, or changes the one that it inherited.
    pub(super) fn pool(&mut self, at: At<'_>, id: PoolId, def: &PoolDef, kind: &mut Kind) {
        let place = kind.pools.binary_search_by_key(&id.number(), |pool| pool.id.number()).unwrap_or_else(|place| {
            self.check.required(at.key("max"), def.max);
            kind.pools.insert(place, self.new_pool(id));
            place
        });
        let (pool, stats) = (&mut kind.pools[place], self.tables.pool_stats[id.index()]);
        let max_bounds = if id == PoolId::HEALTH { between(0.001, VALUE_LIMIT) } else { AMOUNT };
        let bases = [
            ("max", def.max, stats.max, max_bounds),
            ("regen", def.regen, stats.regen, SIGNED),
            ("multiplier", def.multiplier, stats.multiplier, FACTOR),
        ];
        for (key, value, stat, bounds) in bases {
            set(&mut kind.stats[stat.index()], value.map(|value| self.check.real(at.key(key), value, bounds)));
        }
        let waits = [
            ("regen_wait", def.regen_wait, &mut pool.regen_wait),
            ("degen_wait", def.degen_wait, &mut pool.degen_wait),
            ("immune_time", def.immune_time, &mut pool.immune_ticks),
        ];
        for (key, seconds, ticks) in waits {
            set(ticks, seconds.map(|seconds| self.time(at.key(key), seconds, SECONDS).next_tick()));
        }
        let (max, tick_rate) = (kind.stats[stats.max.index()], self.tables.tuning.tick_rate as f32);
        set(&mut pool.min, def.min.map(|min| self.check.number(at.key("min"), min, AMOUNT)));
        set(&mut pool.start, def.start.map(|start| self.level(at.key("start"), start)));
        set(&mut pool.regen_mode, def.regen_mode);
        set(&mut pool.degen, def.degen.map(|rate| self.check.real(at.key("degen"), rate, AMOUNT) / tick_rate));
        set(&mut pool.disable_when_empty, def.disable_when_empty);
        set(&mut pool.reset_to, def.reset_to);
        set(&mut pool.absorbs, def.absorbs);
        pool.degenerating = def.degenerating.or(pool.degenerating);
        let decimals = def.decimals.map(|decimals| self.check.whole(at.key("decimals"), decimals, between(0.0, 6.0)));
        pool.precision = decimals.map(|decimals| 10u32.pow(decimals).into()).or(pool.precision);
        pool.below = def.below.map(|level| self.level(at.key("below"), level)).or(pool.below);
        pool.above = def.above.map(|level| self.level(at.key("above"), level)).or(pool.above);
        pool.while_empty =
            def.while_empty.as_ref().map(|pulse| self.pulse(at.key("while_empty"), pulse)).or(pool.while_empty);

        let crossed = pool.below.zip(pool.above).is_some_and(|(below, above)| below.of(max) > above.of(max));
        let clashes = [
            ("min", pool.min as f32 > max, "the minimum exceeds the maximum"),
            ("start", pool.start.value as f32 > max, "the starting value exceeds the maximum"),
            ("start", id == PoolId::HEALTH && pool.start.of(max) <= 0.0, "a unit cannot start with no health"),
            ("below", crossed, "`below` exceeds `above`"),
            ("absorbs", id == PoolId::HEALTH && pool.absorbs, "health cannot absorb for itself"),
        ];
        self.check.refuse_clashes(at, &clashes);
    }

    fn new_pool(&self, id: PoolId) -> Pool {
        Pool {
            id,
            extra: self.tables.extra_pools.iter().position(|&extra| extra == id),
            min: 0.0,
            start: Level::FULL,
            regen_mode: RegenMode::Passive,
            regen_wait: 0,
            degen: 0.0,
            degenerating: None,
            degen_wait: 0,
            immune_ticks: 0,
            precision: None,
            disable_when_empty: false,
            reset_to: ResetTo::Start,
            below: None,
            above: None,
            absorbs: id == PoolId::SHIELD,
            while_empty: None,
        }
    }
}
