//! What one unit sends another during a tick, binned by the chunk of rows that will receive it.

use super::fields::prelude::*;
use super::{DamageSource, Dice, Provenance, StatBlocks, UnitId};
use crate::rules::tables::Form;
use glam::Vec2;
use std::cmp::Ordering;
use std::ops::Range;

record! {
    /// Who is behind a hit or a buff. Stat blocks never change, so this keeps the faction and attack numbers
    /// of the moment when it was made, whatever becomes of the unit.
    pub(crate) struct Dealer {
        pub id: UnitId = PART,
        pub stat_block: u32 = state(Values::StatBlock).seen_by(Anyone),
    }
}

impl Dealer {
    pub const NOBODY: Self = Self { id: UnitId::NONE, stat_block: StatBlocks::NOBODY };
}

#[derive(Clone, Copy)]
pub(crate) struct Hit {
    pub victim: u32,
    pub dealer: Dealer,
    /// A place in the table of damages, for further parts, bonuses and `on_hit`.
    pub damage: u32,
    /// The roll of the first part.
    pub amount: f32,
    /// Falloff and the like, for every part.
    pub scale: f32,
    /// What hooks multiply it by after mitigation, and what they take upon themselves.
    pub mitigated_scale: f32,
    pub absorbed: f32,
    pub dice: Dice,
    /// Where it came from, which a knockback points away from.
    pub origin: Vec2,
    pub form: Form,
    pub source: DamageSource,
    pub provenance: Provenance,
    pub can_crit: bool,
    pub can_evade: bool,
    pub runs_on_hit: bool,
    pub cancelled: bool,
}

/// A [`Grant`](crate::rules::tables::Grant) on its way to a unit.
#[derive(Clone, Copy)]
pub(crate) struct Delivery {
    pub target: u32,
    pub dealer: Dealer,
    pub grant: u32,
    /// Scales an amount; for a leech, it is the amount.
    pub scale: f32,
    pub dice: Dice,
    pub origin: Vec2,
    pub source: DamageSource,
    pub provenance: Provenance,
}

pub(crate) trait Message: Copy {
    fn row(&self) -> u32;

    /// The order among messages to one unit. Messages that tie are interchangeable.
    fn precedence(&self, other: &Self, stat_blocks: &StatBlocks) -> Ordering;
}

impl Message for Hit {
    #[inline(always)]
    fn row(&self) -> u32 {
        self.victim
    }

    fn precedence(&self, other: &Self, stat_blocks: &StatBlocks) -> Ordering {
        let first = |hit: &Self| (hit.dealer.id, hit.source, hit.damage, hit.dice, hit.provenance);
        let rest = |hit: &Self| {
            let numbers = [hit.amount, hit.scale, hit.mitigated_scale, hit.absorbed, hit.origin.x, hit.origin.y]
                .map(f32::to_bits);
            (numbers, hit.form, hit.cancelled, hit.runs_on_hit, stat_blocks.get(hit.dealer.stat_block).offense.digest)
        };
        first(self).cmp(&first(other)).then_with(|| rest(self).cmp(&rest(other)))
    }
}

impl Message for Delivery {
    #[inline(always)]
    fn row(&self) -> u32 {
        self.target
    }

    fn precedence(&self, other: &Self, stat_blocks: &StatBlocks) -> Ordering {
        let first =
            |message: &Self| (message.dealer.id, message.source, message.grant, message.dice, message.provenance);
        let rest = |message: &Self| {
            (
                [message.scale, message.origin.x, message.origin.y].map(f32::to_bits),
                stat_blocks.get(message.dealer.stat_block).offense.digest,
            )
        };
        first(self).cmp(&first(other)).then_with(|| rest(self).cmp(&rest(other)))
    }
}

/// Messages lie in the order of posting, so the memory is that of the busiest wave and not of each chunk's busiest.
pub(crate) struct Bins<T> {
    messages: Vec<T>,
    /// For each chunk, its stretches of the messages. Neighbours fight each other, so these are long.
    runs: Vec<Vec<Range<u32>>>,
    chunk_shift: u32,
}

impl<T> Default for Bins<T> {
    fn default() -> Self {
        Self { messages: Vec::new(), runs: Vec::new(), chunk_shift: 0 }
    }
}

impl<T: Message> Bins<T> {
    /// Only while empty. `chunk_rows` is a power of two.
    pub fn fit(&mut self, chunks: usize, chunk_rows: usize) {
        self.chunk_shift = chunk_rows.trailing_zeros();
        if self.runs.len() < chunks {
            self.runs.resize_with(chunks, Vec::new);
        }
    }

    #[inline(always)]
    pub fn post(&mut self, message: T) {
        let (runs, place) = (&mut self.runs[(message.row() >> self.chunk_shift) as usize], self.messages.len() as u32);
        match runs.last_mut() {
            Some(run) if run.end == place => run.end += 1,
            _ => runs.push(place..place + 1),
        }
        self.messages.push(message);
    }

    pub fn len(&self) -> usize {
        self.messages.len()
    }

    pub fn for_chunk(&self, chunk: usize) -> impl Iterator<Item = &[T]> {
        self.runs[chunk].iter().map(|run| &self.messages[run.start as usize..run.end as usize])
    }

    fn is_for(&self, chunk: usize) -> bool {
        !self.runs[chunk].is_empty()
    }

    pub fn all(&self) -> impl Iterator<Item = &T> {
        self.messages.iter()
    }

    pub fn clear(&mut self) {
        if !self.messages.is_empty() {
            self.messages.clear();
            self.runs.iter_mut().for_each(Vec::clear);
        }
    }
}

/// A chunk's messages, each with where its rows start, and the rows.
type BroadcastBin = (Vec<(Delivery, u32)>, Vec<u32>);

/// One grant to many units of a chunk, all alike. Sending and sorting it costs next to nothing for each.
#[derive(Default)]
pub(crate) struct Broadcasts {
    bins: Vec<BroadcastBin>,
    /// For each chunk, the number of the last message that it got.
    latest: Vec<usize>,
    chunk_shift: u32,
    messages: usize,
    len: usize,
}

impl Broadcasts {
    /// Only while empty. `chunk_rows` is a power of two.
    pub fn fit(&mut self, chunks: usize, chunk_rows: usize) {
        self.chunk_shift = chunk_rows.trailing_zeros();
        if self.bins.len() < chunks {
            self.bins.resize_with(chunks, Default::default);
            self.latest.resize(chunks, 0);
        }
    }

    /// Returns a way to add the rows that a message goes to. Its own `target` means nothing.
    #[inline(always)]
    pub fn post(&mut self, message: Delivery) -> impl FnMut(&[u32]) {
        self.messages += 1;
        move |mut rows| {
            self.len += rows.len();
            while let Some(chunk) = rows.first().map(|row| row >> self.chunk_shift) {
                let (messages, listed) = &mut self.bins[chunk as usize];
                if std::mem::replace(&mut self.latest[chunk as usize], self.messages) != self.messages {
                    messages.push((message, listed.len() as u32));
                }
                let alike = rows.iter().take_while(|&row| row >> self.chunk_shift == chunk).count();
                listed.extend_from_slice(rows.split_off(..alike).unwrap_or_default());
            }
        }
    }

    pub fn count_for(&self, chunk: usize) -> usize {
        self.bins[chunk].0.len()
    }

    /// One of a chunk's messages, and its rows.
    #[inline(always)]
    pub fn get(&self, chunk: usize, place: usize) -> (&Delivery, &[u32]) {
        let (messages, rows) = &self.bins[chunk];
        let end = messages.get(place + 1).map_or(rows.len(), |next| next.1 as usize);
        (&messages[place].0, &rows[messages[place].1 as usize..end])
    }

    pub fn clear(&mut self) {
        // Every aura of an army that has just been spawned pulses at once, and never again.
        const SURGE: usize = 1 << 20;
        match std::mem::take(&mut self.len) {
            0 => {}
            SURGE.. => self.bins.fill_with(Default::default),
            _ => {
                for (messages, rows) in &mut self.bins {
                    messages.clear();
                    rows.clear();
                }
            }
        }
    }
}

/// All that one worker sends in one wave.
#[derive(Default)]
pub(crate) struct Mail {
    pub hits: Bins<Hit>,
    pub deliveries: Bins<Delivery>,
    pub broadcasts: Broadcasts,
}

impl Mail {
    pub fn len(&self) -> usize {
        self.hits.len() + self.deliveries.len() + self.broadcasts.len
    }

    /// The row of each message.
    pub fn rows(&self) -> impl Iterator<Item = u32> {
        let direct = self.hits.all().map(Message::row).chain(self.deliveries.all().map(Message::row));
        direct.chain(self.broadcasts.bins.iter().flat_map(|(_, rows)| rows).copied())
    }

    pub fn is_for(&self, chunk: usize) -> bool {
        self.hits.is_for(chunk) || self.deliveries.is_for(chunk) || self.broadcasts.count_for(chunk) > 0
    }

    pub fn fit(&mut self, chunks: usize, chunk_rows: usize) {
        self.hits.fit(chunks, chunk_rows);
        self.deliveries.fit(chunks, chunk_rows);
        self.broadcasts.fit(chunks, chunk_rows);
    }

    pub fn clear(&mut self) {
        self.hits.clear();
        self.deliveries.clear();
        self.broadcasts.clear();
    }
}
