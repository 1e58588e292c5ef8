//! Which rows of a table have gone since the last update, and which are new. The rest keep their order.

use super::LoadError;
use crate::state::NO_ROW;
use serde::{Deserialize, Serialize};

/// Each list has how many rows lie between one that it names and the next.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Moves {
    /// Among the old rows.
    removed: Vec<u32>,
    /// Among the new.
    added: Vec<u32>,
}

impl Moves {
    /// Both lists of keys rise.
    pub fn between<Key: Ord>(old: impl Iterator<Item = Key>, new: impl Iterator<Item = Key>) -> Self {
        let (mut moves, mut old, mut gaps) = (Self::default(), old.peekable(), [0, 0]);
        for key in new {
            while old.next_if(|old| *old < key).is_some() {
                moves.removed.push(std::mem::take(&mut gaps[0]));
            }
            match old.next_if_eq(&key) {
                Some(_) => gaps = gaps.map(|gap| gap + 1),
                None => moves.added.push(std::mem::take(&mut gaps[1])),
            }
        }
        moves.removed.extend(old.map(|_| std::mem::take(&mut gaps[0])));
        moves
    }

    pub fn all_new(rows: usize) -> Self {
        Self { removed: Vec::new(), added: vec![0; rows] }
    }

    pub fn len(&self) -> usize {
        self.removed.len() + self.added.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// For each new row its old one, or [`NO_ROW`].
    pub fn origins(&self, old_rows: usize) -> Result<Vec<u32>, LoadError> {
        let misfit = || LoadError::invalid("its changes do not fit the update before");
        let (mut kept, mut old) = (Vec::with_capacity(old_rows), 0..old_rows as u32);
        for &gap in &self.removed {
            kept.extend(old.by_ref().take(gap as usize));
            old.next().ok_or_else(misfit)?;
        }
        kept.extend(old);
        let (mut origins, mut kept) = (Vec::with_capacity(kept.len() + self.added.len()), &kept[..]);
        for &gap in &self.added {
            origins.extend_from_slice(kept.split_off(..gap as usize).ok_or_else(misfit)?);
            origins.push(NO_ROW);
        }
        origins.extend_from_slice(kept);
        Ok(origins)
    }
}
