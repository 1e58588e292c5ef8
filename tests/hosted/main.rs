//! Battles in which the host moves the units, says what they see, and keeps the clock.

mod clock;
#[path = "../common/mod.rs"]
mod common;
mod drawing;
mod fire;
mod intents;
mod placing;
mod sight;
mod stage;
