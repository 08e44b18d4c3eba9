//! The patterns of words. Their counts may depend on earlier values, which no regex crate allows.

use std::collections::BTreeSet;

use super::expression::{Expression, Id, Operator, Span};

#[derive(Debug)]
pub(super) enum Pattern {
    /// One of these ASCII letters. They are in the order written, and there is at least one.
    Letter(Vec<char>),
    Sequence(Vec<Self>),
    Either(Vec<Self>),
    Repeat {
        part: Box<Self>,
        least: Expression,
        most: Expression,
    },
}

impl Pattern {
    /// The pattern's letters, if any word of them with the right length matches it.
    pub fn alphabet(&self) -> Option<&[char]> {
        match self {
            Self::Letter(letters) => Some(letters),
            Self::Repeat { part, .. } if matches!(**part, Self::Letter(_)) => part.alphabet(),
            _ => None,
        }
    }

    /// The pattern's length, if it could be the row of a grid.
    pub fn width(&self) -> Option<&Expression> {
        match self {
            Self::Repeat { least, most, .. } if least == most => self.alphabet().map(|_| least),
            _ => None,
        }
    }

    /// This pattern and every pattern in it.
    pub fn parts(&self) -> Vec<&Self> {
        let mut parts = vec![self];
        match self {
            Self::Letter(_) => {}
            Self::Sequence(all) | Self::Either(all) => {
                parts.extend(all.iter().flat_map(Self::parts))
            }
            Self::Repeat { part, .. } => parts.extend(part.parts()),
        }
        parts
    }

    pub fn letters(&self) -> impl Iterator<Item = char> {
        self.parts()
            .into_iter()
            .filter_map(Self::alphabet)
            .flatten()
            .copied()
    }

    /// The variables in the pattern's counts.
    pub fn variables(&self) -> Vec<Id> {
        let of_part = |part: &Self| match part {
            Self::Repeat { least, most, .. } => [least.variables(), most.variables()].concat(),
            _ => Vec::new(),
        };
        self.parts().into_iter().flat_map(of_part).collect()
    }

    /// The least and the most length of a word that matches.
    pub fn lengths(&self) -> [Expression; 2] {
        let fold = |parts: &[Self], for_least, for_most| {
            let join = |[a, b]: [Expression; 2], [c, d]: [Expression; 2]| {
                [a.with(for_least, c), b.with(for_most, d)]
            };
            (parts.iter().map(Self::lengths).reduce(join)).unwrap_or([0, 0].map(Expression::Number))
        };
        match self {
            Self::Letter(_) => [1, 1].map(Expression::Number),
            Self::Sequence(parts) => fold(parts, Operator::Add, Operator::Add),
            Self::Either(parts) => fold(parts, Operator::Min, Operator::Max),
            Self::Repeat { part, least, most } => {
                let [shortest, longest] = part.lengths();
                [
                    least.clone().with(Operator::Multiply, shortest),
                    most.clone().with(Operator::Multiply, longest),
                ]
            }
        }
    }

    pub fn matches(&self, word: &str, values: &[i128]) -> bool {
        let word = word.as_bytes();
        match self {
            Self::Letter(letters) => matches!(word, [only] if letters.contains(&char::from(*only))),
            Self::Repeat { least, most, .. } if self.alphabet().is_some() => {
                let is_letter = membership(self.alphabet().unwrap_or(&[]));
                counts(least, most, values).contains(word.len() as i128)
                    && word.iter().all(is_letter)
            }
            _ => self.ends(word, vec![0], values).last() == Some(&word.len()),
        }
    }

    /// The positions at which a match can end, given those at which it can start. Both lists
    /// ascend. No position is tried twice, so no pattern takes exponential time.
    fn ends(&self, word: &[u8], starts: Vec<usize>, values: &[i128]) -> Vec<usize> {
        match self {
            _ if starts.is_empty() => starts,
            Self::Letter(letters) => {
                let fits = |&at: &usize| {
                    word.get(at)
                        .is_some_and(|&byte| letters.contains(&byte.into()))
                };
                starts.into_iter().filter(fits).map(|at| at + 1).collect()
            }
            Self::Sequence(parts) => parts
                .iter()
                .fold(starts, |starts, part| part.ends(word, starts, values)),
            Self::Either(parts) => {
                let ends = parts
                    .iter()
                    .flat_map(|part| part.ends(word, starts.clone(), values));
                ends.collect::<BTreeSet<_>>().into_iter().collect()
            }
            Self::Repeat { part, least, most } => match (&**part, counts(least, most, values)) {
                (_, counts) if counts.is_empty() => Vec::new(),
                (Self::Letter(letters), counts) => ends_of_runs(letters, counts, word, &starts),
                (_, counts) => part.ends_of_repeats(counts, word, starts, values),
            },
        }
    }

    fn ends_of_repeats(
        &self,
        counts: Span,
        word: &[u8],
        mut front: Vec<usize>,
        values: &[i128],
    ) -> Vec<usize> {
        for _ in 0..counts.least {
            let next = self.ends(word, front.clone(), values);
            if next == front {
                break;
            }
            front = next;
        }
        let mut ends: BTreeSet<usize> = front.iter().copied().collect();
        for _ in counts.least..counts.most {
            front = self.ends(word, front, values);
            front.retain(|&end| ends.insert(end));
            if front.is_empty() {
                break;
            }
        }
        ends.into_iter().collect()
    }
}

/// How often a part may be repeated.
pub(super) fn counts(least: &Expression, most: &Expression, values: &[i128]) -> Span {
    match (least.value(values), most.value(values)) {
        (Some(least), Some(most)) => Span::new(least.max(0), most.min(u32::MAX.into())),
        _ => Span::new(1, 0),
    }
}

fn membership(letters: &[char]) -> impl Fn(&u8) -> bool {
    let mut is_letter = [false; 256];
    for &letter in letters {
        is_letter[usize::from(letter as u8)] = true;
    }
    move |&byte| is_letter[usize::from(byte)]
}

fn ends_of_runs(letters: &[char], counts: Span, word: &[u8], starts: &[usize]) -> Vec<usize> {
    let is_letter = membership(letters);
    let (mut ends, mut reached) = (Vec::new(), 0);
    for &start in starts {
        reached = reached.max(start);
        while reached - start < counts.most as usize && word.get(reached).is_some_and(&is_letter) {
            reached += 1;
        }
        let unseen = ends.last().map_or(0, |last| last + 1);
        ends.extend((start + counts.least as usize).max(unseen)..=reached);
    }
    ends
}
