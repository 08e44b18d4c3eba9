//! Runs `fuzz` again whenever one of its files is saved.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::Duration;

use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{EventKind, RecursiveMode, Watcher};

use super::event::Event;
use super::fuzz::Fuzz;
use super::loose_files::LooseFiles;
use super::{Ending, Session};
use crate::base::error::{Error, Result};
use crate::base::stop::Stop;
use crate::base::sync::join;
use crate::base::text::pattern;
use crate::package::by_name::part_of;
use crate::package::{Layout, Part};
use crate::program::languages;

/// An editor saves in several steps, which are over once nothing has happened for this long.
const QUIET: Duration = Duration::from_millis(30);

impl Session {
    /// Ends only on an interruption, or if the files cannot be watched.
    pub fn watch(&self, operands: &[PathBuf], fuzz: &Fuzz) -> Result<Ending> {
        let named = self.named_files(operands);
        let (sender, changes) = channel();
        let corpus = self
            .options
            .corpus
            .as_ref()
            .and_then(|it| std::path::absolute(it.folder()).ok());
        let _watcher = watcher_of(named, move |file| {
            // A run writes inputs of its own.
            let corpus = corpus
                .as_ref()
                .and_then(|folder| dunce::canonicalize(folder).ok());
            let is_saved_there = file.extension().is_some_and(|it| it == "in" || it == "txt");
            if !is_saved_there || corpus.is_none_or(|corpus| !file.starts_with(corpus)) {
                drop(sender.send(file));
            }
        })?;
        loop {
            let run = Self {
                options: Arc::clone(&self.options),
                stop: Stop::default(),
                receiver: Arc::clone(&self.receiver),
            };
            let changed = thread::scope(|scope| {
                let running = scope.spawn(|| {
                    let error = run.fuzz(operands, fuzz).err();
                    if !run.stop.requested() {
                        run.emit(Event::Watching(error.as_ref()));
                    }
                });
                let changed = self.next_change(&changes);
                run.stop.request();
                join(running);
                changed
            })?;
            while changes.recv_timeout(QUIET).is_ok() {}
            self.emit(Event::Changed(
                changed.file_name().map_or(&changed, Path::new),
            ));
        }
    }

    fn next_change(&self, changes: &Receiver<PathBuf>) -> Result<PathBuf> {
        loop {
            self.stop.check()?;
            if let Ok(file) = changes.recv_timeout(QUIET) {
                return Ok(file);
            }
        }
    }

    /// The operands, the files of the problem's parts, and those that a command mentions.
    fn named_files(&self, operands: &[PathBuf]) -> Vec<PathBuf> {
        let given = &self.options.parts;
        let parts = LooseFiles::of(operands, given).map_or(given.clone(), |loose| loose.parts);
        let command = self.options.command.iter();
        let words = command.flat_map(|command| shell_words::split(command).unwrap_or_default());
        let files = operands.iter().chain(parts.files(&Part::ALL)).cloned();
        let files = files.chain(words.map(PathBuf::from));
        files
            .filter_map(|file| dunce::canonicalize(file).ok())
            .collect()
    }
}

/// It watches folders, since an editor that saves by renaming leaves a watched file behind.
fn watcher_of(
    named: Vec<PathBuf>,
    tell: impl Fn(PathBuf) + Send + 'static,
) -> Result<impl Watcher> {
    if named.is_empty() {
        return Err(Error::Usage("--watch needs a file to watch".to_owned()));
    }
    let places = named.clone();
    let handle = move |event: notify::Result<notify::Event>| {
        let saves = event.into_iter().filter(|event| is_a_save(event.kind));
        let files = saves.flat_map(|event| event.paths);
        files
            .filter(|file| named.contains(file) && !file.is_dir() || may_play_a_part(file))
            .for_each(&tell);
    };
    let cannot_watch = |error| Error::System {
        action: "watch the files".to_owned(),
        source: std::io::Error::other(error),
    };
    let mut watcher = notify::recommended_watcher(handle).map_err(cannot_watch)?;
    for place in &places {
        match place.parent().filter(|_| !place.is_dir()) {
            Some(folder) => watcher.watch(folder, RecursiveMode::NonRecursive),
            None if Layout::is_meant(place) => watcher.watch(place, RecursiveMode::Recursive),
            None => watcher.watch(place, RecursiveMode::NonRecursive),
        }
        .map_err(cannot_watch)?;
    }
    Ok(watcher)
}

/// A run reads the same files, which must not start another.
fn is_a_save(kind: EventKind) -> bool {
    match kind {
        EventKind::Access(access) => access == AccessKind::Close(AccessMode::Write),
        EventKind::Modify(ModifyKind::Metadata(_)) => false,
        _ => true,
    }
}

/// A log is none of these, and neither is an editor's backup.
fn may_play_a_part(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let is_header = name.ends_with(".h") || name.ends_with(".hpp");
    let is_text = name == "format.txt" || part_of(file) == Some(Part::Statement);
    let is_sample =
        pattern(r"\.(in|ans)$|(in|ans|out|put)_?\d+\.txt$|^sample.*\.out$").is_match(&name);
    name.ends_with(".prob")
        || !name.starts_with(['.', '#'])
            && !name.ends_with('~')
            && (languages::of(file).is_some() || is_header || is_text || is_sample)
}
