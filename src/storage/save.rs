//! Writes a save.

use super::archive::{Archive, Purpose, StoredTable, UNITS};
use super::codec::encode_table;
use super::envelope::{Format, seal_sized};
use super::stat_blocks::StoredBlock;
use super::writer::{UnitWriter, renumbered};
use crate::battle::Battle;
use crate::state::events::Events;
use crate::state::tables::{Table, TableVisitor, visit_tables};
use crate::state::{StatBlocks, State, column};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// The events that wait for the next step, and those of the last.
pub(super) const EVENTS: [&str; 2] = ["pending", "published"];

#[derive(Serialize, Deserialize)]
pub(super) struct Save<'a> {
    pub fingerprint: u64,
    pub tick_rate: u32,
    /// What the archive's numbers stand for.
    #[serde(borrow, with = "serde_bytes")]
    pub vocabulary: Cow<'a, [u8]>,
    #[serde(borrow)]
    pub archive: Archive<'a>,
}

impl Battle {
    /// The battle as bytes that any machine and any later release can load. They name definitions, and do not hold
    /// the rules.
    pub fn save(&self) -> Vec<u8> {
        self.to_save([&self.engine.pending, &self.engine.published]).to_bytes()
    }

    pub(super) fn to_save(&self, events: [&Events; 2]) -> Save<'static> {
        self.with_workers(self.unit_count(), |workers| Save::of(&self.state, events, workers))
    }
}

impl Save<'static> {
    pub fn of(state: &State, events: [&Events; 2], workers: usize) -> Self {
        let (facts, units) = (&state.facts, &state.units);
        let mut tables =
            WriteTables { state, numbering: Numbering::new(&facts.stat_blocks), archive: Archive::default() };
        units.read::<column::StatBlock>().iter().for_each(|&id| _ = tables.numbering.of(id));
        let buffs = units.lists::<column::Buffs>();
        buffs.each_in(0..units.len(), |_, buffs| {
            buffs.iter().for_each(|buff| _ = tables.numbering.of(buff.dealer.stat_block))
        });
        visit_tables(&mut tables);

        let WriteTables { numbering, mut archive, .. } = tables;
        let stored = |(number, &id)| StoredBlock::of(number, facts.stat_blocks.get(id), &facts.rules.0);
        archive.add(StoredBlock::table((1..).zip(&numbering.ids).map(stored).collect::<Vec<_>>().iter()));
        let writer = UnitWriter {
            units,
            rules: &facts.rules,
            purpose: Purpose::Save,
            now: facts.now,
            numbers: &numbering.numbers,
        };
        archive.add_units(StoredTable::new(UNITS, units.len(), Vec::new()), writer.write(workers));
        EVENTS.into_iter().zip(events).for_each(|(name, events)| archive.add_events(name, Purpose::Save, events));
        let (rules, vocabulary) = (&facts.rules, facts.rules.vocabulary().to_vec().into());
        Self { fingerprint: rules.fingerprint(), tick_rate: rules.tick_rate(), vocabulary, archive }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        seal_sized(Format::Save, self, self.vocabulary.len() + self.archive.size())
    }
}

/// Numbers stat blocks from 1 as they come. A battle's own ids for them depend on how its work was shared.
struct Numbering {
    numbers: Vec<u32>,
    ids: Vec<u32>,
}

impl Numbering {
    fn new(stat_blocks: &StatBlocks) -> Self {
        Self { numbers: vec![0; stat_blocks.id_count()], ids: Vec::new() }
    }

    #[inline(always)]
    fn of(&mut self, id: u32) -> u32 {
        if self.numbers[id as usize] == 0 && id != StatBlocks::NOBODY {
            self.ids.push(id);
            self.numbers[id as usize] = self.ids.len() as u32;
        }
        self.numbers[id as usize]
    }
}

struct WriteTables<'a> {
    state: &'a State,
    numbering: Numbering,
    archive: Archive<'static>,
}

impl TableVisitor for WriteTables<'_> {
    fn table<T: Table>(&mut self) {
        let mut records = T::sorted(self.state);
        records.iter_mut().for_each(|record| *record = renumbered(&T::LEAF, *record, |id| self.numbering.of(id)));
        if !records.is_empty() {
            self.archive.add(encode_table(T::LEAF.name.into(), T::LEAF, Purpose::Save, &records));
        }
    }
}
