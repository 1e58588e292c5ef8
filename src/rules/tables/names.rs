//! The names of one sort of definition.

use crate::rules::Info;
use std::collections::BTreeMap;

#[derive(Default)]
pub(crate) struct Names {
    infos: Vec<Info>,
    places: BTreeMap<String, usize>,
}

impl Names {
    /// Adds a definition, or describes anew one of the same name. Returns its place.
    pub fn define(&mut self, info: Info) -> usize {
        let place = *self.places.entry(info.name.clone()).or_insert(self.infos.len());
        if place == self.infos.len() {
            self.infos.push(info);
        } else {
            self.infos[place] = info;
        }
        place
    }

    pub fn len(&self) -> usize {
        self.infos.len()
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.places.get(name).copied()
    }

    pub fn info(&self, place: usize) -> Option<&Info> {
        self.infos.get(place)
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.infos.iter().map(|info| info.name.as_str())
    }
}
