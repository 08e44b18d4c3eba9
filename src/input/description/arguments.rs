//! The input of a function is one JSON value a line. Its description is an ordinary one, whose first
//! line holds the lists' sizes and is not in the input. This file translates between the two forms,
//! so that no other needs to know of JSON.

use std::borrow::Cow;

use super::error::Parsed;
use super::expression::{Expression, Id};
use super::model::{Block, Ending, Field, Line, Model, Step, WHOLE};
use super::numerals;
use crate::base::text::Literal;

/// Begins the first line. For parsing it gives way to a quoted word of the same length.
const KEYWORD: &str = "arguments:";
const STAND_IN: &str = "\"argument\"";

/// The number of the argument that does not fit, counted from 1.
pub(super) struct Misfit(pub usize);

/// The description's lines as the parser takes them. `None` if they are not about arguments.
pub(super) fn with_stand_in(lines: &[String]) -> Option<Vec<String>> {
    let first = lines.iter().position(|line| !line.is_empty())?;
    let sizes = lines[first].strip_prefix(KEYWORD)?;
    let mut lines = lines.to_vec();
    lines[first] = format!("{STAND_IN}{sizes}");
    Some(lines)
}

/// Makes the model one of arguments. Refuses a layout whose lines are no values.
pub(super) fn model(mut model: Model) -> Parsed<Model> {
    for block in &model.blocks[WHOLE + 1..] {
        if block.steps.len() != 1 || block.is_choice || !matches!(block.ending, Ending::Counted) {
            return block
                .place
                .fail("a list of an argument is a count, `times:` and one line");
        }
    }
    for line in model.blocks.iter().flat_map(Block::lines).skip(1) {
        let is_scalar = |id: Id| model.variables[id].length.is_none();
        let variables = Vec::from_iter(line.variables());
        if variables.len() != line.fields.len()
            || variables.len() > 1 && !variables.into_iter().all(is_scalar)
        {
            return line
                .place
                .fail("a line of an argument has one array, or else single values");
        }
    }
    model.is_of_arguments = true;
    Ok(model)
}

impl Model {
    /// The input as the layout has it.
    pub fn laid_out<'a>(&self, input: &'a str) -> Result<Cow<'a, str>, Misfit> {
        if !self.is_of_arguments {
            return Ok(input.into());
        }
        let arguments = Literal::all_in(input).ok_or(Misfit(1))?;
        let (mut walk, steps) = (Walk::new(self), &self.blocks[WHOLE].steps[1..]);
        if arguments.len() != steps.len() {
            return Err(Misfit(arguments.len().min(steps.len()) + 1));
        }
        for (number, (step, value)) in (1..).zip(steps.iter().zip(&arguments)) {
            walk.lay_out(step, value).ok_or(Misfit(number))?;
        }
        let sizes = self.sizes_line().into_iter().flat_map(Line::variables);
        let sizes = String::from_iter(sizes.map(|id| format!(" {}", walk.values[id])));
        Ok(format!("{}{sizes}\n{}", STAND_IN.trim_matches('"'), walk.text).into())
    }

    /// The other way round. `None` if the text does not follow the layout.
    pub fn as_input(&self, text: String) -> Option<String> {
        if !self.is_of_arguments {
            return Some(text);
        }
        let (mut walk, mut lines) = (Walk::new(self), text.lines());
        for (id, size) in self
            .sizes_line()?
            .variables()
            .zip(lines.next()?.split(' ').skip(1))
        {
            walk.values[id] = size.parse().ok()?;
        }
        let steps = self.blocks[WHOLE].steps[1..].iter();
        let arguments: Option<Vec<Literal>> =
            steps.map(|step| walk.gather(step, &mut lines)).collect();
        Some(Literal::lines(&arguments?))
    }

    fn sizes_line(&self) -> Option<&Line> {
        self.blocks[WHOLE].lines().next()
    }
}

struct Walk<'a> {
    model: &'a Model,
    values: Vec<i128>,
    /// The sizes that no list has shown yet. One that none shows is at its least.
    unknown: Vec<Id>,
    text: String,
}

impl<'a> Walk<'a> {
    fn new(model: &'a Model) -> Self {
        Self {
            model,
            values: model
                .variables
                .iter()
                .map(|variable| variable.span.least)
                .collect(),
            unknown: model
                .sizes_line()
                .into_iter()
                .flat_map(Line::variables)
                .collect(),
            text: String::new(),
        }
    }

    fn lay_out(&mut self, step: &Step, value: &Literal) -> Option<()> {
        let model = self.model;
        let line = match step {
            Step::Line(line) => line,
            Step::Block(block) => {
                let Block { count, steps, .. } = &model.blocks[*block];
                let items = self.items(value, Some(count))?;
                return items
                    .iter()
                    .try_for_each(|item| self.lay_out(&steps[0], item));
            }
        };
        let ids = Vec::from_iter(line.variables());
        let values = match (&model.variables[*ids.first()?].length, ids.len()) {
            (None, 1) => std::slice::from_ref(value),
            (None, count) => self.items(value, Some(&Expression::Number(count as i128)))?,
            (length, _) => self.items(
                value,
                length
                    .as_ref()
                    .filter(|_| model.open_count(ids[0]).is_none()),
            )?,
        };
        let is_alone = is_one_value(model, line);
        for (position, (&id, value)) in ids.iter().cycle().zip(values).enumerate() {
            let token = match value {
                Literal::Number(token) | Literal::Text(token) => token.clone(),
                _ => value.to_string(),
            };
            let has_a_break = token.contains(['\n', '\r'])
                || !is_alone && (token.is_empty() || token.contains(' '));
            if has_a_break || self.value_of(id, &token) != *value {
                return None;
            }
            self.text
                .extend([if position > 0 { " " } else { "" }, &token]);
        }
        self.text.push('\n');
        Some(())
    }

    /// A list's items, if it has as many as it should.
    fn items<'v>(
        &mut self,
        value: &'v Literal,
        count: Option<&Expression>,
    ) -> Option<&'v [Literal]> {
        let Literal::List(items) = value else {
            return None;
        };
        if let Some(&Expression::Variable(id)) = count
            && self.unknown.contains(&id)
        {
            self.unknown.retain(|&other| other != id);
            self.values[id] = items.len() as i128;
        }
        count
            .is_none_or(|count| count.count(&self.values) == Some(items.len()))
            .then_some(items)
    }

    fn gather(&mut self, step: &Step, lines: &mut std::str::Lines<'_>) -> Option<Literal> {
        let model = self.model;
        let items: Option<Vec<Literal>> = match step {
            Step::Block(block) => {
                let Block { count, steps, .. } = &model.blocks[*block];
                (0..count.count(&self.values)?)
                    .map(|_| self.gather(&steps[0], lines))
                    .collect()
            }
            Step::Line(line) if is_one_value(model, line) => {
                return Some(self.value_of(line.variables().next()?, lines.next()?));
            }
            Step::Line(line) => {
                let ids = Vec::from_iter(line.variables());
                let tokens = ids
                    .iter()
                    .cycle()
                    .zip(lines.next()?.split_ascii_whitespace());
                Some(
                    tokens
                        .map(|(&id, token)| self.value_of(id, token))
                        .collect(),
                )
            }
        };
        items.map(Literal::List)
    }

    /// A word that can only be `true` or `false` is a boolean. A number is kept for later counts.
    fn value_of(&mut self, id: Id, token: &str) -> Literal {
        let Some(pattern) = self.model.variables[id].pattern() else {
            self.values[id] = numerals::read(token, 0).unwrap_or_default();
            return Literal::Number(token.to_owned());
        };
        let takes = |word: &str| pattern.matches(word, &self.values);
        match token.parse() {
            Ok(boolean) if takes("true") && takes("false") && !takes("eurt") => {
                Literal::Boolean(boolean)
            }
            _ => Literal::Text(token.to_owned()),
        }
    }
}

fn is_one_value(model: &Model, line: &Line) -> bool {
    matches!(line.fields[..], [Field::Variable(id)] if model.variables[id].length.is_none())
}
