//! The `maniple` command, run as a user runs it.

mod balance;
mod files;
mod running;

use serde_json::Value;
use std::path::PathBuf;
use std::process::{Command, Output};

/// A small fight, with shots, a splash and rolls.
const SQUADS: &str = include_str!("squads.toml");

/// A folder to work in, with [`SQUADS`] in `squads.toml`.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("squads.toml", SQUADS);
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn run(&self, line: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_maniple"));
        command.args(line.split(' ')).current_dir(&self.0).env_remove("CLICOLOR_FORCE").output().unwrap()
    }

    /// What a command prints when it succeeds. Into a pipe that is never colour or progress.
    #[track_caller]
    fn says(&self, line: &str) -> String {
        let Output { status, stdout, stderr } = self.run(line);
        assert!(status.success() && stderr.is_empty(), "{line}: {}", String::from_utf8_lossy(&stderr));
        plain(stdout)
    }

    #[track_caller]
    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.says(&format!("{line} --json"))).unwrap()
    }

    #[track_caller]
    fn refuses(&self, line: &str, cause: &str) -> String {
        let Output { status, stdout, stderr } = self.run(line);
        let error = plain(stderr);
        assert!(matches!(status.code(), Some(1 | 2)) && stdout.is_empty() && error.contains(cause), "{line}: {error}");
        error
    }
}

#[track_caller]
fn plain(bytes: Vec<u8>) -> String {
    assert!(!bytes.contains(&0x1b), "an escape sequence went into a pipe");
    String::from_utf8(bytes).unwrap()
}

#[test]
fn every_command_has_help() {
    let desk = Desk::new();
    for command in ["new", "check", "schema", "duel", "matchup", "run", "replay"] {
        assert!(desk.says("--help").contains(&format!("\n  {command} ")));
        assert!(desk.says(&format!("{command} --help")).contains("--json"));
    }
    desk.refuses("chek", "check");
}
