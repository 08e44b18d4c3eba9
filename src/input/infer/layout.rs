//! A guess at which lines an input has, before anything is known of their values.

/// One place for a value, numbered in the order of the layout.
pub(super) type Slot = usize;

/// For each slot, the whole number that it last held.
pub(super) type Values = Vec<Option<i64>>;

/// A line of an example.
#[derive(Default)]
pub(super) struct Row<'a> {
    pub text: &'a str,
    pub tokens: Vec<&'a str>,
}

impl<'a> Row<'a> {
    pub fn all_of(example: &'a str) -> Vec<Self> {
        let row = |text: &'a str| Self {
            text: text.trim_ascii_end(),
            tokens: text.split_ascii_whitespace().collect(),
        };
        example.trim_ascii_end().lines().map(row).collect()
    }
}

/// Stands for the empty lines at the end, which an example may leave out.
pub(super) static EMPTY_ROW: Row<'static> = Row {
    text: "",
    tokens: Vec::new(),
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Count {
    Fixed(usize),
    /// The value of a slot, plus a number.
    Plus(Slot, i64),
    Twice(Slot),
    Product(Slot, Slot),
}

impl Count {
    pub fn value(self, values: &Values) -> Option<usize> {
        let of = |slot: Slot| *values.get(slot)?;
        let count = match self {
            Self::Fixed(count) => return Some(count),
            Self::Plus(slot, offset) => of(slot)?.checked_add(offset)?,
            Self::Twice(slot) => of(slot)?.checked_mul(2)?,
            Self::Product(one, other) => of(one)?.checked_mul(of(other)?)?,
        };
        count.try_into().ok()
    }

    pub fn slots(self) -> Vec<Slot> {
        match self {
            Self::Fixed(_) => Vec::new(),
            Self::Plus(slot, _) | Self::Twice(slot) => vec![slot],
            Self::Product(one, other) => vec![one, other],
        }
    }
}

#[derive(Debug, Clone, Default)]
pub(super) struct Line {
    /// The first token, where that tells the lines of a list apart.
    pub keyword: Option<String>,
    pub singles: Vec<Slot>,
    pub tail: Option<Tail>,
    /// Whether the first token is a number in some rows, and has no digit in others.
    pub is_mixed: bool,
}

/// What takes the rest of a line.
#[derive(Debug, Clone, Copy)]
pub(super) enum Tail {
    List(Slot, Count),
    /// Numbers that nothing counts, and perhaps a last one that is the same on every line.
    Open(Slot, Option<&'static str>),
    Text(Slot),
}

impl Line {
    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        let slot = |(Tail::List(slot, _) | Tail::Open(slot, _) | Tail::Text(slot))| slot;
        self.singles.iter().copied().chain(self.tail.map(slot))
    }

    pub fn has_array(&self) -> bool {
        matches!(self.tail, Some(Tail::List(..) | Tail::Open(..)))
    }

    /// Whether so many lines would fit it that it says little.
    pub fn is_vague(&self) -> bool {
        self.is_mixed || matches!(self.tail, Some(Tail::Open(..) | Tail::Text(_)))
    }

    pub fn list_count(&self) -> Option<Count> {
        match self.tail {
            Some(Tail::List(_, count)) => Some(count),
            _ => None,
        }
    }
}

#[derive(Debug, Clone)]
pub(super) enum Times {
    Counted(Count),
    /// Up to that sentinel line, or else to the end of the input.
    Until(Option<String>),
}

#[derive(Debug, Clone)]
pub(super) enum Step {
    Line(Line),
    /// Repeated rows, each of which matches one of the lines. If there are several lines, each has
    /// a keyword.
    Rows(Times, Vec<Line>),
    /// Rounds of several steps, such as tests.
    Block(Times, Vec<Step>),
}

impl Step {
    /// The lines that are not in a block.
    pub fn lines(&self) -> &[Line] {
        match self {
            Self::Line(line) => std::slice::from_ref(line),
            Self::Rows(_, lines) => lines,
            Self::Block(..) => &[],
        }
    }

    pub fn times(&self) -> Option<&Times> {
        match self {
            Self::Line(_) => None,
            Self::Rows(times, _) | Self::Block(times, _) => Some(times),
        }
    }

    /// This step and every step in it, in the order of the input.
    fn flattened(&self) -> Vec<&Self> {
        let mut steps = vec![self];
        if let Self::Block(_, inner) = self {
            steps.extend(inner.iter().flat_map(Self::flattened));
        }
        steps
    }

    fn has(&self, slot: Slot) -> bool {
        let mut lines = self.flattened().into_iter().flat_map(Self::lines);
        lines.any(|line| line.slots().any(|own| own == slot))
    }
}

#[derive(Debug, Clone, Default)]
pub(super) struct Layout {
    pub top: Vec<Step>,
    /// While the layout is being guessed, how many blocks at its end may still get more steps.
    pub open: usize,
}

impl Layout {
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.top.iter().flat_map(Step::flattened)
    }

    /// The steps of the innermost open block.
    pub fn growing(&mut self) -> &mut Vec<Step> {
        fn innermost(steps: &mut Vec<Step>, open: usize) -> &mut Vec<Step> {
            if open == 0 || !matches!(steps.last(), Some(Step::Block(..))) {
                return steps;
            }
            match steps.last_mut() {
                Some(Step::Block(_, inner)) => innermost(inner, open - 1),
                _ => unreachable!("the last step is a block"),
            }
        }
        innermost(&mut self.top, self.open)
    }

    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        self.steps().flat_map(Step::lines)
    }

    pub fn slot_count(&self) -> usize {
        self.lines().flat_map(Line::slots).count()
    }

    pub fn repeats(&self) -> impl Iterator<Item = &Times> {
        self.steps().filter_map(Step::times)
    }

    pub fn counts(&self) -> Vec<Count> {
        let repeats = self.repeats().filter_map(|times| match times {
            Times::Counted(count) => Some(*count),
            Times::Until(_) => None,
        });
        let lists = self.lines().filter_map(Line::list_count);
        repeats.chain(lists).collect()
    }

    pub fn counts_rounds(&self, slot: Slot) -> bool {
        let is_counted = |step: &Step| matches!(step, Step::Block(Times::Counted(count), _) if *count == Count::Plus(slot, 0));
        self.top.iter().any(is_counted)
    }

    pub fn counts_with(&self, slot: Slot) -> bool {
        self.counts()
            .iter()
            .any(|count| count.slots().contains(&slot))
    }

    /// The values that stand alone before the slot, and so can count or bound it. A slot that the
    /// layout does not have yet is in the innermost open block.
    pub fn scope(&self, slot: Slot) -> Vec<Slot> {
        let (mut scope, mut steps) = (Vec::new(), &self.top);
        for depth in 0.. {
            for step in steps {
                if let Step::Line(line) = step {
                    scope.extend(line.singles.iter().filter(|&&earlier| earlier < slot));
                }
            }
            let open = steps.last().filter(|_| depth < self.open);
            match steps.iter().find(|step| step.has(slot)).or(open) {
                Some(Step::Block(_, inner)) => steps = inner,
                _ => break,
            }
        }
        scope
    }
}

pub(super) fn remember(values: &mut Values, slot: Slot, token: &str) {
    values.resize(values.len().max(slot + 1), None);
    values[slot] = token.parse().ok();
}
