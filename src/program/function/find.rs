//! Finds the function that a site would call.

use std::path::Path;

use super::{Calling, Parameter, Signature, Type};
use crate::base::error::{Error, Result};
use crate::base::text::pattern;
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
    // This line is often left over from a template.
    let text = pattern(r"(?m)^input *= *sys\.stdin\.readline\s*$").replace(&source.text, "");
    let tree = (!pattern(calling.reads_input).is_match(&text))
        .then(|| Tree::parse(&source.text, language.grammar));
    let Some(tree) = tree.flatten() else {
        return Ok(None);
    };
    let all = Vec::from_iter(tree.nodes().into_iter().filter_map(Definition::at));
    let candidates = entry_points(&all, calling);
    let Some(first) = candidates.first() else {
        return Ok(None);
    };
    if let Some(other) = candidates
        .iter()
        .find(|it| it.parameters.len() != first.parameters.len())
    {
        return Err(Error::CannotRun {
            file: source.name.clone(),
            cause: format!(
                "it is unclear whether to call {} or {}; delete the one that is not used",
                first.name, other.name
            ),
        });
    }
    let signature = first.signature(calling);
    signature.map(Some).map_err(|kind| {
        Error::unsupported(path, format!("the type {kind} in a function that it calls"))
    })
}

/// Those that no other function of the program uses.
fn entry_points<'a, 'b>(all: &'a [Definition<'b>], calling: &Calling) -> Vec<&'a Definition<'b>> {
    let callable = || {
        all.iter()
            .filter(|it| !it.parameters.is_empty() && !it.is_private())
    };
    // A later definition replaces an earlier one.
    if let Some(usual) =
        callable().rfind(|it| it.name == USUAL_NAME && !it.is_an_overloaded_helper(all))
    {
        return vec![usual];
    }
    let has_class =
        |it: &&Definition<'_>| it.classes.last().is_some_and(|class| class == USUAL_CLASS);
    let is_alone = |it: &&Definition<'_>| calling.takes_any_name && it.classes.is_empty();
    let mut candidates = Vec::from_iter(callable().filter(has_class));
    if candidates.is_empty() {
        candidates.extend(callable().filter(is_alone));
    }
    candidates.retain(|it| {
        let is_used_by = |other: &Definition<'_>| {
            let mut names = other.node.body().into_iter().flat_map(Node::descendants);
            other.name != it.name
                && other.name != "main"
                && names.any(|name| name.text() == it.name)
        };
        !["main", USUAL_CLASS].contains(&it.name)
            && !all.iter().any(is_used_by)
            && !it.is_an_overloaded_helper(all)
    });
    candidates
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
        let parameters = list.parts().into_iter().map(Node::text);
        Some(Self {
            node,
            classes,
            name: name.text(),
            header,
            parameters: parameters
                .filter(|text| !["self", "void"].contains(text))
                .collect(),
        })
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

    /// The error is the name of a type that cannot be passed.
    fn signature(&self, calling: &Calling) -> Result<Signature, String> {
        let text = &self.node.tree.text;
        let comment_start = text[..self.node.start()]
            .rfind("/**")
            .unwrap_or(self.node.start());
        let documented = &text[comment_start..self.node.end()];
        let type_in = |regex: &str, text: &str| {
            Some(
                pattern(regex)
                    .captures(text)?
                    .name("type")?
                    .as_str()
                    .trim()
                    .to_owned(),
            )
        };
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
        let scope = if calling.documented_parameter.is_some() {
            documented
        } else {
            self.header
        };
        let result = type_in(
            &calling.result.replace("{}", &regex_lite::escape(self.name)),
            scope,
        )
        .unwrap_or_default();
        let result = pattern(
            r"\b(public|protected|static|final|inline|constexpr|const|virtual|auto)\b|&|@\w+",
        )
        .replace_all(&result, "");
        let works_in_place = ["void", "None"].contains(&result.trim());
        if !works_in_place && Type::named(&result).is_none() {
            return Err(result.trim().to_owned());
        }
        Ok(Signature {
            classes: self.classes.clone(),
            name: self.name.to_owned(),
            parameters,
            works_in_place,
        })
    }
}
