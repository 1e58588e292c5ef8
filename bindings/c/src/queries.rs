//! Finding living units by place.

use crate::arguments::fill;
use crate::battle::{Battle, hold};
use crate::ids::{FactionId, id};
use crate::session::Session;
use crate::status::{Checked, Status};
use crate::values::{TagSet, UnitId, Vec2};
use bytemuck::CheckedBitPattern;
use maniple::def::Layer;
use std::mem::MaybeUninit;

/// The shape of an area.
#[derive(Clone, Copy, CheckedBitPattern)]
#[repr(u32)]
pub enum Shape {
    /// All within `reach` of the origin.
    Circle,
    /// All between `inner` and `reach` of the origin.
    Ring,
    /// The part of a circle within a full angle of `degrees` around `direction`.
    Cone,
    /// A rectangle that runs `reach` along `direction`, `width` across.
    Line,
}

/// A part of the field. Each shape reads only the fields that it names.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Area {
    /// Its shape.
    pub shape: MaybeUninit<Shape>,
    /// Its centre, apex or start.
    pub origin: Vec2,
    /// Its radius or length.
    pub reach: f32,
    /// The inner radius of a ring.
    pub inner: f32,
    /// Which way a cone or a line points.
    pub direction: Vec2,
    /// The full angle of a cone.
    pub degrees: f32,
    /// The width of a line.
    pub width: f32,
}

impl Area {
    unsafe fn checked(&self) -> Checked<maniple::Area> {
        let (origin, direction) = (self.origin.into(), self.direction.into());
        Ok(match choice!(self.shape) {
            Shape::Circle => maniple::Area::circle(origin, self.reach),
            Shape::Ring => maniple::Area::ring(origin, self.inner, self.reach),
            Shape::Cone => maniple::Area::cone(origin, direction, self.reach, self.degrees),
            Shape::Line => maniple::Area::line(origin, direction, self.reach, self.width),
        }?)
    }
}

/// Whose units a query finds.
#[derive(Clone, Copy, CheckedBitPattern)]
#[repr(u32)]
pub enum Sides {
    /// Everyone's.
    All,
    /// Those of the faction's enemies.
    HostileTo,
    /// Those of the faction and its allies.
    AlliedWith,
    /// Those of the faction.
    Of,
}

/// The layers that a query looks on.
#[derive(Clone, Copy, CheckedBitPattern)]
#[repr(u32)]
pub enum Layers {
    /// All three.
    All,
    /// That of walking and hovering units.
    Ground,
    /// That of flying units.
    Air,
    /// That of swimming units.
    Water,
}

/// Which living units a query finds. All zeros finds everyone.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Selection {
    /// Unless this is empty, only units with one of these tags.
    pub with_tags: TagSet,
    /// Only units with none of these tags.
    pub without_tags: TagSet,
    /// Whose units.
    pub sides: MaybeUninit<Sides>,
    /// On which layers.
    pub layers: MaybeUninit<Layers>,
    /// One unit to leave out, or no unit.
    pub except: UnitId,
    /// The faction that `sides` refers to.
    pub faction: FactionId,
    /// The faction that `only_seen` refers to.
    pub seen_by: FactionId,
    /// Only units that `seen_by` or an ally can see.
    pub only_seen: bool,
}

impl Selection {
    unsafe fn checked(&self, rules: &maniple::Rules) -> Checked<maniple::Selection> {
        let mut selection = match choice!(self.sides) {
            Sides::All => maniple::Selection::ALL,
            Sides::HostileTo => maniple::Selection::hostile_to(id(rules, self.faction)?),
            Sides::AlliedWith => maniple::Selection::allied_with(id(rules, self.faction)?),
            Sides::Of => maniple::Selection::of(id(rules, self.faction)?),
        };
        selection = match choice!(self.layers) {
            Layers::All => selection,
            Layers::Ground => selection.on(Layer::Ground),
            Layers::Air => selection.on(Layer::Air),
            Layers::Water => selection.on(Layer::Water),
        };
        for tag in self.with_tags.numbers() {
            selection = selection.with_tag(id(rules, tag)?);
        }
        for tag in self.without_tags.numbers() {
            selection = selection.without_tag(id(rules, tag)?);
        }
        if self.only_seen {
            selection = selection.seen_by(id(rules, self.seen_by)?);
        }
        Ok(selection.except(self.except.into()))
    }
}

/// The result of a search for the nearest unit.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Nearest {
    /// The unit, or no unit.
    pub unit: UnitId,
    /// The distance to its edge. Infinite if there is no unit.
    pub distance: f32,
}

/// Lists the selected units that an area touches, in id order. Columns stay valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_within(
    battle: *mut Battle,
    area: *const Area,
    selection: *const Selection,
    buffer: *mut UnitId,
    capacity: usize,
    count: *mut usize,
) -> Status {
    hold(battle, |Session { fight, found, .. }| {
        let (area, selection) = (given!(area).checked()?, given!(selection).checked(fight.battle().rules())?);
        fight.space().within(&area, selection, found)?;
        fill(buffer, capacity, count, found.iter().map(|&unit| unit.into()))
    })
}

/// Finds the selected unit whose edge is nearest to a point, and no further than `limit`, which may be infinite.
/// The lowest id wins a tie. Columns stay valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_nearest(
    battle: *mut Battle,
    point: Vec2,
    limit: f32,
    selection: *const Selection,
    nearest: *mut Nearest,
) -> Status {
    hold(battle, |Session { fight, .. }| {
        let (nearest, selection) = (out!(nearest), given!(selection).checked(fight.battle().rules())?);
        let found = fight.space().nearest(point.into(), limit, selection)?;
        let (unit, distance) = found.unwrap_or((maniple::UnitId::NONE, f32::INFINITY));
        nearest.write(Nearest { unit: unit.into(), distance });
        Ok(())
    })
}
