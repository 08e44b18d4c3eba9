//! Other programs that are made from a program's source.

use super::Program;
use super::build::{Purpose, Source};
use super::syntax::Tree;
use crate::base::error::{Error, Result};
use crate::base::sync::lock;

impl Program {
    /// The same source, as another of the judge's compilers would build it.
    pub fn in_other_dialect(&self) -> Option<Self> {
        let (source, language) = self.source()?;
        let tag = (language.other_dialect)(self.settings.build(source))?;
        let source = Source {
            tag: Some(tag.to_owned()),
            ..source.clone()
        };
        Self::from_source(source, language, &self.settings).ok()
    }

    /// The same source with its integers twice as wide, if it has any and still compiles.
    pub fn with_wider_integers(&self) -> Option<Self> {
        let (source, language) = self.source()?;
        let wider = Tree::parse(&source.text, language.grammar)?.with_wider_integers()?;
        self.edited(&wider).ok()
    }

    /// Builds another text as this program was built, and gives it the same files.
    pub fn edited(&self, text: &str) -> Result<Self> {
        let variant = self.plain.cold.executable.variant();
        self.rebuilt(text, Purpose::Edited { variant })
    }

    /// Like `edited`, for a text that holds many edits behind a switch.
    pub fn draft(&self, text: &str) -> Result<Self> {
        let variant = self.plain.cold.executable.variant();
        self.rebuilt(text, Purpose::Draft { variant })
    }

    fn rebuilt(&self, text: &str, purpose: Purpose) -> Result<Self> {
        let (original, language) = self.source().ok_or_else(|| Error::Lacks {
            owner: self.name().to_owned(),
            what: "source",
        })?;
        let source = Source {
            folder: original.folder.clone(),
            linked: original.linked.clone(),
            tag: original.tag.clone(),
            function: original.function.clone(),
            ..Source::in_memory(&original.name, text)
        };
        let mut settings = self.settings.silenced();
        settings.build.purpose = purpose;
        let program = Self::from_source(source, language, &settings)?;
        *lock(&program.plain.cold.redirects) = self.plain.cold.redirects();
        *lock(&program.was_watched) = true;
        Ok(program)
    }
}
