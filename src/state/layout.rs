//! What the declarations in `columns.rs` come to: hecs components, bundles of slices, and ways to visit them all.

use super::fields::{Leaf, Record};
use super::{Lists, ListsMut, Sides};
use bytemuck::TransparentWrapper;

pub(crate) trait Column: 'static {
    type Value: Clone + Send + Sync;
    /// What a value is hashed, stored and shown as.
    type Fields: Record + From<Self::Value> + Into<Self::Value>;
    const LEAF: Leaf<'static>;

    #[inline(always)]
    fn fields(value: &Self::Value) -> Self::Fields {
        value.clone().into()
    }
}

/// A value for each unit: a hecs component that wraps it, so that its column is a slice of those values.
pub(crate) trait Dense: Column<Value: Default> + hecs::Component + TransparentWrapper<Self::Value> {}

/// For each unit, a value for each of the pools besides health that the rules use.
pub(crate) trait PerPool: Column<Value: Copy + Default> {
    fn of(sides: &Sides) -> &[Self::Value];
}

/// A list for each unit.
pub(crate) trait Listed: Column<Value: Copy> {
    /// Whether no list has more than one record.
    const OPTIONAL: bool;

    fn of(sides: &Sides) -> &Lists<Self::Value>;
}

/// Something done for every column, which finds that by its type.
pub(crate) trait ColumnVisitor {
    fn dense<C: Dense>(&mut self);
    fn per_pool<C: PerPool>(&mut self);
    fn listed<C: Listed>(&mut self);
}

/// Something done to every column.
pub(crate) trait ColumnEditor<'a> {
    fn dense<C: Dense>(&mut self, values: &'a mut [C::Value]);
    fn per_pool<C: PerPool>(&mut self, values: &'a mut [C::Value]);
    fn listed<C: Listed>(&mut self, lists: ListsMut<'a, C::Value>);
}

macro_rules! columns {
    ($(
        $(#[$group_doc:meta])*
        $group:ident: $Group:ident {
            each { $($(#[$doc:meta])* $field:ident: $Dense:ident($Value:ty $(as $Fields:ty)?) = $spec:expr,)* }
            per_pool { $($(#[$pool_doc:meta])* $pool:ident: $PerPool:ident($Number:ty) = $pool_spec:expr,)* }
            lists { $($lists:tt)* }
            optional { $($optional:tt)* }
        }
    )*) => {
        columns!(@lists $(
            $(#[$group_doc])*
            $group: $Group {
                { $($(#[$doc])* $field: $Dense($Value $(as $Fields)?) = $spec,)* }
                { $($(#[$pool_doc])* $pool: $PerPool($Number) = $pool_spec,)* }
                { $($lists)* }
                { $($optional)* }
            }
        )*);
    };
    (@lists $(
        $(#[$group_doc:meta])*
        $group:ident: $Group:ident {
            $dense:tt
            $per_pool:tt
            { $($(#[$doc:meta])* $list:ident: $List:ident($Item:ty $(as $Fields:ty)?) = $spec:expr,)* }
            { $($(#[$one_doc:meta])* $one:ident: $One:ident($OneItem:ty) = $one_spec:expr,)* }
        }
    )*) => {
        columns!(@all $(
            $(#[$group_doc])*
            $group: $Group {
                $dense
                $per_pool
                {
                    $($(#[$doc])* false $list: $List($Item $(as $Fields)?) = $spec,)*
                    $($(#[$one_doc])* true $one: $One($OneItem) = $one_spec,)*
                }
            }
        )*);
    };
    (@all $(
        $(#[$group_doc:meta])*
        $group:ident: $Group:ident {
            { $($(#[$doc:meta])* $field:ident: $Dense:ident($Value:ty $(as $Fields:ty)?) = $spec:expr,)* }
            { $($(#[$pool_doc:meta])* $pool:ident: $PerPool:ident($Number:ty) = $pool_spec:expr,)* }
            {$(
                $(#[$list_doc:meta])*
                $optional:literal $list:ident: $List:ident($Item:ty $(as $ItemFields:ty)?) = $list_spec:expr,
            )*}
        }
    )*) => {
        use $crate::state::fields::Leaf;
        use $crate::state::layout::{Column, ColumnEditor, ColumnVisitor, Dense, Listed, PerPool};
        use $crate::state::{Lists, ListsMut};
        use bytemuck::TransparentWrapper;
        use hecs::{Archetype, ArchetypeColumnMut, ColumnBatch, ColumnBatchBuilder, ColumnBatchType};

        /// A type for each column.
        pub(crate) mod column {
            use super::*;
            $(
                $(
                    #[derive(Default, TransparentWrapper)]
                    #[repr(transparent)]
                    pub(crate) struct $Dense($Value);
                    columns!(@column $field $Dense $spec, $Value $(, $Fields)?);
                    impl Dense for $Dense {}
                )*
                $(
                    pub(crate) struct $PerPool;
                    columns!(@column $pool $PerPool $pool_spec, $Number);
                    impl PerPool for $PerPool {
                        fn of(sides: &Sides) -> &[$Number] {
                            &sides.$pool
                        }
                    }
                )*
                $(
                    pub(crate) struct $List;
                    columns!(@column $list $List $list_spec, $Item $(, $ItemFields)?);
                    impl Listed for $List {
                        const OPTIONAL: bool = $optional;

                        fn of(sides: &Sides) -> &Lists<$Item> {
                            &sides.$list
                        }
                    }
                )*
            )*

            pub(crate) fn visit_all(visitor: &mut impl ColumnVisitor) {
                $(
                    $(visitor.dense::<$Dense>();)*
                    $(visitor.per_pool::<$PerPool>();)*
                    $(visitor.listed::<$List>();)*
                )*
            }
        }

        $(
            $(#[$group_doc])*
            pub(crate) struct $Group<'a> {
                /// The row that these slices start at.
                pub first: usize,
                len: usize,
                $($(#[$doc])* pub $field: &'a mut [$Value],)*
                $($(#[$pool_doc])* pub $pool: &'a mut [$Number],)*
                $($(#[$list_doc])* pub $list: ListsMut<'a, $Item>,)*
            }

            impl $Group<'_> {
                #[allow(dead_code, reason = "not every group is lent twice")]
                pub fn reborrow(&mut self) -> $Group<'_> {
                    $Group {
                        first: self.first,
                        len: self.len,
                        $($field: self.$field,)*
                        $($pool: self.$pool,)*
                        $($list: self.$list.reborrow(),)*
                    }
                }
            }

            impl Split for $Group<'_> {
                #[inline(always)]
                fn len(&self) -> usize {
                    self.len
                }

                fn split_at(self, row: usize) -> (Self, Self) {
                    $(let $field = self.$field.split_at_mut(row);)*
                    $(let $pool = self.$pool.split_at_mut(self.$pool.len() / self.len.max(1) * row);)*
                    $(let $list = self.$list.split_at(row);)*
                    let (first, len) = (self.first, self.len);
                    (
                        Self { first, len: row, $($field: $field.0,)* $($pool: $pool.0,)* $($list: $list.0,)* },
                        Self {
                            first: first + row,
                            len: len - row,
                            $($field: $field.1,)*
                            $($pool: $pool.1,)*
                            $($list: $list.1,)*
                        },
                    )
                }
            }
        )*

        /// Every column of a run of rows. A row whose values are all defaults is inert in every pass.
        pub(crate) struct Rows<'a> {
            $(pub $group: $Group<'a>,)*
        }

        impl<'a> Rows<'a> {
            pub fn edit(self, editor: &mut impl ColumnEditor<'a>) {
                $(
                    $(editor.dense::<column::$Dense>(self.$group.$field);)*
                    $(editor.per_pool::<column::$PerPool>(self.$group.$pool);)*
                    $(editor.listed::<column::$List>(self.$group.$list);)*
                )*
            }
        }

        /// The columns that are not one value for each unit, and so lie beside the hecs world.
        #[derive(Default)]
        pub(crate) struct Sides {
            $($($pool: Vec<$Number>,)* $($list: Lists<$Item>,)*)*
        }

        impl Sides {
            pub(super) fn resize_pools(&mut self, values: usize) {
                $($(self.$pool.resize(values, Default::default());)*)*
            }

            pub(super) fn resize_lists(&mut self, old_rows: usize, rows: usize, page_rows: usize) {
                $($(self.$list.resize(old_rows, rows, page_rows);)*)*
            }

            pub(super) fn rearrange_lists(&mut self, old_rows: usize, origins: &[u32], page_rows: usize) {
                $($(self.$list.rearrange(old_rows, origins, page_rows);)*)*
            }
        }

        /// Holds hecs's borrow of every column.
        pub(crate) struct Borrowed<'a> {
            $($($field: ArchetypeColumnMut<'a, column::$Dense>,)*)*
            sides: &'a mut Sides,
            pools: usize,
            len: usize,
        }

        impl<'a> Borrowed<'a> {
            pub(super) fn new(archetype: &'a Archetype, sides: &'a mut Sides, pools: usize, len: usize) -> Self {
                $($(let $field = archetype.get::<&mut column::$Dense>().expect("units have every column");)*)*
                Self { $($($field,)*)* sides, pools, len }
            }

            pub fn rows(&mut self) -> Rows<'_> {
                let len = self.len;
                Rows {$(
                    $group: $Group {
                        first: 0,
                        len,
                        $($field: column::$Dense::peel_slice_mut(&mut self.$field[..len]),)*
                        $($pool: &mut self.sides.$pool[..len * self.pools],)*
                        $($list: self.sides.$list.borrow(),)*
                    },
                )*}
            }
        }

        pub(super) fn blank_rows(count: u32, workers: usize) -> ColumnBatch {
            fn fill<C: Dense + Default>(batch: &ColumnBatchBuilder) {
                if let Some(mut writer) = batch.writer::<C>() {
                    while writer.push(C::default()).is_ok() {}
                }
            }
            let mut columns = ColumnBatchType::new();
            $($(columns.add::<column::$Dense>();)*)*
            let batch = columns.into_batch(count);
            let fills = [$($(fill::<column::$Dense> as fn(&ColumnBatchBuilder),)*)*];
            $crate::work::share(&mut vec![(); workers], fills.into_iter(), |(), fill| fill(&batch));
            batch.build().expect("every column was filled")
        }
    };
    (@column $name:ident $Column:ident $spec:expr, $Value:ty) => {
        columns!(@column $name $Column $spec, $Value, $Value);
    };
    (@column $name:ident $Column:ident $spec:expr, $Value:ty, $Fields:ty) => {
        impl Column for $Column {
            type Value = $Value;
            type Fields = $Fields;
            const LEAF: Leaf<'static> = Leaf::new(stringify!($name), $spec);
        }
    };
}

pub(super) use columns;
