//! Which units follow a parent.

use super::UnitId;
use super::fields::prelude::*;
use crate::rules::PoolId;
use std::collections::{BTreeMap, BTreeSet};

record! {
    /// A pool value that follows the parent's.
    pub(crate) struct PoolLink {
        pub pool: PoolId = PART,
        /// What the value would be without the parent.
        pub own: f64 = PART,
        /// The parent's value and the result when they were last combined, to tell what has changed since.
        pub parent: f64 = PART,
        pub written: f64 = PART,
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Link {
    pub parent: UnitId,
    pub pools: Vec<PoolLink>,
}

#[derive(Clone, Default)]
pub(crate) struct Links {
    pub of_child: BTreeMap<UnitId, Link>,
    /// Each link again, as parent and child.
    families: BTreeSet<(UnitId, UnitId)>,
    /// Every child, each after its parent. Empty until needed after a change.
    order: Vec<UnitId>,
}

impl Links {
    pub fn is_empty(&self) -> bool {
        self.of_child.is_empty()
    }

    pub fn parent(&self, child: UnitId) -> Option<UnitId> {
        self.of_child.get(&child).map(|link| link.parent)
    }

    pub fn children(&self, parent: UnitId) -> impl Iterator<Item = UnitId> {
        let family = self.families.range((parent, UnitId::NONE)..).take_while(move |family| family.0 == parent);
        family.map(|family| family.1)
    }

    /// A child that has a link keeps that.
    pub fn link(&mut self, child: UnitId, parent: UnitId) -> &mut Link {
        self.families.insert((self.parent(child).unwrap_or(parent), child));
        self.order.clear();
        self.of_child.entry(child).or_insert(Link { parent, pools: Vec::new() })
    }

    /// A circle has no eldest, so a visit never comes to it.
    pub fn has_circle(&mut self) -> bool {
        self.visit(|_, _| ());
        self.order.len() < self.of_child.len()
    }

    pub fn unlink(&mut self, child: UnitId) -> Option<Link> {
        let link = self.of_child.remove(&child)?;
        self.families.remove(&(link.parent, child));
        self.order.clear();
        Some(link)
    }

    /// Visits the links of some units and of all their descendants, each once and after its parent's.
    pub fn visit_lines_of(&mut self, units: impl Iterator<Item = UnitId>, mut visit: impl FnMut(UnitId, &mut Link)) {
        let (mut kin, mut waiting) = (BTreeSet::new(), Vec::from_iter(units));
        while let Some(unit) = waiting.pop() {
            if kin.insert(unit) {
                waiting.extend(self.children(unit));
            }
        }
        waiting.extend(kin.iter().filter(|&&unit| self.parent(unit).is_none_or(|parent| !kin.contains(&parent))));
        self.descend(&mut waiting);
        for child in waiting {
            self.of_child.get_mut(&child).into_iter().for_each(|link| visit(child, link));
        }
    }

    /// Adds to `order` the descendants of the units in it, each after its parent.
    fn descend(&self, order: &mut Vec<UnitId>) {
        let mut next = 0;
        while let Some(&parent) = order.get(next) {
            order.extend(self.children(parent));
            next += 1;
        }
    }

    /// Visits every link, each after its parent's.
    pub fn visit(&mut self, mut visit: impl FnMut(UnitId, &mut Link)) {
        if self.order.is_empty() {
            let eldest = self.of_child.iter().filter(|(_, link)| !self.of_child.contains_key(&link.parent));
            let mut order = eldest.map(|(&child, _)| child).collect();
            self.descend(&mut order);
            self.order = order;
        }
        for child in &self.order {
            self.of_child.get_mut(child).into_iter().for_each(|link| visit(*child, link));
        }
    }
}
