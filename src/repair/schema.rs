//! Many edits behind one switch, in a single text: a mutant schema.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use super::edit::{Edit, Splice};
use crate::program::syntax::{Branches, Choice, Node, Role, Tree};

/// A part of the text that can be swapped for another while the program runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Slot {
    start: usize,
    /// Reversed, so that a slot sorts before those inside it.
    end: Reverse<usize>,
    form: Form,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    /// What lies between a block's braces. Kotlin would take the block itself for a lambda.
    Contents,
    /// A block, or the one statement that stands for it.
    Body,
    Statement,
    Condition,
    Value,
}

impl Slot {
    fn range(self) -> Range<usize> {
        self.start..self.end.0
    }
}

pub(super) struct Schema {
    pub text: String,
    /// The lines of each edit's own code, by its number.
    own_lines: Vec<(RangeInclusive<usize>, usize)>,
    /// The lines of each slot, innermost first, with its edits.
    slot_lines: Vec<(RangeInclusive<usize>, Vec<usize>)>,
    /// The line that is being written.
    line: usize,
}

/// The bytes that an edit adds to a schema. `None` if it needs a build of its own.
pub(super) fn added_bytes(edit: &Edit, tree: &Tree, branches: &Branches) -> Option<usize> {
    let slots = slots_of(edit, tree, branches)?;
    Some(slots.iter().map(|slot| slot.range().len() + 30).sum())
}

impl Schema {
    /// Each edit comes with its number, from 1.
    pub fn new(tree: &Tree, branches: &Branches, edits: &[(usize, &Edit)]) -> Self {
        let mut slots: BTreeMap<Slot, Vec<(usize, String)>> = BTreeMap::new();
        for &(number, edit) in edits {
            for slot in slots_of(edit, tree, branches).unwrap_or_default() {
                let variant = edit.applied_within(&tree.text, slot.range());
                slots.entry(slot).or_default().push((number, variant));
            }
        }
        let mut schema = Self {
            text: String::new(),
            own_lines: Vec::new(),
            slot_lines: Vec::new(),
            line: 1,
        };
        schema.write(branches.prelude);
        schema.write_part(&tree.text, 0..tree.text.len(), branches, &mut slots);
        schema.write(branches.epilogue);
        schema
    }

    /// The numbers of the edits that a compiler's complaints about these lines are likely meant for.
    pub fn culprits(&self, lines: &[usize]) -> Vec<usize> {
        let is_named = |span: &RangeInclusive<usize>| lines.iter().any(|line| span.contains(line));
        let named = self.own_lines.iter().filter(|(span, _)| is_named(span));
        let own: Vec<usize> = named.map(|&(_, number)| number).collect();
        if !own.is_empty() {
            return own;
        }
        let innermost = |line| self.slot_lines.iter().find(|(span, _)| span.contains(line));
        let slots = lines.iter().filter_map(innermost);
        slots.flat_map(|(_, numbers)| numbers.clone()).collect()
    }

    fn write(&mut self, text: &str) {
        self.text += text;
        self.line += text.matches('\n').count();
    }

    fn write_part(
        &mut self,
        text: &str,
        part: Range<usize>,
        branches: &Branches,
        slots: &mut BTreeMap<Slot, Vec<(usize, String)>>,
    ) {
        let mut done = part.start;
        while let Some(entry) = slots
            .first_entry()
            .filter(|entry| entry.key().end.0 <= part.end)
        {
            let (slot, variants) = entry.remove_entry();
            self.write(&text[done..slot.start]);
            let first_line = self.line;
            let [open, test, after_variant, before_original, close] =
                punctuation(slot.form, branches.choice);
            self.write(open);
            for (number, variant) in &variants {
                self.write(&test.replace("{}", &format!("{} == {number}", branches.edit)));
                let line = self.line + 1;
                self.write(&format!("\n{variant}{after_variant}"));
                self.own_lines
                    .push((line..=line + variant.matches('\n').count(), *number));
            }
            for (number, _) in variants.iter().filter(|_| slot.form == Form::Condition) {
                self.write(&format!("{} != {number} && ", branches.edit));
            }
            self.write(before_original);
            self.write_part(text, slot.range(), branches, slots);
            self.write(close);
            let numbers = variants.iter().map(|&(number, _)| number).collect();
            self.slot_lines.push((first_line..=self.line, numbers));
            done = slot.end.0;
        }
        self.write(&text[done..part.end]);
    }
}

/// The text that goes before a slot, before and after each edit's code, and before and after the
/// original code.
fn punctuation(form: Form, choice: Choice) -> [&'static str; 5] {
    match (form, choice) {
        (Form::Body, _) => ["{ ", "if ({}) {", "\n} else ", "{\n", "\n} }"],
        (Form::Contents | Form::Statement, _) => ["", "if ({}) {", "\n} else ", "{\n", "\n}"],
        (Form::Condition, _) => ["(", "{} && (", ") ||\n", "(\n", "))"],
        (Form::Value, Choice::Ternary) => ["(", "{} ? (", ") :\n", "(", "))"],
        (Form::Value, _) => ["(", "if ({}) {", "\n} else ", "{\n", "\n})"],
    }
}

/// The outermost slots that an edit changes. `None` if a splice of it lies in no slot.
fn slots_of(edit: &Edit, tree: &Tree, branches: &Branches) -> Option<Vec<Slot>> {
    let slot_of = |Splice { range, text }: &Splice| {
        let old = &tree.text[range.clone()];
        let start = range.start + (old.len() - old.trim_start().len());
        let inner = tree.root().covering(start..start + old.trim().len());
        let slot = inner.ancestors().find_map(|node| {
            let form = form_of(node, branches)?;
            let is_within_braces = node.is(Role::Block)
                && node.text().starts_with('{')
                && node.start() < range.start
                && range.end < node.end();
            let brace = usize::from(is_within_braces);
            Some(Slot {
                start: node.start() + brace,
                end: Reverse(node.end() - brace),
                form: if is_within_braces {
                    Form::Contents
                } else {
                    form
                },
            })
        })?;
        // All edits share one stack frame, so a huge local array would overflow it for each of them.
        let grows_an_array = inner.is(Role::Number)
            && inner.enclosing(Role::Dimension).is_some()
            && text.len() > old.len();
        (!(grows_an_array && slot.form <= Form::Body)).then_some(slot)
    };
    let mut slots: Vec<Slot> = edit.splices.iter().map(slot_of).collect::<Option<_>>()?;
    slots.sort();
    slots.dedup_by(|inner, outer| inner.end.0 <= outer.end.0);
    Some(slots)
}

fn form_of(node: Node<'_>, branches: &Branches) -> Option<Form> {
    let is_local = node.enclosing(Role::Function).is_some();
    if node.is(Role::Block) {
        let has_labels = node.parts().iter().any(|part| part.is(Role::Case));
        return (is_local && !has_labels).then_some(Form::Body);
    }
    if !node.is_well_formed() {
        None
    } else if is_swappable_value(node, is_local) {
        (branches.choice != Choice::Impossible && (is_local || branches.has_dynamic_globals))
            .then_some(Form::Value)
    } else if node.is_field("condition") && !node.identifiers().is_empty() {
        is_local.then_some(Form::Condition)
    } else if !is_local || !node.is_statement() || node.is(Role::Declaration) {
        None
    } else if node.is_in(Role::Block) {
        Some(Form::Statement)
    } else {
        Some(Form::Body)
    }
}

/// Whether a node is a variable's initial value, an entry of a global table or a switch's selector.
fn is_swappable_value(node: Node<'_>, is_local: bool) -> bool {
    let declaration = node.enclosing(Role::Declaration);
    let fixes_value =
        |word: &str| ["const", "constexpr"].contains(&word) || is_local && word == "static";
    let keywords = declaration.map_or("", Node::text).split_whitespace();
    let is_initial = node.is_field("value")
        && (node.is_in(Role::Declarator) || node.is_in(Role::Declaration))
        && !keywords.take(3).any(fixes_value);
    let is_entry = node.is_in(Role::List) && node.is_named() && declaration.is_some() && !is_local;
    let is_selector = node.is_field("condition") && node.is_in(Role::Switch);
    (is_initial || is_entry || is_selector)
        && !matches!(node.role(), Role::List | Role::Arguments | Role::Text)
}
