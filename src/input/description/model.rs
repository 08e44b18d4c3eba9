//! A description once its names are resolved.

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
}

#[derive(Debug)]
pub(super) struct Block {
    pub place: Place,
    pub parent: Option<BlockId>,
    pub count: Expression,
    pub ending: Ending,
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
    /// Whether the variable counts the rounds of a block with an open ending, and so is not in the
    /// input.
    pub is_hidden: bool,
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

#[derive(Debug, Clone)]
pub(super) struct Comparison {
    pub left: Expression,
    pub relation: Relation,
    pub right: Expression,
    pub place: Place,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Relation {
    AtMost,
    Differs,
}

impl Comparison {
    pub fn at_most(left: Expression, right: Expression, place: Place) -> Self {
        Self {
            left,
            relation: Relation::AtMost,
            right,
            place,
        }
    }

    pub fn differs(left: Expression, right: Expression, place: Place) -> Self {
        Self {
            relation: Relation::Differs,
            ..Self::at_most(left, right, place)
        }
    }

    pub fn holds(&self, values: &[i128]) -> bool {
        match (self.left.value(values), self.right.value(values)) {
            (Some(left), Some(right)) if self.relation == Relation::AtMost => left <= right,
            (Some(left), Some(right)) => left != right,
            _ => false,
        }
    }

    pub fn may_hold(&self, span_of: &dyn Fn(Id) -> Span) -> bool {
        let (left, right) = (self.left.span(span_of), self.right.span(span_of));
        match self.relation {
            Relation::AtMost => left.least <= right.most,
            Relation::Differs => left != right || left.least != left.most,
        }
    }

    /// Its variables, each once, in the order of the input.
    pub fn variables(&self) -> Vec<Id> {
        let mut ids = [self.left.variables(), self.right.variables()].concat();
        ids.sort_unstable();
        ids.dedup();
        ids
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
    Sorted,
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
        match variable.length {
            Some(_) => id,
            None => self.blocks[variable.block].variables.start,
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
            _ if block == WHOLE => None,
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
