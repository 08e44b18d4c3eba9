//! Steps through every sequence of choices, as an odometer does.

use crate::input::description::expression::Span;

/// No legal input of a small enough size begins with the choices so far.
pub(super) struct DeadEnd;

pub(super) type Walked<T = ()> = Result<T, DeadEnd>;

pub(super) struct Choices {
    /// For each choice in turn, the span from its present value to its last.
    open: Vec<Span>,
    /// How many of the open choices this walk has made.
    taken: usize,
    work_left: usize,
}

impl Choices {
    pub fn within(work: usize) -> Self {
        Self {
            open: Vec::new(),
            taken: 0,
            work_left: work,
        }
    }

    /// Takes the present value of the next choice. The same earlier choices must always lead to the
    /// same `options`.
    pub fn choose(&mut self, options: Span) -> Walked<i128> {
        self.spend(1)?;
        if options.is_empty() {
            return Err(DeadEnd);
        }
        if options.least == options.most {
            return Ok(options.least);
        }
        if self.taken == self.open.len() {
            self.open.push(options);
        }
        self.taken += 1;
        Ok(self.open[self.taken - 1].least)
    }

    pub fn one_of<'a, T>(&mut self, options: &'a [T]) -> Walked<&'a T> {
        let position = self.choose(Span::new(0, options.len() as i128 - 1))?;
        Ok(&options[position as usize])
    }

    /// Readies the next walk, and says whether there is one. A walk that ended early made no later
    /// choices, so every walk with the same beginning is skipped.
    pub fn advance(&mut self) -> bool {
        self.taken = 0;
        while let Some(last) = self.open.last_mut() {
            if last.least < last.most {
                last.least += 1;
                return true;
            }
            self.open.pop();
        }
        false
    }

    pub fn spend(&mut self, work: usize) -> Walked {
        self.work_left = self.work_left.saturating_sub(work);
        if self.is_spent() {
            Err(DeadEnd)
        } else {
            Ok(())
        }
    }

    pub fn is_spent(&self) -> bool {
        self.work_left == 0
    }
}
