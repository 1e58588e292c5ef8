//! The names of one sort of definition.

use super::Tables;
use crate::Problem;
use crate::rules::{Compact, Definition, Info};
use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64;

#[derive(Default)]
pub(crate) struct Names {
    infos: Vec<Info>,
    places: BTreeMap<String, usize>,
    /// What ids carry of each name. Built-in ones need nothing.
    hashes: Arc<Vec<Option<NonZeroU32>>>,
    places_by_hash: BTreeMap<NonZeroU32, usize>,
    /// A hash of each definition that has only its path for a name, and otherwise 0.
    contents: Vec<u64>,
}

impl Names {
    /// Adds a definition, or describes anew one of the same name. Returns its place.
    pub fn define(&mut self, info: Info) -> usize {
        if let Some(place) = self.find(&info.name) {
            self.infos[place] = info;
            return place;
        }
        let mut hash = NonZeroU32::new(xxh3_64(info.name.as_bytes()) as u32).unwrap_or(NonZeroU32::MIN);
        // Two names of one rule set must never be equal ids.
        while self.places_by_hash.contains_key(&hash) {
            hash = hash.checked_add(1).unwrap_or(NonZeroU32::MIN);
        }
        self.places_by_hash.insert(hash, self.len());
        self.push(info, Some(hash))
    }

    pub fn define_unnamed(&mut self, info: Info, content: u64) -> usize {
        let place = self.define(info);
        self.contents[place] = content;
        place
    }

    pub fn contents(&self) -> &[u64] {
        &self.contents
    }

    /// Only before any other.
    pub fn define_built_in(&mut self, info: Info) -> usize {
        self.push(info, None)
    }

    fn push(&mut self, info: Info, hash: Option<NonZeroU32>) -> usize {
        let place = self.len();
        self.places.insert(info.name.clone(), place);
        self.infos.push(info);
        self.contents.push(0);
        Arc::make_mut(&mut self.hashes).push(hash);
        place
    }

    pub fn len(&self) -> usize {
        self.infos.len()
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.places.get(name).copied()
    }

    /// Where an id's definition is here, given its place in the rules that it came from and its name's hash.
    #[inline]
    pub fn place_of(&self, place: usize, hash: Option<NonZeroU32>) -> Option<usize> {
        match hash {
            None => (place < self.len()).then_some(place),
            Some(_) if self.hashes.get(place) == Some(&hash) => Some(place),
            Some(hash) => self.places_by_hash.get(&hash).copied(),
        }
    }

    #[inline]
    pub fn hashes(&self) -> &[Option<NonZeroU32>] {
        &self.hashes
    }

    pub fn shared_hashes(&self) -> Arc<Vec<Option<NonZeroU32>>> {
        self.hashes.clone()
    }

    pub fn info(&self, place: usize) -> Option<&Info> {
        self.infos.get(place)
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.infos.iter().map(|info| info.name.as_str())
    }
}

impl Tables {
    pub(crate) fn names<Id: Definition>(&self) -> &Names {
        &self.names[Id::LIST]
    }

    pub(crate) fn names_mut<Id: Definition>(&mut self) -> &mut Names {
        &mut self.names[Id::LIST]
    }

    /// Every id of one sort.
    pub(crate) fn ids<Id: Definition>(&self) -> impl ExactSizeIterator<Item = Id> + Clone + use<Id> {
        let hashes = self.names::<Id>().shared_hashes();
        (0..hashes.len()).map(move |index| Id::at(index, hashes[index]))
    }

    /// The id at a place that these rules have.
    #[inline]
    pub(crate) fn nth<Id: Definition>(&self, index: usize) -> Id {
        Id::at(index, self.names::<Id>().hashes()[index])
    }

    #[inline]
    pub(crate) fn id<Id: Definition>(&self, compact: Compact<Id>) -> Id {
        self.nth(compact.index())
    }

    /// What an id from any rules is in these, if they have its name.
    #[inline]
    pub(crate) fn own<Id: Definition>(&self, id: Id) -> Option<Id> {
        self.names::<Id>().place_of(id.index(), id.name_hash()).map(|index| self.nth(index))
    }

    pub(crate) fn find<Id: Definition>(&self, name: &str) -> Result<Id, Problem> {
        let names = self.names::<Id>();
        names.find(name).map(|index| self.nth(index)).ok_or_else(|| Problem::unknown(Id::SORT, name, names.all()))
    }
}
