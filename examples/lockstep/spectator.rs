//! A replica runs no battle: it shows what an authority's updates say.

use crate::link::Link;
use anyhow::{Result, ensure};
use maniple::{Battle, Replica, Rules};
use serde::{Deserialize, Serialize};
use std::hash::Hash;
use xxhash_rust::xxh3::Xxh3;

#[derive(Serialize, Deserialize)]
pub struct Broadcast {
    update: Vec<u8>,
    /// The rest lets this example check the replica. A game would send the update alone.
    picture: u64,
    deaths: u64,
}

impl Broadcast {
    pub fn new(update: Vec<u8>, authority: &Battle) -> Self {
        Self { update, picture: picture(authority), deaths: authority.tally().deaths }
    }
}

/// A hash of what a player would see. A replica's `checksum` is not its authority's.
fn picture(battle: &Battle) -> u64 {
    let (mut units, mut hasher) = (battle.units().collect::<Vec<_>>(), Xxh3::new());
    units.sort_unstable_by_key(|unit| unit.id());
    for unit in units {
        let (position, health) = (unit.position().to_array().map(f32::to_bits), unit.health().to_bits());
        (unit.id(), unit.kind(), unit.faction(), position, health).hash(&mut hasher);
        unit.buffs().for_each(|status| (status.buff, status.stacks).hash(&mut hasher));
    }
    (battle.tick(), battle.projectiles().count()).hash(&mut hasher);
    hasher.digest()
}

/// Follows the authority until it sends `None`.
pub fn watch(rules: Rules, link: &mut Link) -> Result<()> {
    let (mut replica, mut joined) = (Replica::new(rules), None);
    let (mut deaths_seen, mut updates, mut bytes) = (0, 0, 0);
    while let Some(Broadcast { update, picture: expected, deaths }) = link.receive()? {
        replica.apply(&update)?;
        let (battle, tick) = (replica.battle(), replica.battle().tick());
        let (_, deaths_before) = *joined.get_or_insert((tick, deaths));
        deaths_seen += battle.events().deaths().len() as u64;
        ensure!(picture(battle) == expected, "the replica shows something else at tick {tick}");
        ensure!(deaths_before + deaths_seen == deaths, "the replica has other deaths by tick {tick}");
        (updates, bytes) = (updates + 1, bytes + update.len());
    }
    let Some((first, _)) = joined else { anyhow::bail!("no update came") };
    let (last, mean) = (replica.battle().tick(), bytes / updates);
    println!(
        "replica: matched from tick {first} to {last}, with {deaths_seen} deaths, in updates of about {mean} bytes"
    );
    Ok(())
}
