//! Each unit's step: pushes start it, steering adds to it, and pinned bodies cut it short.

pub(crate) mod advance;
pub(crate) mod blocking;
pub(crate) mod crowds;
pub(crate) mod separation;
pub(crate) mod steering;
