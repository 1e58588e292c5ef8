//! The battle as every unit sees it during a pass.

use super::Survey;
use crate::rules::tables::Tables;
use crate::space::Index;
use crate::state::{Bodies, Facts, StatBlock};

/// The battle as every unit sees it during a pass.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub facts: &'a Facts,
    pub tables: &'a Tables,
    pub bodies: &'a Bodies<'a>,
    pub index: &'a Index,
    pub survey: &'a Survey,
}

impl<'a> Scene<'a> {
    pub fn new(facts: &'a Facts, bodies: &'a Bodies<'a>, index: &'a Index, survey: &'a Survey) -> Self {
        Self { facts, tables: &facts.rules.0, bodies, index, survey }
    }

    #[inline(always)]
    pub fn stat_block(&self, row: u32) -> &'a StatBlock {
        self.facts.stat_blocks.get(self.bodies.stat_block[row as usize])
    }
}
