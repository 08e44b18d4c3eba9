//! Finds the function that a site would call.

use std::path::Path;

use super::{Calling, Parameter, Signature, Type};
use crate::base::error::{Error, Result};
use crate::base::text::{listed, pattern};
use crate::program::build::Source;
use crate::program::languages;
use crate::program::syntax::{Node, Role, Tree};

const USUAL_CLASS: &str = "Solution";
const USUAL_NAME: &str = "solution";

struct Definition<'a> {
    node: Node<'a>,
    classes: Vec<String>,
    name: &'a str,
    /// All before the body.
    header: &'a str,
    parameters: Vec<&'a str>,
}

pub(super) fn signature(source: &Source) -> Result<Option<Signature>> {
    let path = Path::new(&source.name);
    let Some((language, calling)) = languages::of(path).and_then(|it| Some((it, it.calling?)))
    else {
        return Ok(None);
    };
    let Some(tree) = Tree::parse(&source.text, language.grammar) else {
        return Ok(None);
    };
    let all = Vec::from_iter(tree.nodes().into_iter().filter_map(Definition::at));
    let callable = callable_among(&all, calling);
    if callable.is_empty() || reads_its_input(&tree, &all, calling) {
        return Ok(None);
    }
    let candidates = entry_points(&callable, &all);
    // A variant, such as `twoSum2`, does not make the first one unclear.
    let is_clear =
        |first: &&&Definition<'_>| candidates.iter().all(|it| it.name.starts_with(first.name));
    let Some(first) = candidates.first().filter(is_clear) else {
        let names = Vec::from_iter(callable.iter().map(|it| it.name.to_owned()));
        return Err(Error::CannotRun {
            file: source.name.clone(),
            cause: format!(
                "it is unclear whether to call {}; delete what is not used",
                listed(&names, "or")
            ),
        });
    };
    let signature = first.signature(calling).map_err(|kind| {
        Error::unsupported(path, format!("the type {kind} in a function that it calls"))
    })?;
    // It may work in place, or its author may have forgotten to return. Programmers always wants a value.
    if !first.returns_a_value() && first.name != USUAL_NAME && first.result(calling).is_empty() {
        return Err(Error::CannotRun {
            file: source.name.clone(),
            cause: format!(
                "{} returns nothing. Return its answer, or if it works in place say so, with `-> None` or \
                 `@return {{void}}`",
                first.name
            ),
        });
    }
    Ok(Some(signature))
}

/// Whether it mentions standard input, and has code that runs without being called.
fn reads_its_input(tree: &Tree, all: &[Definition<'_>], calling: &Calling) -> bool {
    let is_a_loose_call =
        |node: &Node<'_>| node.is(Role::Call) && node.enclosing(Role::Function).is_none();
    let code = pattern(calling.inert).replace_all(&tree.text, " ");
    let runs = match calling.is_script {
        true => tree.nodes().iter().any(is_a_loose_call),
        false => all.iter().any(|it| it.name == "main") || pattern(r"\bmain\s*\(").is_match(&code),
    };
    runs && pattern(calling.reads_input).is_match(&code)
}

/// Those that have a name or a class which the sites use.
fn callable_among<'a, 'b>(all: &'a [Definition<'b>], calling: &Calling) -> Vec<&'a Definition<'b>> {
    let is_usual = |it: &&Definition<'_>| {
        it.name == USUAL_NAME || it.classes.last().is_some_and(|class| class == USUAL_CLASS)
    };
    let is_open = |it: &&Definition<'_>| {
        let is_special = ["main", USUAL_CLASS].contains(&it.name);
        !it.parameters.is_empty()
            && !it.is_private()
            && !is_special
            && !it.is_an_overloaded_helper(all)
    };
    match Vec::from_iter(all.iter().filter(is_open).filter(is_usual)) {
        none if none.is_empty() && calling.takes_any_name => all
            .iter()
            .filter(is_open)
            .filter(|it| it.classes.is_empty())
            .collect(),
        usual => usual,
    }
}

/// Each sign narrows the choice, unless none of those that are left has it.
fn entry_points<'a, 'b>(
    callable: &[&'a Definition<'b>],
    all: &[Definition<'b>],
) -> Vec<&'a Definition<'b>> {
    let is_unused = |it: &Definition<'_>| {
        let mention = pattern(&format!(
            r"\b{0}\s*\(|(?:self\.|this\.|::|, *){0}\s*[),;]",
            regex_lite::escape(it.name)
        ));
        let is_used_by = |other: &Definition<'_>| {
            other.name != it.name && other.name != "main" && mention.is_match(other.body())
        };
        !all.iter().any(is_used_by)
    };
    let signs: [&dyn Fn(&Definition<'_>) -> bool; 4] = [
        &is_unused,
        &|it| it.name == USUAL_NAME,
        &|it| it.header.contains("->") || it.comment().contains("@param"),
        &|it| it.returns_a_value(),
    ];
    let mut left = callable.to_vec();
    for sign in signs {
        if left.iter().any(|it| sign(it)) {
            left.retain(|it| sign(it));
        }
    }
    left
}

impl<'a> Definition<'a> {
    fn at(node: Node<'a>) -> Option<Self> {
        if !node.is(Role::Function) || node.enclosing(Role::Function).is_some() {
            return None;
        }
        let header = &node.tree.text[node.start()..node.body()?.start()];
        let mut lists = node.descendants().into_iter();
        let list =
            lists.find(|it| it.is(Role::Parameters) && it.start() < node.start() + header.len())?;
        let own_name = list
            .parent()?
            .field("name")
            .or(list.parent()?.field("declarator"));
        // In JavaScript it may be the value of a variable.
        let name = node
            .parent()?
            .field("name")
            .filter(|_| node.is_field("value"))
            .or(own_name)?;
        let class = |it: Node<'_>| {
            it.field("body")
                .and(it.field("name"))
                .map(|name| name.text().to_owned())
        };
        let mut classes = Vec::from_iter(node.ancestors().skip(1).filter_map(class));
        classes.reverse();
        // One with a default value is the author's own, such as a memo.
        let parameters = list.parts().into_iter().map(Node::text);
        Some(Self {
            node,
            classes,
            name: name.text(),
            header,
            parameters: parameters
                .filter(|text| !["self", "void"].contains(text) && !text.contains('='))
                .collect(),
        })
    }

    fn body(&self) -> &'a str {
        &self.node.text()[self.header.len()..]
    }

    /// The block comment that stands just before it.
    fn comment(&self) -> &'a str {
        let before = &self.node.tree.text[..self.node.start()];
        let comment = before.rfind("/**").map_or("", |start| &before[start..]);
        let after = comment.rsplit("*/").next().unwrap_or_default();
        if after.contains(['(', ';', '}']) {
            ""
        } else {
            comment
        }
    }

    fn returns_a_value(&self) -> bool {
        let is_an_expression = self.node.body().is_some_and(|body| !body.is(Role::Block));
        is_an_expression || pattern(r"\breturn\b[ \t]*[^\s;}#/]").is_match(self.body())
    }

    fn is_private(&self) -> bool {
        let labels = self.node.parent().into_iter().flat_map(Node::parts);
        let mut labels = labels
            .take_while(|it| it.start() < self.node.start())
            .map(Node::text);
        let label = labels
            .by_ref()
            .filter(|text| ["public", "private", "protected"].contains(text))
            .last();
        self.name.starts_with('_')
            || pattern(r"\bprivate\b").is_match(self.header)
            || label.is_some_and(|it| it != "public")
    }

    /// A helper of the same name takes more arguments.
    fn is_an_overloaded_helper(&self, all: &[Self]) -> bool {
        let has_fewer = |other: &Self| (1..self.parameters.len()).contains(&other.parameters.len());
        all.iter().any(|other| {
            other.name == self.name && other.classes == self.classes && has_fewer(other)
        })
    }

    fn with_comment(&self) -> String {
        [self.comment(), self.node.text()].concat()
    }

    /// The type that it declares for its result, or an empty text.
    fn result(&self, calling: &Calling) -> String {
        let scope = match calling.documented_parameter {
            Some(_) => &self.with_comment(),
            None => self.header,
        };
        let declaration = calling.result.replace("{}", &regex_lite::escape(self.name));
        let declared = type_in(&declaration, scope).unwrap_or_default();
        let modifiers =
            r"\b(public|protected|static|final|inline|constexpr|const|virtual|auto)\b|&|@\w+";
        let plain = pattern(modifiers).replace_all(&declared, "");
        plain.trim().to_owned()
    }

    /// The error is the name of a type that cannot be passed.
    fn signature(&self, calling: &Calling) -> Result<Signature, String> {
        let documented = &self.with_comment();
        let mut parameters = Vec::new();
        for &written in &self.parameters {
            let plain = pattern(r"\b(const|final)\b|&").replace_all(written, " ");
            let parts = pattern(calling.parameter)
                .captures(plain.trim())
                .ok_or(written)?;
            let part = |name| parts.name(name).map(|it| it.as_str().trim());
            let name = part("name").ok_or(written)?.to_owned();
            let in_a_comment = || {
                type_in(
                    &calling
                        .documented_parameter?
                        .replace("{}", &regex_lite::escape(&name)),
                    documented,
                )
            };
            let spelling = part("type")
                .map(str::to_owned)
                .or_else(in_a_comment)
                .unwrap_or_default();
            let spelling = spelling + part("brackets").unwrap_or_default();
            let kind = Type::named(&spelling).ok_or(&spelling)?;
            parameters.push(Parameter {
                name,
                spelling,
                kind,
            });
        }
        let result = self.result(calling);
        let works_in_place = ["void", "None"].contains(&result.as_str());
        if !works_in_place && Type::named(&result).is_none() {
            return Err(result);
        }
        Ok(Signature {
            classes: self.classes.clone(),
            name: self.name.to_owned(),
            parameters,
            works_in_place,
        })
    }
}

fn type_in(regex: &str, text: &str) -> Option<String> {
    let found = pattern(regex).captures(text)?.name("type")?;
    Some(found.as_str().trim().to_owned())
}
