//! Writes what was inferred as a description.

mod rules;

use super::constraints::{Detail, Fit, Numbers, ceiling, least_single, reaches, width};
use super::layout::{Count, Layout, Line, Slot, Step, Tail, Times};
use super::observe::{Columns, List, tokens};
use super::{SizeRange, words};
use crate::input::description::{guessed, numerals};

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
    fn of(layout: &Layout, slot: Slot, lists: &[List<'_>], fit: Fit) -> Self {
        // Digits that are as many as an earlier value says are a row of a grid.
        let is_alone = |line: &Line| line.singles == [slot] && line.keyword.is_none();
        match (width(layout, slot, lists), Numbers::of(lists)) {
            (Some(width), _) if layout.lines().any(is_alone) => Self::Words { width: Some(width) },
            (_, Some(numbers)) => Self::Numbers {
                ceiling: ceiling(layout, slot, lists, &numbers, fit),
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

pub(super) fn describe(
    layout: &Layout,
    columns: &Columns<'_>,
    fit: Fit,
    detail: Detail,
    sizes: SizeRange,
) -> String {
    let content = |(slot, lists): (Slot, &Vec<List<'_>>)| Content::of(layout, slot, lists, fit);
    let mut writer = Writer {
        layout,
        columns,
        fit,
        detail,
        sizes,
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
    layout.top.iter().for_each(|step| writer.step("", step));
    let below = String::from_iter(writer.below.iter().map(|line| guessed(line) + "\n"));
    format!("{}\n---\n{below}", writer.above.join("\n"))
}

struct Writer<'a> {
    layout: &'a Layout,
    columns: &'a Columns<'a>,
    fit: Fit,
    detail: Detail,
    sizes: SizeRange,
    contents: Vec<Content>,
    names: Vec<String>,
    /// The lines above `---`; `below` has those after it.
    above: Vec<String>,
    below: Vec<String>,
}

impl Writer<'_> {
    /// Sizes may be this large, whatever the examples show.
    fn allowed_size(&self) -> i128 {
        match self.sizes {
            SizeRange::FromOneTo(most) => most.into(),
            SizeRange::AsSeen | SizeRange::FromOne => self.fit.usual_size(),
        }
    }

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
        let most = (self.columns.longest_open as i128).max(self.allowed_size());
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
            Tail::Open(slot, last) => {
                let (name, last) = (&self.names[slot], last.unwrap_or(""));
                format!("{name}[{name}_count until end] {last}")
                    .trim_end()
                    .to_owned()
            }
            Tail::Text(slot) => self.names[slot].clone(),
        }));
        fields.join(" ")
    }

    fn step(&mut self, indent: &str, step: &Step) {
        let text = match step {
            Step::Line(line) => self.line(line),
            Step::Block(times, _) => format!("{}:", self.times(times)),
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
        if let Step::Block(_, inner) = step {
            let indent = format!("{indent}  ");
            inner.iter().for_each(|step| self.step(&indent, step));
        }
        for line in step.lines() {
            if let Some(Tail::Open(slot, _)) = line.tail {
                let lengths = self.columns.by_slot[slot]
                    .iter()
                    .map(|list| list.tokens.len() as i128);
                let (least, most) = self.size_bounds(lengths);
                (self.below).push(format!("{least} <= {}_count <= {most}", self.names[slot]));
            }
            for slot in line.slots() {
                let stands_alone = matches!(step, Step::Line(_))
                    && (line.singles.contains(&slot) || !line.has_array());
                let bounds = self.bounds(slot, stands_alone);
                self.below.extend(bounds);
            }
            if self.detail != Detail::BoundsOnly {
                let rules = self.rules(step, line);
                self.below.extend(rules);
            }
        }
    }

    /// The bounds to state for the length of a word or of a list, given those that were seen.
    fn size_bounds(&self, seen: impl Iterator<Item = i128> + Clone) -> (i128, i128) {
        let (least, most) = (seen.clone().min().unwrap_or(0), seen.max().unwrap_or(0));
        let least = match self.fit {
            _ if self.sizes != SizeRange::AsSeen => least.min(1),
            Fit::Close => least,
            Fit::Wide => least.min(1),
            Fit::Measured => least_single(least, most),
        };
        (least, most.max(self.allowed_size()))
    }

    fn bounds(&self, slot: Slot, stands_alone: bool) -> Vec<String> {
        let name = &self.names[slot];
        let (numbers, ceiling) = match &self.contents[slot] {
            Content::Numbers { numbers, ceiling } => (numbers, ceiling),
            Content::Words { width } => {
                return vec![format!(
                    "{name} ~ {}",
                    self.pattern(slot, *width, stands_alone)
                )];
            }
        };
        let has_one_less = self.layout.counts().contains(&Count::Plus(slot, -1));
        // In a few samples, small values stay below `n` by chance, so their own range holds too.
        let is_reached = |&bound: &Count| match self.fit {
            Fit::Measured => true,
            Fit::Wide if !numbers.show_their_range() => true,
            fit => numbers.are_parents(fit) || reaches(bound, &self.columns.by_slot[slot], numbers),
        };
        let is_index = ceiling.filter(is_reached).is_some() && !stands_alone;
        let least = match numbers.least {
            least if self.layout.counts_rounds(slot) || is_index => least.min(1),
            least @ 0.. if self.sizes != SizeRange::AsSeen => least.min(1),
            least if self.fit == Fit::Close => least,
            least if has_one_less => least.min(2),
            least @ 0.. if self.fit == Fit::Wide && !numbers.show_their_range() => least.min(1),
            ..0 => numbers.least_item(),
            least if self.fit == Fit::Wide && self.is_size(slot) => least.min(1),
            _ if self.fit == Fit::Wide => numbers.least_item(),
            least if stands_alone || self.is_size(slot) => least_single(least, numbers.most),
            _ => numbers.least_item(),
        };
        let most = match self.fit {
            Fit::Measured => numbers.rounded_outwards(numbers.most).max(numbers.most),
            Fit::Close | Fit::Wide => numbers.most,
        };
        let most = if self.is_size(slot) {
            most.max(self.allowed_size())
        } else {
            most
        };
        let spelt = |number: i128| {
            let mut text = String::new();
            numerals::write(&mut text, number, numbers.places);
            text
        };
        let most = match *ceiling {
            Some(bound) if is_reached(&bound) => self.count(bound),
            Some(bound) => format!("min({}, {})", self.count(bound), spelt(most)),
            None => spelt(most),
        };
        let places = (numbers.places > 0).then(|| format!("decimals({name}, {})", numbers.places));
        let bounds = format!("{} <= {name} <= {most}", spelt(least));
        places.into_iter().chain([bounds]).collect()
    }

    fn pattern(&self, slot: Slot, width: Option<Count>, stands_alone: bool) -> String {
        let lists = &self.columns.by_slot[slot];
        let lengths = tokens(lists).map(|word| word.len() as i128);
        let (least, most) = self.size_bounds(lengths.clone());
        let fixed = lengths.clone().max().filter(|&longest| {
            let is_shown = self.fit != Fit::Measured && lengths.clone().count() > 1;
            lengths.clone().all(|length| length == longest)
                && (longest == 1 || !stands_alone || is_shown)
        });
        let whole = words::vocabulary(lists, self.fit).or_else(|| words::form(tokens(lists)));
        let length = match (width, whole, fixed) {
            (Some(width), ..) => self.count(width),
            (None, Some(whole), _) => return whole,
            (None, None, Some(length)) => length.to_string(),
            (None, None, None) => format!("{least},{most}"),
        };
        format!("{}{{{length}}}", words::class(lists))
    }
}
