//! Plain files beside a saved case, for people and their shells. Nothing reads them back.

use std::path::{Path, PathBuf};

use super::Record;
use crate::corpus::store;

#[derive(Debug, Clone, Copy)]
pub(crate) enum Plain {
    Input,
    Smaller,
    InferredFormat,
}

impl Plain {
    fn path_beside(self, saved: &Path) -> PathBuf {
        saved.with_extension(match self {
            Self::Input => "in",
            Self::Smaller => "smaller.in",
            Self::InferredFormat => "format.txt",
        })
    }

    fn text(self, record: &Record) -> Option<&str> {
        match self {
            Self::Input => Some(&record.smallest().input),
            Self::Smaller => record
                .smaller
                .as_ref()
                .map(|smaller| smaller.input.as_str()),
            Self::InferredFormat => record.inferred_format.as_deref(),
        }
    }

    /// `None` unless it is there.
    pub fn beside(self, saved: &Path) -> Option<PathBuf> {
        Some(self.path_beside(saved)).filter(|path| path.is_file())
    }

    /// The saved case holds all that these do, so one that cannot be written is only left out.
    pub fn write_all(record: &Record, saved: &Path) {
        for plain in [Self::Input, Self::Smaller, Self::InferredFormat] {
            let path = plain.path_beside(saved);
            if plain
                .text(record)
                .is_none_or(|text| store::write_text(&path, text).is_err())
            {
                let _ = std::fs::remove_file(path);
            }
        }
    }
}
