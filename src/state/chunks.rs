//! Cutting columns into chunks of rows.

/// Columns that can be cut between two rows.
pub(crate) trait Split: Sized {
    fn len(&self) -> usize;

    /// `row` starts a page of lists, or is the end.
    fn split_at(self, row: usize) -> (Self, Self);

    fn chunks(self, rows: usize) -> Chunks<Self> {
        Chunks { rest: Some(self), rows }
    }
}

pub(crate) struct Chunks<Columns> {
    rest: Option<Columns>,
    rows: usize,
}

impl<Columns: Split> Iterator for Chunks<Columns> {
    type Item = Columns;

    fn next(&mut self) -> Option<Columns> {
        let rest = self.rest.take().filter(|rest| rest.len() > 0)?;
        let rows = self.rows.min(rest.len());
        let (chunk, rest) = rest.split_at(rows);
        self.rest = Some(rest);
        Some(chunk)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let chunks = self.rest.as_ref().map_or(0, |rest| rest.len().div_ceil(self.rows));
        (chunks, Some(chunks))
    }
}

impl<Columns: Split> DoubleEndedIterator for Chunks<Columns> {
    fn next_back(&mut self) -> Option<Columns> {
        let rest = self.rest.take()?;
        let last = rest.len().checked_sub(1)? / self.rows * self.rows;
        let (rest, chunk) = rest.split_at(last);
        self.rest = Some(rest);
        Some(chunk)
    }
}

impl<Columns: Split> ExactSizeIterator for Chunks<Columns> {}
