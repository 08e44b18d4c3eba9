//! All that a program's answers can depend on, besides its input.

use std::path::PathBuf;

use super::cold::beside_others;
use super::{Call, Program, Protocol};
use crate::base::digest::digest;
use crate::os::Access;

impl Program {
    /// A hash of what is started. `None` if that does not settle what it does: an executable may
    /// start any other, and an interactor has a say of its own.
    pub fn build_hash(&self) -> Option<String> {
        let (source, _) = self.source()?;
        let executable = &self.plain.cold.executable;
        let launch = serde_json::to_vec(&executable.cold).ok()?;
        let files = executable.files.iter().map(|file| file.bytes.as_slice());
        let parts = [source.fingerprint.as_bytes(), &launch]
            .into_iter()
            .chain(files);
        let is_alone = !matches!(self.settings.protocol, Protocol::Interactive(_));
        is_alone.then(|| digest(parts))
    }

    /// The user's files that it reads in a run, such as the modules that it imports. `None` if this
    /// system cannot tell.
    pub fn files_read_on(&self, input: &str) -> Option<Vec<PathBuf>> {
        let cold = &self.plain.cold;
        let run = beside_others(|| cold.run_watched(Call::reading(input), cold.redirects()));
        let accesses = run.ok()?.activity.files?.into_iter();
        let read = accesses.filter(|file| file.access != Access::Write && file.path.is_absolute());
        Some(read.map(|file| file.path).collect())
    }
}
