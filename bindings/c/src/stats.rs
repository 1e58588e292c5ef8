//! Reading a unit's stats, tags and immunities. Hooks may make these calls too.

use crate::arguments::fill;
use crate::battle::Battle;
use crate::ids::{NO_ID, StatId, TagId, id, number};
use crate::source::{Control, Immunity, Modifier, Operation};
use crate::status::Status;
use crate::unit::read_unit;
use crate::values::UnitId;
use std::mem::MaybeUninit;

/// Where a modifier comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u32)]
pub enum Origin {
    /// The unit's kind.
    Innate,
    /// Growth with its level.
    Level,
    /// An item.
    Item,
    /// A source that the host set.
    Host,
    /// An upgrade of its faction.
    Upgrade,
    /// A buff.
    Buff,
    /// The points of an attribute.
    Attribute,
    /// Its parent, which acts on the result of all the others.
    Parent,
    /// Something that this list lacks.
    Other = 255,
}

report!(maniple::Origin => Origin: Innate Level Parent, else Other);

/// One modifier of a stat, for a tooltip.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Contribution {
    /// The modifier, with stacks, levels and points counted in.
    pub modifier: Modifier,
    /// Where it comes from.
    pub origin: Origin,
    /// The id of the item, upgrade, buff or attribute, or else no id.
    pub origin_id: u16,
    /// False if a stronger buff in its group, or a `set`, takes its place.
    pub acts: bool,
}

fn contribution(stat: StatId, part: maniple::Contribution) -> Contribution {
    let (origin, origin_id) = match part.origin {
        maniple::Origin::Item(item) => (Origin::Item, number(item)),
        maniple::Origin::Upgrade(upgrade) => (Origin::Upgrade, number(upgrade)),
        maniple::Origin::Buff(buff) => (Origin::Buff, number(buff)),
        maniple::Origin::Attribute(attribute) => (Origin::Attribute, number(attribute)),
        maniple::Origin::Host(_) => (Origin::Host, NO_ID),
        other => (other.into(), NO_ID),
    };
    let (operation, priority) = match part.operation {
        maniple::Operation::Add => (Operation::Add, 0),
        maniple::Operation::Increase => (Operation::Increase, 0),
        maniple::Operation::Multiply => (Operation::Multiply, 0),
        maniple::Operation::Set { priority } => (Operation::Set, priority),
    };
    let modifier = Modifier { stat, operation: MaybeUninit::new(operation), value: part.value, priority };
    Contribution { modifier, origin, origin_id, acts: part.acts }
}

/// Gives the value of a stat or an attribute.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_unit_stat(
    battle: *const Battle,
    unit: UnitId,
    stat: StatId,
    value: *mut f32,
) -> Status {
    read_unit(battle, unit, |unit, rules| Ok(_ = out!(value).write(unit.stat(id(rules, stat)?))))
}

/// Gives the base of a stat, and lists every modifier to it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_unit_breakdown(
    battle: *const Battle,
    unit: UnitId,
    stat: StatId,
    base: *mut f32,
    buffer: *mut Contribution,
    capacity: usize,
    count: *mut usize,
) -> Status {
    read_unit(battle, unit, |unit, rules| {
        let breakdown = unit.stats().breakdown(id(rules, stat)?);
        out!(base).write(breakdown.base);
        fill(buffer, capacity, count, breakdown.contributions.into_iter().map(|part| contribution(stat, part)))
    })
}

/// Gives whether a unit has a tag.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_unit_has_tag(
    battle: *const Battle,
    unit: UnitId,
    tag: TagId,
    answer: *mut bool,
) -> Status {
    read_unit(battle, unit, |unit, rules| Ok(_ = out!(answer).write(unit.stats().has_tag(id(rules, tag)?))))
}

/// Gives whether a unit is immune to something.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_unit_is_immune(
    battle: *const Battle,
    unit: UnitId,
    immunity: *const Immunity,
    answer: *mut bool,
) -> Status {
    read_unit(battle, unit, |unit, rules| {
        out!(answer).write(unit.stats().is_immune(given!(immunity).checked(rules)?));
        Ok(())
    })
}

/// Gives whether a buff holds a unit under a category of crowd control.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_unit_is_under(
    battle: *const Battle,
    unit: UnitId,
    control: MaybeUninit<Control>,
    answer: *mut bool,
) -> Status {
    read_unit(battle, unit, |unit, _| Ok(_ = out!(answer).write(unit.stats().is_under(Control::checked(control)?))))
}
