//! Giving commands, or drafting them as bytes for every peer to apply.

use crate::arguments::offer;
use crate::battle::{Battle, change, hold};
use crate::saves::Bytes;
use crate::session::Session;
use crate::status::{Checked, Failure, Status};
use maniple::{Command, Reply, Rules};

impl Session {
    pub fn give(&mut self, command: Command) -> Checked<Reply> {
        let Some(draft) = &mut self.draft else { return Ok(self.fight.battle_mut()?.apply(&command)?) };
        draft.push(command);
        Ok(Reply::Done)
    }
}

pub(crate) unsafe fn command(battle: *mut Battle, build: impl FnOnce(&Rules) -> Checked<Command>) -> Status {
    command_with_reply(battle, build, drop)
}

/// The reply to a drafted command is `Done`.
pub(crate) unsafe fn command_with_reply(
    battle: *mut Battle,
    build: impl FnOnce(&Rules) -> Checked<Command>,
    answer: impl FnOnce(Reply),
) -> Status {
    hold(battle, |session| session.give(build(session.fight.battle().rules())?).map(answer))
}

/// From now on, commands are written down and not carried out. Their results are no unit, 0 or a verdict of drafted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_begin_draft(battle: *mut Battle) -> Status {
    hold(battle, |session| match session.draft {
        Some(_) => Err(Failure(Status::Refused, "a draft has begun already".into())),
        None => Ok(_ = session.draft.insert(Vec::new())),
    })
}

/// Gives the drafted commands as bytes, and goes back to carrying commands out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_end_draft(battle: *mut Battle, commands: *mut Bytes) -> Status {
    hold(battle, |session| {
        let commands = out!(commands);
        let draft = session.draft.take().ok_or_else(|| Failure(Status::Refused, "no draft has begun".into()))?;
        commands.write(Command::encode(&draft).into());
        Ok(())
    })
}

/// Carries out the commands of a draft, in order, even while another is being drafted.
///
/// One that the battle refuses, as when its unit has since gone, is no error: every peer passes over it alike. Unless
/// `refused` is null it gets how many there were, and `maniple_last_error` has the cause of the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_apply(
    battle: *mut Battle,
    commands: *const u8,
    length: usize,
    refused: *mut usize,
) -> Status {
    change(battle, |battle| {
        let mut refusals = 0;
        for command in Command::decode(list!(commands, length))? {
            if let Err(error) = battle.apply(&command) {
                Failure::from(error).report();
                refusals += 1;
            }
        }
        offer(refused, refusals);
        Ok(())
    })
}
