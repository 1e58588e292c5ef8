//! The probe on targets that have files.

use std::process::ExitCode;
use std::{env, fs, io};

fn main() -> io::Result<ExitCode> {
    let passed = match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [verb, path] if verb == "write" => fs::write(path, cross_probe::write()).map(|()| true)?,
        [verb, path] if verb == "check" => cross_probe::check(&fs::read(path)?, |line| println!("{line}")),
        _ => return Err(io::Error::other("usage: cross-probe write|check FILE")),
    };
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
