//! The `maniple` command: check, balance and watch battles without writing Rust.
#![allow(clippy::disallowed_methods, reason = "what is shown need not be the same on every target")]

mod check;
mod duel;
mod matchup;
mod new;
mod options;
mod output;
mod problems;
mod records;
mod replay;
mod report;
mod run;
mod terminal;

use anyhow::Result;
use clap::{Parser, Subcommand};
use serde_json::Value;
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  maniple new battle.toml                       Write a scenario to start from
  maniple check battle.toml                     List everything that is wrong with it
  maniple duel battle.toml archer knight        See what one unit does to another
  maniple matchup battle.toml --cost            Fight every pair of units at equal cost
  maniple run battle.toml --report battle.html  Fight the armies, and watch in a browser";

/// Check, balance and watch battles that are written in TOML.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print the result, or the error, as JSON
    #[arg(long, global = true, display_order = 100)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    New(new::New),
    Check(check::Check),
    Schema(new::Schema),
    Duel(duel::Duel),
    Matchup(matchup::Matchup),
    Run(run::Run),
    Replay(replay::Replay),
}

/// What a command has to say, to people and to programs.
struct Answer {
    text: String,
    json: Value,
}

fn execute(command: &Command) -> Result<Answer> {
    match command {
        Command::New(command) => command.execute(),
        Command::Check(command) => command.execute(),
        Command::Schema(command) => command.execute(),
        Command::Duel(command) => command.execute(),
        Command::Matchup(command) => command.execute(),
        Command::Run(command) => command.execute(),
        Command::Replay(command) => command.execute(),
    }
}

fn main() -> ExitCode {
    let Arguments { command, json } = Arguments::parse();
    let result = execute(&command);
    let printed = match (&result, json) {
        (Ok(answer), false) => writeln!(anstream::stdout(), "{}", answer.text.trim_end()),
        (Ok(answer), true) => writeln!(std::io::stdout(), "{:#}", answer.json),
        (Err(error), false) => writeln!(anstream::stderr(), "{}", problems::render(error)),
        (Err(error), true) => writeln!(std::io::stdout(), "{:#}", problems::json(error)),
    };
    // A reader such as `head` may have seen enough.
    if let Some(error) = printed.err().filter(|error| error.kind() != ErrorKind::BrokenPipe) {
        writeln!(std::io::stderr(), "error: cannot print the result: {error}").ok();
        return ExitCode::FAILURE;
    }
    if result.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
