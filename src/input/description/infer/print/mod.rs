//! Writes what was inferred as a description.

mod rules;

use super::constraints::{Detail, Numbers, ceiling, least_single, width};
use super::layout::{Count, Layout, Line, Slot, Step, Tail, Times};
use super::observe::{Columns, List, tokens};
use super::words;
use crate::input::description::numerals;

/// The name of the count of a block that ends at a sentinel line or at the end of the input.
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

impl Content {
    fn of(layout: &Layout, slot: Slot, lists: &[List<'_>]) -> Self {
        // Digits that are as many as an earlier value says are a row of a grid.
        let is_alone = |line: &Line| line.singles == [slot] && line.keyword.is_none();
        match (width(layout, slot, lists), Numbers::of(lists)) {
            (Some(width), _) if layout.lines().any(is_alone) => Self::Words { width: Some(width) },
            (_, Some(numbers)) => Self::Numbers {
                ceiling: ceiling(layout, slot, lists, &numbers),
                numbers,
            },
            (width, None) => Self::Words { width },
        }
    }

    /// The earlier value that bounds the numbers, or gives the words' width.
    fn bound(&self) -> Option<Count> {
        match *self {
            Self::Numbers { ceiling: bound, .. } | Self::Words { width: bound } => bound,
        }
    }
}

pub(super) fn describe(layout: &Layout, columns: &Columns<'_>, detail: Detail) -> String {
    let content = |(slot, lists): (Slot, &Vec<List<'_>>)| Content::of(layout, slot, lists);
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
        for line in step.lines() {
            writer.name_slots(step, line);
        }
    }
    layout.head.iter().for_each(|step| writer.step("", step));
    if let Some((times, steps)) = &layout.rounds {
        let header = writer.times(times);
        writer.above.push(format!("{header}:"));
        steps.iter().for_each(|step| writer.step("  ", step));
    }
    let (above, below) = (writer.above.join("\n"), writer.below.join("\n"));
    format!("{above}\n---\n{below}\n")
}

struct Writer<'a> {
    layout: &'a Layout,
    columns: &'a Columns<'a>,
    detail: Detail,
    contents: Vec<Content>,
    names: Vec<String>,
    /// The lines above `---`; `below` has those after it.
    above: Vec<String>,
    below: Vec<String>,
}

impl Writer<'_> {
    fn is_size(&self, slot: Slot) -> bool {
        let mut bounds = self.contents.iter().filter_map(Content::bound);
        self.layout.counts_with(slot) || bounds.any(|bound| bound.slots() == [slot])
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
                numbers if numbers.bound().is_none() => &["x", "y", "z", "w"],
                _ if is_item => &["u", "v", "i", "l", "r"],
                _ => &["k", "i"],
            };
            let mut names = usual.iter().map(|&name| name.to_owned());
            let free = names.find(|name| !self.names.contains(name));
            let name = free.unwrap_or_else(|| format!("{}{slot}", usual[0]));
            self.names.push(name);
        }
    }

    fn count(&self, count: Count) -> String {
        match count {
            Count::Fixed(count) => count.to_string(),
            Count::Product(one, other) => format!("{}*{}", self.names[one], self.names[other]),
            Count::Plus(slot, 0) => self.names[slot].clone(),
            Count::Plus(slot, offset @ ..0) => format!("{} - {}", self.names[slot], -offset),
            Count::Plus(slot, offset) => format!("{} + {offset}", self.names[slot]),
            Count::Twice(slot) => format!("2*{}", self.names[slot]),
        }
    }

    fn times(&mut self, times: &Times) -> String {
        let last = match times {
            Times::Counted(count) => return format!("{} times", self.count(*count)),
            Times::Until(Some(last)) => format!("\"{last}\""),
            Times::Until(None) => "end".to_owned(),
        };
        let most = self.columns.longest_open;
        self.below.push(format!("1 <= {OPEN_COUNT} <= {most}"));
        format!("{OPEN_COUNT} times until {last}")
    }

    fn line(&self, line: &Line) -> String {
        let mut fields = Vec::new();
        match &line.keyword {
            Some(number) if number.parse::<u32>().is_ok() => fields.push(number.clone()),
            Some(word) => fields.push(format!("\"{word}\"")),
            None => {}
        }
        fields.extend(line.singles.iter().map(|&slot| self.names[slot].clone()));
        fields.extend(line.tail.map(|tail| match tail {
            Tail::List(slot, count) => format!("{}[{}]", self.names[slot], self.count(count)),
            Tail::Text(slot) => self.names[slot].clone(),
        }));
        fields.join(" ")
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
        let has_one_less = self.layout.counts().contains(&Count::Plus(slot, -1));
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
        let lengths = || tokens(lists).map(|word| word.len() as i128);
        let (least, most) = (lengths().min().unwrap_or(0), lengths().max().unwrap_or(0));
        let length = match (width, words::vocabulary(lists)) {
            (Some(width), _) => self.count(width),
            (None, Some(vocabulary)) => return vocabulary,
            (None, None) if least == most && (most == 1 || !stands_alone) => most.to_string(),
            (None, None) => format!("{},{most}", least_single(least, most)),
        };
        format!("{}{{{length}}}", words::class(lists))
    }
}
