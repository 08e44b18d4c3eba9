//! What a language has to say about itself for its programs to be edited.

use super::Role;

pub(crate) struct Grammar {
    pub parser: fn() -> tree_sitter::Language,
    /// The kinds of node, separated by spaces, that the common table lacks or gets wrong.
    pub roles: &'static [(Role, &'static str)],
    /// Blocks are marked by indentation, not by braces.
    pub is_indented: bool,
    /// What ends a statement.
    pub terminator: &'static str,
    /// The compiler refuses a variable that may be read before it is set.
    pub checks_assignment: bool,
    /// Code that people write, and what they meant.
    pub slips: &'static [(&'static str, &'static str)],
    /// Statements that put a container `{}` back as it began.
    pub resets: &'static [&'static str],
    /// The functions that give the larger and the smaller of two numbers.
    pub extremes: &'static [&'static str],
    /// Statements that allow deep recursion, where that needs asking for.
    pub deep_recursion: Option<&'static str>,
    pub widening: Option<Widening>,
    pub switch: Switch,
}

/// How to turn 32-bit numbers into 64-bit ones.
pub(crate) struct Widening {
    /// Each narrow type, or a name that goes with one, and its wide counterpart.
    pub words: &'static [(&'static str, &'static str)],
    /// A cast of the operand `{}` to the wide type.
    pub cast: &'static str,
    /// The suffix that makes a literal wide.
    pub suffix: &'static str,
}

/// How one build, a *draft*, runs any of many edits.
///
/// A draft also offers a `mark` statement, which shows what code a case reaches. The first time that
/// it runs with a number, it writes the line `boardfuzz_mark NUMBER` to standard error.
pub(crate) enum Switch {
    /// The draft runs the source in the file that its argument names. The function makes the
    /// text of the draft from the original source.
    Loader(fn(&str) -> String),
    /// The draft holds every edit, and its argument is the number of one.
    Branches(Branches),
}

pub(crate) struct Branches {
    /// The text to put before the source.
    pub prelude: &'static str,
    /// The text to put after the source.
    pub epilogue: &'static str,
    /// An expression for the number of the edit.
    pub edit: &'static str,
    /// The `mark` statement, with `{}` for the number.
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
    /// Whether `printf` formats depend on the width, as they do only in C and C++.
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
