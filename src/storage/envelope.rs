//! What all of Maniple's bytes share: eight letters for the format, its version, a body in postcard's
//! encoding, and an XXH3 hash of all that.

use super::LoadError;
use crate::limits::MAX_STORED_BYTES;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

/// A body that is written in another way needs a new version, and a reader for each old one.
const VERSION: u16 = 2;

#[derive(Clone, Copy)]
pub(crate) enum Format {
    Save,
    Replay,
    Update,
    Commands,
}

const FORMATS: [(&[u8], &str); 4] =
    [(b"MNPLSAVE", "save"), (b"MNPLPLAY", "replay"), (b"MNPLFEED", "update"), (b"MNPLCMDS", "list of commands")];

pub(super) fn seal(format: Format, body: &(impl Serialize + ?Sized)) -> Vec<u8> {
    seal_sized(format, body, 0)
}

/// `size` is about how many bytes the body comes to.
pub(super) fn seal_sized(format: Format, body: &(impl Serialize + ?Sized), size: usize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(size + 128);
    bytes.extend(FORMATS[format as usize].0.iter().chain(&VERSION.to_le_bytes()));
    postcard::to_io(body, &mut bytes).expect("every list has a length, and memory has no end");
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    bytes
}

pub(super) struct Opened<'a> {
    pub version: u16,
    pub body: &'a [u8],
}

pub(super) fn open(format: Format, bytes: &[u8]) -> Result<Opened<'_>, LoadError> {
    let (letters, expected) = FORMATS[format as usize];
    if !bytes.starts_with(letters) {
        let found = FORMATS.iter().find(|other| bytes.starts_with(other.0)).map(|other| other.1);
        return Err(LoadError::WrongFormat { expected, found });
    }
    if bytes.len() as u64 > MAX_STORED_BYTES {
        return Err(LoadError::TooLarge(bytes.len()));
    }
    let whole = bytes.split_last_chunk().filter(|(hashed, hash)| xxh3_64(hashed).to_le_bytes() == **hash);
    let parts = whole.and_then(|(hashed, _)| hashed.strip_prefix(letters)?.split_first_chunk());
    let (version, body) = parts.ok_or(LoadError::Damaged)?;
    match u16::from_le_bytes(*version) {
        version @ 1..=VERSION => Ok(Opened { version, body }),
        other => Err(LoadError::NewerFormat(other)),
    }
}
