//! Each mention of a line opens a passage, which gathers the names and amounts up to the next.

use super::{Anchor, Field, Line, Shape};
use crate::input::statement::formula::{Expression, Name};
use crate::input::statement::phrases::{Meaning, Promise};
use crate::input::statement::sentence::{Part, Phrase, Sentence};

#[derive(Default)]
pub(super) struct Passage {
    pub anchor: Anchor,
    pub opened_by: Option<Meaning>,
    /// How many lines it is about, if it says so.
    pub count: Option<Expression>,
    pub has_many_lines: bool,
    /// The values that it brings in.
    pub fields: Line,
    /// Other new names in it, which may be its values.
    pub mentioned: Line,
    /// "Three integers".
    pub amount: Option<i128>,
    pub speaks_of_text: bool,
    pub kinds: Vec<Line>,
}

impl Passage {
    pub fn is_empty(&self) -> bool {
        self.fields.is_empty()
            && self.amount.is_none()
            && !self.speaks_of_text
            && self.kinds.is_empty()
    }

    /// The first line of each test, whose own lines may follow, is a weak kind of mention.
    pub fn is_a_line(&self) -> bool {
        self.opened_by
            .is_some_and(|meaning| meaning != Meaning::EachTest)
    }

    pub fn unnamed(&self, position: usize, shape: Shape) -> Field {
        let key = format!(
            "line{}at{}value{position}",
            self.anchor.sentence, self.anchor.offset
        );
        Field {
            is_named: false,
            ..Field::new(Name::plain(&key), shape, self.anchor)
        }
    }

    /// After "n integers", a name is that list's.
    fn declare(&mut self, field: Field) {
        match self.fields.last_mut().filter(|last| !last.is_named) {
            Some(awaited) => *awaited = field.shaped(awaited.shape.clone()),
            None => self.fields.push(field),
        }
    }

    fn add_amount(&mut self, amount: &Expression) {
        if let Some(amount) = amount.constant() {
            self.amount.get_or_insert(amount);
        } else if !self
            .fields
            .iter()
            .any(|field| field.length() == Some(amount))
        {
            self.fields
                .push(self.unnamed(0, Shape::List(amount.clone())));
        }
    }
}

enum Event<'a> {
    Phrase(&'a Phrase),
    Part(&'a Part),
}

/// Adds what a sentence says to the passages. Tells whether it said anything of the layout.
pub(super) fn read(sentence: &Sentence, number: usize, passages: &mut Vec<Passage>) -> bool {
    let phrases = sentence
        .phrases
        .iter()
        .map(|phrase| (phrase.span.start, Event::Phrase(phrase)));
    let parts = sentence
        .free_parts()
        .map(|(at, part)| (at, Event::Part(part)));
    let mut events: Vec<(usize, Event<'_>)> = phrases.chain(parts).collect();
    events.sort_by_key(|(at, _)| *at);

    let has_line = sentence.has(Meaning::Line) || sentence.has(Meaning::Lines);
    let is_promise = sentence.promises.contains(&Promise::Outright);
    let verbs = [Meaning::Gives, Meaning::MadeOf, Meaning::Resumes];
    let has_verb = verbs.into_iter().any(|verb| sentence.has(verb)) && !is_promise;
    let gives = has_line || has_verb || sentence.has(Meaning::SameLine) && !is_promise;
    let opens = |meaning: Meaning| {
        gives && (meaning.starts_line() || meaning == Meaning::NextOne && has_line)
    };
    let mut is_layout = sentence.phrases.iter().any(|phrase| opens(phrase.meaning));
    // A sentence may bring in values without speaking of a line.
    let is_unanchored = gives
        && !is_layout
        && passages
            .last()
            .is_none_or(|last| last.fields.iter().any(|field| field.is_named));
    if is_unanchored {
        passages.push(Passage {
            anchor: Anchor::new(number, 0),
            ..Passage::default()
        });
    }
    for (at, event) in events {
        if let Event::Phrase(phrase) = event
            && opens(phrase.meaning)
        {
            open(phrase, Anchor::new(number, at), sentence, passages);
        }
        let Some((passage, earlier)) = passages.split_last_mut() else {
            continue;
        };
        let is_given = gives && !sentence.is_in_gloss(at) && !sentence.is_bracketed(at);
        match event {
            Event::Phrase(phrase) if is_given => match (phrase.meaning, phrase.value(0)) {
                (Meaning::Amount, Some(amount)) if is_known(amount, passage, earlier) => {
                    passage.add_amount(amount)
                }
                (Meaning::Text | Meaning::LengthIs, _) if is_layout || passage.is_empty() => {
                    passage.speaks_of_text = true
                }
                _ => {}
            },
            Event::Phrase(_) => {}
            Event::Part(part) => {
                let mut asides = sentence
                    .phrases
                    .iter()
                    .filter(|phrase| phrase.meaning == Meaning::Aside);
                let is_aside = asides
                    .any(|aside| aside.span.start.abs_diff(at) < 6 || aside.span.end + 1 == at);
                for field in fields(part, passage.anchor) {
                    if !is_new(&field.written, passage, earlier) {
                        continue;
                    }
                    if is_given && !is_aside && !matches!(part, Part::Chain(_)) {
                        passage.declare(field);
                        is_layout = true;
                    } else if !passage
                        .mentioned
                        .iter()
                        .any(|known| known.written.stem() == field.written.stem())
                    {
                        passage.mentioned.push(field);
                    }
                }
            }
        }
    }
    if is_unanchored && passages.len() > 1 {
        passages.pop_if(|last| last.fields.is_empty());
    }
    is_layout
        || is_unanchored
            && passages
                .last()
                .is_some_and(|last| last.anchor.sentence == number && !last.is_empty())
}

fn open(phrase: &Phrase, anchor: Anchor, sentence: &Sentence, passages: &mut Vec<Passage>) {
    let count = match (phrase.value(0), phrase.value(1)) {
        (Some(first), Some(last)) => Some(Expression::count(first, last)),
        (count, _) => count.cloned(),
    };
    let goes_on = |last: &&mut Passage| {
        let is_next_to_it = last.anchor.sentence == anchor.sentence && last.is_empty() && {
            let between = &sentence.rest[last.anchor.offset..anchor.offset];
            last.opened_by == Some(Meaning::EachTest)
                || between.trim_matches(['\0', ' ', ',']).is_empty()
        };
        let is_unnamed = !last.fields.iter().any(|field| field.is_named);
        is_next_to_it
            || phrase.meaning == Meaning::EachTest
                && last.anchor.sentence == anchor.sentence
                && last.is_empty()
            || phrase.meaning == Meaning::SameLine
                && (last.has_many_lines || last.is_empty() && last.opened_by != Some(Meaning::Line))
            || count.is_some()
                && count == last.count
                && is_unnamed
                && (last.is_empty() || last.anchor.sentence == anchor.sentence)
    };
    if passages.last_mut().filter(goes_on).is_none() {
        passages.push(Passage {
            anchor,
            ..Passage::default()
        });
    }
    if let Some(passage) = passages.last_mut() {
        if !passage.is_a_line() {
            passage.opened_by = Some(phrase.meaning);
        }
        passage.has_many_lines |= matches!(phrase.meaning, Meaning::Lines | Meaning::SameLine);
        passage.count = passage.count.take().or(count);
    }
}

fn fields(part: &Part, anchor: Anchor) -> Line {
    let single = |name: &Name| Field::new(name.clone(), Shape::Single, anchor);
    match part {
        Part::Run(first, last) => Vec::from_iter(Field::run(first, last, anchor)),
        Part::Chain(chain) => chain.names().into_iter().map(single).collect(),
        _ => Vec::from_iter(part.name().as_ref().map(single)),
    }
}

fn is_known(amount: &Expression, passage: &Passage, earlier: &[Passage]) -> bool {
    let fields = || {
        earlier
            .iter()
            .chain([passage])
            .flat_map(|passage| passage.fields.iter().chain(&passage.mentioned))
    };
    (amount.names().iter()).all(|name| fields().any(|field| field.written.stem() == name.stem()))
}

/// A name of repeated lines may come again for other lines, as `u` and `v` often do.
fn is_new(name: &Name, passage: &Passage, earlier: &[Passage]) -> bool {
    let is_it = |field: &Field| {
        let is_list = field.length().is_some() || field.written.is_indexed();
        field.written.stem() == name.stem() && (is_list || !name.is_indexed())
            || is_list && field.written.base == name.base && !name.is_indexed()
    };
    let may_return = |other: &&Passage| other.has_many_lines && passage.has_many_lines;
    let mut others = earlier
        .iter()
        .filter(|other| !may_return(other))
        .chain([passage]);
    !others.any(|other| other.fields.iter().any(is_it))
}
