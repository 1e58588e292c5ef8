//! Everything that a unit has, declared once. [`fields`](super::fields) has the words for what becomes of each.
//!
//! A name here is its column's name in saves. `as` gives the record that a value is stored and shown as.

use super::combat_timer::{Deadline, SharedTick};
use super::events::UnitRef;
use super::fields::prelude::*;
use super::flag::FlagFields;
use super::layout::columns;
use super::{
    ActiveBuff, BuffFields, Cast, Order, OrderDetail, OrderKind, Payment, PoolState, Progress, QueuedCast, Reload,
    Split, Summoned, ThreatEntry, Timer, UnitId,
};
use crate::limits::MAX_VALUE;
use crate::rules::{FactionId, KindId};
use glam::Vec2;

const POOL: Values = between(0.0, MAX_VALUE as f64);

columns! {
    /// What other units can see. Passes read all of these at once, so they change only as a tick settles.
    bodies: Bodies {
        each {
            id: Id(UnitId) = state(ANY).seen_by(Anyone),
            x: X(f32) = state(POSITION).seen_by(Anyone),
            y: Y(f32) = state(POSITION).seen_by(Anyone),
            radius: Radius(f32) = DERIVED,
            /// See [`category`](super::category). 0 unless alive.
            category: Category(u32) = DERIVED,
            stat_block: StatBlock(u32) = state(Values::StatBlock).seen_by(Anyone),
            kind: Kind(KindId) = DERIVED,
            faction: Faction(FactionId) = DERIVED,
            alive: Alive(bool) = state(ANY).seen_by(Anyone),
            withdrawn: Withdrawn(bool) = state(ANY).seen_by(Anyone),
            user_data: UserData(u64) = saved(ANY).seen_by(Anyone),
            home: Home(Vec2) = state(POSITION).seen_by(Allies),
            /// Its place in its faction's order of spawning. Staggering by this treats mirrored armies alike.
            ordinal: Ordinal(u32) = state(ANY),
            /// The first tick on which it is out of combat.
            combat_ends: CombatEnds(SharedTick as Deadline) = state(ANY).seen_by(Anyone),
        }
        per_pool {}
        lists {}
        optional {}
    }

    /// What only the unit's own chunk reads and writes during a pass.
    internals: Internals {
        each {
            /// See [`flag`](super::flag).
            flags: Flags(u32 as FlagFields) = PART,
            order_kind: CurrentOrder(OrderKind) = state(ANY).seen_by(Allies),
            goal_x: GoalX(f32) = state(POSITION).seen_by(AlliesUnlessHunting),
            goal_y: GoalY(f32) = state(POSITION).seen_by(AlliesUnlessHunting),
            target: Target(UnitId) = state(ANY).seen_by(Anyone),
            target_row: TargetRow(u32) = DERIVED,
            /// The target's category when it was last checked. Any difference calls for another check.
            target_seen: TargetSeen(u32) = DERIVED,
            /// The distance between centres at which the target is in range.
            reach: Reach(f32) = state(AMOUNT).seen_by(Spectators),
            /// The first tick on which any weapon is ready.
            ready: Ready(u32) = DERIVED,
            reload: FirstReload(Reload) = state(ANY),
            /// Distance a tick.
            speed: Speed(f32) = state(AMOUNT).seen_by(Allies),
            /// A replica works its steps out from where each unit was.
            step_x: StepX(f32) = state(ANY),
            step_y: StepY(f32) = state(ANY),
            facing_x: FacingX(f32) = state(ANY).seen_by(Anyone),
            facing_y: FacingY(f32) = state(ANY).seen_by(Anyone),
            health: Health(f64) = state(POOL).seen_by(Anyone),
            /// Saved, so that a pool keeps its ratio under other rules.
            max_health: MaxHealth(f32) = saved(POOL).seen_by(Anyone),
            /// The change in health each tick.
            health_rate: HealthRate(f32) = DERIVED.seen_by(Anyone),
            /// No timer of the unit runs out before this tick. 0 for none at all.
            due: Due(u32) = DERIVED,
            died_at: DiedAt(u32) = state(PAST).seen_by(Anyone),
        }
        per_pool {
            pool_value: PoolValue(f64) = state(POOL).seen_by(Anyone),
            pool_max: PoolMax(f32) = saved(POOL).seen_by(Anyone),
            pool_rate: PoolRate(f32) = DERIVED.seen_by(Anyone),
        }
        lists {
            /// In order of buff id, then of application.
            buffs: Buffs(ActiveBuff as BuffFields) = PART,
            /// In order of pool id.
            pool_states: PoolStates(PoolState) = PART,
            /// The next is last.
            queued_orders: QueuedOrders(Order) = state(ANY).seen_by(Allies),
            /// Of its weapons after the first.
            other_reloads: OtherReloads(Reload) = state(ANY),
            /// Those that have run out mean nothing, and are cleared away when another starts.
            timers: Timers(Timer) = state(ANY).seen_by(Allies),
            /// What its cast has cost, until that takes effect.
            payments: Payments(Payment) = state(ANY).seen_by(Allies),
            /// In order of id.
            threat: Threat(ThreatEntry) = state(ANY).seen_by(Allies),
        }
        optional {
            cast: CurrentCast(Cast) = state(ANY).seen_by(Anyone),
            queued_cast: NextCast(QueuedCast) = state(ANY).seen_by(Allies),
            order_detail: OrderDetails(OrderDetail) = state(ANY).seen_by(Allies),
            progress: Progression(Progress) = PART,
            summoned: Summoning(Summoned) = PART,
            /// The tick on which its rest from roaming ends.
            roams_at: RoamsAt(u32) = state(TICK).seen_by(Allies),
            /// Where it will stand once the tick settles.
            blink: Blink(Vec2) = DERIVED,
        }
    }
}

impl Split for Rows<'_> {
    fn len(&self) -> usize {
        self.bodies.len
    }

    fn split_at(self, row: usize) -> (Self, Self) {
        let (bodies, internals) = (self.bodies.split_at(row), self.internals.split_at(row));
        (Self { bodies: bodies.0, internals: internals.0 }, Self { bodies: bodies.1, internals: internals.1 })
    }
}

impl Bodies<'_> {
    #[inline(always)]
    pub fn position(&self, row: usize) -> Vec2 {
        Vec2::new(self.x[row], self.y[row])
    }

    #[inline(always)]
    pub fn body(&self, row: usize) -> crate::space::Body {
        crate::space::Body {
            position: self.position(row),
            radius: self.radius[row],
            category: self.category[row],
            row: row as u32,
        }
    }

    #[inline(always)]
    pub fn unit_ref(&self, row: usize) -> UnitRef {
        UnitRef { id: self.id[row], user_data: self.user_data[row] }
    }

    pub fn discs(&self) -> crate::space::Discs<'_> {
        crate::space::Discs { x: self.x, y: self.y, radius: self.radius, category: self.category }
    }
}
