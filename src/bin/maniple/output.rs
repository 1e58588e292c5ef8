//! Writes files whole or not at all, and never over a user's work.

use anyhow::{Context, Result, bail, ensure};
use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf, is_separator};

/// A place that was found fit for a file before the work on that file began.
pub struct Output {
    /// As the user gave it.
    shown: PathBuf,
    /// With links followed.
    path: PathBuf,
    replaces: bool,
}

/// Which existing file an output may take the place of. An input is never one.
#[derive(Clone, Copy)]
pub struct Replace<'a> {
    pub anything: bool,
    /// The start of a file that is ours to write anew.
    pub signature: Option<&'a str>,
    pub inputs: &'a [PathBuf],
}

impl Output {
    pub fn new(shown: &Path, replace: Replace<'_>) -> Result<Self> {
        let name = shown.display();
        let Ok(path) = shown.canonicalize() else {
            let folder = shown.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
            let file = shown.file_name().filter(|_| !name.to_string().ends_with(is_separator));
            let file = file.with_context(|| format!("`{name}` does not name a file"))?;
            let folder = folder.canonicalize().with_context(|| format!("cannot write {name}"))?;
            return Self { shown: shown.into(), path: folder.join(file), replaces: false }.probed();
        };
        ensure!(path.is_file(), "cannot write {name}: it is not an ordinary file");
        if replace.inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == path)) {
            bail!("{name} is an input of this command; choose another name");
        }
        let ours = replace.signature.is_some_and(|signature| starts_with(&path, signature));
        ensure!(replace.anything || ours, "{name} exists already; choose another name, or replace it with --force");
        Self { shown: shown.into(), path, replaces: true }.probed()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    fn probed(self) -> Result<Self> {
        tempfile::tempfile_in(self.folder()).with_context(|| format!("cannot write {}", self.shown.display()))?;
        Ok(self)
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let write = || -> std::io::Result<()> {
            // A temporary file of the usual sort would be private to its owner.
            let mut file = tempfile::Builder::new().make_in(self.folder(), |path| File::create_new(path))?;
            file.write_all(bytes)?;
            file.as_file().sync_all()?;
            if self.replaces { file.persist(&self.path) } else { file.persist_noclobber(&self.path) }?;
            Ok(())
        };
        write().with_context(|| format!("cannot write {}", self.shown.display()))
    }
}

fn starts_with(path: &Path, signature: &str) -> bool {
    let mut start = vec![0; signature.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == signature.as_bytes()
}
