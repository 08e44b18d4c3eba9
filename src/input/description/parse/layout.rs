//! The lines above `---`.

use std::collections::HashMap;

use super::cursor::Cursor;
use super::names::Scope;
use super::statement::StatedKind;
use super::term::Term;
use super::{DEEPEST_NESTING, MOST_VARIABLES, pattern};
use crate::input::description::expression::{Expression, Id, Span};
use crate::input::description::mistake::{Parsed, Place};
use crate::input::description::model::{
    Block, BlockId, Ending, Field, Kind, Limits, Line, Model, Step, Variable, WHOLE,
};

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
        let next = self.model.variables.len();
        self.model.blocks.push(Block {
            place,
            parent,
            count,
            ending,
            is_choice: false,
            steps: Vec::new(),
            variables: next..next,
            rules: Vec::new(),
            pairs: Vec::new(),
        });
        self.model.blocks.len() - 1
    }

    fn fill(&mut self, block: BlockId, mut lines: &[Cursor<'a>]) -> Parsed<()> {
        let indentation = lines.first().map_or(0, Cursor::indentation);
        while let [line, rest @ ..] = lines {
            if line.indentation() != indentation {
                return Err(line
                    .place()
                    .mistake("this line is indented unlike the others of its block"));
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
                Some(next) => Err(next
                    .place()
                    .mistake("only the lines after `times:` are indented")),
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
                return Err(next
                    .place()
                    .mistake("the line above already says what is repeated"));
            }
        }
        Ok(Step::Block(inner))
    }

    /// Up to the colon.
    fn header(&mut self, parent: BlockId, cursor: &mut Cursor<'a>) -> Parsed<BlockId> {
        let place = cursor.place();
        if self.model.blocks[parent].is_choice {
            return Err(place.mistake("each choice of `one of` is a single line"));
        }
        if self.model.outwards(parent).count() > DEEPEST_NESTING {
            return Err(place.mistake(format!("this is nested more than {DEEPEST_NESTING} deep")));
        }
        let mut start = *cursor;
        let count = Term::parse(cursor)?;
        if !cursor.take_keyword("times") {
            return Err(cursor.expected("`times`"));
        }
        let (count, ending) = if cursor.take_keyword("until") {
            let name = start.take_name().filter(|_| start.take_keyword("times"));
            let name =
                name.ok_or_else(|| place.mistake("expected a new name for the number of rounds"))?;
            let last_line = match cursor.take_quoted()? {
                Some(line) => Some(line.trim().to_owned()),
                None if cursor.take_keyword("end") => None,
                None => return Err(cursor.expected("`end`, or the last line in quotation marks")),
            };
            let count = self.variable(parent, name, place, None)?;
            let variable = &mut self.model.variables[count];
            if variable.pattern().is_some() || variable.places() > 0 {
                return Err(place.mistake("this must be a whole number"));
            }
            variable.is_hidden = true;
            (
                Expression::Variable(count),
                Ending::Open { count, last_line },
            )
        } else {
            (
                self.scope(parent, place).whole_number(&count)?,
                Ending::Counted,
            )
        };
        let block = self.open(place, Some(parent), count, ending);
        self.model.blocks[block].is_choice =
            cursor.take_keyword("one") && cursor.take_keyword("of");
        cursor.require(":")?;
        Ok(block)
    }

    fn line(&mut self, block: BlockId, mut cursor: Cursor<'a>) -> Parsed<Line> {
        let mut line = Line {
            place: cursor.place(),
            fields: Vec::new(),
        };
        while !cursor.is_at_end() {
            let place = cursor.place();
            if let Some(quoted) = cursor.take_quoted()? {
                line.fields.extend(
                    quoted
                        .split_whitespace()
                        .map(|word| Field::Literal(word.to_owned())),
                );
            } else if let Some(name) = cursor.take_name() {
                let mut length = None;
                if cursor.take("[") {
                    length = Some(
                        self.scope(block, place)
                            .whole_number(&Term::parse(&mut cursor)?)?,
                    );
                    cursor.require("]")?;
                }
                let must_be_last = length.is_some() || !cursor.is_at_end();
                let id = self.variable(block, name, place, length)?;
                let pattern = self.model.variables[id].pattern();
                if must_be_last
                    && pattern.is_some_and(|pattern| pattern.letters().any(|letter| letter == ' '))
                {
                    return Err(
                        place.mistake("a word that may hold spaces must be the last of its line")
                    );
                }
                line.fields.push(Field::Variable(id));
            } else {
                cursor.take_while(char::is_whitespace);
                let number = cursor.take_while(|letter| !letter.is_whitespace());
                if number.parse::<i128>().is_err() {
                    return Err(place.mistake(
                        "expected a name, a number or a word in quotation marks; constraints go below `---`",
                    ));
                }
                line.fields.push(Field::Literal(number.to_owned()));
            }
        }
        Ok(line)
    }

    fn variable(
        &mut self,
        block: BlockId,
        name: &str,
        place: Place,
        length: Option<Expression>,
    ) -> Parsed<Id> {
        let scope = self.scope(block, place);
        if scope.find(name).is_some() {
            return Err(place.mistake(format!(
                "`{name}` has been read already; give this value another name"
            )));
        }
        if scope.next == MOST_VARIABLES {
            return Err(place.mistake(format!(
                "a description may have {MOST_VARIABLES} names at most"
            )));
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
            name: name.to_owned(),
            place,
            block,
            kind,
            length,
            is_hidden: false,
            checks: Vec::new(),
            own_rules: Vec::new(),
            rules: Vec::new(),
            limits: Limits::default(),
            span: Span::ANY,
            size: None,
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
        }
    }
}
