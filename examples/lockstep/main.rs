//! Two lockstep peers and a replica that joins late, as three processes on loopback.
//! Run it with `cargo run --release --example lockstep`.
//!
//! This process is the red peer and the replica's authority. It starts the other two.

mod link;
mod peer;
mod player;
mod spectator;

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};
use link::{Link, Process};
use maniple::{Feed, Relation, Rules};
use peer::Peer;
use spectator::Broadcast;

const RULES: &str = include_str!("../../scenarios/skirmish.toml");
const TICKS: u32 = 10_000;
const TICKS_BETWEEN_UPDATES: u32 = 5;
const REPLICA_JOINS_AT: u32 = 4_000;

/// Runs two lockstep peers and a replica on loopback, and checks that they agree.
#[derive(Parser)]
struct Options {
    /// Have red change its battle at this tick without telling blue, to see the checksums catch it
    #[arg(long, value_name = "TICK")]
    cheat_at: Option<u32>,
    #[arg(long, hide = true)]
    role: Option<Role>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Role {
    Blue,
    Replica,
}

fn red(rules: Rules, cheat_at: Option<u32>) -> Result<()> {
    let mut blue = Process::start("blue")?;
    let mut peer = Peer::join("red", rules.clone(), &mut blue.link)?;
    let (mut feed, mut replica) = (Feed::of_all(), None::<Process>);
    for tick in 1..=TICKS {
        peer.step(&mut blue.link)?;
        let battle = &mut peer.battle;
        if cheat_at == Some(tick) {
            battle.set_relation(rules.faction("red")?, rules.faction("blue")?, Relation::Allied)?;
        }
        if tick % TICKS_BETWEEN_UPDATES != 0 {
            feed.watch(battle)?;
            continue;
        }
        let mut update = feed.update(battle)?;
        if tick == REPLICA_JOINS_AT {
            replica = Some(Process::start("replica")?);
            update = feed.catch_up().context("there has been an update")?;
        }
        if let Some(replica) = &mut replica {
            replica.link.send(&Some(Broadcast::new(update, battle)))?;
        }
    }
    peer.finish(&mut blue.link)?;
    blue.finish()?;
    let mut replica = replica.context("the replica never joined")?;
    replica.link.send(&None::<Broadcast>)?;
    replica.finish()?;
    println!("All three agree after {TICKS} ticks.");
    Ok(())
}

fn blue(rules: Rules, link: &mut Link) -> Result<()> {
    let mut peer = Peer::join("blue", rules, link)?;
    (0..TICKS).try_for_each(|_| peer.step(link))?;
    peer.finish(link)
}

fn main() -> Result<()> {
    let (options, rules) = (Options::parse(), Rules::from_toml(RULES)?);
    match options.role {
        None => red(rules, options.cheat_at),
        Some(Role::Blue) => blue(rules, &mut Link::to_parent()?),
        Some(Role::Replica) => spectator::watch(rules, &mut Link::to_parent()?),
    }
}
