//! Finds out, by running it, whether a program wants a file of its own in place of a standard stream.
//!
//! People leave `freopen` and the like in their programs. Such a program is given that file, and a
//! stale one on the user's disk is hidden from it. Its source is never changed.

mod search;
mod unwatched;

use std::path::Path;

use super::cold::beside_others;
use super::outcome::Outcome;
use super::{Call, Event, Program, ProgramKind, Protocol};
use crate::base::error::{Error, Result};
use crate::base::sync::lock;
use crate::os::{Redirect, Redirects, WORK_FOLDER};

impl Program {
    /// Watches a run of the program, and from then on gives it the files that it is seen to want.
    pub fn look_for_own_files(&self, call: Call<'_>) -> Result<Outcome> {
        let cold = &self.plain.cold;
        let text = match &self.kind {
            ProgramKind::Source(source, _) => &source.text,
            ProgramKind::Prebuilt(prebuilt) => &prebuilt.text,
        };
        let (redirects, run) = beside_others(|| search::find_redirects(cold, text, call))?;
        // A system that cannot watch files gives them as links, which a warm host would not renew.
        if run.activity.files.is_none() {
            if !redirects.is_empty() {
                self.plain.give_up("it opens a file of its own");
            } else if !run.activity.read_its_input
                && let Some(cause) = unwatched::unreachable_input(text, cold.language)
            {
                let file = self.name().to_owned();
                return Err(Error::CannotRun { file, cause });
            }
        }
        let earlier = std::mem::replace(&mut *lock(&cold.redirects), redirects.clone());
        if let (None, Some(file)) = (served_file(&earlier), served_file(&redirects)) {
            let program = self.name();
            (self.settings.emit)(Event::OpensOwnFile { program, file });
        }
        Ok(self.plain.finish_cold(run))
    }

    /// Only where a case is plain standard input can a file stand in for it.
    pub fn may_have_own_files(&self) -> bool {
        matches!(self.settings.protocol, Protocol::Batch)
    }

    /// If so, only `RunMode::WithoutOwnFiles` runs it as a judge would.
    pub fn has_own_files(&self) -> bool {
        !lock(&self.plain.cold.redirects).is_empty()
    }
}

/// The file to tell the user of: the one that holds the input, or else the one for the output.
fn served_file(redirects: &Redirects) -> Option<&Path> {
    let find = |wanted| redirects.iter().find(|(_, redirect)| **redirect == wanted);
    let (path, _) = find(Redirect::Input).or_else(|| find(Redirect::Output))?;
    Some(path.strip_prefix(WORK_FOLDER).unwrap_or(path))
}
