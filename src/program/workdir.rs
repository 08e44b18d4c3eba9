//! A working folder that is set up for one program, with the runner that starts it there.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashSet};
use std::ffi::OsString;
use std::fs;
use std::io;

use super::build::File;
use super::call::{Argument, Call};
use crate::os::{self, CaseFile, Launch, Redirect, Runner};

pub(super) struct Workdir {
    pub runner: Runner,
    /// What the folder held before the program first ran.
    installed: HashSet<OsString>,
    /// The files that are passed as arguments, by the position of the argument.
    attachments: BTreeMap<usize, CaseFile>,
}

impl Workdir {
    pub fn new(files: &[File]) -> io::Result<Self> {
        let runner = Runner::new()?;
        let folder = runner.work_folder();
        for file in files {
            let path = folder.join(&file.path);
            fs::create_dir_all(path.parent().unwrap_or(&folder))?;
            os::write_executable(&path, &file.bytes)?;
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

    /// Starts a program on a case.
    pub fn start(&mut self, launch: Launch, call: Call<'_>) -> io::Result<()> {
        let launch = self.prepare(launch, call)?;
        self.runner.start(launch)
    }

    /// Puts a case in place, and returns how to start the program on it.
    pub fn prepare(&mut self, mut launch: Launch, call: Call<'_>) -> io::Result<Launch> {
        let arguments = self.load(call)?;
        launch.argv.extend(arguments.iter().map(Into::into));
        launch.set_env("BOARDFUZZ_OUTPUT", self.runner.output.path());
        // Where files cannot be watched, these links are what redirects them.
        for (path, redirect) in &launch.redirects {
            let target = match redirect {
                _ if path.is_absolute() => continue,
                Redirect::Input => self.runner.input.path(),
                Redirect::Output => self.runner.output.path(),
                Redirect::Hide | Redirect::Discard => continue,
            };
            // Failures are ignored: a link outside the working folder is left from the last run.
            let path = self.runner.scratch().join(path);
            let _ = path.parent().map(fs::create_dir_all);
            let _ = os::link(target, &path);
        }
        Ok(launch)
    }

    /// Puts a case in place and returns its arguments.
    pub fn load(&mut self, call: Call<'_>) -> io::Result<Vec<String>> {
        self.runner.load(call.input)?;
        let mut words = Vec::new();
        for (position, argument) in call.arguments.iter().enumerate() {
            words.push(match *argument {
                Argument::Word(word) => word.to_owned(),
                Argument::OwnOutput => self.runner.output.path().display().to_string(),
                Argument::File(text) => self.attach(position, text)?,
            });
        }
        Ok(words)
    }

    /// The path of a file that holds `text`.
    fn attach(&mut self, position: usize, text: &str) -> io::Result<String> {
        let file = match self.attachments.entry(position) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let name = format!("argument-{position}");
                entry.insert(CaseFile::new(self.runner.scratch(), &name)?)
            }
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
