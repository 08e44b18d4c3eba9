//! Which comparisons of a sentence are constraints, and under what condition.

use super::chains::MOST_GAPS;
use super::{Context, Form};
use crate::input::statement::formula::{Chain, Expression, Name};
use crate::input::statement::phrases::{Hint, Meaning};

impl Context<'_> {
    /// The lines for each comparison, or `None` for one that was not understood.
    pub(super) fn comparisons(&self) -> Vec<Option<Vec<Form>>> {
        let sentence = self.sentence;
        let is_range = |chain: &Chain| {
            let names = chain.names();
            names.iter().any(|name| self.is_index(name))
                && names.iter().all(|name| {
                    name.subscripts.is_empty()
                        || name.base.len() == 1 && !self.is_bounded_in(chain, name)
                })
        };
        let chains = sentence.chains().filter(|(_, chain)| !is_range(chain));
        if let Some(forms) =
            self.alternatives(Vec::from_iter(chains.clone().map(|(_, chain)| chain)))
        {
            return vec![Some(forms)];
        }
        let (bracketed, open): (Vec<_>, Vec<_>) =
            chains.partition(|&(at, _)| sentence.is_bracketed(at));
        let mut readings =
            Vec::from_iter(bracketed.iter().map(|(_, chain)| self.comparison(chain)));
        // An "if" that goes with a range, as in "if i ≠ j", makes no condition.
        let condition = sentence.find(Meaning::Condition).and_then(|word| {
            let distance = |&(at, _): &(usize, &Chain)| match self.language.is_head_final() {
                true => word.span.start.checked_sub(at),
                false => at.checked_sub(word.span.start),
            };
            let nearest = sentence
                .chains()
                .filter(|chain| distance(chain).is_some())
                .min_by_key(distance);
            let nearest = nearest
                .filter(|chain| distance(chain) < Some(16))
                .map(|(_, chain)| chain);
            (!nearest.is_some_and(is_range)).then_some(nearest)
        });
        let explains = sentence.explains();
        let has_alternatives = self.rest_hints(Hint::Or) || sentence.has(Meaning::OneOf);
        let is_denied = self.rest_hints(Hint::Denial);
        for &(_, chain) in &open {
            readings.push(match condition {
                Some(Some(condition)) if condition == chain => {
                    (open.len() > 1 || explains).then(Vec::new)
                }
                _ if has_alternatives || is_denied => None,
                Some(Some(condition)) => self.conditional(chain, condition),
                // Without its condition a comparison asks too much, which is safe.
                Some(None) => self
                    .comparison(chain)
                    .filter(|_| !chain.signs.contains(&'=')),
                None => self.comparison(chain),
            });
        }
        if bracketed
            .iter()
            .chain(&open)
            .any(|&(at, _)| sentence.is_cut_short(at))
            || has_alternatives && bracketed.len() > 1
            || condition == Some(None) && !open.is_empty()
            || condition.is_some() && !bracketed.is_empty() && !self.is_layout()
        {
            readings.push(None);
        }
        readings
    }

    /// `x = 0 or x = 1`, and `x = -1 or 1 ≤ x ≤ n`.
    fn alternatives(&self, chains: Vec<&Chain>) -> Option<Vec<Form>> {
        let ([one, other], true) = (&chains[..], self.rest_hints(Hint::Or)) else {
            return None;
        };
        let (equal, other) = if one.signs == ['='] {
            (one, other)
        } else {
            (other, one)
        };
        let ([subject, value], ['=']) = (&equal.groups[..], &equal.signs[..]) else {
            return None;
        };
        let least = value.first()?.constant()?;
        let set = |members: &[Expression]| {
            Chain::pair(
                subject.clone(),
                '∈',
                Expression::Call("set", members.to_vec()),
            )
        };
        match (&other.groups[..], &other.signs[..]) {
            ([same, second], ['=']) if same == subject => {
                self.comparison(&set(&[&value[..], second].concat()))
            }
            ([start, same, _], ['≤', _]) if same == subject => {
                let start = start
                    .first()?
                    .constant()
                    .filter(|start| (1..=MOST_GAPS).contains(&start.saturating_sub(least)))?;
                let gaps = (least + 1..start)
                    .map(|gap| Chain::pair(subject.clone(), '≠', Expression::number(gap)));
                let wider = Chain {
                    groups: [std::slice::from_ref(value), &other.groups[1..]].concat(),
                    signs: other.signs.clone(),
                };
                let forms = [wider]
                    .into_iter()
                    .chain(gaps)
                    .map(|chain| self.comparison(&chain));
                Some(forms.collect::<Option<Vec<_>>>()?.concat())
            }
            _ => None,
        }
    }

    /// In `1 ≤ j ≤ k_i`, the index is what is bounded. In `p_i < i` it is not.
    fn is_bounded_in(&self, chain: &Chain, name: &Name) -> bool {
        let is_last = chain
            .groups
            .last()
            .is_some_and(|last| last.iter().any(|item| item.names().contains(&name)));
        !(is_last && chain.groups.len() > 2)
    }

    fn conditional(&self, chain: &Chain, condition: &Chain) -> Option<Vec<Form>> {
        match (
            &self.comparison(chain)?[..],
            &self.comparison(condition)?[..],
        ) {
            ([Form::Comparison(chain)], [Form::Comparison(condition)]) => {
                Some(vec![Form::Conditional(chain.clone(), condition.clone())])
            }
            _ => None,
        }
    }
}
