//! The plugin in an app without a window.

mod entities;
mod game;
mod host_moved;
mod reports;
mod state;
mod ticks;
mod transforms;
