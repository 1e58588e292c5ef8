//! Firing weapons, and flying their projectiles.

pub(crate) mod firing;
pub(crate) mod projectiles;
