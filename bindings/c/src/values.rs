//! The small values that many calls share.

use std::ffi::c_char;

/// A point or a direction on the field.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Vec2 {
    /// Along the first axis.
    pub x: f32,
    /// Along the second axis.
    pub y: f32,
}

impl From<maniple::Vec2> for Vec2 {
    fn from(vector: maniple::Vec2) -> Self {
        Self { x: vector.x, y: vector.y }
    }
}

impl From<Vec2> for maniple::Vec2 {
    fn from(vector: Vec2) -> Self {
        Self::new(vector.x, vector.y)
    }
}

/// Names one unit from its spawn to its despawn, and never another. All zeros is no unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct UnitId {
    /// A small number that no other unit has at the same time, to index the host's own arrays.
    pub index: u32,
    /// Tells apart the units that have had this index. Never 0 for a unit.
    pub generation: u32,
}

impl From<maniple::UnitId> for UnitId {
    fn from(id: maniple::UnitId) -> Self {
        Self { index: id.to_bits() as u32, generation: (id.to_bits() >> 32) as u32 }
    }
}

impl From<Option<maniple::UnitId>> for UnitId {
    fn from(id: Option<maniple::UnitId>) -> Self {
        id.map(Self::from).unwrap_or_default()
    }
}

impl From<UnitId> for maniple::UnitId {
    fn from(id: UnitId) -> Self {
        Self::from_bits(u64::from(id.generation) << 32 | u64::from(id.index))
    }
}

impl UnitId {
    pub(crate) fn some(self) -> Option<maniple::UnitId> {
        (self != Self::default()).then(|| self.into())
    }
}

/// Converts an array that the engine takes.
pub(crate) fn all<Ours: Copy + Into<Theirs>, Theirs>(items: &[Ours]) -> Vec<Theirs> {
    items.iter().map(|&item| item.into()).collect()
}

/// A unit, with the host's number for it. All zeros is no unit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct UnitRef {
    /// The unit.
    pub id: UnitId,
    /// What it was spawned with. 0 for an attacker that was despawned before its hit landed.
    pub user_data: u64,
}

impl From<maniple::events::UnitRef> for UnitRef {
    fn from(unit: maniple::events::UnitRef) -> Self {
        Self { id: unit.id.into(), user_data: unit.user_data }
    }
}

impl From<Option<maniple::events::UnitRef>> for UnitRef {
    fn from(unit: Option<maniple::events::UnitRef>) -> Self {
        unit.map(Self::from).unwrap_or_default()
    }
}

/// A unit, and a point or a direction for it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Placement {
    /// The unit.
    pub unit: UnitId,
    /// The point or the direction.
    pub to: Vec2,
}

impl From<Placement> for (maniple::UnitId, maniple::Vec2) {
    fn from(placement: Placement) -> Self {
        (placement.unit.into(), placement.to.into())
    }
}

/// Borrowed UTF-8 text. No zero byte ends it, so print it with `%.*s`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Text {
    /// Its first byte.
    pub data: *const c_char,
    /// Its length in bytes.
    pub length: usize,
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self { data: text.as_ptr().cast(), length: text.len() }
    }
}

/// A set of tags. Tag `n` is bit `n` of `low`, or from 64 on bit `n - 64` of `high`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct TagSet {
    /// Tags 0 to 63.
    pub low: u64,
    /// Tags 64 to 127.
    pub high: u64,
}

const _: () = assert!(maniple::limits::MAX_TAGS <= 128);

impl TagSet {
    pub(crate) fn numbers(self) -> impl Iterator<Item = u16> {
        let bits = u128::from(self.high) << 64 | u128::from(self.low);
        (0..(128 - bits.leading_zeros()) as u16).filter(move |tag| bits >> tag & 1 == 1)
    }
}
