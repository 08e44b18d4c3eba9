//! A slot furnished for one program: its script in place, and its own input files leading to the case.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::io;
use std::os::unix::fs::symlink;
use std::path::PathBuf;

use super::process::Slot;

pub(super) struct Stage {
    pub slot: Slot,
    furniture: HashSet<OsString>,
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
        Ok(Self { slot, furniture })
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
