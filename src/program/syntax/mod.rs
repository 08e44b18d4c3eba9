//! A program's syntax tree, in terms that hold for every language.

mod grammar;
mod roles;
mod wider;

use std::collections::HashMap;
use std::iter::successors;

pub(crate) use grammar::{Branches, Choice, Grammar, Switch, Widening};
pub(crate) use roles::Role;

pub(crate) struct Tree {
    pub text: String,
    pub grammar: &'static Grammar,
    parsed: tree_sitter::Tree,
    roles: HashMap<&'static str, Role>,
}

impl Tree {
    /// Code that the grammar cannot follow, such as some macros, is still in the tree as tokens.
    pub fn parse(text: &str, grammar: &'static Grammar) -> Option<Self> {
        let mut parser = tree_sitter::Parser::new();
        parser.set_language(&(grammar.parser)()).ok()?;
        let rows = roles::COMMON.iter().chain(grammar.roles);
        Some(Self {
            text: text.to_owned(),
            grammar,
            parsed: parser.parse(text, None)?,
            roles: rows
                .flat_map(|&(role, kinds)| kinds.split_whitespace().map(move |kind| (kind, role)))
                .collect(),
        })
    }

    pub fn root(&self) -> Node<'_> {
        Node {
            tree: self,
            raw: self.parsed.root_node(),
        }
    }

    pub fn nodes(&self) -> Vec<Node<'_>> {
        self.root().descendants()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub tree: &'a Tree,
    raw: tree_sitter::Node<'a>,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.raw == other.raw
    }
}

impl<'a> Node<'a> {
    fn wrap(self, raw: tree_sitter::Node<'a>) -> Self {
        Self { raw, ..self }
    }

    pub fn role(self) -> Role {
        match self.tree.roles.get(self.raw.kind()) {
            Some(&role) if self.is_named() => role,
            _ => Role::Other,
        }
    }

    pub fn is(self, role: Role) -> bool {
        self.role() == role
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.raw.byte_range()
    }

    pub fn start(self) -> usize {
        self.raw.start_byte()
    }

    pub fn end(self) -> usize {
        self.raw.end_byte()
    }

    /// Lines are counted from 1.
    pub fn line(self) -> usize {
        self.raw.start_position().row + 1
    }

    pub fn text(self) -> &'a str {
        &self.tree.text[self.range()]
    }

    /// Whether the node is more than a keyword or punctuation.
    pub fn is_named(self) -> bool {
        self.raw.is_named()
    }

    pub fn is_token(self) -> bool {
        self.raw.child_count() == 0
    }

    pub fn is_well_formed(self) -> bool {
        !self.raw.has_error()
    }

    pub fn contains(self, other: Self) -> bool {
        self.start() <= other.start() && other.end() <= self.end()
    }

    pub fn parent(self) -> Option<Self> {
        self.raw.parent().map(|raw| self.wrap(raw))
    }

    pub fn is_in(self, role: Role) -> bool {
        self.parent().is_some_and(|parent| parent.is(role))
    }

    /// This node, and then each node above it.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        successors(Some(self), |node| node.parent())
    }

    /// The nearest node above this one that has the role.
    pub fn enclosing(self, role: Role) -> Option<Self> {
        self.ancestors().skip(1).find(|node| node.is(role))
    }

    pub fn field(self, name: &str) -> Option<Self> {
        self.raw.child_by_field_name(name).map(|raw| self.wrap(raw))
    }

    pub fn is_field(self, name: &str) -> bool {
        self.parent().is_some_and(|parent| {
            let mut cursor = parent.raw.walk();
            parent
                .raw
                .children_by_field_name(name, &mut cursor)
                .any(|raw| raw == self.raw)
        })
    }

    /// The children, with keywords and punctuation.
    pub fn children(self) -> Vec<Self> {
        let mut cursor = self.raw.walk();
        let children = self.raw.children(&mut cursor).map(|raw| self.wrap(raw));
        children
            .filter(|child| !child.raw.is_extra() && !child.raw.is_missing())
            .collect()
    }

    /// The children, without keywords and punctuation.
    pub fn parts(self) -> Vec<Self> {
        let mut parts = self.children();
        parts.retain(|child| child.raw.is_named());
        parts
    }

    /// The first child that is a keyword or punctuation.
    pub fn operator(self) -> Option<Self> {
        self.children()
            .into_iter()
            .find(|child| !child.raw.is_named())
    }

    pub fn next_part(self) -> Option<Self> {
        self.parent()?
            .parts()
            .into_iter()
            .find(|part| part.start() >= self.end())
    }

    /// This node and all below it, in the order of the text, without inert ones.
    pub fn descendants(self) -> Vec<Self> {
        let (mut found, mut pending) = (Vec::new(), vec![self]);
        while let Some(node) = pending.pop() {
            if !node.is(Role::Inert) {
                found.push(node);
                pending.extend(node.children().into_iter().rev());
            }
        }
        found
    }

    pub fn identifiers(self) -> Vec<Self> {
        let mut nodes = self.descendants();
        nodes.retain(|node| node.is(Role::Identifier));
        nodes
    }

    /// The smallest node within this one that holds a range.
    pub fn covering(self, range: std::ops::Range<usize>) -> Self {
        let found = self.raw.descendant_for_byte_range(range.start, range.end);
        found.map_or(self, |raw| self.wrap(raw))
    }

    pub fn is_statement(self) -> bool {
        let stands_alone = self.is_in(Role::Block) || self.raw.kind().ends_with("_statement");
        let is_header = ["initializer", "init", "condition", "update"]
            .iter()
            .any(|name| self.is_field(name));
        self.raw.is_named()
            && stands_alone
            && !is_header
            && !matches!(self.role(), Role::Function | Role::Case | Role::Inert)
    }

    /// Java wants such a statement to come first, so nothing may be put before it.
    pub fn calls_a_constructor(self) -> bool {
        self.text().starts_with("super(") || self.text().starts_with("this(")
    }

    /// A statement without its wrapping: the call of `f();`, or the loop that Rust takes for an expression.
    pub fn core(self) -> Self {
        match self.parts()[..] {
            [only] if self.raw.kind() == "expression_statement" => only,
            _ => self,
        }
    }

    /// The statements of a loop or a branch: its block, or the one that stands there alone.
    pub fn body(self) -> Option<Self> {
        let body = self.field("body").or(self.field("consequence"));
        body.or_else(|| self.parts().into_iter().find(|part| part.is(Role::Block)))
    }

    /// The statements of a block. Any other node is its own only statement.
    pub fn statements(self) -> Vec<Self> {
        match self.parts()[..] {
            _ if !self.is(Role::Block) => vec![self],
            [list] if list.is(Role::Block) => list.statements(),
            ref parts => parts.to_vec(),
        }
    }

    /// The text of a call, up to its arguments.
    pub fn callee(self) -> &'a str {
        let arguments = self
            .parts()
            .into_iter()
            .rfind(|part| part.start() > self.start());
        self.tree.text[self.start()..arguments.map_or(self.end(), Node::start)].trim_end()
    }

    /// The white space that the node's line begins with.
    pub fn indentation(self) -> &'a str {
        let line = &self.tree.text[self.line_start()..self.start()];
        &line[..line.len() - line.trim_start().len()]
    }

    pub fn line_start(self) -> usize {
        self.start() - self.raw.start_position().column
    }

    pub fn begins_its_line(self) -> bool {
        self.line_start() + self.indentation().len() == self.start()
    }
}
