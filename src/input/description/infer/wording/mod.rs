//! Writes what was inferred as a description.

mod rules;

use super::constraints::{Detail, Numbers, ceiling, least_single, width};
use super::layout::{Count, Layout, Line, Slot, Step, Tail, Times};
use super::observe::{Columns, List};
use super::words;
use crate::input::description::numerals;

/// Counts what ends at a line of its own or at the end of the input.
const OPEN_COUNT: &str = "rounds";

enum Content {
    Numbers {
        numbers: Numbers,
        ceiling: Option<Count>,
    },
    Words {
        width: Option<Count>,
    },
}

pub(super) fn describe(layout: &Layout, columns: &Columns<'_>, detail: Detail) -> String {
    let content = |(slot, lists): (Slot, &Vec<List<'_>>)| {
        // Digits that are as many as an earlier value says are a row of a grid.
        let is_alone = layout
            .steps()
            .flat_map(Step::lines)
            .any(|line| line.singles == [slot] && line.keyword.is_none());
        match (width(layout, slot, lists), Numbers::of(lists)) {
            (Some(width), _) if is_alone => Content::Words { width: Some(width) },
            (_, Some(numbers)) => Content::Numbers {
                ceiling: ceiling(layout, slot, lists, &numbers),
                numbers,
            },
            (width, None) => Content::Words { width },
        }
    };
    let mut writer = Writer {
        layout,
        columns,
        detail,
        contents: columns.by_slot.iter().enumerate().map(content).collect(),
        names: Vec::new(),
        above: Vec::new(),
        below: Vec::new(),
    };
    for step in layout.steps() {
        step.lines()
            .iter()
            .for_each(|line| writer.name_slots(step, line));
    }
    layout.head.iter().for_each(|step| writer.step("", step));
    if let Some((times, steps)) = &layout.rounds {
        let header = writer.times(times);
        writer.above.push(format!("{header}:"));
        steps.iter().for_each(|step| writer.step("  ", step));
    }
    format!(
        "{}\n---\n{}\n",
        writer.above.join("\n"),
        writer.below.join("\n")
    )
}

struct Writer<'a> {
    layout: &'a Layout,
    columns: &'a Columns<'a>,
    detail: Detail,
    contents: Vec<Content>,
    names: Vec<String>,
    /// The lines on either side of `---`.
    above: Vec<String>,
    below: Vec<String>,
}

impl Writer<'_> {
    fn is_size(&self, slot: Slot) -> bool {
        let mentions = |content: &Content| match content {
            Content::Numbers { ceiling: count, .. } | Content::Words { width: count } => {
                count.is_some_and(|count| count.slots() == [slot])
            }
        };
        self.layout.counts_with(slot) || self.contents.iter().any(mentions)
    }

    fn name_slots(&mut self, step: &Step, line: &Line) {
        for slot in line.slots() {
            let is_item = matches!(step, Step::Rows(..));
            let usual: &[&str] = match &self.contents[slot] {
                _ if self.layout.counts_rounds(slot) => &["t"],
                Content::Words { width: Some(_) } if is_item => &["row"],
                Content::Words { .. } => &["s", "word"],
                _ if self.is_size(slot) => &["n", "m", "q", "k"],
                _ if !line.singles.contains(&slot) => &["a", "b", "c", "d"],
                Content::Numbers {
                    ceiling: Some(_), ..
                } if is_item => &["u", "v", "i", "l", "r"],
                Content::Numbers {
                    ceiling: Some(_), ..
                } => &["k", "i"],
                Content::Numbers { .. } => &["x", "y", "z", "w"],
            };
            let free = usual
                .iter()
                .find(|name| !self.names.iter().any(|taken| taken == *name));
            self.names
                .push(free.map_or_else(|| format!("{}{slot}", usual[0]), |&name| name.to_owned()));
        }
    }

    fn count(&self, count: Count) -> String {
        match count {
            Count::Fixed(count) => count.to_string(),
            Count::Product(one, other) => format!("{}*{}", self.names[one], self.names[other]),
            Count::Of {
                slot,
                factor,
                offset,
            } => match (factor, offset, &self.names[slot]) {
                (1, 0, name) => name.clone(),
                (1, ..0, name) => format!("{name} - {}", -offset),
                (1, _, name) => format!("{name} + {offset}"),
                (_, _, name) => format!("{factor}*{name}"),
            },
        }
    }

    fn times(&mut self, times: &Times) -> String {
        let last = match times {
            Times::Counted(count) => return format!("{} times", self.count(*count)),
            Times::Until(last) => last
                .as_ref()
                .map_or("end".to_owned(), |last| format!("\"{last}\"")),
        };
        self.below.push(format!(
            "1 <= {OPEN_COUNT} <= {}",
            self.columns.longest_open
        ));
        format!("{OPEN_COUNT} times until {last}")
    }

    fn line(&self, line: &Line) -> String {
        let keyword = line
            .keyword
            .iter()
            .map(|keyword| match keyword.parse::<u32>() {
                Ok(_) => keyword.clone(),
                Err(_) => format!("\"{keyword}\""),
            });
        let tail = line.tail.map(|tail| match tail {
            Tail::List(slot, count) => format!("{}[{}]", self.names[slot], self.count(count)),
            Tail::Text(slot) => self.names[slot].clone(),
        });
        let singles = line.singles.iter().map(|&slot| self.names[slot].clone());
        keyword
            .chain(singles)
            .chain(tail)
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn step(&mut self, indent: &str, step: &Step) {
        let text = match step {
            Step::Line(line) => self.line(line),
            Step::Rows(times, lines) => match (self.times(times), lines.as_slice()) {
                (header, [line]) => format!("{header}: {}", self.line(line)),
                (header, lines) => lines
                    .iter()
                    .fold(format!("{header} one of:"), |text, line| {
                        format!("{text}\n{indent}  {}", self.line(line))
                    }),
            },
        };
        self.above.push(format!("{indent}{text}"));
        for line in step.lines() {
            for slot in line.slots() {
                let stands_alone = matches!(step, Step::Line(_))
                    && (line.singles.contains(&slot) || line.list_count().is_none());
                let bounds = self.bounds(slot, stands_alone);
                self.below.push(bounds);
            }
            if self.detail != Detail::BoundsOnly {
                let rules = self.rules(step, line);
                self.below.extend(rules);
            }
        }
    }

    fn bounds(&self, slot: Slot, stands_alone: bool) -> String {
        let name = &self.names[slot];
        let (numbers, ceiling) = match &self.contents[slot] {
            Content::Numbers { numbers, ceiling } => (numbers, ceiling),
            Content::Words { width } => {
                return format!("{name} ~ {}", self.pattern(slot, *width, stands_alone));
            }
        };
        let has_one_less = self.layout.counts().contains(&Count::Of {
            slot,
            factor: 1,
            offset: -1,
        });
        let least = match numbers.least {
            least if self.layout.counts_rounds(slot) => least.min(1),
            least if has_one_less => least.min(2),
            ..0 => numbers.least_item(),
            least if ceiling.is_some() && !stands_alone => least.min(1),
            least if stands_alone || self.is_size(slot) => least_single(least, numbers.most),
            _ => numbers.least_item(),
        };
        let spelt = |number: i128| {
            let mut text = String::new();
            numerals::write(&mut text, number, numbers.places);
            text
        };
        let most = ceiling.map_or_else(
            || spelt(numbers.rounded_outwards(numbers.most).max(numbers.most)),
            |count| self.count(count),
        );
        let bounds = format!("{} <= {name} <= {most}", spelt(least));
        match numbers.places {
            0 => bounds,
            places => format!("decimals({name}, {places})\n{bounds}"),
        }
    }

    fn pattern(&self, slot: Slot, width: Option<Count>, stands_alone: bool) -> String {
        let lists = &self.columns.by_slot[slot];
        let lengths = lists
            .iter()
            .flat_map(|list| &list.tokens)
            .map(|word| word.len() as i128);
        let (least, most) = (
            lengths.clone().min().unwrap_or(0),
            lengths.max().unwrap_or(0),
        );
        let length = match (width, words::vocabulary(lists)) {
            (Some(width), _) => self.count(width),
            (None, Some(vocabulary)) => return vocabulary,
            (None, None) if least == most && (most == 1 || !stands_alone) => most.to_string(),
            (None, None) => format!("{},{most}", least_single(least, most)),
        };
        format!("{}{{{length}}}", words::class(lists))
    }
}
