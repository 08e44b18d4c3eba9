//! Where an input comes from, and what says that a judge might ask it. Corpus files store both.

use serde::{Deserialize, Serialize};

/// What made an input.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Origin {
    /// It came as a file.
    #[default]
    Given,
    Generated,
    /// It is one of all the inputs up to a size.
    Listed,
    Derived,
    /// The guided search made it, by editing an earlier case.
    Mutated,
    Shrunk,
}

impl Origin {
    /// Whether the user chose such inputs, so that the reference was written with them in mind.
    pub fn is_users(self) -> bool {
        matches!(self, Self::Given | Self::Generated | Self::Listed)
    }
}

/// What vouches for an input.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Legality {
    /// The rules of a built-in puzzle.
    #[default]
    Rules,
    /// The user, who gave it as a file.
    Sample,
    Generator,
    Description,
    /// A validator alone, which is often laxer than the statement.
    Validator,
    /// Nothing: the input only looks like legal ones.
    #[serde(rename = "nothing")]
    Guessed,
}
