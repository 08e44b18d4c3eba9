//! What a validator's `ensure`s want, beyond the bounds of its reads.

use super::script::{Key, Relation, Script, Value};
use crate::input::shapes::{Bounds, GraphRules};

/// Where the validator does not limit a loop, the statement probably does.
const MODEST_ROUNDS: i128 = 20;

/// Holds for one site. Where it speaks of several values, they are those of one block.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Rule {
    /// Of a number, or of a word's length.
    Within(Bounds),
    Tie(Relation, Key),
    Remainder {
        divisor: i128,
        remainder: i128,
    },
    Not(i128),
    Distinct,
    /// No two lines agree both in this site and in these earlier ones.
    DistinctWith(Vec<Key>),
    Ascending,
    Descending,
    SumAtMost(Total),
    SumIs(Total),
    /// For the first site of a pair of indices.
    Graph(GraphRules),
    /// For the first site of a pair of indices: it is not the greater.
    Ordered,
    Symmetric,
    /// Of a square grid. It is a number, or a letter's code, as in the next three.
    Diagonal(i128),
    Border(i128),
    Once(i128),
    Somewhere(i128),
    /// This value ends a loop.
    Sentinel(Value),
    /// Of that loop.
    MostRounds(i128),
    Among(Vec<Value>),
    Alphabet(Vec<char>),
    NoLeadingZero,
    /// A word that is a number, in units of its last decimal.
    Numeral {
        bounds: Bounds,
        decimals: u32,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Total {
    Fixed(i128),
    ValueOf(Key),
}

impl Rule {
    /// Whether it may change what is read, so that roles have to be found again.
    pub fn steers(&self) -> bool {
        matches!(
            self,
            Self::Tie(Relation::Equal, _) | Self::Sentinel(_) | Self::Among(_)
        )
    }
}

#[derive(Debug, Clone, Default)]
pub(super) struct Rules(pub Vec<(Key, Rule)>);

impl Rules {
    pub fn of(&self, key: Key) -> impl Iterator<Item = &Rule> + Clone {
        let own = self.0.iter().filter(move |(site, _)| *site == key);
        own.map(|(_, rule)| rule)
    }

    pub fn has(&self, key: Key, rule: &Rule) -> bool {
        self.of(key).any(|own| own == rule)
    }

    pub fn sentinel(&self, key: Key) -> Option<&Value> {
        self.of(key).find_map(|rule| match rule {
            Rule::Sentinel(value) => Some(value),
            _ => None,
        })
    }

    /// The first site that has a sentinel.
    pub fn loop_site(&self) -> Option<Key> {
        let mut rules = self.0.iter();
        let (key, _) = rules.find(|(_, rule)| matches!(rule, Rule::Sentinel(_)))?;
        Some(*key)
    }

    pub fn most_rounds(&self) -> i128 {
        let stated = self.0.iter().find_map(|(_, rule)| match rule {
            Rule::MostRounds(most) => Some(*most),
            _ => None,
        });
        stated.unwrap_or(MODEST_ROUNDS)
    }

    pub fn among(&self, key: Key) -> Option<&[Value]> {
        let lists = self.of(key).filter_map(|rule| match rule {
            Rule::Among(values) => Some(values.as_slice()),
            _ => None,
        });
        lists.last()
    }

    pub fn graph(&self, key: Key) -> GraphRules {
        self.of(key)
            .fold(GraphRules::default(), |all, rule| match rule {
                Rule::Graph(more) => GraphRules {
                    no_loops: all.no_loops || more.no_loops,
                    no_repeats: all.no_repeats || more.no_repeats,
                    connected: all.connected || more.connected,
                },
                _ => all,
            })
    }

    /// What is left of a site's bounds. Never empty.
    pub fn narrow(&self, key: Key, bounds: &Bounds) -> Bounds {
        let (mut least, mut most) = (*bounds.start(), *bounds.end());
        for rule in self.of(key) {
            let (from, to) = match rule {
                Rule::Within(within) => (*within.start(), *within.end()),
                Rule::Sentinel(Value::Number(end)) if *end == most => (least, most - 1),
                Rule::Sentinel(Value::Number(end)) if *end == least => (least + 1, most),
                _ => continue,
            };
            least = from.clamp(least, most);
            most = to.clamp(least, most);
        }
        let least = (least + self.room_for(key, Relation::Below)).min(most);
        least..=(most - self.room_for(key, Relation::Above)).max(least)
    }

    /// How long a chain of later sites must each be above, or below, the one before.
    fn room_for(&self, key: Key, relation: Relation) -> i128 {
        let (mut room, mut latest) = (0, key);
        while let Some((next, _)) = self.0.iter().find(|(site, rule)| {
            *site != latest && *rule == Rule::Tie(relation, latest) && room < self.0.len()
        }) {
            (room, latest) = (room + 1, *next);
        }
        room as i128
    }

    /// A script with the rules that the harness keeps, on which each loop ends after `rounds`.
    pub fn blank_script(&self, most_bytes: usize, rounds: usize) -> Script {
        let mut script = Script::new(most_bytes);
        for (key, rule) in &self.0 {
            let track = script.track(*key);
            match rule {
                Rule::Tie(relation, other) => track.ties.push((*relation, *other)),
                Rule::Among(values) => track.values = values.iter().take(1).cloned().collect(),
                Rule::Sentinel(value) => track.sentinel = Some(value.clone()),
                _ => {}
            }
        }
        for (key, _) in &self.0 {
            self.hold_open(&mut script, *key, rounds);
        }
        script
    }

    /// If the site has a sentinel, gives it that after so many other values.
    pub fn hold_open(&self, script: &mut Script, key: Key, rounds: usize) {
        let Some(sentinel) = self.sentinel(key) else {
            return;
        };
        let mut listed = self.among(key).into_iter().flatten();
        let ordinary = match (listed.find(|value| *value != sentinel), sentinel) {
            (Some(value), _) => value.clone(),
            (_, Value::Number(end)) => Value::Number(end.max(&0) + 2),
            (_, Value::Word(end)) => Value::Word(format!("1{end}1")),
        };
        let values = &mut script.track(key).values;
        *values = vec![ordinary; rounds];
        values.push(sentinel.clone());
    }
}
