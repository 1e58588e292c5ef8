//! A lockstep peer runs the whole battle, and sends nothing but its player's commands and a checksum.

use crate::link::Link;
use crate::player::Player;
use anyhow::{Result, ensure};
use maniple::{Battle, Command, Config, EventKinds, Rules, SIMULATION_VERSION, Threads};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

const SEED: u64 = 7;
/// A command takes effect this many ticks after it was given, which hides its time on the wire.
const DELAY: usize = 3;

/// What both must agree on before the first tick.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Greeting {
    simulation_version: u32,
    rules_fingerprint: u64,
    seed: u64,
}

#[derive(Serialize, Deserialize)]
struct Turn {
    tick: u32,
    checksum: u64,
    commands: Vec<u8>,
}

pub struct Peer {
    pub battle: Battle,
    name: &'static str,
    player: Player,
    /// Its own turns that are yet to be played.
    sent: VecDeque<Turn>,
    played: usize,
}

impl Peer {
    pub fn join(name: &'static str, rules: Rules, link: &mut Link) -> Result<Self> {
        let ours =
            Greeting { simulation_version: SIMULATION_VERSION, rules_fingerprint: rules.fingerprint(), seed: SEED };
        link.send(&ours)?;
        let theirs: Greeting = link.receive()?;
        ensure!(ours == theirs, "{name} has {ours:?}, and the other peer {theirs:?}");

        // Only the seed must match: red shares its work out and records deaths for the replica, and blue does neither.
        let mut config = Config { seed: SEED, ..Config::default() };
        if name == "red" {
            (config.threads, config.events) = (Threads::Count(2), EventKinds::DEATHS);
        }
        let battle = Battle::new(rules, config)?;
        Ok(Self { player: Player::new(&battle, name)?, battle, name, sent: VecDeque::new(), played: 0 })
    }

    pub fn step(&mut self, link: &mut Link) -> Result<()> {
        let commands = self.player.commands(&self.battle);
        self.send(link, &commands)?;
        if self.sent.len() > DELAY {
            for turn in self.exchange(link)? {
                for command in Command::decode(&turn.commands)? {
                    // One that names a unit which has gone meanwhile is refused, on both peers alike. A real game
                    // would also check here that the sender may give this command.
                    self.played += usize::from(self.battle.apply(&command).is_ok());
                }
            }
        }
        self.battle.step();
        Ok(())
    }

    /// Compares the checksums that are still on the wire, and the last.
    pub fn finish(mut self, link: &mut Link) -> Result<()> {
        self.send(link, &[])?;
        while !self.sent.is_empty() {
            self.exchange(link)?;
        }
        let Self { battle, name, played, .. } = self;
        let (tick, checksum, deaths) = (battle.tick(), battle.checksum(), battle.tally().deaths);
        println!("{name}: checksum {checksum:016x} at tick {tick}, after {played} commands and {deaths} deaths");
        Ok(())
    }

    fn send(&mut self, link: &mut Link, commands: &[Command]) -> Result<()> {
        let turn =
            Turn { tick: self.battle.tick(), checksum: self.battle.checksum(), commands: Command::encode(commands) };
        link.send(&turn)?;
        self.sent.push_back(turn);
        Ok(())
    }

    /// The oldest turn of each peer, red's first.
    fn exchange(&mut self, link: &mut Link) -> Result<[Turn; 2]> {
        let (ours, theirs): (Turn, Turn) = (self.sent.pop_front().expect("a turn was sent"), link.receive()?);
        ensure!((ours.tick, ours.checksum) == (theirs.tick, theirs.checksum), "the peers differ at tick {}", ours.tick);
        Ok(if self.name == "red" { [ours, theirs] } else { [theirs, ours] })
    }
}
