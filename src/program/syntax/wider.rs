//! A program's text with every narrow integer made wide, to see whether its answer overflows.

use super::{Node, Role, Tree};
use crate::base::text::pattern;

impl Tree {
    /// Returns `None` if there is nothing to widen. The result may not compile.
    pub fn with_wider_integers(&self) -> Option<String> {
        let widening = self.grammar.widening.as_ref()?;
        let (mut text, format) = (self.text.clone(), pattern(r"%([-+\d.]*)([diu])"));
        let mut has_changed = false;
        for node in self.nodes().into_iter().rev() {
            let mut words = widening.words.iter();
            match words.find(|(narrow, _)| node.is_token() && *narrow == node.text()) {
                Some((_, wide)) if !must_stay_narrow(node) => {
                    text.replace_range(node.range(), wide);
                    has_changed = true;
                }
                _ if node.is(Role::Text)
                    && node.is_in(Role::Arguments)
                    && widening.has_formats() =>
                {
                    text.replace_range(node.range(), &format.replace_all(node.text(), "%${1}ll$2"));
                }
                _ => {}
            }
        }
        has_changed.then_some(text)
    }
}

/// The `int` of `long int` or of `int main(int argc)` cannot be widened. Widening a real number or
/// `INT_MAX` would change even a right answer.
fn must_stay_narrow(word: Node<'_>) -> bool {
    if word.text().starts_with('f') || word.text().starts_with("INT_") {
        return true;
    }
    let siblings = word.parent().map(Node::children).unwrap_or_default();
    let declares_main = |node: Node<'_>| {
        let name = node
            .field("declarator")
            .map(|outer| outer.field("declarator").unwrap_or(outer));
        name.is_some_and(|name| name.text() == "main")
    };
    let mut header = word.ancestors().take_while(|node| !node.is(Role::Block));
    siblings
        .iter()
        .any(|other| ["long", "short"].contains(&other.text()))
        || header.any(declares_main)
}
