//! A program's text, from a file or from memory.

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::base::digest::digest;
use crate::base::error::{Error, Result};
use crate::base::file::read_at_most;
use crate::base::text::decode_source;
use crate::program::function::Signature;

/// This is far more bytes than a judge accepts.
const LARGEST_SOURCE: u64 = 8 << 20;

#[derive(Debug, Clone)]
pub(crate) struct Source {
    /// What messages call it: the path as the user gave it.
    pub name: String,
    /// The user's own text, decoded and otherwise untouched.
    pub text: String,
    /// The bytes of the file, if the source came from one.
    pub saved: Vec<u8>,
    /// Where its headers and modules are.
    pub folder: Option<PathBuf>,
    /// The other sources that make up the program.
    pub linked: Vec<Source>,
    /// The dialect that its problem pins it to, such as `cpp14`.
    pub tag: Option<String>,
    /// The function to call, if that is all that it has.
    pub function: Option<Signature>,
    /// A hash that changes when the program does. Campaigns store it.
    pub fingerprint: String,
}

impl Source {
    pub fn in_memory(name: &str, text: &str) -> Self {
        Self {
            name: name.to_owned(),
            text: text.to_owned(),
            saved: Vec::new(),
            folder: None,
            linked: Vec::new(),
            tag: None,
            function: None,
            fingerprint: digest([text]),
        }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let bytes = read_at_most(path, LARGEST_SOURCE)?;
        let absolute = std::path::absolute(path).map_err(Error::io("find", path))?;
        let decoded = Self::in_memory(&name, &decode_source(&bytes));
        Ok(Self {
            folder: absolute.parent().map(Path::to_owned),
            fingerprint: digest([&bytes]),
            saved: bytes,
            ..decoded
        })
    }

    /// With the text that `complete` makes of its own, if it is only a function.
    pub fn completed(&self, complete: fn(&str, &Signature) -> String) -> Cow<'_, Self> {
        let with_its_call = |function| Self {
            text: complete(&self.text, function),
            ..self.clone()
        };
        self.function
            .as_ref()
            .map(with_its_call)
            .map_or(Cow::Borrowed(self), Cow::Owned)
    }

    pub fn file_name(&self) -> String {
        let name = Path::new(&self.name).file_name().unwrap_or_default();
        name.display().to_string()
    }

    /// Tells a runtime, which runs a copy, where the modules beside the original are.
    pub fn neighbours_variable(&self) -> (String, Option<OsString>) {
        let folder = self.folder.clone().map(Into::into);
        ("BOARDFUZZ_NEIGHBOURS".to_owned(), folder)
    }

    pub fn has_extension(&self, wanted: &str) -> bool {
        let extension = Path::new(&self.name).extension();
        extension.is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
    }
}
