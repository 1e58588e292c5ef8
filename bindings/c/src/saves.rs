//! Snapshots in memory, and saves as bytes.

use crate::arguments::{create, destroy};
use crate::battle::{Battle, change, hold, read};
use crate::numbering::Numbering;
use crate::rules::Rules;
use crate::status::{Status, guard};

/// Bytes that the library made. Free them with `maniple_bytes_free`.
#[repr(C)]
pub struct Bytes {
    /// The first.
    pub data: *mut u8,
    /// How many.
    pub length: usize,
}

impl From<Vec<u8>> for Bytes {
    fn from(bytes: Vec<u8>) -> Self {
        Self { length: bytes.len(), data: Box::into_raw(bytes.into_boxed_slice()).cast() }
    }
}

/// Frees the bytes, unless `data` is null, and then zeroes the struct.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_bytes_free(bytes: *mut Bytes) -> Status {
    guard(|| {
        let Bytes { data, length } =
            std::mem::replace(given_mut!(bytes), Bytes { data: std::ptr::null_mut(), length: 0 });
        destroy(std::ptr::slice_from_raw_parts_mut(data, length))
    })
}

/// A copy of a battle at one moment, for rollback. Nothing else may use it while it is being filled.
pub struct Snapshot(maniple::Snapshot, Numbering);

/// Makes an empty snapshot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_snapshot_new(snapshot: *mut *mut Snapshot) -> Status {
    guard(|| create(out!(snapshot), || Ok(Snapshot(Default::default(), Default::default()))))
}

/// Frees a snapshot, if it is not null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_snapshot_free(snapshot: *mut Snapshot) -> Status {
    guard(|| destroy(snapshot))
}

/// Replaces what a snapshot holds with the battle as it stands, in the memory that the snapshot has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_snapshot(battle: *const Battle, snapshot: *mut Snapshot) -> Status {
    read(battle, |battle| {
        let Snapshot(snapshot, numbering) = given_mut!(snapshot);
        battle.snapshot_into(snapshot);
        *numbering = Numbering::in_force();
        Ok(())
    })
}

/// Returns to a snapshot, which may be of another battle. Threads, hooks and subscriptions stay as they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_rollback(battle: *mut Battle, snapshot: *const Snapshot) -> Status {
    hold(battle, |session| {
        let Snapshot(snapshot, numbering) = given!(snapshot);
        session.fight.battle_mut()?.rollback(snapshot)?;
        session.numbering = numbering.clone();
        Ok(())
    })
}

/// Gives the battle as bytes that any machine and any later release can load. They do not hold the rules.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_save(battle: *const Battle, save: *mut Bytes) -> Status {
    read(battle, |battle| Ok(_ = out!(save).write(battle.save().into())))
}

/// Replaces the battle with a saved one, under its present rules. Threads, hooks and subscriptions stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_load(battle: *mut Battle, save: *const u8, length: usize) -> Status {
    change(battle, |battle| Ok(battle.load(list!(save, length))?))
}

/// Goes on under other rules. Each id that you kept still means its name, and is an error if that is gone.
///
/// The new handle takes over the battle's ids, so look up new names after this call. If it has given out ids of its
/// own already, or a battle was made from it, the battle takes over those instead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_swap_rules(battle: *mut Battle, rules: *const Rules) -> Status {
    hold(battle, |session| {
        let (battle, Rules { rules, numbering }) = (session.fight.battle_mut()?, given!(rules));
        let next = numbering.get().cloned().map_or_else(|| Numbering::continued(battle.rules(), rules), Ok)?;
        battle.swap_rules(rules.clone())?;
        session.numbering = numbering.get_or_init(|| next).clone();
        Ok(())
    })
}
