//! Makes a neighbour of a legal input, by a few random edits. Shrinking applies the same edits.

mod grids;
mod numbers;
mod solve;
mod words;

use super::edit::{self, Change, EVERY_VALUE, Edit, Part};
use super::expression::Id;
use super::model::{Model, RuleKind, Size};
use super::{Description, check};
use crate::base::rng::Rng;
use crate::input::shapes::Swarm;
use solve::Gauge;

/// In bytes. A larger input is neither edited nor made by an edit.
pub(crate) const LARGEST_MUTANT: usize = 64 << 10;

/// The input to start from, and what else the edits may take values from.
#[derive(Clone, Copy)]
pub(crate) struct Mutation<'a> {
    pub parent: &'a str,
    /// Another input, to splice parts from.
    pub donor: &'a str,
    /// The two sides of a comparison that the program made on the parent, and that should meet.
    pub compared: Option<[i128; 2]>,
    /// If this is given, the edit is worked out from runs of the program, and is not guessed.
    pub gauge: Option<Gauge<'a>>,
    /// Whether what is aimed at needs a larger input.
    pub should_grow: bool,
}

/// An input's values, by variable. A word has its length among the numbers.
#[derive(Clone)]
struct Columns {
    numbers: Vec<Vec<i128>>,
    words: Vec<Vec<Vec<u8>>>,
}

impl Columns {
    /// `None` if the input is illegal.
    fn read(description: &Description, input: &str) -> Option<Self> {
        let variables = &description.model.variables;
        let mut columns = Self {
            numbers: vec![Vec::new(); variables.len()],
            words: vec![Vec::new(); variables.len()],
        };
        let checked = check::check(description, input, &mut |id, value, token| {
            columns.numbers[id].push(value);
            columns.words[id].extend(variables[id].pattern().map(|_| token.into()));
        });
        checked.ok().map(|()| columns)
    }
}

struct Mutator<'a, 'b> {
    description: &'a Description,
    model: &'a Model,
    input: String,
    columns: Columns,
    donor: Option<Columns>,
    compared: Option<[i128; 2]>,
    /// Gives new values in the shapes that fresh cases have.
    swarm: &'a mut Swarm<'b>,
    rng: Rng,
}

impl Description {
    /// A pure function of its arguments. `None` if the edits lead to no other legal input.
    pub fn mutate(&self, mutation: Mutation<'_>, swarm: &mut Swarm<'_>) -> Option<String> {
        let mut rng = Rng::new(swarm.rng().word(), 0);
        let is_spliced = rng.percent(15);
        let mut mutator = Mutator {
            model: &self.model,
            description: self,
            input: mutation.parent.to_owned(),
            columns: Columns::read(self, mutation.parent)?,
            donor: is_spliced
                .then(|| Columns::read(self, mutation.donor))
                .flatten(),
            compared: mutation.compared,
            swarm,
            rng,
        };
        if let Some((sides, gauge)) = mutation.compared.zip(mutation.gauge) {
            let solved = mutator.solved(sides, gauge);
            mutator.go_on_from(solved);
            return (mutator.input != mutation.parent).then_some(mutator.input);
        }
        if mutation.should_grow {
            mutator.grow();
        }
        for _ in 0..mutator.rng.pick(&[1, 1, 1, 1, 2, 2, 3, 5]) {
            let edited = mutator.edited(mutation.donor);
            mutator.go_on_from(edited);
        }
        (mutator.input != mutation.parent).then_some(mutator.input)
    }
}

impl Mutator<'_, '_> {
    /// An edit that gives no legal input is passed over.
    fn go_on_from(&mut self, edited: Option<String>) {
        if let Some(input) = edited.filter(|input| input.len() <= LARGEST_MUTANT)
            && let Some(columns) = Columns::read(self.description, &input)
        {
            (self.input, self.columns) = (input, columns);
        }
    }

    /// Doubles most sizes.
    fn grow(&mut self) {
        for (variable, own) in self.model.variables.iter().enumerate() {
            if matches!(own.size, None | Some(Size::Tests)) || self.rng.percent(25) {
                continue;
            }
            let change = Change::Repeat {
                part: Part::WHOLE,
                shift: self.shift(),
            };
            let values = 0..1;
            self.go_on_from(self.apply(&[Edit {
                variable,
                values,
                change,
            }]));
        }
    }

    /// For the numbers of a copy: nothing, a little, or so much that they go on where the others end.
    fn shift(&mut self) -> i128 {
        let longest = self
            .columns
            .numbers
            .iter()
            .max_by_key(|values| values.len());
        let values = longest.into_iter().flatten();
        let extent = (values.clone().max())
            .zip(values.min())
            .map_or(0, |(most, least)| most - least);
        self.rng.pick(&[0, 0, 0, 1, extent + 1, extent + 1]) * self.rng.pick(&[-1, 1])
    }

    fn edited(&mut self, donor: &str) -> Option<String> {
        let id = self.any_variable()?;
        let variable = &self.model.variables[id];
        if self.rng.percent(5) {
            return Some(self.with_a_line_from(donor));
        }
        let mut columns = self.columns.clone();
        match variable.pattern() {
            Some(pattern) => self.edit_words(id, pattern, &mut columns.words),
            None if variable.size.is_some() => return self.resized(id),
            None => self.edit_numbers(id, &mut columns.numbers),
        }
        self.keep_sorted(id, &mut columns.numbers[id]);
        self.with_values(&columns)
    }

    /// A value that is out of order would be dropped. Lists of several tests are left to that.
    fn keep_sorted(&self, id: Id, values: &mut [i128]) {
        let before = &self.columns.numbers[id];
        for kind in self.model.rule_kinds(id) {
            match kind {
                RuleKind::Sorted { descends: false } if before.is_sorted() => {
                    values.sort_unstable()
                }
                RuleKind::Sorted { descends: true } if before.iter().rev().is_sorted() => {
                    values.sort_unstable_by(|one, other| other.cmp(one));
                }
                _ => {}
            }
        }
    }

    /// The input with the values that differ in `columns`.
    fn with_values(&self, columns: &Columns) -> Option<String> {
        let edit = |variable: Id| {
            let (numbers, words) = (&columns.numbers[variable], &columns.words[variable]);
            let change = match () {
                () if *words != self.columns.words[variable] => Change::SetWords(words),
                () if *numbers != self.columns.numbers[variable] => Change::SetNumbers(numbers),
                () => return None,
            };
            Some(Edit {
                variable,
                values: EVERY_VALUE,
                change,
            })
        };
        self.apply(&Vec::from_iter((0..columns.numbers.len()).filter_map(edit)))
    }

    fn apply(&self, edits: &[Edit<'_>]) -> Option<String> {
        edit::apply(self.model, &self.input, &self.columns.numbers, edits)
    }

    /// A long list is likelier than a single value, though not in proportion.
    fn any_variable(&mut self) -> Option<Id> {
        let variables = self.model.variables.iter().zip(&self.columns.numbers);
        let weights = variables.map(|(variable, values)| match variable.pattern() {
            _ if values.is_empty() || !variable.is_chosen() => 0,
            Some(_) => 6,
            None if variable.span.least == variable.span.most => 0,
            None if variable.size.is_some() => 2,
            None => 2 + 2 * values.len().min(2),
        });
        weights
            .clone()
            .any(|weight| weight > 0)
            .then(|| self.rng.weighted(weights))
    }

    /// Drops or repeats a part of what a size counts.
    fn resized(&mut self, id: Id) -> Option<String> {
        let ordinal = self.rng.below(self.columns.numbers[id].len());
        let size = self.columns.numbers[id][ordinal];
        let length = size.clamp(1, LARGEST_MUTANT as i128) as usize;
        let any = self.run_in(length).len() as i128 * self.rng.pick(&[-1, 1]);
        let gap = self.gap().filter(|gap| gap.abs() <= LARGEST_MUTANT as i128);
        let growth = gap.filter(|_| self.rng.percent(50)).unwrap_or(any);
        let items = (growth.unsigned_abs() as usize).min(length);
        let anywhere = self.rng.below(length - items + 1);
        let start = self.rng.pick(&[anywhere, length - items]);
        let part = Part::Run { start, items };
        let shift = self.shift();
        self.apply(&[Edit {
            variable: id,
            values: ordinal..ordinal + 1,
            change: match growth > 0 {
                true => Change::Repeat { part, shift },
                false => Change::Cut(part),
            },
        }])
    }

    /// Puts a line in another's place, which is how a query changes its kind.
    fn with_a_line_from(&mut self, donor: &str) -> String {
        let mut lines: Vec<&str> = self.input.split_inclusive('\n').collect();
        let others: Vec<&str> = donor.split_inclusive('\n').collect();
        if !lines.is_empty() && !others.is_empty() {
            let (at, other) = (self.rng.below(lines.len()), self.rng.below(lines.len()));
            match self.rng.below(3) {
                0 => lines.swap(at, other),
                1 => lines[at] = lines[other],
                _ => lines[at] = self.rng.pick(&others),
            }
        }
        lines.concat()
    }

    /// The compared sides in either order, the second now and then off by one.
    fn sides(&mut self) -> Option<[i128; 2]> {
        let [left, right] = self.compared?;
        let [from, to] = self.rng.pick(&[[left, right], [right, left]]);
        Some([from, to + self.rng.pick(&[0, 0, 0, 0, 1, -1])])
    }

    fn gap(&mut self) -> Option<i128> {
        self.sides().map(|[from, to]| to - from)
    }

    /// Some neighbouring items of a list that is not empty. One, a few and all are each common.
    fn run_in(&mut self, length: usize) -> std::ops::Range<usize> {
        let most = self.rng.pick(&[1, 4, length, length]).min(length);
        let items = match self.rng.percent(20) {
            true => length,
            false => self.rng.within(1..=most),
        };
        let start = self.rng.below(length - items + 1);
        start..start + items
    }
}
