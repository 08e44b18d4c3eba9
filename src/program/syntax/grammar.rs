//! What a language has to say about itself for its programs to be edited.

use super::Role;

pub(crate) struct Grammar {
    pub parser: fn() -> tree_sitter::Language,
    /// Kinds of node, apart by spaces, that the common table lacks or has wrong.
    pub roles: &'static [(Role, &'static str)],
    /// Blocks are marked by indentation, not by braces.
    pub is_indented: bool,
    /// What ends a statement.
    pub terminator: &'static str,
    /// Its compiler refuses a variable that may be read before it is set.
    pub checks_assignment: bool,
    /// Code that people write, and what they meant.
    pub slips: &'static [(&'static str, &'static str)],
    /// Statements that put a container `{}` back as it began.
    pub resets: &'static [&'static str],
    /// Statements that allow deep recursion, where that needs asking for.
    pub deep_recursion: Option<&'static str>,
    pub widening: Option<Widening>,
    pub switch: Switch,
}

/// From 32 bits to 64.
pub(crate) struct Widening {
    /// Types, and the names that go with them.
    pub words: &'static [(&'static str, &'static str)],
    /// Of the operand `{}`.
    pub cast: &'static str,
    /// Of a literal.
    pub suffix: &'static str,
}

/// How one build, a *draft*, runs any of many edits. Either way the statement `mark` can be put in
/// a program. The first time that it runs with a number, it writes the line `boardfuzz_mark NUMBER`
/// to standard error.
pub(crate) enum Switch {
    /// The draft runs the source in the file that its argument names. It is made from the original.
    Loader(fn(&str) -> String),
    /// The draft holds every edit, and its argument is the number of one.
    Branches(Branches),
}

pub(crate) struct Branches {
    /// These go around the source.
    pub prelude: &'static str,
    pub epilogue: &'static str,
    /// An expression for the number of the edit.
    pub edit: &'static str,
    /// With `{}` for the number.
    pub mark: &'static str,
    pub choice: Choice,
    /// A variable outside any function may start from a value that is worked out when it runs.
    pub has_dynamic_globals: bool,
}

/// How an expression chooses between values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Choice {
    Ternary,
    IfElse,
    Impossible,
}

impl Widening {
    /// Only C's formats depend on the width.
    pub fn has_formats(&self) -> bool {
        self.suffix == "LL"
    }
}

impl Grammar {
    /// Whether statements may stand outside any function.
    pub fn runs_from_the_top(&self) -> bool {
        matches!(self.switch, Switch::Loader(_))
    }
}

impl Switch {
    pub fn mark(&self) -> &'static str {
        match self {
            Self::Loader(_) => "boardfuzz_mark({});",
            Self::Branches(branches) => branches.mark,
        }
    }
}
