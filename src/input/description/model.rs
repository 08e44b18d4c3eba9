//! A description once its names are resolved.

use super::comparison::Comparison;
use super::error::Place;
use super::expression::{Expression, Id, Span};
use super::pattern::Pattern;
use crate::input::shapes::GraphRules;

pub(super) type BlockId = usize;
pub(super) type RuleId = usize;

/// The block that is the whole input.
pub(super) const WHOLE: BlockId = 0;

#[derive(Debug, Default)]
pub(super) struct Model {
    pub variables: Vec<Variable>,
    pub blocks: Vec<Block>,
    pub rules: Vec<Rule>,
    /// The input is a function's arguments.
    pub is_of_arguments: bool,
}

#[derive(Debug)]
pub(super) struct Block {
    pub place: Place,
    pub parent: Option<BlockId>,
    pub count: Expression,
    pub ending: Ending,
    /// The variable that numbers the rounds. The whole input has none.
    pub position: Option<Id>,
    /// Whether each round has only one of the steps, which are then all lines.
    pub is_choice: bool,
    pub steps: Vec<Step>,
    /// The variables in the block, at any depth.
    pub variables: std::ops::Range<Id>,
    /// The rules about all the block's rounds together.
    pub rules: Vec<RuleId>,
    pub pairs: Vec<Pair>,
}

#[derive(Debug)]
pub(super) enum Ending {
    Counted,
    /// The count is a variable that the input does not show.
    Open {
        count: Id,
        last_line: Option<String>,
    },
}

impl Ending {
    /// The line that marks the end, if there is one.
    pub fn last_line(&self) -> Option<&str> {
        match self {
            Self::Open { last_line, .. } => last_line.as_deref(),
            Self::Counted => None,
        }
    }
}

#[derive(Debug)]
pub(super) enum Step {
    Line(Line),
    Block(BlockId),
}

#[derive(Debug)]
pub(super) struct Line {
    pub place: Place,
    pub fields: Vec<Field>,
}

#[derive(Debug)]
pub(super) enum Field {
    Literal(String),
    Variable(Id),
}

/// One place in the layout. A name that is read in two places is two variables.
#[derive(Debug)]
pub(super) struct Variable {
    pub name: String,
    pub place: Place,
    pub block: BlockId,
    pub kind: Kind,
    /// The length, if the variable is an array.
    pub length: Option<Expression>,
    /// The variable that numbers the array's items.
    pub position: Option<Id>,
    pub source: Source,
    pub links: Links,
    /// The stated comparisons in which this variable is the last to be read.
    pub checks: Vec<Comparison>,
    /// The rules about this variable's own array or word.
    pub own_rules: Vec<RuleId>,
    /// All the rules that mention this variable.
    pub rules: Vec<RuleId>,
    pub limits: Limits,
    /// A span that holds every value that is ever made for this variable.
    pub span: Span,
    pub size: Option<Size>,
}

/// Where a variable's values come from.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Source {
    Input,
    /// It counts the items of a list whose length the input does not show.
    OpenCount,
    /// It numbers the items of a list.
    Position {
        first: i128,
        last: Expression,
    },
    /// It holds an earlier item of a list, for the comparisons that need one.
    Recalled,
}

/// How a variable's values depend on their position and on other items.
#[derive(Debug, Default)]
pub(super) struct Links {
    /// Whether they do, so that each value has limits of its own.
    pub is_positional: bool,
    /// What to fetch before each value.
    pub recalls: Vec<Recall>,
    /// The key under which each value is kept, if another variable recalls it.
    pub key: Option<Expression>,
    /// The field of the item before that each value is at least, as `l` follows `r` in a list of
    /// disjoint ranges.
    pub follows: Option<Id>,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Recall {
    pub from: Id,
    pub key: Expression,
    pub into: Id,
}

#[derive(Debug)]
pub(super) enum Kind {
    Number { places: u32 },
    Word { pattern: Pattern, place: Place },
}

/// What a variable counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Size {
    Tests,
    Items { dimensions: u32 },
    Pairs { nodes: Id },
}

/// What a value must meet for the input to go on: the stated comparisons, solved for it, and all
/// that later values need of it.
#[derive(Debug, Default)]
pub(super) struct Limits {
    pub least: Vec<(Expression, Place)>,
    pub most: Vec<(Expression, Place)>,
    /// The comparisons that could not be solved for the variable. They may mention later variables.
    pub others: Vec<Comparison>,
}

impl Limits {
    /// Whether the variable is at most something that depends on `id`.
    pub fn most_mentions(&self, id: Id) -> bool {
        self.most.iter().any(|(bound, _)| bound.mentions(id))
    }

    pub fn include(&self, least: &Expression, most: &Expression) -> bool {
        self.least.iter().any(|(own, _)| own == least)
            && self.most.iter().any(|(own, _)| own == most)
    }
}

/// A constraint on a whole list.
#[derive(Debug)]
pub(super) struct Rule {
    pub place: Place,
    /// The last of its variables to be read.
    pub last: Id,
    pub kind: RuleKind,
}

#[derive(Debug)]
pub(super) enum RuleKind {
    Distinct(Vec<Id>),
    Sorted {
        descends: bool,
    },
    Simple([Id; 2]),
    Connected {
        nodes: Expression,
        ends: [Id; 2],
        is_tree: bool,
    },
    Sum {
        term: Expression,
        total: Total,
    },
    /// How often a symbol occurs. A letter's symbol is its code.
    Count {
        symbol: i128,
        total: Total,
    },
}

#[derive(Debug)]
pub(super) struct Total {
    pub least: Expression,
    pub most: Expression,
}

impl Total {
    pub fn span(&self, values: &[i128]) -> Option<Span> {
        Some(Span::new(self.least.value(values)?, self.most.value(values)?).within(Span::ANY))
    }
}

/// Two fields of a repeated line that are indices of the same things.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pair {
    pub ends: [Id; 2],
    /// The variable that says how many of those things there are.
    pub nodes: Option<Id>,
    pub rules: GraphRules,
}

impl Variable {
    /// A whole number of which nothing is known yet.
    pub fn new(name: &str, place: Place, block: BlockId, source: Source) -> Self {
        Self {
            name: name.to_owned(),
            place,
            block,
            kind: Kind::Number { places: 0 },
            length: None,
            position: None,
            source,
            links: Links::default(),
            checks: Vec::new(),
            own_rules: Vec::new(),
            rules: Vec::new(),
            limits: Limits::default(),
            span: Span::ANY,
            size: None,
        }
    }

    /// Whether making an input chooses its values, which otherwise follow from the others.
    pub fn is_chosen(&self) -> bool {
        matches!(self.source, Source::Input | Source::OpenCount)
    }

    /// The first and the last position, if the variable numbers a list.
    pub fn range(&self) -> Option<(i128, &Expression)> {
        match &self.source {
            Source::Position { first, last } => Some((*first, last)),
            _ => None,
        }
    }

    /// Whether its values must be made one by one, and not as a whole column or grid.
    pub fn is_linked(&self) -> bool {
        self.links.is_positional || self.links.key.is_some()
    }

    pub fn pattern(&self) -> Option<&Pattern> {
        match &self.kind {
            Kind::Word { pattern, .. } => Some(pattern),
            Kind::Number { .. } => None,
        }
    }

    pub fn is_whole_number(&self) -> bool {
        matches!(self.kind, Kind::Number { places: 0 })
    }

    pub fn places(&self) -> u32 {
        match self.kind {
            Kind::Number { places } => places,
            Kind::Word { .. } => 0,
        }
    }
}

impl Line {
    pub fn variables(&self) -> impl Iterator<Item = Id> {
        self.fields.iter().filter_map(|field| match field {
            Field::Variable(id) => Some(*id),
            Field::Literal(_) => None,
        })
    }
}

impl Block {
    pub fn lines(&self) -> impl Iterator<Item = &Line> + Clone {
        self.steps.iter().filter_map(|step| match step {
            Step::Line(line) => Some(line),
            Step::Block(_) => None,
        })
    }
}

impl Model {
    /// The block, and then those around it.
    pub fn outwards(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        std::iter::successors(Some(block), |&block| self.blocks[block].parent)
    }

    pub fn span(&self, expression: &Expression) -> Span {
        expression.span(&|id| self.variables[id].span)
    }

    /// The length of the innermost list that holds the variable.
    pub fn list_length(&self, id: Id) -> &Expression {
        let variable = &self.variables[id];
        (variable.length.as_ref()).unwrap_or(&self.blocks[variable.block].count)
    }

    /// The first variable of the innermost list that holds the variable.
    pub fn list_start(&self, id: Id) -> Id {
        let variable = &self.variables[id];
        (variable.position).unwrap_or(self.blocks[variable.block].variables.start)
    }

    /// The positions of the lists that hold the variable, from the innermost outwards.
    pub fn positions(&self, id: Id) -> Vec<Id> {
        let variable = &self.variables[id];
        let blocks = self.outwards(variable.block);
        let of_blocks = blocks.filter_map(|block| self.blocks[block].position);
        variable.position.into_iter().chain(of_blocks).collect()
    }

    /// Sets a list's position for the item with this index, which counts from 0.
    pub fn enter(&self, position: Option<Id>, index: usize, values: &mut [i128]) {
        if let Some(id) = position
            && let Some((first, _)) = self.variables[id].range()
        {
            values[id] = first + index as i128;
        }
    }

    /// The variable that counts an array's items, if the input does not show that count.
    pub fn open_count(&self, array: Id) -> Option<Id> {
        match self.variables[array].length {
            Some(Expression::Variable(id)) if self.variables[id].source == Source::OpenCount => {
                Some(id)
            }
            _ => None,
        }
    }

    /// What the rules that mention the variable ask for.
    pub fn rule_kinds(&self, id: Id) -> impl Iterator<Item = &RuleKind> {
        let rules = self.variables[id].rules.iter();
        rules.map(|&rule| &self.rules[rule].kind)
    }

    /// The variable of the rows and their width, if each round of the block is one row of the same
    /// width.
    pub fn grid(&self, block: BlockId) -> Option<(Id, &Expression)> {
        let [Step::Line(line)] = &self.blocks[block].steps[..] else {
            return None;
        };
        let [Field::Variable(id)] = line.fields[..] else {
            return None;
        };
        let variable = &self.variables[id];
        match (&variable.length, variable.pattern()) {
            _ if block == WHOLE || self.open_count(id).is_some() => None,
            (Some(width), None) => Some((id, width)),
            (None, Some(pattern)) => Some((id, pattern.width()?)),
            _ => None,
        }
    }

    /// The number of the first node.
    pub fn first_node(&self, [one, other]: [Id; 2]) -> i128 {
        let least = |id: Id| self.variables[id].span.least;
        least(one).min(least(other))
    }
}
