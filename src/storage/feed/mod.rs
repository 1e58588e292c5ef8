//! The authority's side of replication.

mod aliases;
mod changes;
mod events;
mod numbering;
mod shown;
mod view;

use super::archive::{Archive, Purpose};
use super::envelope::{Format, seal_sized};
use super::update::{Base, EVENTS, Stamp, Update};
use crate::battle::{Battle, Error};
use crate::rules::Rules;
use crate::state::events::{EventKinds, Events};
use changes::Sent;
use std::hash::{BuildHasher, RandomState};
use view::View;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Makes the updates for one audience: any number of [`Replica`](super::Replica)s that get every one, in order.
pub struct Feed {
    /// By name, since it is given before there are rules.
    faction: Option<String>,
    stamp: Stamp,
    view: View,
    /// What its replicas have, and the id of the update that brought them there.
    sent: Option<(Sent, u64)>,
    /// Those that have yet to be sent, by the tick that published them.
    events: Vec<(u32, Events)>,
    watched: Option<Watched>,
}

/// The battle as of the last look.
#[derive(Clone, Copy)]
struct Watched {
    /// The fingerprint of the rules that the waiting events' ids are of.
    rules: u64,
    publication: u64,
    tick: u32,
}

impl Feed {
    /// For replicas that may know everything, such as a spectator's.
    pub fn of_all() -> Self {
        Self {
            faction: None,
            stamp: Stamp::default(),
            view: View::default(),
            sent: None,
            events: Vec::new(),
            watched: None,
        }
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

        let (rules, publication, now) = (battle.rules().fingerprint(), battle.engine.publications, battle.tick());
        let before = self.watched.replace(Watched { rules, publication, tick: now });
        if before.is_some_and(|before| before.rules != rules) {
            self.events.clear();
        }
        // A rollback brings back events that have been told, and takes back what happened after them.
        let is_told = |before: Watched| {
            before.publication == publication || battle.engine.has_just_returned && now <= before.tick
        };
        let is_new = !before.is_some_and(is_told);
        self.events.retain(|&(tick, _)| tick < now || tick == now && !is_new);
        if is_new {
            self.events.push((now, self.view.with(battle, events::told)));
            self.view.forget_the_past(battle);
        }
        Ok(())
    }

    /// What has changed since the last update, with the events that the battle is subscribed to. The first update
    /// holds everything, and so does the first after a swap of rules.
    pub fn update(&mut self, battle: &mut Battle) -> Result<Vec<u8>, Error> {
        self.watch(battle)?;
        let rules = battle.rules();
        let (mut sent, before) =
            match self.sent.take().filter(|(sent, _)| sent.rules.fingerprint() == rules.fingerprint()) {
                Some((sent, id)) => (sent, Some(id)),
                None => (Sent::new(rules), None),
            };
        let mut archive = battle.with_workers(battle.unit_count(), |workers| {
            self.view.with(battle, |watcher| sent.catch_up_with(watcher, workers))
        });
        let id = archive
            .column_bytes()
            .fold(before.unwrap_or(rules.fingerprint()), |id, bytes| xxh3_64_with_seed(bytes, id));

        let mut events = Events::default();
        self.events.drain(..).for_each(|(_, watched)| events.extend(&watched, EventKinds::all()));
        archive.add_events(EVENTS, Purpose::Update, &events);
        if self.stamp.serial == 0 {
            // On WebAssembly the first is the same in every run, so what the feed shows must tell it from others too.
            self.stamp.feed = RandomState::new().hash_one(id).to_le_bytes();
        }
        self.stamp.serial += 1;
        self.sent = Some((sent, id));
        Ok(seal(self.stamp, id, before.ok_or(rules), archive))
    }

    /// The battle as of the last update, whole and without events, for a replica that joins late or has missed
    /// one. The next update follows on from it. `None` before the first.
    pub fn catch_up(&self) -> Option<Vec<u8>> {
        let (sent, id) = self.sent.as_ref()?;
        Some(seal(self.stamp, *id, Err(&sent.rules), sent.whole()))
    }
}

/// `base` is the id of the update before, or else the rules to start from.
fn seal(stamp: Stamp, id: u64, base: Result<u64, &Rules>, archive: Archive<'_>) -> Vec<u8> {
    let toml = base.err().map(Rules::to_toml).unwrap_or_default();
    let base = base.map_or_else(|rules| Base::Rules { fingerprint: rules.fingerprint(), toml: &toml }, Base::Update);
    let size = toml.len() + archive.size();
    seal_sized(Format::Update, &Update { stamp, id, base, archive }, size)
}

impl std::fmt::Debug for Feed {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Feed").finish_non_exhaustive()
    }
}
