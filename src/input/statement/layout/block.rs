//! A layout that is drawn as lines of names, with dots for what repeats, as on AtCoder.

use super::{Anchor, Field, Item, Line, Outline, Reading, Shape, Slot, Support, kinds};
use crate::input::statement::formula::{Expression, Kind, Name, Parser, Token};
use crate::input::statement::sections::Topic;
use crate::input::statement::sentence::Sentence;

/// The most lines that repeat together.
const LONGEST_PERIOD: usize = 4;

pub(super) fn outline(sentences: &[Sentence]) -> Outline {
    let mut outline = Outline::default();
    // A line of dots has no fields. Prose ends a block.
    let mut blocks: Vec<Vec<Line>> = vec![Vec::new()];
    for (number, sentence) in sentences.iter().enumerate() {
        let is_drawn = sentence.topic == Topic::Input && sentence.starts_line;
        match (
            is_drawn.then(|| line(&sentence.tokens)).flatten(),
            blocks.last_mut(),
        ) {
            (Some(line), Some(block)) => {
                outline.sentences.insert(number);
                block.push(line);
            }
            _ => blocks.push(Vec::new()),
        }
    }
    let is_tagged = |line: &Line| {
        matches!(
            line.first(),
            Some(Field {
                shape: Shape::Tag(_),
                ..
            })
        )
    };
    blocks.retain(|block| !block.iter().all(is_tagged));
    let kinds = kinds::find(sentences);
    outline
        .sentences
        .extend(kinds.iter().map(|(number, _)| number));
    let kinds: Vec<Line> = (kinds.into_iter())
        .map(|(_, line)| {
            line.into_iter()
                .map(|field| Field {
                    anchor: Anchor::default(),
                    ..field
                })
                .collect()
        })
        .collect();

    let mut blocks = blocks.iter().map(|block| fold(block));
    let mut items = blocks.next().unwrap_or_default();
    while let Some(at) = items.iter().position(|item| placeholder(item).is_some()) {
        let Some((count, name)) = placeholder(&items[at]) else {
            break;
        };
        let is_test = ["case", "test"]
            .iter()
            .any(|word| name.to_lowercase().contains(word));
        let replacement = match (!is_test && !kinds.is_empty(), count.clone()) {
            (true, count) => vec![Item::Choice(count, kinds.clone())],
            (false, count) => match (blocks.next().as_deref(), is_test) {
                (None, _) => break,
                (Some([Item::Lines(None, lines)]), false) => {
                    vec![Item::Lines(Some(count), lines.clone())]
                }
                (Some(body), _) => [&[Item::Tests(count)], body].concat(),
            },
        };
        items.splice(at..=at, replacement);
    }
    // "Then T test cases follow, each in this format."
    if let ([Item::Lines(None, lines)], Some(body)) = (&items[..], blocks.next())
        && let [count] = &lines.concat()[..]
    {
        items.push(Item::Tests(Expression::Name(count.written.clone())));
        items.extend(body);
    }
    outline.slots = items.into_iter().map(slot).collect();
    outline
}

fn line(tokens: &[Token]) -> Option<Line> {
    let (mut parser, mut line) = (Parser::new(tokens), Line::new());
    while let Some((token, rest)) = parser.rest.split_first() {
        let before = parser.rest;
        if let Some((first, last)) = parser.run() {
            let list = Field::run(&first, &last, Anchor::default())?;
            let is_glued = before[1..before.len() - parser.rest.len()]
                .iter()
                .all(|token| !token.is_spaced);
            line.push(if is_glued {
                list.shaped(Shape::Glued(list.length()?.clone()))
            } else {
                list
            });
        } else if let Some(Expression::Name(name)) = parser.name() {
            match line
                .last_mut()
                .filter(|last| !token.is_spaced && last.written.base == name.base)
            {
                Some(word) => {
                    let letters = word.length().and_then(Expression::constant).unwrap_or(1);
                    word.shape = Shape::Glued(Expression::number(letters + 1));
                }
                None => line.push(Field::new(name, Shape::Single, Anchor::default())),
            }
        } else {
            match &token.kind {
                Kind::Number(tag) | Kind::Literal(tag) => {
                    line.push(Field::new(
                        Name::plain(""),
                        Shape::Tag(tag.clone()),
                        Anchor::default(),
                    ));
                }
                Kind::Symbol('…' | ':') if line.is_empty() => {}
                _ => return None,
            }
            parser.rest = rest;
        }
    }
    Some(line)
}

/// The count and the name of rows such as `query_i`, which are drawn in a block of their own.
fn placeholder(item: &Item) -> Option<(&Expression, &str)> {
    let Item::Lines(Some(count), lines) = item else {
        return None;
    };
    match &lines[..] {
        [line] if line.len() == 1 && line[0].written.base.len() > 3 => {
            Some((count, &line[0].written.base))
        }
        _ => None,
    }
}

/// Makes one item of the lines above and below each line of dots.
fn fold(block: &[Line]) -> Vec<Item> {
    let bases = |line: &Line| {
        let mut bases = Vec::from_iter(line.iter().map(|field| field.written.base.clone()));
        bases.dedup();
        bases
    };
    let mut lines = block.to_vec();
    lines.dedup_by(|line, previous| line.is_empty() && previous.is_empty());
    let are_alike = |one: usize, other: usize, period: usize| {
        let stretch = |start: usize| {
            Some(Vec::from_iter(
                lines.get(start..start + period)?.iter().map(bases),
            ))
        };
        stretch(one).is_some_and(|one| Some(one) == stretch(other))
    };
    let once = |lines: &[Line]| {
        let lines = lines.iter().filter(|line| !line.is_empty());
        Vec::from_iter(lines.map(|line| Item::Lines(None, vec![line.clone()])))
    };
    let (mut items, mut done) = (Vec::new(), 0);
    for dots in (0..lines.len()).filter(|&at| lines[at].is_empty()) {
        let mut periods = 1..=LONGEST_PERIOD.min(dots.saturating_sub(done));
        let Some(period) = periods.find(|&period| are_alike(dots - period, dots + 1, period))
        else {
            continue;
        };
        let (mut first, mut last) = (dots - period, dots + 1);
        while first >= done + period && are_alike(first - period, first, period) {
            first -= period;
        }
        while are_alike(last, last + period, period) {
            last += period;
        }
        if let Some(rows) = rows(&lines[first..first + period], &lines[last..last + period]) {
            items.extend(once(&lines[done..first]));
            items.push(rows);
            done = last + period;
        }
    }
    items.extend(once(&lines[done..]));
    items
}

/// The rows from a first round to a last one, with `i` for the subscript that counts them.
fn rows(first: &[Line], last: &[Line]) -> Option<Item> {
    let (top, bottom) = (
        &first.first()?.first()?.written,
        &last.first()?.first()?.written,
    );
    let mut ends = top.subscripts.iter().zip(&bottom.subscripts);
    let (from, to) = ends.find(|(from, to)| from != to)?;
    let general = |name: &Name, other: Option<&Name>| {
        let differs = |&at: &usize| {
            other.is_none_or(|other| other.subscripts.get(at) != name.subscripts.get(at))
        };
        let counter = (0..name.subscripts.len())
            .filter(differs)
            .find(|&at| name.subscripts[at] == *to);
        let mut name = name.clone();
        if let Some(at) = counter {
            name.subscripts[at] = Expression::named("i");
        }
        name
    };
    let row = |(top, bottom): (&Line, &Line)| {
        let field = |(at, field): (usize, &Field)| {
            let above = top.get(at);
            let mut field = field.clone();
            field.written = general(&field.written, above.map(|above| &above.written));
            let lengths = (above.and_then(Field::length), field.length());
            if lengths.0 != lengths.1 {
                // Either each row gives its own length, or the rows make a triangle.
                let own = lengths
                    .1
                    .and_then(Expression::as_name)
                    .filter(|name| !name.subscripts.is_empty());
                let length = match own {
                    Some(name) => Expression::Name(general(name, None)),
                    None => growing(lengths.0.unwrap_or(&Expression::number(1))),
                };
                field.shape = Shape::List(length);
                field.written.subscripts = vec![Expression::named("i"), Expression::named("j")];
            }
            field
        };
        bottom.iter().enumerate().map(field).collect()
    };
    let lines = first.iter().zip(last).map(row).collect();
    Some(Item::Lines(Some(Expression::count(from, to)), lines))
}

/// The length of row `i` of a triangle: a short first row grows, and a long one shrinks.
fn growing(first: &Expression) -> Expression {
    let row = Expression::named("i");
    match first.constant() {
        Some(_) => Expression::count(&Expression::number(2), &row.with('+', first.clone())),
        None => Expression::count(&row, first),
    }
}

/// A block does not always show whether a list has spaces, nor a pasted one where its lines end.
fn slot(item: Item) -> Slot {
    let mut readings = vec![Reading::new(item.clone(), Support::Said)];
    if let Item::Lines(count, lines) = item {
        let apart = lines
            .iter()
            .flatten()
            .map(|field| vec![field.clone()])
            .collect();
        readings.push(Reading::new(
            Item::Lines(count.clone(), apart),
            Support::Allowed,
        ));
        let other = |field: &Field| match &field.shape {
            Shape::List(length) => field.shaped(Shape::Glued(length.clone())),
            Shape::Glued(length) => field.shaped(Shape::List(length.clone())),
            _ => field.clone(),
        };
        let lines = lines
            .iter()
            .map(|line| line.iter().map(other).collect())
            .collect();
        readings.push(Reading::new(Item::Lines(count, lines), Support::Allowed));
    }
    readings
}
