//! The 16-bit numbers that C knows definitions by.
//!
//! They are places in the rules, until a swap of rules moves those. A table then keeps each name at its number.

use crate::ids::NO_ID;
use crate::rules::Sort;
use crate::status::{Checked, Failure, Status};
use maniple::{Definition, Rules};
use std::cell::RefCell;
use std::sync::Arc;

/// An id that C has numbers for.
pub(crate) trait Numbered: Definition + PartialEq {
    const SORT_IN_C: Sort;
    /// How many numbers fit wherever C holds one.
    const ROOM: usize;
    fn bits(self) -> u64;
    fn of_bits(bits: u64) -> Option<Self>;
}

/// What to do for each sort.
pub(crate) trait ForSort<T> {
    fn run<Id: Numbered>(self) -> T;
}

macro_rules! sorts {
    ($($Sort:ident $Id:ident $room:expr,)*) => {
        const SORTS: &[Sort] = &[$(Sort::$Sort),*];

        $(impl Numbered for maniple::$Id {
            const SORT_IN_C: Sort = Sort::$Sort;
            const ROOM: usize = $room as usize;

            fn bits(self) -> u64 {
                self.to_bits()
            }

            fn of_bits(bits: u64) -> Option<Self> {
                Self::from_bits(bits)
            }
        })*

        pub(crate) fn for_sort<T>(sort: Sort, job: impl ForSort<T>) -> T {
            match sort {
                $(Sort::$Sort => job.run::<maniple::$Id>(),)*
            }
        }
    };
}

// In the order of `Sort`.
sorts! {
    Kind KindId NO_ID,
    Faction FactionId 256,
    Buff BuffId NO_ID,
    Item ItemId NO_ID,
    Upgrade UpgradeId NO_ID,
    Effect EffectId NO_ID,
    Stat StatId NO_ID,
    Pool PoolId NO_ID,
    Tag TagId 128,
    DamageType DamageTypeId NO_ID,
    AttackType AttackTypeId NO_ID,
    ArmorType ArmorTypeId NO_ID,
    Ability AbilityId NO_ID,
    CustomEffect CustomEffectId NO_ID,
    Resource ResourceId NO_ID,
}

struct Table {
    /// The bits of the id at each number, even if the rules have lost its name.
    ids: Vec<u64>,
    number_of_place: Vec<u16>,
}

/// A table for each sort, or none while numbers are places.
#[derive(Clone, Default)]
pub(crate) struct Numbering(Option<Arc<[Table]>>);

thread_local! {
    /// That of the handle which this thread is in a call on. Ids are converted in too many places to pass it to each.
    static IN_FORCE: RefCell<Numbering> = const { RefCell::new(Numbering(None)) };
}

fn with_table<Id: Numbered, T>(read: impl FnOnce(Option<&Table>) -> T) -> T {
    IN_FORCE.with_borrow(|numbering| read(numbering.0.as_ref().map(|tables| &tables[Id::SORT_IN_C as usize])))
}

impl Numbering {
    pub fn in_force() -> Self {
        IN_FORCE.with_borrow(Self::clone)
    }

    /// Converts ids by this numbering during a call.
    pub fn during<T>(&self, call: impl FnOnce() -> T) -> T {
        let outer = IN_FORCE.replace(self.clone());
        let result = call();
        IN_FORCE.set(outer);
        result
    }

    /// Numbers `new` as `old` are numbered in this call, with the names that are new after all others.
    pub fn continued(old: &Rules, new: &Rules) -> Checked<Self> {
        let tables = SORTS.iter().map(|&sort| for_sort(sort, Continue { old, new }));
        Ok(Self(Some(tables.collect::<Checked<_>>()?)))
    }
}

struct Continue<'a> {
    old: &'a Rules,
    new: &'a Rules,
}

impl ForSort<Checked<Table>> for Continue<'_> {
    fn run<Id: Numbered>(self) -> Checked<Table> {
        let places = || self.old.all().map(Id::bits).collect();
        let mut ids: Vec<u64> = with_table::<Id, _>(|table| table.map_or_else(places, |table| table.ids.clone()));
        let mut number_of_place = vec![NO_ID; self.new.all::<Id>().len()];
        for (number, bits) in (0..).zip(&mut ids) {
            if let Some(id) = Id::of_bits(*bits).and_then(|id| self.new.own(id)) {
                (*bits, number_of_place[id.index()]) = (id.bits(), number);
            }
        }
        for (id, number) in self.new.all::<Id>().zip(&mut number_of_place).filter(|(_, number)| **number == NO_ID) {
            if ids.len() >= Id::ROOM {
                let cause =
                    format!("with those of earlier rules, there would be over {} of {}", Id::ROOM, name::<Id>());
                return Err(Failure(Status::Refused, cause));
            }
            *number = ids.len() as u16;
            ids.push(id.bits());
        }
        Ok(Table { ids, number_of_place })
    }
}

fn name<Id>() -> &'static str {
    std::any::type_name::<Id>().rsplit("::").next().unwrap_or_default()
}

/// One more than the highest number.
pub(crate) fn count<Id: Numbered>(rules: &Rules) -> usize {
    with_table::<Id, _>(|table| table.map_or(rules.all::<Id>().len(), |table| table.ids.len()))
}

pub(crate) fn id<Id: Numbered>(rules: &Rules, number: u16) -> Checked<Id> {
    let found = with_table::<Id, _>(|table| match table {
        None => rules.nth(number.into()),
        Some(table) => rules.own(Id::of_bits(*table.ids.get(usize::from(number))?)?),
    });
    found.ok_or_else(|| Failure(Status::UnknownDefinition, format!("these rules have no {} {number}", name::<Id>())))
}

#[inline]
fn number_in<Id: Numbered>(table: Option<&Table>, id: Id) -> u16 {
    let Some(table) = table else { return id.index() as u16 };
    let is_at = |&number: &u16| Id::of_bits(table.ids[usize::from(number)]) == Some(id);
    // An event from before the swap holds a place in the old rules.
    let search = || (0..table.ids.len() as u16).find(is_at);
    table.number_of_place.get(id.index()).copied().filter(is_at).or_else(search).unwrap_or(NO_ID)
}

pub(crate) fn number<Id: Numbered>(id: Id) -> u16 {
    with_table::<Id, _>(|table| number_in(table, id))
}

pub(crate) fn number_or_none(id: Option<impl Numbered>) -> u16 {
    id.map_or(NO_ID, number)
}

pub(crate) fn number_all<Id: Numbered, T>(ids: &[Id], numbers: &mut Vec<T>, narrow: impl Fn(u16) -> T) {
    numbers.clear();
    with_table::<Id, _>(|table| numbers.extend(ids.iter().map(|&id| narrow(number_in(table, id)))));
}
