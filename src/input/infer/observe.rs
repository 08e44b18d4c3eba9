//! Follows a layout through the examples, and gathers what each slot holds.

use super::layout::{EMPTY_ROW, Layout, Line, Row, Slot, Step, Tail, Times, Values, remember};

/// One list of a slot's tokens: an array, a column of repeated lines, or a value alone.
pub(super) struct List<'a> {
    /// The slots' values when the list began.
    pub values: Values,
    pub tokens: Vec<&'a str>,
}

/// The tokens of all the lists.
pub(super) fn tokens<'a>(lists: &[List<'a>]) -> impl Iterator<Item = &'a str> + Clone {
    lists.iter().flat_map(|list| list.tokens.iter().copied())
}

pub(super) struct Columns<'a> {
    pub by_slot: Vec<Vec<List<'a>>>,
    /// The most rounds or rows before an end that no number announces.
    pub longest_open: usize,
}

impl Columns<'_> {
    fn empty(layout: &Layout) -> Self {
        Self {
            by_slot: (0..layout.slot_count()).map(|_| Vec::new()).collect(),
            longest_open: 0,
        }
    }
}

/// `None` if an example does not have this layout.
pub(super) fn columns<'a>(layout: &Layout, examples: &'a [Vec<Row<'a>>]) -> Option<Columns<'a>> {
    let mut columns = Columns::empty(layout);
    for rest in examples {
        let mut reader = Reader::new(rest, &mut columns);
        reader.steps(&layout.top)?;
        if !reader.rest.is_empty() {
            return None;
        }
    }
    Some(columns)
}

/// How far one example has been read.
#[derive(Clone)]
pub(super) struct Cursor<'a> {
    pub rest: &'a [Row<'a>],
    pub values: Values,
}

/// Where the examples go on after a layout that is still growing. Only the first round of an open
/// block is read, and an example in which it has none is left out. `None` if an example does not fit.
pub(super) fn cursors<'a>(
    layout: &Layout,
    examples: &'a [Vec<Row<'a>>],
) -> Option<Vec<Cursor<'a>>> {
    let (mut cursors, mut columns) = (Vec::new(), Columns::empty(layout));
    for rest in examples {
        let mut reader = Reader::new(rest, &mut columns);
        if reader.enter(&layout.top, layout.open)? {
            let Reader { rest, values, .. } = reader;
            cursors.push(Cursor { rest, values });
        }
    }
    Some(cursors)
}

/// How often something is repeated from here. An open ending takes all the rows that are left.
pub(super) fn repeats(times: &Times, rest: &[Row<'_>], values: &Values) -> Option<usize> {
    match times {
        Times::Counted(count) => count.value(values).filter(|&count| count <= rest.len()),
        Times::Until(last) => rest.len().checked_sub(usize::from(last.is_some())),
    }
}

struct Reader<'a, 'b> {
    rest: &'a [Row<'a>],
    values: Values,
    columns: &'b mut Columns<'a>,
}

impl<'a, 'b> Reader<'a, 'b> {
    fn new(rest: &'a [Row<'a>], columns: &'b mut Columns<'a>) -> Self {
        Self {
            rest,
            values: Values::new(),
            columns,
        }
    }

    /// Reads into the first round of each open block, and says whether they all have one.
    fn enter(&mut self, steps: &[Step], open: usize) -> Option<bool> {
        let (Some((Step::Block(times, inner), closed)), 1..) = (steps.split_last(), open) else {
            return self.steps(steps).map(|()| true);
        };
        self.steps(closed)?;
        Some(repeats(times, self.rest, &self.values)? > 0 && self.enter(inner, open - 1)?)
    }

    fn steps(&mut self, steps: &[Step]) -> Option<()> {
        for step in steps {
            for &slot in step.lines().iter().flat_map(|line| &line.singles) {
                self.begin_list(slot);
            }
            match step {
                Step::Line(_) => self.row(step)?,
                Step::Rows(times, _) => self.repeat(times, |reader| reader.row(step))?,
                Step::Block(times, inner) => self.repeat(times, |reader| reader.steps(inner))?,
            }
        }
        Some(())
    }

    fn repeat(
        &mut self,
        times: &Times,
        mut round: impl FnMut(&mut Self) -> Option<()>,
    ) -> Option<()> {
        match times {
            Times::Counted(_) => {
                (0..repeats(times, self.rest, &self.values)?).try_for_each(|_| round(self))
            }
            Times::Until(last) => {
                let mut rounds = 0;
                while self.rest.len() > usize::from(last.is_some()) {
                    let rows_left = self.rest.len();
                    round(self)?;
                    // Rounds that read nothing would never reach the end.
                    if self.rest.len() == rows_left {
                        return None;
                    }
                    rounds += 1;
                }
                self.columns.longest_open = self.columns.longest_open.max(rounds);
                (self.rest.split_off_first().map(|row| row.text) == last.as_deref()).then_some(())
            }
        }
    }

    fn row(&mut self, step: &Step) -> Option<()> {
        let row = self.rest.split_off_first().unwrap_or(&EMPTY_ROW);
        let fits = |line: &&Line| {
            line.keyword.is_none() || line.keyword.as_deref() == row.tokens.first().copied()
        };
        let line = step.lines().iter().find(fits)?;
        let tokens = &row.tokens[usize::from(line.keyword.is_some())..];
        let (singles, tail) = tokens.split_at_checked(line.singles.len())?;
        for (&slot, &token) in line.singles.iter().zip(singles) {
            let list = self.columns.by_slot[slot].last_mut()?;
            list.tokens.push(token);
            if matches!(step, Step::Line(_)) {
                list.values.clone_from(&self.values);
            }
            remember(&mut self.values, slot, token);
        }
        match line.tail {
            None if tail.is_empty() => {}
            Some(Tail::List(slot, count)) if count.value(&self.values) == Some(tail.len()) => {
                self.begin_list(slot).extend(tail);
            }
            Some(Tail::Open(slot, last)) => {
                let items = tail.strip_suffix(last.as_slice())?;
                self.begin_list(slot).extend(items);
            }
            Some(Tail::Text(slot)) => self.begin_list(slot).push(row.text),
            _ => return None,
        }
        Some(())
    }

    fn begin_list(&mut self, slot: Slot) -> &mut Vec<&'a str> {
        let list = List {
            values: self.values.clone(),
            tokens: Vec::new(),
        };
        let lists = &mut self.columns.by_slot[slot];
        lists.push(list);
        let last = lists.len() - 1;
        &mut lists[last].tokens
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::infer::layout::Count;

    #[test]
    fn rounds_that_read_nothing_do_not_fit_an_example_with_rows_left() {
        let line = |slot| Line {
            singles: vec![slot],
            ..Line::default()
        };
        let n_rows = Step::Rows(Times::Counted(Count::Plus(0, 0)), vec![line(1)]);
        let layout = Layout {
            top: vec![
                Step::Line(line(0)),
                Step::Block(Times::Until(None), vec![n_rows]),
            ],
            open: 0,
        };
        assert!(columns(&layout, &[Row::all_of("1\n5\n6\n")]).is_some());
        assert!(columns(&layout, &[Row::all_of("0\n5\n6\n")]).is_none());
    }
}
