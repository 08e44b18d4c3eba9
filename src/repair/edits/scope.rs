//! A program's variables: where each is visible, and which could stand in for each other.

use crate::program::syntax::{Node, Role};

const NUMERIC_TYPES: &str = "int long short unsigned size_t ll double float int64_t";

pub(super) struct Variable<'a> {
    /// Where the variable is declared, or first set.
    pub binding: Node<'a>,
    /// The function, block or loop that it lives in.
    region: Node<'a>,
    /// The most subscripts that it is seen with.
    pub depth: usize,
    has_members: bool,
    pub declared_type: Option<&'a str>,
}

impl<'a> Variable<'a> {
    fn bound_at(binding: Node<'a>) -> Self {
        let mut around = binding.ancestors().take(5);
        let declared_type = around.find_map(|node| node.field("type"));
        Self {
            binding,
            region: region_of(binding),
            depth: 0,
            has_members: false,
            declared_type: declared_type
                .filter(|_| !is_assigned(binding))
                .map(Node::text),
        }
    }

    /// Learns from one use of the name whether this is an array or an object.
    fn observe(&mut self, name: Node<'_>) {
        let begins_with_name = |node: &Node<'_>| node.start() == name.start();
        let outer = || name.ancestors().skip(1).take_while(begins_with_name);
        let is_subscript = |node: &Node<'_>| node.is(Role::Subscript) || node.is(Role::Dimension);
        self.depth = self.depth.max(outer().take_while(is_subscript).count());
        if let Some(parent) = outer().next() {
            self.has_members |= parent.is(Role::Member) || name.is_field("object");
        }
    }

    pub fn name(&self) -> &str {
        self.binding.text()
    }

    pub fn is_scalar(&self) -> bool {
        self.depth == 0 && !self.has_members
    }

    pub fn is_like(&self, other: &Self) -> bool {
        let is_numeric = |name: &str| {
            name.split(' ')
                .all(|word| NUMERIC_TYPES.split(' ').any(|known| known == word))
        };
        let types_agree = match (self.declared_type, other.declared_type) {
            (Some(own), Some(other)) => {
                own == other || self.depth == 0 && is_numeric(own) && is_numeric(other)
            }
            _ => self.is_scalar() == other.is_scalar(),
        };
        self.depth == other.depth && types_agree
    }

    fn is_visible_at(&self, place: Node<'_>) -> bool {
        let is_global =
            self.region.enclosing(Role::Function).is_none() && !self.region.is(Role::Function);
        // A comprehension names its variable after its use.
        let is_set = self.binding.start() <= place.start()
            || self.binding.line() == place.line() && self.binding.tree.grammar.is_indented;
        self.region.contains(place)
            && (is_set || is_global && place.enclosing(Role::Function).is_some())
    }

    /// The value that the variable starts from, if its binding says.
    pub fn initial_value(&self) -> Option<Node<'_>> {
        let mut around = self.binding.ancestors().skip(1);
        let holder = around.find(|node| !node.is(Role::Dimension))?;
        let value = holder.field("value").or(holder.field("right"));
        value.filter(|_| !holder.is(Role::Loop))
    }
}

#[derive(Default)]
pub(super) struct Scope<'a> {
    pub variables: Vec<Variable<'a>>,
}

impl<'a> Scope<'a> {
    pub fn of(nodes: &[Node<'a>]) -> Self {
        let mut scope = Self::default();
        let names = || nodes.iter().copied().filter(|&node| is_plain_name(node));
        for binding in names().filter(|&name| is_bound(name)) {
            let new = Variable::bound_at(binding);
            // Only in Python does an assignment make a new local variable.
            let may_be_outer = is_assigned(binding) && !binding.tree.grammar.is_indented;
            let is_same = |known: &Variable<'a>| {
                known.name() == new.name() && (known.region == new.region || may_be_outer)
            };
            if !scope.variables.iter().any(is_same) {
                scope.variables.push(new);
            }
        }
        for name in names() {
            if let Some(position) = scope.position(name) {
                scope.variables[position].observe(name);
            }
        }
        scope
    }

    fn position(&self, name: Node<'_>) -> Option<usize> {
        let candidates = self.variables.iter().enumerate();
        let visible = candidates
            .filter(|(_, variable)| variable.name() == name.text() && variable.is_visible_at(name));
        visible
            .min_by_key(|(_, variable)| variable.region.range().len())
            .map(|(position, _)| position)
    }

    /// The variable that a name stands for.
    pub fn variable(&self, name: Node<'_>) -> Option<&Variable<'a>> {
        self.position(name)
            .filter(|_| is_plain_name(name))
            .map(|position| &self.variables[position])
    }

    pub fn visible_at(&self, place: Node<'a>) -> impl Iterator<Item = &Variable<'a>> {
        self.variables
            .iter()
            .filter(move |variable| variable.is_visible_at(place))
    }

    /// Whether the compiler may refuse the program once this name is no longer set here.
    pub fn needs_setting(&self, name: Node<'_>) -> bool {
        let is_bare_local = |&Variable { binding, .. }: &Variable<'_>| {
            let is_bare = |declaration: Node<'_>| {
                !declaration.text().contains('=')
                    || binding.is_in(Role::Declarator) && binding.next_part().is_none()
            };
            binding.enclosing(Role::Declaration).is_some_and(is_bare)
                && binding.enclosing(Role::Function).is_some()
        };
        name.tree.grammar.checks_assignment && self.variable(name).is_some_and(is_bare_local)
    }
}

/// Whether a node is a name, and not that of a function or a member.
fn is_plain_name(node: Node<'_>) -> bool {
    let Some(parent) = node.parent().filter(|_| node.is(Role::Identifier)) else {
        return false;
    };
    match parent.role() {
        Role::Member => node.start() == parent.start(),
        Role::Call => node.is_field("object"),
        Role::Function => false,
        _ => parent.field("parameters").is_none() || parent.field("body").is_some(),
    }
}

/// The name, or the whole list of names in `a, b = ...`.
fn pattern_of(name: Node<'_>) -> Node<'_> {
    name.ancestors()
        .find(|node| !node.is_in(Role::List))
        .unwrap_or(name)
}

pub(super) fn is_assigned(name: Node<'_>) -> bool {
    pattern_of(name).is_field("left") && pattern_of(name).is_in(Role::Assignment)
}

fn is_bound(name: Node<'_>) -> bool {
    let pattern = pattern_of(name);
    let is_named = pattern.is_field("declarator") || pattern.is_field("pattern");
    let is_declared = pattern.is_field("name")
        && (pattern.is_in(Role::Declarator)
            || pattern.is_in(Role::Loop)
            || name.enclosing(Role::Parameters).is_some());
    let is_held = name
        .parent()
        .is_some_and(|holder| holder.is(Role::Binding) && holder.identifiers()[0] == name);
    is_named
        || is_declared
        || is_held
        || pattern.is_in(Role::Parameters)
        || pattern.is_field("left") && !pattern.is_in(Role::Binary)
}

fn region_of(binding: Node<'_>) -> Node<'_> {
    let has_blocks = !binding.tree.grammar.is_indented;
    let is_region = |node: &Node<'_>| match node.role() {
        Role::Function => true,
        Role::Block | Role::Loop => has_blocks,
        _ => false,
    };
    binding
        .ancestors()
        .find(is_region)
        .unwrap_or(binding.tree.root())
}
