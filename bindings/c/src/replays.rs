//! Recording a battle, and playing it back.

use crate::arguments::create;
use crate::battle::{Battle, Config, change, hold};
use crate::saves::Bytes;
use crate::session::Fight;
use crate::status::{Checked, Failure, Status, guard};
use maniple::{Playback, Replay};

/// What a replay holds.
#[repr(C)]
pub struct ReplayInfo {
    /// The battle's tick when the recording began.
    pub first_tick: u32,
    /// Its tick when the recording ended.
    pub last_tick: u32,
    /// Whether this release plays it bit for bit. If not, it drifts, and is put right at each keyframe.
    pub exact: bool,
}

unsafe fn play(battle: *mut Battle, body: impl FnOnce(&mut Playback) -> Checked) -> Status {
    hold(battle, |session| match &mut session.fight {
        Fight::Replay(playback) => body(playback),
        _ => Err(Failure(Status::Refused, "this battle is not a replay".into())),
    })
}

/// Records every command and tick from now on, with a keyframe every so many ticks. Any recording before is dropped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_start_recording(battle: *mut Battle, keyframe_every: u32) -> Status {
    change(battle, |battle| Ok(battle.start_recording(keyframe_every)?))
}

/// Ends the recording, and gives it as bytes, which hold the rules too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_stop_recording(battle: *mut Battle, replay: *mut Bytes) -> Status {
    change(battle, |battle| {
        let replay = out!(replay);
        let recorded =
            battle.stop_recording().ok_or_else(|| Failure(Status::Refused, "nothing is being recorded".into()))?;
        replay.write(recorded.to_bytes().into());
        Ok(())
    })
}

/// Makes a battle at the start of a replay. It is read as any other, but takes no commands. The seed is not used.
///
/// A replay does not hold damage hooks, so add those that the recorded battle had.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_from_replay(
    replay: *const u8,
    length: usize,
    config: *const Config,
    battle: *mut *mut Battle,
) -> Status {
    guard(|| {
        create(out!(battle), || {
            let config = given!(config).checked()?;
            Ok(Fight::Replay(Box::new(Playback::new(Replay::from_bytes(list!(replay, length))?, config)?)).into())
        })
    })
}

/// Gives the span of a replay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_replay_info(battle: *mut Battle, info: *mut ReplayInfo) -> Status {
    play(battle, |playback| {
        let (first_tick, last_tick) = playback.replay().ticks().into_inner();
        out!(info).write(ReplayInfo { first_tick, last_tick, exact: playback.replay().is_exact() });
        Ok(())
    })
}

/// Plays the next tick and the commands before it. At the end, `played` is false.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_replay_step(battle: *mut Battle, played: *mut bool) -> Status {
    play(battle, |playback| Ok(_ = out!(played).write(playback.step()?)))
}

/// Goes to the end of a tick, earlier or later.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_replay_seek(battle: *mut Battle, tick: u32) -> Status {
    play(battle, |playback| Ok(playback.seek(tick)?))
}
