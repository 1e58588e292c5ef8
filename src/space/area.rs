//! The shapes of area queries, and the exact test of a body against each.

use super::Body;
use crate::lanes::{greater, lesser, maths};
use crate::limits::{MAX_COORDINATE, MAX_DISTANCE};
use glam::Vec2;

/// A region of the plane. A body is in it when the region touches its disc.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub(crate) shape: Shape,
    pub(crate) origin: Vec2,
    /// Of length 1.
    pub(crate) direction: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    Circle { radius: f32 },
    Ring { inner: f32, outer: f32 },
    Cone { radius: f32, half_angle_cosine: f32 },
    Line { length: f32, half_width: f32 },
}

/// Where in an area a body's nearest edge lies, from 0 at the start to 1 at the rim.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub outward: f32,
    /// Off a line's axis; 0 in other shapes.
    pub sideways: f32,
}

/// Why a position, a distance or an area was refused.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum AreaError {
    /// A coordinate is NaN or past [`MAX_COORDINATE`].
    #[error("the position {0} is not a pair of numbers within ±{MAX_COORDINATE}")]
    Position(Vec2),
    /// A radius, length or width is NaN, negative or past [`MAX_DISTANCE`].
    #[error("the distance {0} is not a number from 0 to {MAX_DISTANCE}")]
    Distance(f32),
    /// A direction has no length, or is not finite.
    #[error("the direction {0} points nowhere")]
    Direction(Vec2),
    /// A cone's angle is not above 0 and at most 360 degrees.
    #[error("the angle {0} is not above 0 and at most 360 degrees")]
    Angle(f32),
    /// A ring's inner radius exceeds its outer one.
    #[error("the ring's inner radius {0} exceeds its outer radius")]
    InsideOut(f32),
    /// A [`SightMask`](crate::SightMask)'s cells have no size, do not fill whole rows, or are too many.
    #[error("{cells} cells must have a size, fill rows of {columns}, and be at most the limit of {limit}", limit = crate::limits::MAX_SIGHT_CELLS)]
    Grid {
        /// How many cells there are.
        cells: usize,
        /// How many make a row.
        columns: usize,
    },
    /// More discs than [`MAX_UNITS`](crate::limits::MAX_UNITS).
    #[error("{0} discs are more than the limit of {limit}", limit = crate::limits::MAX_UNITS)]
    TooManyDiscs(usize),
}

impl AreaError {
    pub(crate) fn check_position(position: Vec2) -> Result<Vec2, Self> {
        let valid = position.abs().cmple(Vec2::splat(MAX_COORDINATE)).all();
        valid.then(|| position.map(crate::lanes::snap)).ok_or(Self::Position(position))
    }

    pub(crate) fn check_distance(distance: f32) -> Result<f32, Self> {
        (0.0..=MAX_DISTANCE).contains(&distance).then(|| crate::lanes::snap(distance)).ok_or(Self::Distance(distance))
    }

    pub(crate) fn check_direction(direction: Vec2) -> Result<Vec2, Self> {
        if direction == Vec2::X {
            return Ok(Vec2::X);
        }
        let unit = direction.map(crate::lanes::snap).try_normalize();
        unit.map(|unit| unit.map(crate::lanes::snap)).ok_or(Self::Direction(direction))
    }
}

/// A little low, so that rounding never drops a body that stands exactly on a cone's side.
pub(crate) fn half_angle_cosine(degrees: f32) -> f32 {
    maths::sin_cos(f64::from(degrees) * std::f64::consts::PI / 360.0).1 as f32 - 1e-6
}

impl Area {
    /// All within `radius` of `center`.
    pub fn circle(center: Vec2, radius: f32) -> Result<Self, AreaError> {
        Self::new(Shape::Circle { radius: AreaError::check_distance(radius)? }, center, Vec2::X)
    }

    /// All between two radii of `center`.
    pub fn ring(center: Vec2, inner: f32, outer: f32) -> Result<Self, AreaError> {
        let (inner, outer) = (AreaError::check_distance(inner)?, AreaError::check_distance(outer)?);
        if inner > outer {
            return Err(AreaError::InsideOut(inner));
        }
        Self::new(Shape::Ring { inner, outer }, center, Vec2::X)
    }

    /// The part of a circle within a full angle of `degrees` around `direction`. The radius reaches to a
    /// body's edge, while the angle is judged by its centre.
    pub fn cone(apex: Vec2, direction: Vec2, radius: f32, degrees: f32) -> Result<Self, AreaError> {
        if !(degrees > 0.0 && degrees <= 360.0) {
            return Err(AreaError::Angle(degrees));
        }
        let radius = AreaError::check_distance(radius)?;
        Self::new(Shape::Cone { radius, half_angle_cosine: half_angle_cosine(degrees) }, apex, direction)
    }

    /// A rectangle that runs `length` from `start` along `direction`, `width` across.
    pub fn line(start: Vec2, direction: Vec2, length: f32, width: f32) -> Result<Self, AreaError> {
        let (length, width) = (AreaError::check_distance(length)?, AreaError::check_distance(width)?);
        Self::new(Shape::Line { length, half_width: width / 2.0 }, start, direction)
    }

    fn new(shape: Shape, origin: Vec2, direction: Vec2) -> Result<Self, AreaError> {
        Ok(Self {
            shape,
            origin: AreaError::check_position(origin)?,
            direction: AreaError::check_direction(direction)?,
        })
    }

    /// The centre and radius of a circle that holds the area.
    #[inline(always)]
    pub(super) fn bounds(&self) -> (Vec2, f32) {
        match self.shape {
            Shape::Circle { radius } | Shape::Cone { radius, .. } | Shape::Ring { outer: radius, .. } => {
                (self.origin, radius)
            }
            Shape::Line { length, half_width } => {
                let middle = self.origin + self.direction * (length / 2.0);
                // Far from the origin, the middle is rounded by more than a query's own slack.
                let rounding = middle.abs().element_sum() * f32::EPSILON;
                (middle, Vec2::new(length / 2.0, half_width).length() + rounding)
            }
        }
    }

    #[inline(always)]
    pub(crate) fn place(&self, body: &Body) -> Option<Placement> {
        let share = |part: f32, whole: f32| lesser(part / greater(whole, crate::lanes::TINY), 1.0);
        let radial = |gap, radius| (gap <= radius).then(|| Placement { outward: share(gap, radius), sideways: 0.0 });
        let (offset, gap) = (body.position - self.origin, body.gap(self.origin));
        match self.shape {
            Shape::Circle { radius } => radial(gap, radius),
            Shape::Ring { inner, outer } => {
                let past_the_hole = offset.length() + body.radius >= inner && gap <= outer;
                radial(greater(gap - inner, 0.0), outer - inner).filter(|_| past_the_hole)
            }
            Shape::Cone { radius, half_angle_cosine } => {
                radial(gap, radius).filter(|_| offset.dot(self.direction) >= half_angle_cosine * offset.length())
            }
            Shape::Line { length, half_width } => {
                let local = Vec2::new(offset.dot(self.direction), self.direction.perp_dot(offset).abs());
                let nearest = Vec2::new(lesser(greater(local.x, 0.0), length), lesser(local.y, half_width));
                let edge = (local - body.radius).max(Vec2::ZERO);
                let placement = Placement { outward: share(edge.x, length), sideways: share(edge.y, half_width) };
                (local.distance(nearest) <= body.radius).then_some(placement)
            }
        }
    }
}
