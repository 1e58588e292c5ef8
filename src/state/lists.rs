//! A list of plain records for each row, pooled a page of rows at a time.
//!
//! A page that has never held a record owns no memory, so a feature that a battle does not use has no column.

use crate::lanes::{prefetch, prefetch_all};
use std::ops::{Index, IndexMut, Range};

/// A page has at most this many rows, and a chunk is whole pages.
pub(crate) const MOST_PAGE_ROWS: usize = 1024;
/// Lists up to this long have no spare room.
const EXACT: usize = 8;

#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    len: u32,
}

impl Span {
    #[inline(always)]
    fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

/// The records that a list of some length takes up, and the number of that size among all.
#[inline(always)]
fn room_for(len: usize) -> (usize, usize) {
    let room = len.next_power_of_two();
    if len <= EXACT { (len, len) } else { (room, EXACT + (room / EXACT).ilog2() as usize) }
}

pub(crate) struct Page<T> {
    /// Rows past its end have no records.
    spans: Vec<Span>,
    records: Vec<T>,
    /// For each size, the starts of the runs that lists have left.
    free: Vec<Vec<u32>>,
    /// How many records those come to.
    spare: usize,
}

impl<T> Default for Page<T> {
    fn default() -> Self {
        Self { spans: Vec::new(), records: Vec::new(), free: Vec::new(), spare: 0 }
    }
}

impl<T: Copy> Page<T> {
    #[inline(always)]
    fn span(&self, row: usize) -> Span {
        self.spans.get(row).copied().unwrap_or_default()
    }

    #[inline(always)]
    fn get(&self, row: usize) -> &[T] {
        &self.records[self.span(row).range()]
    }

    /// Keeps as many of a row's records as still fit. Any further ones are for the caller to fill in.
    fn resize(&mut self, row: usize, len: usize, filler: T) -> &mut [T] {
        if row >= self.spans.len() {
            self.spans.resize((row + 1).next_power_of_two(), Span::default());
        }
        let ((room, size), (old_room, old_size)) = (room_for(len), room_for(self.spans[row].len as usize));
        if room != old_room {
            let start = if room == 0 { 0 } else { self.take(room, size, filler) };
            let old = self.spans[row];
            // Most lists are too short to be worth a call to copy them.
            let records = &mut self.records[..];
            (0..len.min(old.len as usize))
                .for_each(|at| records[start as usize + at] = records[old.start as usize + at]);
            if old_room > 0 {
                self.free.resize_with(self.free.len().max(old_size + 1), Vec::new);
                self.free[old_size].push(old.start);
                self.spare += old_room;
            }
            self.spans[row].start = start;
        }
        self.spans[row].len = len as u32;
        &mut self.records[self.spans[row].range()]
    }

    #[inline(always)]
    fn take(&mut self, room: usize, size: usize, filler: T) -> u32 {
        if let Some(start) = self.free.get_mut(size).and_then(Vec::pop) {
            self.spare -= room;
            return start;
        }
        if self.records.len() + room > self.records.capacity() {
            self.make_room(room);
        }
        self.records.resize(self.records.len() + room, filler);
        (self.records.len() - room) as u32
    }

    /// Grows by a quarter, as pages are many. Runs of sizes that nobody wants any more are squeezed out first.
    #[cold]
    fn make_room(&mut self, room: usize) {
        let used = self.records.len() - self.spare;
        let wanted = used + room + used / 4 + EXACT;
        if self.spare <= used / 8 {
            return self.records.reserve_exact(wanted - self.records.len());
        }
        let mut packed = Vec::with_capacity(wanted);
        for span in self.spans.iter_mut().filter(|span| span.len > 0) {
            let start = std::mem::replace(&mut span.start, packed.len() as u32) as usize;
            packed.extend_from_slice(&self.records[start..][..room_for(span.len as usize).0]);
        }
        self.free.iter_mut().for_each(Vec::clear);
        (self.records, self.spare) = (packed, 0);
    }

    fn replace(&mut self, row: usize, records: &[T]) {
        if let Some(&filler) = records.first().or(self.get(row).first()) {
            self.resize(row, records.len(), filler).copy_from_slice(records);
        }
    }

    fn copy_from(&mut self, other: &Self) {
        if !(self.spans.is_empty() && other.spans.is_empty()) {
            self.spans.clone_from(&other.spans);
            self.records.clone_from(&other.records);
            self.free.clone_from(&other.free);
            self.spare = other.spare;
        }
    }
}

/// The lists of a run of rows that starts a page. `Pages` is a vector or a slice.
#[derive(Default)]
pub(crate) struct Paged<Pages> {
    pages: Pages,
    /// The base 2 logarithm of the rows in a page.
    shift: u32,
}

pub(crate) type Lists<T> = Paged<Vec<Page<T>>>;
pub(crate) type ListsMut<'a, T> = Paged<&'a mut [Page<T>]>;

impl<T: Copy, Pages: std::ops::Deref<Target = [Page<T>]>> Paged<Pages> {
    #[inline(always)]
    fn page(&self, at: usize) -> (&Page<T>, usize) {
        (&self.pages[at >> self.shift], at & ((1 << self.shift) - 1))
    }

    /// The record of a row that has one at most.
    #[inline(always)]
    pub fn one(&self, at: usize) -> Option<T> {
        self[at].first().copied()
    }

    /// Whether no row has any record, which is quick to tell.
    pub fn is_empty(&self) -> bool {
        self.pages.iter().all(|page| page.records.len() == page.spare)
    }

    pub fn record_count(&self) -> usize {
        self.pages.iter().map(|page| page.records.len() - page.spare).sum()
    }

    /// The pages of some rows, each with those of the rows that have records.
    #[inline(always)]
    fn spans_in<'p>(
        &'p self,
        rows: Range<usize>,
    ) -> impl Iterator<Item = (&'p Page<T>, impl Iterator<Item = (usize, Span)>)>
    where
        T: 'p,
    {
        (rows.start >> self.shift..rows.end.div_ceil(1 << self.shift)).map(move |number| {
            let (page, first) = (&self.pages[number], number << self.shift);
            let spans = (first..rows.end).zip(page.spans.iter().copied()).skip(rows.start.saturating_sub(first));
            (page, spans.filter(|(_, span)| span.len > 0))
        })
    }

    /// Visits those of some rows that have records.
    #[inline(always)]
    pub fn each_in(&self, rows: Range<usize>, mut visit: impl FnMut(usize, &[T])) {
        for (page, spans) in self.spans_in(rows) {
            // Its lists lie in no order, so the hardware would wait for each.
            prefetch_all(&page.records);
            spans.for_each(|(row, span)| visit(row, &page.records[span.range()]));
        }
    }

    /// The same, with what `map` makes of each record. It runs straight through each page, spare records and all.
    #[inline(always)]
    pub fn each_mapped_in<U>(&self, rows: Range<usize>, map: impl Fn(&T) -> U, mut visit: impl FnMut(usize, &[U])) {
        let mut mapped = Vec::new();
        for (page, spans) in self.spans_in(rows) {
            mapped.clear();
            mapped.extend(page.records.iter().map(&map));
            spans.for_each(|(row, span)| visit(row, &mapped[span.range()]));
        }
    }

    /// Starts loading where some rows' lists are, and returns a way to load those once that has had time.
    #[inline(always)]
    pub fn prefetch<Rows: Iterator<Item = usize> + Clone>(&self, rows: Rows) -> impl FnOnce() {
        /// A long list is read in order, which the hardware sees for itself.
        const MOST_BYTES: usize = 256;
        let rows = self.pages.iter().any(|page| !page.spans.is_empty()).then_some(rows);
        rows.clone().into_iter().for_each(|rows| rows.for_each(|at| self.prefetch_span(at)));
        move || {
            for list in rows.into_iter().flatten().map(|at| &self[at]) {
                prefetch_all(&list[..list.len().min(MOST_BYTES / size_of::<T>())]);
            }
        }
    }

    /// Starts loading where one row's list is.
    #[inline(always)]
    pub fn prefetch_span(&self, at: usize) {
        let (page, row) = self.page(at);
        prefetch(&page.spans, row);
    }

    /// Starts loading the records at either end of one row's list.
    #[inline(always)]
    pub fn prefetch_ends(&self, at: usize) {
        let (page, row) = self.page(at);
        let span = page.span(row).range();
        prefetch(&page.records, span.start);
        prefetch(&page.records, span.end.saturating_sub(1));
    }
}

impl<T: Copy, Pages: std::ops::DerefMut<Target = [Page<T>]>> Paged<Pages> {
    #[inline(always)]
    fn page_mut(&mut self, at: usize) -> (&mut Page<T>, usize) {
        (&mut self.pages[at >> self.shift], at & ((1 << self.shift) - 1))
    }

    pub fn insert(&mut self, at: usize, place: usize, record: T) {
        let (page, row) = self.page_mut(at);
        let len = page.span(row).len as usize;
        let records = page.resize(row, len + 1, record);
        records[place..].iter_mut().fold(record, |moved, held| std::mem::replace(held, moved));
    }

    pub fn push(&mut self, at: usize, record: T) {
        self.insert(at, self[at].len(), record);
    }

    pub fn remove(&mut self, at: usize, place: usize) -> T {
        let records = &mut self[at];
        let (removed, len) = (records[place], records.len());
        records[place..].iter_mut().rfold(removed, |moved, held| std::mem::replace(held, moved));
        self.truncate(at, len - 1);
        removed
    }

    pub fn pop(&mut self, at: usize) -> Option<T> {
        self[at].len().checked_sub(1).map(|last| self.remove(at, last))
    }

    #[inline]
    pub fn retain(&mut self, at: usize, mut keep: impl FnMut(&mut T) -> bool) {
        let (records, mut kept) = (&mut self[at], 0);
        for place in 0..records.len() {
            if keep(&mut records[place]) {
                (records[kept], kept) = (records[place], kept + 1);
            }
        }
        self.truncate(at, kept);
    }

    #[inline]
    fn truncate(&mut self, at: usize, len: usize) {
        let (page, row) = self.page_mut(at);
        if let Some(&filler) = page.get(row).get(len) {
            page.resize(row, len, filler);
        }
    }

    #[inline]
    pub fn clear(&mut self, at: usize) {
        self.truncate(at, 0);
    }

    pub fn replace(&mut self, at: usize, records: &[T]) {
        let (page, row) = self.page_mut(at);
        page.replace(row, records);
    }

    /// Returns the record that it had.
    #[inline]
    pub fn set_one(&mut self, at: usize, record: Option<T>) -> Option<T> {
        let old = self.one(at);
        if old.is_some() || record.is_some() {
            self.replace(at, record.as_slice());
        }
        old
    }

    /// Gives one row the list of another, which loses it.
    pub fn move_list(&mut self, from: usize, to: usize) {
        self.clear(to);
        for place in 0..self[from].len() {
            let record = self[from][place];
            self.push(to, record);
        }
        self.clear(from);
    }
}

impl<T: Copy, Pages: std::ops::Deref<Target = [Page<T>]>> Index<usize> for Paged<Pages> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, at: usize) -> &[T] {
        let (page, row) = self.page(at);
        page.get(row)
    }
}

impl<T: Copy, Pages: std::ops::DerefMut<Target = [Page<T>]>> IndexMut<usize> for Paged<Pages> {
    #[inline(always)]
    fn index_mut(&mut self, at: usize) -> &mut [T] {
        let (page, row) = self.page_mut(at);
        let span = page.span(row);
        &mut page.records[span.range()]
    }
}

impl<T: Copy> ListsMut<'_, T> {
    pub fn reborrow(&mut self) -> ListsMut<'_, T> {
        Paged { pages: self.pages, shift: self.shift }
    }

    /// `row` starts a page, or is the end.
    #[inline(always)]
    pub fn split_at(self, row: usize) -> (Self, Self) {
        let (shift, pages) = (self.shift, (row + (1 << self.shift) - 1) >> self.shift);
        let (before, after) = self.pages.split_at_mut(pages);
        (Paged { pages: before, shift }, Paged { pages: after, shift })
    }

    /// Takes the same rows of other lists, whose pages are as large.
    pub fn copy_from(&mut self, other: &Lists<T>, first: usize) {
        self.pages
            .iter_mut()
            .zip(&other.pages[first >> self.shift..])
            .for_each(|(ours, theirs)| ours.copy_from(theirs));
    }
}

impl<T: Copy> Lists<T> {
    #[inline(always)]
    pub fn borrow(&mut self) -> ListsMut<'_, T> {
        Paged { pages: &mut self.pages, shift: self.shift }
    }

    /// Rows that leave lose their records. A new `page_rows`, a power of two, empties them all.
    pub fn resize(&mut self, old_rows: usize, rows: usize, page_rows: usize) {
        if 1 << self.shift != page_rows {
            *self = Self { pages: Vec::new(), shift: page_rows.ilog2() };
        }
        self.pages.resize_with(rows.div_ceil(page_rows), Page::default);
        (rows..old_rows.min(rows.next_multiple_of(page_rows))).for_each(|row| self.clear(row));
    }

    /// Gives each row the list of the row that `origins` names, or none if there is no such row.
    pub fn rearrange(&mut self, old_rows: usize, origins: &[u32], page_rows: usize) {
        let old = std::mem::take(self);
        self.resize(0, origins.len(), page_rows);
        if !old.is_empty() {
            let moves = origins.iter().map(|&from| from as usize).enumerate().filter(|&(_, from)| from < old_rows);
            moves.for_each(|(to, from)| self.replace(to, &old[from]));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_act_as_vectors_do() {
        const ROWS: usize = 20;
        let (mut rng, mut lists, mut oracle) =
            (fastrand::Rng::with_seed(1), Lists::<u32>::default(), vec![Vec::new(); ROWS]);
        lists.resize(0, ROWS, 8);
        for step in 0..50_000 {
            let [row, other] = [(); 2].map(|()| rng.u32(..ROWS as u32) as usize);
            let place = rng.u32(..=oracle[row].len() as u32) as usize;
            match rng.u32(..100) {
                0 if row != other => {
                    lists.move_list(row, other);
                    oracle[other] = std::mem::take(&mut oracle[row]);
                }
                1 => {
                    lists.retain(row, |item| *item % 3 > 0);
                    oracle[row].retain(|item| item % 3 > 0);
                }
                2 if step % 50 == 0 => {
                    lists.rearrange(ROWS, &Vec::from_iter((0..ROWS as u32).rev()), 8 << (step % 3));
                    oracle.reverse();
                }
                ..30 if place < oracle[row].len() => assert_eq!(lists.remove(row, place), oracle[row].remove(place)),
                _ => {
                    lists.insert(row, place, step);
                    oracle[row].insert(place, step);
                }
            }
            assert!((0..ROWS).all(|row| lists[row] == oracle[row]), "step {step}");
        }
    }
}
