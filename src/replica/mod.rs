//! An authority's updates, and the replicas that show them.
//!
//! Both sides keep the same ledgers: an image's records as bytes. An update holds what changed in those.

mod feed;
mod ledger;
mod view;

pub use feed::Feed;

use crate::battle::saves::{self, Dictionary, Format, Image, Vocabulary};
use crate::battle::{Battle, Config, LoadError, Space};
use crate::rules::Rules;
use crate::state::events::{EventKinds, Events};
use glam::Vec2;
use ledger::Ledger;
use serde::{Deserialize, Serialize};

/// For the whole battle, stat blocks, units, shots and zones.
type Ledgers = [Ledger; 5];

#[derive(Serialize, Deserialize)]
struct Update<'a> {
    stamp: Stamp,
    /// Stands for this update and all that led to it.
    id: u64,
    #[serde(borrow)]
    base: Base<'a>,
    changes: [&'a [u8]; 5],
    events: Events,
}

/// Which feed an update is from, and how many that has made.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Stamp {
    feed: [u8; 8],
    serial: u64,
}

#[derive(Serialize, Deserialize)]
enum Base<'a> {
    /// The update of this id.
    Update(u64),
    /// An empty battle with these rules.
    Rules { fingerprint: u64, toml: &'a str },
}

/// Shows a battle that runs elsewhere, from the updates of a [`Feed`]. It lends its battle out only to be read,
/// so nothing but an update can change it.
///
/// ```compile_fail
/// # let rules = maniple::Rules::from_toml("").unwrap();
/// let mut replica = maniple::Replica::new(rules);
/// replica.battle().step();
/// ```
pub struct Replica {
    battle: Battle,
    ledgers: Ledgers,
    latest: Option<(Stamp, u64)>,
}

impl Replica {
    /// An empty replica. It keeps these rules, with their display names, for as long as they have the authority's
    /// [fingerprint](Rules::fingerprint), and otherwise takes the authority's.
    pub fn new(rules: Rules) -> Self {
        let config = Config { events: EventKinds::all(), ..Config::default() };
        let battle = Battle::new(rules, config).expect("the default settings are valid");
        Self { battle, ledgers: Ledgers::default(), latest: None }
    }

    /// The battle as of the last update, with that update's events. Its rows are in the order of
    /// [`UnitId::index`](crate::UnitId::index), and its checksum is not the authority's.
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// [`Battle::space`].
    pub fn space(&mut self) -> Space<'_> {
        self.battle.space()
    }

    /// Applies the next update, or at any time one from [`Feed::catch_up`].
    pub fn apply(&mut self, bytes: &[u8]) -> Result<(), LoadError> {
        let (update, empty): (Update<'_>, _) = (saves::open(Format::Update, bytes)?, Ledgers::default());
        let seen = self.latest.filter(|(last, _)| last.feed == update.stamp.feed).map(|(last, _)| last.serial);
        let (base, rules) = match update.base {
            _ if seen > Some(update.stamp.serial) => return Err(LoadError::OutOfSequence),
            // Catching up with where it is does no harm, but events must not come twice.
            _ if seen == Some(update.stamp.serial) && update.events != Events::default() => {
                return Err(LoadError::OutOfSequence);
            }
            Base::Update(id) if self.latest.is_some_and(|latest| latest.1 == id) => {
                (&self.ledgers, self.battle.rules().clone())
            }
            Base::Update(_) => return Err(LoadError::OutOfSequence),
            Base::Rules { fingerprint, .. } if fingerprint == self.battle.rules().fingerprint() => {
                (&empty, self.battle.rules().clone())
            }
            Base::Rules { toml, .. } => (&empty, Rules::from_own_toml(toml)?),
        };
        let mut ledgers = Ledgers::default();
        for ((ledger, base), changes) in ledgers.iter_mut().zip(base).zip(update.changes) {
            *ledger = base.patched(changes)?;
        }
        let mut image = Image { published: update.events, ..read(&ledgers)? };
        // An update leaves the steps out, since they follow from where each unit was.
        let ticks = image.whole.tick.saturating_sub(self.battle.tick()).max(1) as f32;
        let (before, ids) = (self.battle.columns(), &self.battle.state.facts.ids);
        for unit in &mut image.units {
            if let Some(row) = ids.row(unit.id).filter(|&row| before.alive()[row] && !before.withdrawn()[row]) {
                unit.step = (unit.position - Vec2::new(before.x()[row], before.y()[row])) / ticks;
            }
        }
        drop(before);
        self.battle.become_image(image, &Dictionary::new(Vocabulary::of(&rules), &rules), rules, true)?;
        (self.ledgers, self.latest) = (ledgers, Some((update.stamp, update.id)));
        Ok(())
    }
}

/// The image's units must be in the order of their indices.
fn write(image: &Image, ledgers: &mut Ledgers) {
    let [whole, stat_blocks, units, shots, zones] = ledgers;
    whole.fill([(0, &image.whole)]);
    stat_blocks.fill(image.stat_blocks.iter().map(|(&number, stat_block)| (number.into(), stat_block)));
    units.fill(image.units.iter().map(|unit| (unit.id.index() as u64, unit)));
    shots.fill(image.shots.iter().map(|record| (record.shot.id >> 32, record)));
    zones.fill(image.zones.iter().map(|zone| (zone.id >> 32, zone)));
}

fn read([whole, stat_blocks, units, shots, zones]: &Ledgers) -> Result<Image, LoadError> {
    Ok(Image {
        whole: whole.records()?.pop().ok_or(LoadError::invalid("it has no battle"))?,
        stat_blocks: stat_blocks.keys().map(|key| key as u32).zip(stat_blocks.records()?).collect(),
        units: units.records()?,
        shots: shots.records()?,
        zones: zones.records()?,
        ..Image::default()
    })
}

impl std::fmt::Debug for Replica {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Replica").field("battle", &self.battle).finish_non_exhaustive()
    }
}
