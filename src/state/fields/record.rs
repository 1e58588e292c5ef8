//! Plain values that are made of named scalars.

use super::field::PART;
use super::{Field, Scalar, Viewer};
use glam::Vec2;
use std::fmt::Debug;

pub(crate) trait Record: Copy + Debug + Send + Sync + 'static {
    /// Whether it means nothing without the definitions that it names, so that rules which lack them merely drop it.
    const IS_DISPENSABLE: bool = false;

    /// What a file that lacks it reads as. It adds nothing to a checksum, so a new field changes no pin.
    fn blank() -> Self;

    /// Shows `visitor` each of its scalars in the declared order, beside the same one of another record.
    fn visit(&mut self, other: &Self, at: &Leaf<'_>, visitor: &mut impl LeafVisitor);

    /// The one form of all values that will act alike after the tick `now`. `None` is the same as not being there.
    #[inline(always)]
    fn canonical(self, _now: u32) -> Option<Self> {
        Some(self)
    }

    /// Takes out what its fields' audiences alone would give away. Returns whether a faction gets it at all.
    #[inline(always)]
    fn conceal(&mut self, _viewer: &impl Viewer) -> bool {
        true
    }
}

pub(crate) trait LeafVisitor {
    fn leaf<S: Scalar>(&mut self, value: &mut S, other: S, at: &Leaf<'_>);
}

/// A place in a declaration.
#[derive(Clone, Copy)]
pub(crate) struct Leaf<'a> {
    outer: Option<&'a Leaf<'a>>,
    pub name: &'static str,
    /// A hash of its path.
    pub key: u64,
    pub field: Field,
}

impl Leaf<'_> {
    pub const fn new(name: &'static str, field: Field) -> Self {
        // FNV-1a, and SplitMix64's last step to spread it.
        let (mut key, mut at) = (0xcbf2_9ce4_8422_2325_u64, 0);
        while at < name.len() {
            (key, at) = ((key ^ name.as_bytes()[at] as u64).wrapping_mul(0x100_0000_01b3), at + 1);
        }
        Self { outer: None, name, key: (key ^ key >> 31).wrapping_mul(0x94d0_49bb_1331_11eb), field }
    }

    #[inline]
    pub fn part(&self, inner: Leaf<'static>) -> Leaf<'_> {
        let key = (self.key.rotate_left(29) ^ inner.key).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        Leaf { outer: Some(self), name: inner.name, key, field: inner.field.within(self.field) }
    }

    /// Its name in files, such as `buffs.dealer.id`.
    pub fn path(&self) -> String {
        self.outer.map_or_else(|| self.name.into(), |outer| outer.path() + "." + self.name)
    }
}

impl<S: Scalar> Record for S {
    #[inline(always)]
    fn blank() -> Self {
        S::from_bits(0).expect("bits of 0 are a value")
    }

    #[inline(always)]
    fn visit(&mut self, other: &Self, at: &Leaf<'_>, visitor: &mut impl LeafVisitor) {
        visitor.leaf(self, *other, at);
    }

    #[inline(always)]
    fn canonical(self, now: u32) -> Option<Self> {
        Some(self.normalised(now))
    }
}

/// Whether two records have the same bits.
#[inline(always)]
pub(crate) fn same<T: Record>(root: &Leaf<'_>, mut a: T, b: &T) -> bool {
    struct Differ(u64);

    impl LeafVisitor for Differ {
        #[inline(always)]
        fn leaf<S: Scalar>(&mut self, value: &mut S, other: S, _: &Leaf<'_>) {
            self.0 |= value.to_bits() ^ other.to_bits();
        }
    }
    let mut differ = Differ(0);
    a.visit(b, root, &mut differ);
    differ.0 == 0
}

/// Declares a struct that is a [`Record`]. Each field has its [`Field`], and after `=>` its default, if that is not
/// its type's. An `impl` block may follow, with more of the trait's methods.
macro_rules! record {
    (
        $(#[$meta:meta])*
        $visibility:vis struct $Name:ident {
            $($(#[$doc:meta])* $access:vis $field:ident: $Type:ty = $spec:expr $(=> $blank:expr)?,)*
        }
        $(impl { $($more:tt)* })?
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug)]
        $visibility struct $Name {
            $($(#[$doc])* $access $field: $Type,)*
        }

        $crate::state::fields::record!(@impl $Name { $($field: $Type = $spec $(=> $blank)?,)* } $($($more)*)?);
    };
    (@impl $Name:ty { $($field:ident: $Type:ty = $spec:expr $(=> $blank:expr)?,)* } $($more:tt)*) => {
        const _: () = {
            use $crate::state::fields::{Leaf, LeafVisitor, Record};

            impl Record for $Name {
                #[inline(always)]
                fn blank() -> Self {
                    Self { $($field: $crate::state::fields::record!(@blank $Type $(, $blank)?),)* }
                }

                #[inline(always)]
                fn visit(&mut self, other: &Self, at: &Leaf<'_>, visitor: &mut impl LeafVisitor) {
                    $(self.$field.visit(&other.$field, &at.part(const { Leaf::new(stringify!($field), $spec) }), visitor);)*
                }

                $($more)*
            }
        };
    };
    (@blank $Type:ty) => { <$Type>::blank() };
    (@blank $Type:ty, $blank:expr) => { $blank };
}

/// Makes a type a [`Record`] by way of another that it converts to and from.
macro_rules! record_as {
    ($Type:ty => $Parts:ty: $split:expr, $join:expr) => {
        const _: () = {
            use $crate::state::fields::{Leaf, LeafVisitor, Record};

            impl Record for $Type {
                #[inline(always)]
                fn blank() -> Self {
                    $join(<$Parts>::blank())
                }

                #[inline(always)]
                fn visit(&mut self, other: &Self, at: &Leaf<'_>, visitor: &mut impl LeafVisitor) {
                    let split = $split;
                    let mut parts = split(*self);
                    parts.visit(&split(*other), at, visitor);
                    *self = $join(parts);
                }
            }
        };
    };
}

pub(crate) use {record, record_as};

record!(@impl Vec2 { x: f32 = PART, y: f32 = PART, });
