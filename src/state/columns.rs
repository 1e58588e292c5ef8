//! The components of a unit, one hecs column each, and the bundles of slices that passes work on.

use super::events::UnitRef;
use super::{Buffs, Extras, Order, OrderKind, PoolState, Reload, UnitId};
use crate::rules::{FactionId, KindId};
use bytemuck::TransparentWrapper;
use glam::Vec2;
use hecs::{Archetype, ArchetypeColumnMut, ColumnBatch, ColumnBatchBuilder, ColumnBatchType};
use std::sync::atomic::{AtomicU32, Ordering};
use thin_vec::ThinVec;

/// A hecs component that wraps one value, so that its column is a slice of those values.
pub(crate) trait Column: hecs::Component + TransparentWrapper<Self::Value> {
    type Value;
}

/// Something done alike to every column.
pub(crate) trait ColumnEdit<'a> {
    /// A row is `width` neighbouring items.
    fn edit<T: Default + Send>(&mut self, column: &'a mut [T], width: usize);
}

/// Columns that can be cut between two rows.
pub(crate) trait Split: Sized {
    fn len(&self) -> usize;

    fn split_at(self, row: usize) -> (Self, Self);

    fn chunks(self, rows: usize) -> Chunks<Self> {
        Chunks { rest: Some(self), rows }
    }
}

pub(crate) struct Chunks<Columns> {
    rest: Option<Columns>,
    rows: usize,
}

impl<Columns: Split> Iterator for Chunks<Columns> {
    type Item = Columns;

    fn next(&mut self) -> Option<Columns> {
        let rest = self.rest.take().filter(|rest| rest.len() > 0)?;
        let rows = self.rows.min(rest.len());
        let (chunk, rest) = rest.split_at(rows);
        self.rest = Some(rest);
        Some(chunk)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let chunks = self.rest.as_ref().map_or(0, |rest| rest.len().div_ceil(self.rows));
        (chunks, Some(chunks))
    }
}

impl<Columns: Split> DoubleEndedIterator for Chunks<Columns> {
    fn next_back(&mut self) -> Option<Columns> {
        let rest = self.rest.take()?;
        let last = rest.len().checked_sub(1)? / self.rows * self.rows;
        let (rest, chunk) = rest.split_at(last);
        self.rest = Some(rest);
        Some(chunk)
    }
}

impl<Columns: Split> ExactSizeIterator for Chunks<Columns> {}

/// A tick number that any worker may set. All write the current tick, so their order does not matter.
#[derive(Default)]
pub(crate) struct SharedTick(AtomicU32);

impl Clone for SharedTick {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.get().into())
    }
}

impl SharedTick {
    #[inline]
    pub fn get(&self) -> u32 {
        self.0.load(Ordering::Relaxed)
    }

    #[inline]
    pub fn set(&self, tick: u32) {
        self.0.store(tick, Ordering::Relaxed);
    }
}

fn fill_blank<C: Column + Default>(batch: &ColumnBatchBuilder) {
    if let Some(mut writer) = batch.writer::<C>() {
        while writer.push(C::default()).is_ok() {}
    }
}

macro_rules! columns {
    ($(
        $(#[$group_doc:meta])*
        $group:ident: $Group:ident {
            $($(#[$doc:meta])* $field:ident: $Component:ident($Value:ty),)*
            $(; $($(#[$side_doc:meta])* $side:ident: $Side:ty,)*)?
        }
    )*) => {
        pub(crate) mod column {
            use super::*;
            $($(
                #[derive(Default, TransparentWrapper)]
                #[repr(transparent)]
                pub(crate) struct $Component($Value);

                impl Column for $Component {
                    type Value = $Value;
                }
            )*)*
        }

        $(
            $(#[$group_doc])*
            pub(crate) struct $Group<'a> {
                /// The row that these slices start at.
                pub first: usize,
                len: usize,
                $($(#[$doc])* pub $field: &'a mut [$Value],)*
                $($($(#[$side_doc])* pub $side: &'a mut [$Side],)*)?
            }

            impl $Group<'_> {
                #[allow(dead_code, reason = "not every group is lent twice")]
                pub fn reborrow(&mut self) -> $Group<'_> {
                    $Group { first: self.first, len: self.len, $($field: self.$field,)* $($($side: self.$side,)*)? }
                }
            }

            impl Split for $Group<'_> {
                #[inline(always)]
                fn len(&self) -> usize {
                    self.len
                }

                fn split_at(self, row: usize) -> (Self, Self) {
                    $(let $field = self.$field.split_at_mut(row);)*
                    $($(let $side = self.$side.split_at_mut(self.$side.len() / self.len.max(1) * row);)*)?
                    (
                        Self { first: self.first, len: row, $($field: $field.0,)* $($($side: $side.0,)*)? },
                        Self { first: self.first + row, len: self.len - row, $($field: $field.1,)* $($($side: $side.1,)*)? },
                    )
                }
            }
        )*

        /// Every column of a run of rows. A row whose values are all defaults is inert in every pass.
        pub(crate) struct Rows<'a> {
            $(pub $group: $Group<'a>,)*
        }

        impl<'a> Rows<'a> {
            /// Takes the same rows of other units, which must have them.
            pub fn copy_from(&mut self, units: &super::Units) {
                $(
                    let (first, len) = (self.$group.first, self.$group.len);
                    $(self.$group.$field.clone_from_slice(&units.read_padded::<column::$Component>()[first..][..len]);)*
                    $($(
                        let width = units.side_width;
                        self.$group.$side.copy_from_slice(&units.sides.$side[first * width..][..len * width]);
                    )*)?
                )*
            }

            pub fn edit(self, edit: &mut impl ColumnEdit<'a>) {
                $(
                    $(edit.edit(self.$group.$field, 1);)*
                    $($(
                        let width = self.$group.$side.len() / self.$group.len.max(1);
                        edit.edit(self.$group.$side, width);
                    )*)?
                )*
            }
        }

        /// Columns whose width depends on the rules, and is 0 in a battle that has no use for them.
        #[derive(Default)]
        pub(super) struct SideTables {
            $($($(pub $side: Vec<$Side>,)*)?)*
        }

        /// Holds hecs's borrow of every column.
        pub(crate) struct Borrowed<'a> {
            $($($field: ArchetypeColumnMut<'a, column::$Component>,)*)*
            sides: &'a mut SideTables,
            side_width: usize,
            len: usize,
        }

        impl<'a> Borrowed<'a> {
            pub(super) fn new(archetype: &'a Archetype, sides: &'a mut SideTables, side_width: usize, len: usize) -> Self {
                $($(let $field = archetype.get::<&mut column::$Component>().expect("units have every column");)*)*
                Self { $($($field,)*)* sides, side_width, len }
            }

            pub fn rows(&mut self) -> Rows<'_> {
                let len = self.len;
                Rows {$(
                    $group: $Group {
                        first: 0,
                        len,
                        $($field: column::$Component::peel_slice_mut(&mut self.$field[..len]),)*
                        $($($side: &mut self.sides.$side[..len * self.side_width],)*)?
                    },
                )*}
            }
        }

        impl SideTables {
            pub fn resize(&mut self, items: usize) {
                $($($(self.$side.resize_with(items, Default::default);)*)?)*
            }
        }

        pub(super) fn blank_rows(count: u32, workers: usize) -> ColumnBatch {
            let mut columns = ColumnBatchType::new();
            $($(columns.add::<column::$Component>();)*)*
            let batch = columns.into_batch(count);
            let fills = [$($(fill_blank::<column::$Component> as fn(&ColumnBatchBuilder),)*)*];
            crate::work::share(&mut vec![(); workers], fills.into_iter(), |(), fill| fill(&batch));
            batch.build().expect("every column was filled")
        }
    };
}

columns! {
    /// What other units can see. Passes read all of these at once, so they change only as a tick settles.
    bodies: Bodies {
        id: Id(UnitId),
        x: X(f32),
        y: Y(f32),
        radius: Radius(f32),
        /// See [`category`](super::category). 0 unless alive.
        category: Category(u32),
        stat_block: StatBlock(u32),
        kind: Kind(KindId),
        faction: Faction(FactionId),
        alive: Alive(bool),
        withdrawn: Withdrawn(bool),
        user_data: UserData(u64),
        home: Home(Vec2),
        /// Its place in its faction's order of spawning. Staggering by this treats mirrored armies alike.
        ordinal: Ordinal(u32),
        /// The first tick on which it is out of combat.
        combat_ends: CombatEnds(SharedTick),
    }

    /// What only the unit's own chunk reads and writes during a pass.
    internals: Internals {
        /// See [`flag`](super::flag).
        flags: Flags(u32),
        order_kind: CurrentOrder(OrderKind),
        goal_x: GoalX(f32),
        goal_y: GoalY(f32),
        /// The next is last.
        queued: Queued(ThinVec<Order>),
        target: Target(UnitId),
        target_row: TargetRow(u32),
        /// The target's category when it was last checked. Any difference calls for another check.
        target_seen: TargetSeen(u32),
        /// The distance between centres at which the target is in range.
        reach: Reach(f32),
        /// The first tick on which any weapon is ready.
        ready: Ready(u32),
        reload: FirstReload(Reload),
        other_reloads: OtherReloads(ThinVec<Reload>),
        /// Distance a tick.
        speed: Speed(f32),
        step_x: StepX(f32),
        step_y: StepY(f32),
        facing_x: FacingX(f32),
        facing_y: FacingY(f32),
        health: Health(f64),
        max_health: MaxHealth(f32),
        /// The change in health each tick.
        health_rate: HealthRate(f32),
        pool_states: PoolStates(ThinVec<PoolState>),
        /// No timer of the unit runs out before this tick. 0 for none at all.
        due: Due(u32),
        buffs: ActiveBuffs(Buffs),
        died_at: DiedAt(u32),
        extras: AnyExtras(Option<Box<Extras>>),
        ;
        /// One for each of the rules' extra pools, like the next two.
        pool_value: f64,
        pool_max: f32,
        pool_rate: f32,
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
