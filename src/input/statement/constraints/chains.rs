//! From one comparison of a statement to the lines of a description.

use super::{Context, Form, Spelling};
use crate::input::statement::formula::{Chain, Expression, Name};

/// The most numbers that are ruled out one by one, to leave a set such as `{-1, 1}`.
pub(super) const MOST_GAPS: i128 = 6;

impl Context<'_> {
    pub(super) fn comparison(&self, chain: &Chain) -> Option<Vec<Form>> {
        let members = chain
            .names()
            .iter()
            .map(|name| self.variables(name).len())
            .max();
        let mut forms = Vec::new();
        for member in 0..members.unwrap_or(0).max(1) {
            let group = |group: &Vec<Expression>| {
                let items = without_dots(group);
                items
                    .iter()
                    .map(|item| self.resolve(item, member))
                    .collect::<Option<Vec<_>>>()
            };
            let groups = chain.groups.iter().map(group).collect::<Option<_>>()?;
            forms.extend(self.translate(Chain {
                groups,
                signs: chain.signs.clone(),
            })?);
        }
        Some(forms)
    }

    /// The chain is in the description's names.
    fn translate(&self, chain: Chain) -> Option<Vec<Form>> {
        if chain.names().is_empty() {
            return None;
        }
        match (&chain.groups[..], &chain.signs[..]) {
            ([subjects, set], ['∈']) => {
                match &set[..] {
                    [Expression::Call("range", ends)] if ends.len() == 2 => self.plain(
                        Chain::between(ends[0].clone(), subjects.clone(), ends[1].clone()),
                    ),
                    [Expression::Call("set", members)] => {
                        among(subjects.iter().map(bare).collect(), members)
                    }
                    _ => None,
                }
            }
            ([left, right], ['≠'])
                if left.len() == 1 && right.len() == 1 && bare(&left[0]) == bare(&right[0]) =>
            {
                self.distinct(&left[0], &right[0])
            }
            _ if chain.groups.contains(&vec![Expression::Dots]) => self.ordered(&chain),
            _ => self.plain(chain),
        }
    }

    /// `a_i ≠ a_j`, or the same of pairs.
    fn distinct(&self, left: &Expression, right: &Expression) -> Option<Vec<Form>> {
        for (one, other) in left.names().into_iter().zip(right.names()) {
            let ((last, outer), (other_last, other_outer)) =
                (one.subscripts.split_last()?, other.subscripts.split_last()?);
            if last.as_name().is_none() || other_last.as_name().is_none() {
                return self.plain(Chain::pair(vec![left.clone()], '≠', right.clone()));
            }
            (outer == other_outer && last != other_last).then_some(())?;
        }
        let names = match bare(left) {
            Expression::Tuple(items) => items,
            name => vec![name],
        };
        names
            .iter()
            .all(|name| name.as_name().is_some())
            .then(|| vec![Form::Property("distinct", names)])
    }

    /// `0 < a_1 < a_2 < … < a_n < m`, also with two lists in turn.
    fn ordered(&self, chain: &Chain) -> Option<Vec<Form>> {
        let is_item = |group: &Vec<Expression>| match &group[..] {
            [Expression::Name(name)] => !name.subscripts.is_empty(),
            _ => *group == [Expression::Dots],
        };
        let first = chain.groups.iter().position(is_item)?;
        let last = chain.groups.iter().rposition(is_item)?;
        let mut lists = Vec::new();
        for group in &chain.groups[first..=last] {
            let list = bare(group.first().filter(|_| is_item(group))?);
            if list != Expression::Dots && !lists.contains(&list) {
                lists.push(list);
            }
        }
        let start = chain.groups[first][0].clone();
        // `a_n < … < a_1` runs the other way, and `a_k < … < a_n` is only part of the list.
        let (_, outer) = (start.as_name()?.subscripts.split_last())
            .filter(|(position, _)| position.names().is_empty())?;
        let index = if outer.is_empty() { "i" } else { "j" };
        let at = |list: &Expression, position: &Expression| {
            Some(vec![Expression::Name(Name {
                base: list.as_name()?.base.clone(),
                subscripts: [outer, std::slice::from_ref(position)].concat(),
            })])
        };
        let (this, next) = (
            Expression::named(index),
            Expression::named(index).with('+', Expression::number(1)),
        );
        let mut turns = lists
            .iter()
            .map(|list| at(list, &this))
            .collect::<Option<Vec<_>>>()?;
        turns.push(at(lists.first()?, &next)?);
        let mut bounds = Chain {
            groups: [&chain.groups[..first], &[lists], &chain.groups[last + 1..]].concat(),
            signs: [&chain.signs[..first], &chain.signs[last..]].concat(),
        };
        let steps = turns.windows(2).zip(chain.signs.get(first..last)?);
        let steps =
            steps.map(|(pair, &sign)| Chain::of_groups(pair[0].clone(), sign, pair[1].clone()));
        // `0 = a_1 < …` fixes one item, and bounds the others.
        let mut ends = Vec::new();
        for (at, item) in [(first.wrapping_sub(1), first), (first, last)] {
            if bounds.signs.get(at) == Some(&'=') {
                let value = &bounds.groups[if at < first { at } else { at + 1 }];
                ends.push(Chain::of_groups(
                    chain.groups[item].clone(),
                    '=',
                    value.clone(),
                ));
                bounds.signs[at] = if "≤<".contains(chain.signs[first]) {
                    '≤'
                } else {
                    '≥'
                };
            }
        }
        let bounds = Some(bounds).filter(|bounds| !bounds.signs.is_empty());
        Some(
            bounds
                .into_iter()
                .chain(steps)
                .chain(ends)
                .map(Form::Comparison)
                .collect(),
        )
    }

    fn plain(&self, mut chain: Chain) -> Option<Vec<Form>> {
        // `n ≤ 10000 = 10^4`
        if let [.., one, other] = &chain.groups[..]
            && one.iter().chain(other).all(|item| item.is_constant())
            && chain.signs.pop_if(|sign| *sign == '=').is_some()
        {
            chain.groups.pop();
        }
        if let Some(digits) = self.digits(&chain) {
            return Some(vec![digits]);
        }
        // The description rounds a quotient down, which would loosen a lower bound.
        if chain
            .ordered_pairs()
            .iter()
            .any(|(less, _)| less.to_string().contains('/'))
        {
            return None;
        }
        let is_too_wide = |item: &Expression| matches!(item, Expression::Call("sum", terms) if self.total(terms[0].clone()).is_none());
        if chain.items().any(is_too_wide) {
            return None;
        }
        if self.needs_no_subscripts(&chain) {
            for item in chain.groups.iter_mut().flatten() {
                *item = bare(item);
            }
        }
        // `a ≠ b` within `1 ≤ a ≠ b ≤ n` would leave each with one bound.
        if let ([least, one, other, most], [low @ ('≤' | '<'), '≠', high]) =
            (&chain.groups[..], &chain.signs[..])
        {
            let bounds = Chain {
                groups: vec![least.clone(), [&one[..], other].concat(), most.clone()],
                signs: vec![*low, *high],
            };
            let differ = Chain::of_groups(one.clone(), '≠', other.clone());
            return Some(vec![Form::Comparison(bounds), Form::Comparison(differ)]);
        }
        Some(vec![Form::Comparison(chain)])
    }

    /// Whether the lists' bare names say the same as the chain's subscripts.
    fn needs_no_subscripts(&self, chain: &Chain) -> bool {
        let names = chain.names();
        let is_plain = |name: &&Name| {
            let mut indices = name.subscripts.iter().zip(["i", "j"]);
            !self.is_index(name)
                && (indices.all(|(own, usual)| *own == Expression::named(usual))
                    || is_one_name(&names, name))
        };
        let variables = names.iter().filter_map(|name| self.variable(&name.base));
        let mut lists: Vec<_> = variables
            .filter(|variable| variable.dimensions() > 0)
            .map(|variable| (variable.item, variable.is_list().then_some(&variable.name)))
            .collect();
        lists.dedup();
        let subscripted = |item: &Expression| {
            let names = item.names().into_iter();
            names.filter(|name| !name.subscripts.is_empty()).count()
        };
        let has_subscripts =
            |group: &&Vec<Expression>| group.iter().any(|item| subscripted(item) > 0);
        let is_one_group = chain.groups.iter().filter(has_subscripts).count() < 2
            && chain.items().all(|item| subscripted(item) < 2);
        names.iter().all(is_plain) && (lists.len() < 2 || is_one_group)
    }

    /// `0 ≤ a ≤ 1` of the letters of a word.
    fn digits(&self, chain: &Chain) -> Option<Form> {
        let ([least, middle, most], ['≤', '≤']) = (&chain.groups[..], &chain.signs[..]) else {
            return None;
        };
        let word = self
            .variable(&middle.first()?.as_name()?.base)
            .filter(|word| self.is_word(word) && middle.len() == 1)?;
        let digit = |group: &[Expression]| {
            char::from_digit(group.first()?.constant()?.try_into().ok()?, 10)
        };
        Some(Form::Spelling(
            word.name.clone(),
            Spelling::Letters((digit(least)?..=digit(most)?).collect()),
        ))
    }
}

/// Whether every subscript in the chain is this name's, and is a lone index such as `k`.
fn is_one_name(names: &[&Name], name: &Name) -> bool {
    let is_lone = |subscript: &Expression| {
        subscript
            .as_name()
            .is_some_and(|index| ["i", "j", "k"].contains(&index.base.as_str()))
    };
    let is_diagonal = name.subscripts.windows(2).any(|pair| pair[0] == pair[1]);
    name.subscripts.iter().all(is_lone)
        && !is_diagonal
        && names
            .iter()
            .all(|other| other.subscripts.is_empty() || other.subscripts == name.subscripts)
}

/// Without subscripts, so that a list's name stands for each of its values.
pub(super) fn bare(expression: &Expression) -> Expression {
    let bare = expression.rewrite(&mut |part| Some(Some(Expression::named(&part.as_name()?.base))));
    bare.unwrap_or_else(|| expression.clone())
}

/// `a_1, a_2, …, a_n` as `a`.
fn without_dots(group: &[Expression]) -> Vec<Expression> {
    if group.len() < 2 || !group.contains(&Expression::Dots) {
        return group.to_vec();
    }
    let mut lists = Vec::from_iter(
        group
            .iter()
            .filter(|item| **item != Expression::Dots)
            .map(bare),
    );
    lists.dedup();
    lists
}

/// The subjects are among a few numbers.
pub(super) fn among(subjects: Vec<Expression>, members: &[Expression]) -> Option<Vec<Form>> {
    let values = members
        .iter()
        .map(Expression::constant)
        .collect::<Option<Vec<_>>>()?;
    let (least, most) = (*values.iter().min()?, *values.iter().max()?);
    if most.checked_sub(least)? >= values.len() as i128 + MOST_GAPS {
        return None;
    }
    let gaps = (least..most).filter(|value| !values.contains(value));
    let gaps = gaps.map(|gap| Chain::pair(subjects.clone(), '≠', Expression::number(gap)));
    let bounds = Chain::between(
        Expression::number(least),
        subjects.clone(),
        Expression::number(most),
    );
    Some(
        [bounds]
            .into_iter()
            .chain(gaps)
            .map(Form::Comparison)
            .collect(),
    )
}
