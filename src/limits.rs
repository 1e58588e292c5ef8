//! The bounds on input. Anything past one is refused with an error that names it.

/// The largest magnitude of a coordinate. Movement stops at this edge of the world.
pub const MAX_COORDINATE: f32 = 1_000_000.0;

/// The largest radius, range or other distance.
pub const MAX_DISTANCE: f32 = 1_000_000.0;

/// The most units that a battle holds at once, and the most bodies in a spatial index.
pub const MAX_UNITS: usize = 1 << 24;

/// The most factions in a rule set.
pub const MAX_FACTIONS: usize = 64;

/// The most tags in a rule set.
pub const MAX_TAGS: usize = 128;

/// The most unit kinds in a rule set, and likewise the most of each other definition, and entries in one list.
pub const MAX_DEFINITIONS: usize = 30_000;

/// The most damage types in a rule set, and likewise attack types, armor types, pools and slots.
pub const MAX_TYPES: usize = 64;

/// The most stats and attributes in a rule set, built-in ones included.
pub const MAX_STATS: usize = 1_024;

/// The most weapons on one unit, and likewise auras, and hits in one swing.
pub const MAX_WEAPONS: usize = 32;

/// The largest magnitude of a stat, a pool or an amount of damage. Computed values stop here.
pub const MAX_VALUE: f32 = 1e12;

/// The longest duration or period, in seconds.
pub const MAX_SECONDS: f64 = 1_000_000.0;

/// The most ticks in a second.
pub const MAX_TICK_RATE: u32 = 240;

/// The most ticks in a battle: over a year at 30 a second. Further steps do nothing.
pub const MAX_TICKS: u32 = 1 << 30;

/// The most threads that a battle starts.
pub const MAX_THREADS: usize = 256;

/// The largest rules file, in bytes.
pub const MAX_FILE_BYTES: usize = 16 << 20;

/// How deep effects may nest inside one another.
pub const MAX_EFFECT_DEPTH: usize = 8;

/// The most effects in one list.
pub const MAX_EFFECTS: usize = 256;

/// The most instances of one `independent` buff on one unit. At this many, a new one replaces the one nearest its end.
pub const MAX_INSTANCES: u16 = 4_096;

/// The most items on one unit.
pub const MAX_ITEMS: usize = 256;

/// The highest level of a unit or an upgrade.
pub const MAX_LEVEL: u32 = 1_000_000;

/// The most charges of an ability, and likewise shots in a volley or a burst, bounces, and units in one summons.
pub const MAX_COUNT: u32 = 1_000;

/// The most procs that may follow from one another.
pub const MAX_CHAIN_DEPTH: u16 = 60_000;

/// The most hits, grants, shots, areas and the like that one tick or command may cause, besides
/// [`MAX_WORK_PER_UNIT`]. Shots and zones that are on the field already count against it.
pub const MAX_WORK: usize = 1 << 22;

/// What each unit adds to [`MAX_WORK`].
pub const MAX_WORK_PER_UNIT: usize = 64;

/// A battle with this many units takes no more summons.
pub const MAX_UNITS_TO_SUMMON: usize = 1 << 21;

/// The most ticks that one call of [`Battle::advance`](crate::Battle::advance) runs.
pub const MAX_ADVANCE_TICKS: u32 = 3_600;

/// The most cells in a [`SightMask`](crate::SightMask).
pub const MAX_SIGHT_CELLS: usize = 1 << 28;

/// The largest save, replay, update or list of commands, in bytes.
pub const MAX_STORED_BYTES: u64 = 1 << 36;
