//! From 32 bits to 64, with the formats that go with that.

use std::collections::BTreeSet;

use super::nodes::name_of;
use super::{Proposals, Splice};
use crate::base::text::pattern;
use crate::program::syntax::{Node, Role, Widening};

type Names<'a> = BTreeSet<&'a str>;

pub(super) fn propose(proposals: &mut Proposals<'_>) {
    let Some(widening) = &proposals.tree.grammar.widening else {
        return;
    };
    for &(narrow, wide) in widening.words {
        let is_real = narrow.starts_with('f');
        if !is_real && !proposals.symptoms.has_large_numbers {
            continue;
        }
        let words = proposals.matching(|node| node.is_token() && node.text() == narrow);
        // A type argument, as of a parser, may have no declaration to belong to.
        if widening.suffix.is_empty() {
            proposals.replace_all(16, &words, wide);
        }
        let declared = Vec::from_iter(words.into_iter().filter_map(owner_of).map(names_of));
        let everything = declared.iter().flatten().copied().collect();
        let flows = flows(proposals);
        for names in declared {
            let grows = |flow: &Flow<'_>| flow.grows && names.contains(flow.into);
            let is_likely = is_real || flows.iter().any(grows);
            let rarity = if is_likely { 13 } else { 23 };
            proposals.add(rarity, widened(proposals, widening, &names));
            let with_fed = with_all_fed_by(names, &flows);
            proposals.add(rarity + 1, widened(proposals, widening, &with_fed));
        }
        proposals.add(17, widened(proposals, widening, &everything));
    }
    for product in proposals.all(Role::Binary) {
        if proposals.symptoms.has_large_numbers
            && let [left, sign, _] = product.children()[..]
            && !left.is(Role::Binary)
            && (sign.text() == "*" || sign.text() == "<<" && left.is(Role::Number))
        {
            proposals.replace(13, left, widening.cast.replace("{}", left.text()));
        }
    }
}

/// The declaration, assignment, parameter or function that a word has a say in the type of.
fn owner_of(word: Node<'_>) -> Option<Node<'_>> {
    let is_owner = |node: &Node<'_>| {
        matches!(
            node.role(),
            Role::Declaration | Role::Assignment | Role::Function | Role::Block
        ) || node.is_in(Role::Parameters)
    };
    // The `int` of `long int` is no type of its own.
    let is_qualifier = |other: &Node<'_>| ["long", "short"].contains(&other.text());
    let is_qualified = word.parent()?.children().iter().any(is_qualifier);
    let owner = word.ancestors().skip(1).find(is_owner);
    owner.filter(|owner| !owner.is(Role::Block) && !is_qualified)
}

fn names_of(owner: Node<'_>) -> Names<'_> {
    let mut declarators = owner.parts();
    declarators.retain(|part| part.is_field("declarator"));
    let mut names = Names::from_iter(declarators.into_iter().filter_map(name_of));
    if names.is_empty() {
        let fields = ["name", "pattern", "left"];
        let name = fields.iter().find_map(|field| owner.field(field));
        names.extend(name_of(name.unwrap_or(owner)));
    }
    names.retain(|&name| name != "main" && name != "argc");
    names
}

/// A value on its way into a variable, a parameter or a function's result.
struct Flow<'a> {
    from: Names<'a>,
    into: &'a str,
    /// The value is a sum or a product.
    grows: bool,
}

/// The names in a value, less those that only serve as indices.
fn operands_of(value: Node<'_>) -> Names<'_> {
    let indexes = |name: &Node<'_>| {
        let mut within = name.ancestors().take_while(|node| value.contains(*node));
        within.any(|node| node.is(Role::Subscript) && node.start() < name.start())
    };
    let names = value.identifiers().into_iter();
    names
        .filter(|name| !indexes(name))
        .map(Node::text)
        .collect()
}

fn flows<'a>(proposals: &Proposals<'a>) -> Vec<Flow<'a>> {
    let mut flows = Vec::new();
    let mut add = |target: Node<'a>, value: Node<'a>| {
        flows.extend(name_of(target).map(|into| Flow {
            from: operands_of(value),
            into,
            grows: value.text().contains(['+', '*']),
        }));
    };
    for &node in proposals.nodes {
        let sets = matches!(
            node.role(),
            Role::Assignment | Role::Declarator | Role::Declaration
        );
        if sets && node.field("right").or(node.field("value")).is_some() {
            add(node, node);
        } else if node.is(Role::Jump)
            && let Some(function) = node.enclosing(Role::Function)
        {
            add(function, node);
        } else if node.is(Role::Call)
            && let Some(function) = proposals.function_named(node.callee())
            && let Some(parameters) = parameters_of(function)
            && let Some(arguments) = node.parts().last()
        {
            for (parameter, argument) in parameters.parts().into_iter().zip(arguments.parts()) {
                add(parameter, argument);
            }
        }
    }
    flows
}

fn parameters_of(function: Node<'_>) -> Option<Node<'_>> {
    let mut inner = function.descendants().into_iter();
    inner.find(|node| node.is(Role::Parameters))
}

/// Adds every name that a value of these flows into, however indirectly.
fn with_all_fed_by<'a>(mut names: Names<'a>, flows: &[Flow<'a>]) -> Names<'a> {
    while let Some(flow) = flows
        .iter()
        .find(|flow| !names.contains(flow.into) && !flow.from.is_disjoint(&names))
    {
        names.insert(flow.into);
    }
    names
}

/// Widens the types of these names, and of any that are declared together with them.
fn widened<'a>(proposals: &Proposals<'a>, widening: &Widening, names: &Names<'a>) -> Vec<Splice> {
    let (mut splices, mut wide) = (Vec::new(), names.clone());
    for &word in proposals.nodes.iter().filter(|node| node.is_token()) {
        if let Some(&(_, wider)) = widening.words.iter().find(|row| row.0 == word.text())
            && let Some(declared) = owner_of(word).map(names_of)
            && !declared.is_disjoint(names)
        {
            splices.push(Splice::replacing(word, wider));
            wide.extend(declared);
        }
    }
    if widening.has_formats() {
        for arguments in proposals.all(Role::Arguments) {
            splices.extend(wider_formats(&arguments.parts(), &wide));
        }
    }
    splices
}

/// In the arguments of a `printf` or a `scanf`, widens the format of each value that is now wide.
fn wider_formats(arguments: &[Node<'_>], wide: &Names<'_>) -> Vec<Splice> {
    let Some(position) = arguments.iter().position(|node| node.is(Role::Text)) else {
        return Vec::new();
    };
    let (format, values) = (arguments[position], &arguments[position + 1..]);
    let conversion = pattern(r"%[-+\d.]*[a-zA-Z]");
    let mut splices = Vec::new();
    for (found, &value) in conversion.find_iter(format.text()).zip(values) {
        let letter = format.start() + found.end() - 1..format.start() + found.end();
        let wider = match &format.tree.text[letter.clone()] {
            integer @ ("d" | "i" | "u") => format!("ll{integer}"),
            "f" => "lf".to_owned(),
            _ => continue,
        };
        if !operands_of(value).is_disjoint(wide) {
            splices.push(Splice::new(letter, wider));
        }
    }
    splices
}
