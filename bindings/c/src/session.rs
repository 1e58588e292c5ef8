//! What lies behind the handle of a battle.

use crate::events::EventLists;
use crate::numbering::Numbering;
use crate::status::{Checked, Failure, Status};
use crate::views::NumberedColumns;
use maniple::{Battle, Command, Playback, Replica, Run, Space, UnitId};
use std::sync::Mutex;

/// A battle, and the memory that its views and queries reuse.
pub(crate) struct Session {
    pub fight: Fight,
    pub events: EventLists,
    pub found: Vec<UnitId>,
    pub draft: Option<Vec<Command>>,
    pub numbering: Numbering,
    pub numbered: Mutex<NumberedColumns>,
}

impl Session {
    pub fn new(fight: Fight, numbering: Numbering) -> Self {
        let (events, numbered) = Default::default();
        Self { fight, events, found: Vec::new(), draft: None, numbering, numbered }
    }
}

/// One type of handle serves all of these, so that one renderer does.
pub(crate) enum Fight {
    Plain(Box<Battle>),
    Scenario(Box<Run>),
    Replay(Box<Playback>),
    Replica(Box<Replica>),
}

impl Fight {
    pub fn battle(&self) -> &Battle {
        match self {
            Self::Plain(battle) => battle,
            Self::Scenario(run) => run.battle(),
            Self::Replay(playback) => playback.battle(),
            Self::Replica(replica) => replica.battle(),
        }
    }

    pub fn battle_mut(&mut self) -> Checked<&mut Battle> {
        match self {
            Self::Plain(battle) => Ok(battle),
            Self::Scenario(run) => Ok(run.battle_mut()),
            Self::Replay(_) => Err(Failure(Status::Refused, "a replay changes only by being played".into())),
            Self::Replica(_) => Err(Failure(Status::Refused, "a replica changes only by updates".into())),
        }
    }

    pub fn space(&mut self) -> Space<'_> {
        match self {
            Self::Plain(battle) => battle.space(),
            Self::Scenario(run) => run.battle_mut().space(),
            Self::Replay(playback) => playback.space(),
            Self::Replica(replica) => replica.space(),
        }
    }
}
