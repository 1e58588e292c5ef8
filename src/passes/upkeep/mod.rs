//! What goes by the clock: casts, pulses, auras and regeneration.

pub(crate) mod abilities;
pub(crate) mod auras;
pub(crate) mod pulses;
pub(crate) mod regeneration;
mod rotation;
