//! Lists, adds, merges and exports saved cases. One bad file does not stop the rest.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::Session;
use super::event::{Event, Notice};
use crate::base::error::{Error, Result};
use crate::corpus::{CaseId, Corpus, Record, records_in};
use crate::judge::Case;
use crate::problem::Origin;
use crate::puzzles::{self, PUZZLES, Puzzle};

/// One pass over a corpus, with its counts so far.
pub(crate) struct CorpusWork<'a> {
    session: &'a Session,
    corpus: Corpus,
    pub cases: u64,
    pub skipped: u64,
}

impl<'a> CorpusWork<'a> {
    pub fn new(session: &'a Session, corpus: Corpus) -> Self {
        Self {
            session,
            corpus,
            cases: 0,
            skipped: 0,
        }
    }

    pub fn list(&mut self) {
        for entry in self.records() {
            if let Some((path, record)) = self.or_skip(entry) {
                self.count(&path, &record);
            }
        }
    }

    /// With no files, it reads standard input.
    pub fn add(&mut self, problem: &Path, files: &[PathBuf]) -> Result<()> {
        let (session, problem) = (self.session, &self.session.problem(problem)?);
        let read = |file: &Path| {
            let (text, name) = session.read_text(Some(file), problem.largest_input)?;
            let input = problem.inputs.read_legal(&text);
            let case =
                input.and_then(|input| Case::new(problem, input, Origin::Given).answered(problem));
            let case = case.map_err(|error| error.at(&name))?;
            Ok(Record::plain(
                problem,
                CaseId {
                    name: Some(name),
                    ..CaseId::default()
                },
                &case,
            ))
        };
        let standard_input = [PathBuf::from("-")];
        for file in if files.is_empty() {
            &standard_input
        } else {
            files
        } {
            if let Some(record) = self.or_skip(read(file)) {
                self.corpus.add(&record)?;
                self.count(&self.corpus.path_of(&record), &record);
            }
        }
        Ok(())
    }

    pub fn merge(&mut self, folders: &[PathBuf]) -> Result<()> {
        for entry in folders.iter().flat_map(|folder| records_in(folder)) {
            if let Some((_, record)) = self.or_skip(entry)
                && self.corpus.add(&record)?
            {
                self.count(&self.corpus.path_of(&record), &record);
            }
        }
        Ok(())
    }

    /// Writes `NAME.in` and, if the answer is known, `NAME.out`, the way `oj test` reads them.
    pub fn export(&mut self, folder: &Path, only: Option<&str>) -> Result<()> {
        // A built-in puzzle may be given by its number. Any other name is taken as it is.
        let only = only.map(|name| puzzles::find(name).map_or(name, |puzzle| &puzzle.name));
        let records = self.records();
        fs::create_dir_all(folder).map_err(Error::io("create", folder))?;
        let mut problems = BTreeSet::new();
        for entry in records {
            let is_wanted =
                |(_, record): &(PathBuf, Record)| only.is_none_or(|only| only == record.problem);
            let Some((path, record)) = self.or_skip(entry).filter(is_wanted) else {
                continue;
            };
            let pair = input_and_answer(&record).map_err(|error| error.at(path.display()));
            let Some((input, answer)) = self.or_skip(pair) else {
                continue;
            };
            let stem = folder.join(record.file_stem());
            for (extension, text) in [("in", input)]
                .into_iter()
                .chain(answer.map(|answer| ("out", answer + "\n")))
            {
                let file = stem.with_extension(extension);
                fs::write(&file, text).map_err(Error::io("write", &file))?;
            }
            self.count(&stem.with_extension("in"), &record);
            problems.insert(record.problem);
        }
        if problems.len() > 1 {
            self.session.notify(Notice::ExportedSeveralProblems);
        }
        match only {
            Some(name) if problems.is_empty() => Err(Error::NothingFound(format!(
                "the corpus holds no case of `{name}`"
            ))),
            _ => Ok(()),
        }
    }

    /// Works out the built-in known cases afresh.
    pub fn regenerate(&mut self, folder: &Path) -> Result<()> {
        for Puzzle { problem, .. } in PUZZLES.iter() {
            for (path, record) in puzzles::regenerate(problem, &folder.join(&problem.name))? {
                self.count(&path, &record);
            }
        }
        Ok(())
    }

    /// Having skipped a file is an error too.
    pub fn finish(&self) -> Result<()> {
        match self.skipped {
            0 => Ok(()),
            count => Err(Error::Skipped {
                count,
                what: "file",
            }),
        }
    }

    fn records(&self) -> impl Iterator<Item = Result<(PathBuf, Record)>> + use<> {
        if !self.corpus.folder().exists() {
            self.session
                .notify(Notice::NoCorpusYet(self.corpus.folder()));
        }
        self.corpus.records()
    }

    fn count(&mut self, path: &Path, record: &Record) {
        self.cases += 1;
        self.session.emit(Event::Case(path, record));
    }

    fn or_skip<T>(&mut self, result: Result<T>) -> Option<T> {
        if let Err(error) = &result {
            self.skipped += 1;
            self.session.emit(Event::BadFile(error));
        }
        result.ok()
    }
}

/// Of the smallest form. A built-in puzzle's answer is worked out afresh.
fn input_and_answer(record: &Record) -> Result<(String, Option<String>)> {
    let form = record.smallest();
    if let Ok(problem) = puzzles::find(&record.problem) {
        let case = form.case(problem)?.answered(problem)?;
        return Ok((case.input, Some(case.expected)));
    }
    let is_answered = form.basis.has_answer() && record.doubt.is_none();
    Ok((
        form.input.clone(),
        is_answered.then(|| form.expected.clone()),
    ))
}
