//! The lines above `---`.

use std::collections::HashMap;

use super::cursor::Cursor;
use super::names::{NO_BINDINGS, Scope};
use super::syntax::StatedKind;
use super::term::Term;
use super::{MOST_VARIABLES, limit_nesting, pattern};
use crate::input::description::error::{Parsed, Place};
use crate::input::description::expression::{Expression, Id};
use crate::input::description::model::{
    Block, BlockId, Ending, Field, Kind, Line, Model, Source, Step, Variable, WHOLE,
};
use crate::input::description::pattern::Pattern;

pub(super) fn parse<'a>(
    lines: &[Cursor<'a>],
    kinds: &HashMap<&'a str, StatedKind<'a>>,
) -> Parsed<Model> {
    let mut layout = Layout {
        model: Model::default(),
        kinds,
    };
    layout.open(Place::START, None, Expression::Number(1), Ending::Counted);
    layout.fill(WHOLE, lines)?;
    Ok(layout.model)
}

struct Layout<'a, 'b> {
    model: Model,
    kinds: &'b HashMap<&'a str, StatedKind<'a>>,
}

impl<'a> Layout<'a, '_> {
    fn open(
        &mut self,
        place: Place,
        parent: Option<BlockId>,
        count: Expression,
        ending: Ending,
    ) -> BlockId {
        let (block, next) = (self.model.blocks.len(), self.model.variables.len());
        let position = parent.map(|_| self.position(block, place, 1, count.clone()));
        self.model.blocks.push(Block {
            place,
            parent,
            count,
            ending,
            position,
            is_choice: false,
            steps: Vec::new(),
            variables: next..next,
            rules: Vec::new(),
            pairs: Vec::new(),
        });
        block
    }

    /// Adds the variable that numbers a list's items.
    fn position(&mut self, block: BlockId, place: Place, first: i128, last: Expression) -> Id {
        let source = Source::Position { first, last };
        (self.model.variables).push(Variable::new("", place, block, source));
        self.model.variables.len() - 1
    }

    fn fill(&mut self, block: BlockId, mut lines: &[Cursor<'a>]) -> Parsed<()> {
        let indentation = lines.first().map_or(0, Cursor::indentation);
        while let [line, rest @ ..] = lines {
            if line.indentation() != indentation {
                return line.fail("this line is indented unlike the others of its block");
            }
            let deeper = rest
                .iter()
                .take_while(|line| line.indentation() > indentation)
                .count();
            let step = self.step(block, *line, &rest[..deeper])?;
            self.model.blocks[block].steps.push(step);
            lines = &rest[deeper..];
        }
        self.model.blocks[block].variables.end = self.model.variables.len();
        Ok(())
    }

    fn step(
        &mut self,
        block: BlockId,
        mut cursor: Cursor<'a>,
        deeper: &[Cursor<'a>],
    ) -> Parsed<Step> {
        let mut words = cursor
            .rest
            .split(|letter: char| letter.is_whitespace() || letter == ':');
        if !words.any(|word| word == "times") {
            let line = self.line(block, cursor)?;
            return match deeper.first() {
                Some(next) => next.fail("only the lines after `times:` are indented"),
                None => Ok(Step::Line(line)),
            };
        }
        let inner = self.header(block, &mut cursor)?;
        match deeper {
            [] if cursor.is_at_end() => {
                return Err(cursor.expected("what is repeated, here or indented below"));
            }
            [] => self.fill(inner, &[cursor])?,
            _ if cursor.is_at_end() => self.fill(inner, deeper)?,
            [next, ..] => {
                return next.fail("the line above already says what is repeated");
            }
        }
        Ok(Step::Block(inner))
    }

    /// Reads a block's header up to the colon, and opens the block.
    fn header(&mut self, parent: BlockId, cursor: &mut Cursor<'a>) -> Parsed<BlockId> {
        let place = cursor.place();
        if self.model.blocks[parent].is_choice {
            return place.fail("each choice of `one of` is a single line");
        }
        limit_nesting(self.model.outwards(parent).count(), place)?;
        let start = *cursor;
        let count = Term::parse(cursor)?;
        if !cursor.take_keyword("times") {
            return Err(cursor.expected("`times`"));
        }
        let (count, ending) = if cursor.take_keyword("until") {
            self.open_ending(parent, start, cursor)?
        } else {
            let count = self.scope(parent, place).whole_number(&count)?;
            (count, Ending::Counted)
        };
        let block = self.open(place, Some(parent), count, ending);
        self.model.blocks[block].is_choice =
            cursor.take_keyword("one") && cursor.take_keyword("of");
        cursor.require(":")?;
        Ok(block)
    }

    /// Reads what follows `NAME times until`. `start` is at that name, which becomes a hidden count.
    fn open_ending(
        &mut self,
        parent: BlockId,
        mut start: Cursor<'a>,
        cursor: &mut Cursor<'a>,
    ) -> Parsed<(Expression, Ending)> {
        let place = start.place();
        let Some(name) = start.take_name().filter(|_| start.take_keyword("times")) else {
            return place.fail("expected a new name for the number of rounds");
        };
        let last_line = match cursor.take_quoted()? {
            Some(line) => Some(line.trim().to_owned()),
            None if cursor.take_keyword("end") => None,
            None => return Err(cursor.expected("`end`, or the last line in quotation marks")),
        };
        let count = self.open_count(parent, name, place)?;
        let ending = Ending::Open { count, last_line };
        Ok((Expression::Variable(count), ending))
    }

    fn open_count(&mut self, block: BlockId, name: &str, place: Place) -> Parsed<Id> {
        let count = self.variable(block, name, place, Source::OpenCount)?;
        match self.model.variables[count].is_whole_number() {
            true => Ok(count),
            false => place.fail("this must be a whole number"),
        }
    }

    fn line(&mut self, block: BlockId, mut cursor: Cursor<'a>) -> Parsed<Line> {
        let (place, mut fields) = (cursor.place(), Vec::new());
        while !cursor.is_at_end() {
            let place = cursor.place();
            if let Some(quoted) = cursor.take_quoted()? {
                let words = quoted.split_whitespace().map(str::to_owned);
                fields.extend(words.map(Field::Literal));
            } else if let Some(name) = cursor.take_name() {
                fields.push(self.named_field(block, name, place, &mut cursor)?);
            } else {
                cursor.take_while(char::is_whitespace);
                let number = cursor.take_while(|letter| !letter.is_whitespace());
                if number.parse::<i128>().is_err() {
                    return place.fail(
                        "expected a name, a number or a word in quotation marks; constraints go below `---`",
                    );
                }
                fields.push(Field::Literal(number.to_owned()));
            }
        }
        let line = Line { place, fields };
        let is_open = |&id: &Id| self.model.open_count(id).is_some();
        let is_array = |&id: &Id| self.model.variables[id].length.is_some();
        let later_array = (line.variables().skip_while(|id| !is_open(id)).skip(1)).find(is_array);
        match later_array {
            Some(id) => (self.model.variables[id].place)
                .fail("only single values may follow a list that has no count"),
            None => Ok(line),
        }
    }

    /// Reads the brackets that may follow a name, as in `a[n]`.
    fn named_field(
        &mut self,
        block: BlockId,
        name: &str,
        place: Place,
        cursor: &mut Cursor<'a>,
    ) -> Parsed<Field> {
        let (mut length, mut position) = (None, None);
        if cursor.take("[") {
            let (first, last) = self.range(block, place, cursor)?;
            cursor.require("]")?;
            let id = self.position(block, place, first, last.clone());
            (length, position) = (Some(last.plus(1 - first)), Some(id));
            self.model.variables[id].length.clone_from(&length);
        }
        let is_last_word = length.is_none() && cursor.is_at_end();
        let id = self.variable(block, name, place, Source::Input)?;
        let variable = &mut self.model.variables[id];
        (variable.length, variable.position) = (length, position);
        let has_spaces = |pattern: &Pattern| pattern.letters().any(|letter| letter == ' ');
        if !is_last_word && self.model.variables[id].pattern().is_some_and(has_spaces) {
            return place.fail("a word that may hold spaces must be the last of its line");
        }
        Ok(Field::Variable(id))
    }

    /// Reads `n`, `2..n` or `k until end`, and gives an array's first and last position.
    fn range(
        &mut self,
        block: BlockId,
        place: Place,
        cursor: &mut Cursor<'a>,
    ) -> Parsed<(i128, Expression)> {
        let mut ahead = *cursor;
        if let Some(name) = ahead.take_name().filter(|_| ahead.take_keyword("until")) {
            ahead.require("end")?;
            let count = self.open_count(block, name, cursor.place())?;
            *cursor = ahead;
            return Ok((1, Expression::Variable(count)));
        }
        let (scope, term) = (self.scope(block, place), Term::parse(cursor)?);
        match scope.whole_number(&term)? {
            last if !cursor.take("..") => Ok((1, last)),
            Expression::Number(first @ ..=1_000_000_000) if first >= 0 => {
                Ok((first, scope.whole_number(&Term::parse(cursor)?)?))
            }
            _ => {
                (term.place).fail("the first position is a number from 0 to 10^9, as in `p[2..n]`")
            }
        }
    }

    fn variable(&mut self, block: BlockId, name: &str, place: Place, source: Source) -> Parsed<Id> {
        let scope = self.scope(block, place);
        if scope.find(name).is_some() {
            return place.fail(format!(
                "`{name}` has been read already; give this value another name"
            ));
        }
        let variables = self.model.variables.iter();
        if variables.filter(|known| known.is_chosen()).count() == MOST_VARIABLES {
            return place.fail(format!(
                "a description may have {MOST_VARIABLES} names at most"
            ));
        }
        let kind = match self.kinds.get(name) {
            Some(&StatedKind::Pattern(text)) => Kind::Word {
                pattern: pattern::parse(text, scope)?,
                place: text.place(),
            },
            Some(&StatedKind::Decimal(places)) => Kind::Number { places },
            None => Kind::Number { places: 0 },
        };
        self.model.variables.push(Variable {
            kind,
            ..Variable::new(name, place, block, source)
        });
        Ok(self.model.variables.len() - 1)
    }

    fn scope(&self, block: BlockId, place: Place) -> Scope<'_> {
        Scope {
            model: &self.model,
            block,
            line: place.line,
            next: self.model.variables.len(),
            subject: None,
            bindings: &NO_BINDINGS,
        }
    }
}
