//! A working folder that is set up for one program, with the runner that starts it there.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashSet};
use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::PathBuf;

use super::call::{Argument, Call};
use crate::build::File;
use crate::os::{self, CaseFile, Runner};

pub(super) struct Workdir {
    pub runner: Runner,
    /// What the folder held before the program first ran.
    installed: HashSet<OsString>,
    /// By the position of the argument that names each.
    attachments: BTreeMap<usize, CaseFile>,
}

impl Workdir {
    /// Each of `links` leads to the case.
    pub fn new(files: &[File], links: &[PathBuf]) -> io::Result<Self> {
        let runner = Runner::new()?;
        let folder = runner.work_folder();
        for file in files {
            let path = folder.join(&file.path);
            fs::create_dir_all(path.parent().unwrap_or(&folder))?;
            os::write_executable(&path, &file.bytes)?;
        }
        // `dev/stdin` serves a redirected path that the program appends to its own folder.
        for link in links
            .iter()
            .map(|link| folder.join(link))
            .chain([folder.join("dev/stdin")])
        {
            // These are guesses from the source, and one may be no usable path or repeat another.
            let _ = link.parent().map(fs::create_dir_all);
            let _ = os::link(runner.input_path(), &link);
        }
        let installed = fs::read_dir(&folder)?
            .flatten()
            .map(|entry| entry.file_name())
            .collect();
        Ok(Self {
            runner,
            installed,
            attachments: BTreeMap::new(),
        })
    }

    /// Puts a case in place and returns its arguments.
    pub fn load(&mut self, call: Call<'_>) -> io::Result<Vec<String>> {
        self.runner.load(call.input)?;
        let mut words = Vec::new();
        for (position, argument) in call.arguments.iter().enumerate() {
            words.push(match *argument {
                Argument::Word(word) => word.to_owned(),
                Argument::OwnOutput => self.runner.output_path().display().to_string(),
                Argument::File(text) => self.attach(position, text)?,
            });
        }
        Ok(words)
    }

    /// The path of a file that holds `text`.
    fn attach(&mut self, position: usize, text: &str) -> io::Result<String> {
        let file = match self.attachments.entry(position) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(CaseFile::new(
                self.runner.scratch(),
                &format!("argument-{position}"),
            )?),
        };
        file.fill(text)?;
        Ok(file.path().display().to_string())
    }

    /// Removes what the last run wrote, so that no case sees another's files.
    pub fn tidy(&self) -> io::Result<()> {
        for entry in fs::read_dir(self.runner.work_folder())? {
            let entry = entry?;
            if self.installed.contains(&entry.file_name()) {
                continue;
            }
            if entry.file_type()?.is_dir() {
                fs::remove_dir_all(entry.path())?;
            } else {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(())
    }
}
