//! From 32 bits to 64, with the formats that go with that.

use std::collections::BTreeSet;

use super::scope::root_of;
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
        let words = proposals
            .nodes
            .iter()
            .filter(|node| node.is_token() && node.text() == narrow);
        // A type argument, as of a parser, may have no declaration to belong to.
        if widening.suffix.is_empty() {
            proposals.add(16, words.clone().map(|&word| Splice::replacing(word, wide)));
        }
        let seeds: Vec<Names<'_>> = words
            .filter_map(|&word| owner_of(word))
            .map(names_of)
            .collect();
        let (everything, flows) = (seeds.iter().flatten().copied().collect(), flows(proposals));
        for seed in seeds {
            let grows = flows
                .iter()
                .any(|flow| flow.grows && seed.contains(flow.into));
            let rarity = if grows || is_real { 13 } else { 23 };
            proposals.add(rarity, widened(proposals, widening, &seed));
            proposals.add(
                rarity + 1,
                widened(proposals, widening, &with_all_fed_by(seed, &flows)),
            );
        }
        proposals.add(17, widened(proposals, widening, &everything));
    }
    for product in proposals
        .all(Role::Binary)
        .filter(|_| proposals.symptoms.has_large_numbers)
    {
        if let [left, sign, _] = product.children()[..]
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
    // As in `long int`.
    let is_qualified = word
        .parent()?
        .children()
        .iter()
        .any(|other| ["long", "short"].contains(&other.text()));
    word.ancestors()
        .skip(1)
        .find(is_owner)
        .filter(|owner| !owner.is(Role::Block) && !is_qualified)
}

fn names_of(owner: Node<'_>) -> Names<'_> {
    let parts = owner.parts();
    let declarators = parts.iter().filter(|part| part.is_field("declarator"));
    let mut names: Names<'_> = declarators
        .filter_map(|&part| root_of(part))
        .map(Node::text)
        .collect();
    if names.is_empty() {
        let name = ["name", "pattern", "left"]
            .iter()
            .find_map(|field| owner.field(field));
        names.extend(root_of(name.unwrap_or(owner)).map(Node::text));
    }
    names.retain(|&name| name != "main" && name != "argc");
    names
}

/// A value on its way into a variable, a parameter or a function's result.
struct Flow<'a> {
    from: Names<'a>,
    into: &'a str,
    /// It is a sum or a product.
    grows: bool,
}

/// Less those that only index.
fn operands_of(value: Node<'_>) -> Names<'_> {
    let indexes = |name: &Node<'_>| {
        let mut within = name.ancestors().take_while(|node| value.contains(*node));
        within.any(|node| node.is(Role::Subscript) && node.start() < name.start())
    };
    value
        .identifiers()
        .into_iter()
        .filter(|name| !indexes(name))
        .map(Node::text)
        .collect()
}

fn flows<'a>(proposals: &Proposals<'a>) -> Vec<Flow<'a>> {
    let mut pairs: Vec<(Option<Node<'a>>, Node<'a>)> = Vec::new();
    for &node in proposals.nodes {
        match node.role() {
            Role::Assignment | Role::Declarator | Role::Declaration => {
                let has_value = node.field("right").or(node.field("value")).is_some();
                pairs.extend(has_value.then(|| (root_of(node), node)));
            }
            Role::Jump => pairs.push((node.enclosing(Role::Function).and_then(root_of), node)),
            Role::Call => {
                let is_called = |function: &Node<'_>| {
                    root_of(*function).is_some_and(|name| name.text() == node.callee())
                };
                let function = proposals.all(Role::Function).find(is_called);
                let list = function.and_then(|function| {
                    function
                        .descendants()
                        .into_iter()
                        .find(|inner| inner.is(Role::Parameters))
                });
                let arguments = node
                    .parts()
                    .last()
                    .map(|arguments| arguments.parts())
                    .unwrap_or_default();
                pairs.extend(
                    list.into_iter()
                        .flat_map(Node::parts)
                        .map(root_of)
                        .zip(arguments),
                );
            }
            _ => {}
        }
    }
    let flow = |(into, value): (Option<Node<'a>>, Node<'a>)| {
        Some(Flow {
            from: operands_of(value),
            into: into?.text(),
            grows: value.text().contains(['+', '*']),
        })
    };
    pairs.into_iter().filter_map(flow).collect()
}

fn with_all_fed_by<'a>(mut names: Names<'a>, flows: &[Flow<'a>]) -> Names<'a> {
    while let Some(flow) = flows
        .iter()
        .find(|flow| !names.contains(flow.into) && !flow.from.is_disjoint(&names))
    {
        names.insert(flow.into);
    }
    names
}

fn widened<'a>(proposals: &Proposals<'a>, widening: &Widening, names: &Names<'a>) -> Vec<Splice> {
    let (mut splices, mut wide) = (Vec::new(), names.clone());
    for &word in proposals.nodes.iter().filter(|node| node.is_token()) {
        let Some(&(_, wider)) = widening
            .words
            .iter()
            .find(|(narrow, _)| *narrow == word.text())
        else {
            continue;
        };
        let own = owner_of(word).map(names_of).unwrap_or_default();
        if !own.is_disjoint(names) {
            splices.push(Splice::replacing(word, wider));
            wide.extend(own);
        }
    }
    for arguments in proposals
        .all(Role::Arguments)
        .filter(|_| widening.has_formats())
    {
        splices.extend(wider_formats(&arguments.parts(), &wide));
    }
    splices
}

fn wider_formats(arguments: &[Node<'_>], wide: &Names<'_>) -> Vec<Splice> {
    let Some(position) = arguments
        .iter()
        .position(|argument| argument.is(Role::Text))
    else {
        return Vec::new();
    };
    let (format, conversion) = (arguments[position], pattern(r"%[-+\d.]*([a-zA-Z]+?)"));
    let mut splices = Vec::new();
    for (found, &value) in conversion
        .captures_iter(format.text())
        .zip(&arguments[position + 1..])
    {
        let Some(letter) = found
            .get(1)
            .filter(|_| !operands_of(value).is_disjoint(wide))
        else {
            continue;
        };
        let range = format.start() + letter.start()..format.start() + letter.end();
        match letter.as_str() {
            "d" | "i" | "u" => splices.push(Splice::new(range, format!("ll{}", letter.as_str()))),
            "f" => splices.push(Splice::new(range, "lf")),
            _ => {}
        }
    }
    splices
}
