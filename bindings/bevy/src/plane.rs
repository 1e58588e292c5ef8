//! From the field's two coordinates to the world's three, and back.

use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_transform::components::Transform;
use maniple::{Vec2, vec2};

/// How the field lies in the world. One unit of length is the same in both.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Plane {
    /// For 2D: the field's x and y are the world's, and a unit faces along its local x.
    #[default]
    Xy,
    /// For 3D: the field's y is the world's z, and a unit faces along `Transform::forward`.
    Xz,
}

impl Plane {
    /// The point of the field that a point of the world is over.
    pub fn to_field(self, point: Vec3) -> Vec2 {
        match self {
            Self::Xy => vec2(point.x, point.y),
            Self::Xz => vec2(point.x, point.z),
        }
    }

    /// The point of the world at a height over a point of the field.
    pub fn to_world(self, point: Vec2, height: f32) -> Vec3 {
        match self {
            Self::Xy => Vec3::new(point.x, point.y, height),
            Self::Xz => Vec3::new(point.x, height, point.y),
        }
    }

    /// Leaves the height and the scale alone, and without a facing the rotation too.
    pub(crate) fn pose(self, transform: &mut Transform, position: Vec2, facing: Option<Vec2>) {
        let height = match self {
            Self::Xy => transform.translation.z,
            Self::Xz => transform.translation.y,
        };
        transform.translation = self.to_world(position, height);
        transform.rotation = facing.map_or(transform.rotation, |facing| self.rotation(facing));
    }

    pub(crate) fn facing(self, rotation: Quat) -> Vec2 {
        self.to_field(match self {
            Self::Xy => rotation * Vec3::X,
            Self::Xz => rotation * Vec3::NEG_Z,
        })
    }

    fn rotation(self, facing: Vec2) -> Quat {
        let turn = |cos, sin| Quat::from_rotation_arc_2d(bevy_math::Vec2::X, bevy_math::Vec2::new(cos, sin));
        match self {
            Self::Xy => turn(facing.x, facing.y),
            Self::Xz => {
                let about_z = turn(-facing.y, -facing.x);
                Quat::from_xyzw(0.0, about_z.z, 0.0, about_z.w)
            }
        }
    }
}
