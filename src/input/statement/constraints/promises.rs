//! What the story, the section on the output and the notes say of the input.

use std::collections::BTreeSet;

use super::{Constraints, Context, Form};
use crate::input::statement::formula::Expression;
use crate::input::statement::layout::Variable;
use crate::input::statement::phrases::{Hint, Meaning, Promise};
use crate::input::statement::sections::Topic;

impl Context<'_> {
    /// `settled` has the promises that need no second look, each with how firmly it was made.
    pub(super) fn read_promises(
        &self,
        found: &mut Constraints,
        settled: &mut BTreeSet<(Promise, bool, bool)>,
    ) {
        let sentence = self.sentence;
        let is_binding = sentence.topic.is_binding();
        let is_task = sentence.promises.contains(&Promise::Task)
            && !sentence.promises.contains(&Promise::Given);
        let mut is_new = |promise| {
            let is_given = sentence.promises.contains(&Promise::Given);
            promise == Promise::Number
                || settled.insert((promise, is_given, self.hints(Hint::Attribute)))
        };
        let mut is_understood = true;
        if sentence.topic == Topic::Story {
            self.add_bounds(found);
        }
        for &promise in &sentence.promises {
            is_understood &= match promise {
                Promise::Task | Promise::Given => true,
                Promise::Tree | Promise::Permutation if is_binding => {
                    !is_new(promise) || self.keep(promise, found)
                }
                _ if is_binding => true,
                Promise::Outright => {
                    let (rules, is_whole) = self.rules();
                    let is_whole = is_whole && !rules.is_empty();
                    found.rules.extend(rules.into_iter().filter(|_| is_whole));
                    is_whole
                }
                _ if sentence.topic != Topic::Story || is_task && promise != Promise::Tree => true,
                _ => !is_new(promise) || self.keep(promise, found),
            };
        }
        found
            .not_understood
            .extend((!is_understood).then_some(self.number));
    }

    /// A story also compares what is to be found, so only bounds in brackets are taken from it,
    /// and those of values that have none.
    fn add_bounds(&self, found: &mut Constraints) {
        let is_bounded = |name: &str| {
            found.comparisons().any(|chain| {
                let lesser = chain.groups.iter().rev().skip(1).flatten();
                lesser
                    .flat_map(Expression::names)
                    .any(|own| own.base == name)
            })
        };
        let mut rules = Vec::new();
        for (at, chain) in self
            .sentence
            .chains()
            .filter(|(_, chain)| !chain.names().iter().any(|name| self.is_index(name)))
        {
            for form in self.comparison(chain).unwrap_or_default() {
                let Form::Comparison(own) = &form else {
                    continue;
                };
                let is_needed = !own.signs.contains(&'=')
                    && own.names().iter().any(|name| !is_bounded(&name.base));
                let is_bracketed = self.sentence.is_bracketed(at) && !own.signs.contains(&'=');
                let mut rule = self.rule(form);
                if is_needed && !is_bracketed {
                    rule.doubt.get_or_insert("taken from the story".to_owned());
                }
                rules.extend(
                    (is_needed || is_bracketed && self.language.is_head_final()).then_some(rule),
                );
            }
        }
        found.rules.extend(rules);
    }

    /// Whether the rules now hold all that a word such as "tree" may promise.
    fn keep(&self, promise: Promise, found: &mut Constraints) -> bool {
        let has = |properties: &[&str]| {
            found.rules.iter().any(
                |rule| matches!(&rule.form, Form::Property(name, _) if properties.contains(name)),
            )
        };
        let has_text = |text: &str| {
            found
                .comparisons()
                .any(|chain| chain.to_string().contains(text))
        };
        let lists = || {
            self.all_variables()
                .filter(|variable| variable.dimensions() > 0)
        };
        let has_numbers = lists().any(|list| !self.is_word(list));
        // AtCoder's list of constraints is meant to be complete, but for the shape of a graph.
        let is_listed = self
            .sentences
            .iter()
            .any(|sentence| sentence.topic == Topic::Constraints)
            && !self.language.is_head_final();
        let is_given = self.sentence.promises.contains(&Promise::Given);
        let is_kept = match promise {
            Promise::Number => {
                let mut names = self
                    .sentence
                    .free_parts()
                    .filter_map(|(_, part)| part.name());
                is_listed || has_text("% 2") || names.all(|name| self.variables(&name).is_empty())
            }
            Promise::Structure => is_listed && !is_given || !has_numbers && self.words.is_empty(),
            Promise::Distinct if lists().next().is_none() => {
                is_listed
                    || has_text("!=")
                    || self
                        .all_variables()
                        .filter(|variable| !variable.is_hidden)
                        .count()
                        < 2
            }
            Promise::Distinct => {
                is_listed
                    || has_text("< ") && has_text("{i+1}")
                    || has(&["distinct", "permutation", "simple", "tree"])
            }
            _ if !has_numbers => true,
            Promise::Permutation => is_listed && !is_given || has(&["distinct", "permutation"]),
            Promise::Connected => is_listed && !is_given || has(&["tree", "connected"]),
            Promise::Simple => {
                has(&["tree", "simple"])
                    || has(&["distinct"]) && (has_text("!=") || has_text(" < "))
            }
            Promise::Tree => {
                let is_short = |list: &&Variable| {
                    list.field
                        .length()
                        .or(list.rows.as_ref())
                        .is_some_and(|count| count.to_string().ends_with("- 1"))
                };
                let has_parents = self.statement_hints(Hint::Parent);
                has(&["tree"])
                    || self.edges().is_empty()
                        && !lists().any(|list| is_short(&list))
                        && (!has_parents || is_listed && !is_given)
            }
            _ => is_listed || has_text("{i+1}") || has_text("{i-1}"),
        };
        let is_stated = is_given && self.hints(Hint::Attribute);
        let forms = match promise {
            _ if is_kept => return true,
            Promise::Tree => self.graph(Meaning::Tree),
            Promise::Connected if is_stated => self.graph(Meaning::Connected),
            Promise::Simple if is_stated => self.graph(Meaning::Simple),
            Promise::Permutation if is_stated => {
                match Vec::from_iter(lists().filter(|list| list.is_list()))[..] {
                    [list] => Some(vec![Form::Property("permutation", vec![list.expression()])]),
                    _ => None,
                }
            }
            _ => None,
        };
        found
            .rules
            .extend(forms.iter().flatten().map(|form| self.rule(form.clone())));
        forms.is_some()
    }
}
