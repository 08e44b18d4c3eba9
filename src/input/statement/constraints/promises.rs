//! What the story, the section on the output and the notes say of the input.

use super::{Constraints, Context, Form};
use crate::input::statement::formula::Chain;
use crate::input::statement::layout::Variable;
use crate::input::statement::phrases::Meaning;
use crate::input::statement::sections::Topic;

impl Context<'_> {
    pub(super) fn read_story(&self, found: &mut Constraints) {
        let sentence = self.sentence;
        let mut is_understood = true;
        if sentence.topic == Topic::Story {
            self.add_bounds(found);
        }
        for (meaning, _) in self
            .language
            .promises
            .iter()
            .filter(|(_, words)| words.is_match(&sentence.shape))
        {
            is_understood &= match *meaning {
                Meaning::Gives => {
                    let (rules, is_whole) = self.rules();
                    let is_whole = is_whole && !rules.is_empty();
                    found.rules.extend(rules.into_iter().filter(|_| is_whole));
                    is_whole
                }
                _ if sentence.topic != Topic::Story => true,
                meaning => self.keep_promise(meaning, found),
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
            let is_about = |chain: &Chain| {
                chain
                    .groups
                    .iter()
                    .rev()
                    .skip(1)
                    .flatten()
                    .flat_map(|item| item.names())
                    .any(|own| own.base == name)
            };
            found
                .rules
                .iter()
                .any(|rule| matches!(&rule.form, Form::Comparison(chain) if is_about(chain)))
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
    fn keep_promise(&self, meaning: Meaning, found: &mut Constraints) -> bool {
        let has = |properties: &[&str]| {
            found.rules.iter().any(
                |rule| matches!(&rule.form, Form::Property(name, _) if properties.contains(name)),
            )
        };
        let is_ordered = found.rules.iter().any(|rule| matches!(&rule.form, Form::Comparison(chain) if chain.to_string().contains("{i+1}")));
        let lists = || {
            self.layout
                .variables
                .iter()
                .filter(|variable| variable.dimensions() > 0)
        };
        let has_numbers = lists().any(|list: &Variable| !self.is_word(list));
        // A list of constraints is meant to be complete, but for the shape of a graph.
        let is_listed = self
            .sentences
            .iter()
            .any(|sentence| sentence.topic == Topic::Constraints)
            && !self.language.is_head_final();
        let is_given = [" given ", " there is ", " we have ", " you have ", "주어"]
            .iter()
            .any(|word| self.sentence.shape.contains(word));
        let is_kept = match meaning {
            Meaning::Rows => {
                !has_numbers && self.words.is_empty() && !self.language.is_head_final()
            }
            Meaning::Distinct if lists().next().is_none() => {
                is_listed || self.layout.variables.len() < 2
            }
            Meaning::Distinct => {
                is_listed || is_ordered || has(&["distinct", "permutation", "simple", "tree"])
            }
            _ if !has_numbers => true,
            Meaning::Permutation => has(&["distinct", "permutation"]),
            Meaning::Connected => has(&["tree", "connected"]),
            Meaning::Simple => has(&["tree", "simple"]),
            Meaning::Tree => {
                let may_be_parents = lists()
                    .any(|list| list.field.first == 2 || list.name.eq_ignore_ascii_case("p"));
                is_listed && !may_be_parents && self.edges().is_empty()
            }
            _ => is_listed || is_ordered,
        };
        let forms = match meaning {
            _ if is_kept => return true,
            Meaning::Tree => self.graph(meaning),
            Meaning::Connected | Meaning::Simple if is_given => self.graph(meaning),
            Meaning::Permutation => match Vec::from_iter(lists().filter(|list| list.is_list()))[..]
            {
                [list] if is_given => {
                    Some(vec![Form::Property("permutation", vec![list.expression()])])
                }
                _ => None,
            },
            _ => None,
        };
        found
            .rules
            .extend(forms.iter().flatten().map(|form| self.rule(form.clone())));
        forms.is_some()
    }
}
