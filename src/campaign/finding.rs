//! The first failure of a group, on its way to the user.

use std::path::PathBuf;

use super::ledger::GroupKey;
use crate::base::error::Error;
use crate::corpus::{Corpus, Plain, Record};
use crate::input::{Family, InputModel};

pub(crate) struct Finding {
    pub key: GroupKey,
    pub record: Record,
    /// Found since the campaign last resumed.
    pub is_new: bool,
    /// What a hunt made its input from. A resumed campaign does not know that.
    pub family: Option<(Family, InputModel)>,
    /// Shrinking ended on its budget.
    pub could_shrink_further: bool,
    /// Where it is saved, if it is.
    pub file: Option<PathBuf>,
    /// The copy of its input that the next finding will replace.
    pub latest_file: Option<PathBuf>,
    /// Why the latest save failed. The record must then reach the user in full.
    pub unsaved: Option<Error>,
}

impl Finding {
    pub(super) fn new(key: GroupKey, record: Record) -> Self {
        Self {
            key,
            record,
            is_new: true,
            family: None,
            could_shrink_further: false,
            file: None,
            latest_file: None,
            unsaved: None,
        }
    }

    pub(super) fn save(&mut self, corpus: Option<&Corpus>) {
        let Some(corpus) = corpus else { return };
        self.unsaved = corpus.update(&self.record).err();
        if self.unsaved.is_none() {
            let file = self.file.insert(corpus.path_of(&self.record));
            Plain::write_all(&self.record, file);
            self.latest_file = corpus.keep_latest(&self.record);
        }
    }
}
