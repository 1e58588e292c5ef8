//! The authority's side.

use super::view::{Begun, View};
use super::{Base, Ledgers, Stamp, Update};
use crate::battle::saves::{self, Format, Image, Numbering};
use crate::battle::{Battle, Error};
use crate::rules::Rules;
use crate::state::events::{EventKinds, Events};
use std::hash::{BuildHasher, RandomState};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Makes the updates for one audience: any number of [`Replica`](super::Replica)s that get every one, in order.
pub struct Feed {
    /// By name, since a swap of rules changes ids.
    faction: Option<String>,
    stamp: Stamp,
    view: View,
    begun: Begun,
    numbering: Numbering,
    /// The rules of the last update, and its id.
    latest: Option<(Rules, u64)>,
    sent: Ledgers,
    spare: Ledgers,
    /// Those that have yet to be sent, by the tick that published them.
    events: Vec<(u32, Events)>,
    /// The rules that their ids are of, and which of the battle's publications came last.
    watched: Option<(u64, u64)>,
}

impl Feed {
    /// For replicas that may know everything, such as a spectator's.
    pub fn of_all() -> Self {
        let (view, begun, numbering, sent, spare, events) = Default::default();
        let stamp = Stamp { feed: RandomState::new().hash_one(()).to_le_bytes(), serial: 0 };
        Self { faction: None, stamp, view, begun, numbering, latest: None, sent, spare, events, watched: None }
    }

    /// For the faction of this name: its own and its allies' units, and of others only what it can see, without their orders,
    /// cooldowns or threat. The seed and the tally are left out too.
    pub fn seen_by(faction: &str) -> Self {
        Self { faction: Some(faction.into()), ..Self::of_all() }
    }

    /// Keeps the battle's events for the next update. Call it after each step that no update follows.
    pub fn watch(&mut self, battle: &mut Battle) -> Result<(), Error> {
        let find = |name: &String| battle.rules().faction(name).map_err(|_| Error::NoSuchFaction(name.clone()));
        let faction = self.faction.as_ref().map(find).transpose()?;
        self.view.look(battle, faction);
        let (rules, publication) = (battle.rules().fingerprint(), battle.engine.publications);
        let before = self.watched.replace((rules, publication));
        if before.is_some_and(|before| before.0 != rules) {
            self.events.clear();
        }
        // A rollback takes back what happened after the tick that it returns to.
        let (now, is_new) = (battle.tick(), before.is_none_or(|before| before.1 != publication));
        self.events.retain(|&(tick, _)| tick < now || tick == now && !is_new);
        if is_new {
            self.events.push((now, self.view.events(battle, &mut self.begun)));
            self.begun.prune(battle);
            self.view.may_forget = true;
        }
        Ok(())
    }

    /// What has changed since the last update, with the events that the battle is subscribed to. The first update
    /// holds everything, and so does the first after a swap of rules.
    pub fn update(&mut self, battle: &mut Battle) -> Result<Vec<u8>, Error> {
        self.watch(battle)?;
        let mut image = Image::of(battle, self.view.rows());
        self.view.redact(&mut image, battle);
        image.gather_stat_blocks(&battle.state.facts.stat_blocks, |id, _| self.numbering.of(id));
        self.view.redact_sheets(&mut image, battle);
        super::write(&image, &mut self.spare);
        std::mem::swap(&mut self.sent, &mut self.spare);

        let (rules, mut events) = (battle.rules(), Events::default());
        self.events.drain(..).for_each(|(_, watched)| events.extend(&watched, EventKinds::all()));
        self.stamp.serial += 1;
        let before = self.latest.take().filter(|latest| latest.0.fingerprint() == rules.fingerprint()).map(|it| it.1);
        let changes = self.changes_from(before.map_or(&Ledgers::default(), |_| &self.spare));
        let id = changes.iter().fold(before.unwrap_or(rules.fingerprint()), |id, bytes| xxh3_64_with_seed(bytes, id));
        self.latest = Some((rules.clone(), id));
        Ok(seal(self.stamp, id, before.ok_or(rules), &changes, events))
    }

    /// The battle as of the last update, whole and without events, for a replica that joins late or has missed
    /// one. The next update follows on from it. `None` before the first.
    pub fn catch_up(&self) -> Option<Vec<u8>> {
        let (rules, id) = self.latest.as_ref()?;
        Some(seal(self.stamp, *id, Err(rules), &self.changes_from(&Ledgers::default()), Events::default()))
    }

    fn changes_from(&self, old: &Ledgers) -> [Vec<u8>; 5] {
        std::array::from_fn(|list| self.sent[list].changes_from(&old[list]))
    }
}

/// `base` is the id of the update before, or else the rules to start from.
fn seal(stamp: Stamp, id: u64, base: Result<u64, &Rules>, changes: &[Vec<u8>; 5], events: Events) -> Vec<u8> {
    let toml = base.err().map(Rules::to_toml).unwrap_or_default();
    let base = base.map_or_else(|rules| Base::Rules { fingerprint: rules.fingerprint(), toml: &toml }, Base::Update);
    saves::seal(Format::Update, &Update { stamp, id, base, changes: changes.each_ref().map(Vec::as_slice), events })
}

impl std::fmt::Debug for Feed {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Feed").finish_non_exhaustive()
    }
}
