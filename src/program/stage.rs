//! A slot furnished for one program: its script in place, and its own input files leading to the case.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashSet};
use std::ffi::OsString;
use std::fs;
use std::io;
use std::os::unix::fs::symlink;
use std::path::PathBuf;

use super::process::{CaseFile, Slot};
use super::{Argument, Call};

pub(super) struct Stage {
    pub slot: Slot,
    furniture: HashSet<OsString>,
    /// By the position of the argument that names each.
    attachments: BTreeMap<usize, CaseFile>,
}

impl Stage {
    pub fn new(files: &[(String, String)], links: &[PathBuf]) -> io::Result<Self> {
        let slot = Slot::new()?;
        let folder = slot.work_folder();
        for (name, text) in files {
            fs::write(folder.join(name), text)?;
        }
        // `dev/stdin` serves a redirected path that the program appends to its own folder.
        for link in links.iter().map(|link| folder.join(link)).chain([folder.join("dev/stdin")]) {
            // These are guesses from the source, and one may be no usable path or repeat another.
            let _ = link.parent().map(fs::create_dir_all);
            let _ = symlink(slot.input_path(), link);
        }
        let furniture = fs::read_dir(&folder)?.flatten().map(|entry| entry.file_name()).collect();
        Ok(Self { slot, furniture, attachments: BTreeMap::new() })
    }

    /// Puts a case in place and returns its arguments.
    pub fn load(&mut self, call: Call<'_>) -> io::Result<Vec<String>> {
        self.slot.load(call.input)?;
        let word = |(position, argument): (usize, &Argument<'_>)| match *argument {
            Argument::Word(word) => Ok(word.to_owned()),
            Argument::File(text) => {
                let file = match self.attachments.entry(position) {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => entry.insert(CaseFile::new(
                        self.slot.scratch(),
                        &format!("argument-{position}"),
                    )?),
                };
                file.fill(text)?;
                Ok(file.path.display().to_string())
            }
        };
        call.arguments.iter().enumerate().map(word).collect()
    }

    /// Removes what the last run wrote, so that no case sees another's files.
    pub fn tidy(&self) -> io::Result<()> {
        for entry in fs::read_dir(self.slot.work_folder())? {
            let entry = entry?;
            if self.furniture.contains(&entry.file_name()) {
                continue;
            }
            let remove =
                if entry.file_type()?.is_dir() { fs::remove_dir_all } else { fs::remove_file };
            remove(entry.path())?;
        }
        Ok(())
    }
}
