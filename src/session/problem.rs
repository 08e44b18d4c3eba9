//! Loads a problem: a built-in puzzle, a problem folder, or loose files.

use std::path::Path;
use std::sync::Arc;

use super::Session;
use super::event::Notice;
use crate::base::error::{Error, Result};
use crate::base::text::{Leniency, listed};
use crate::input::statement::Statement;
use crate::package::{self, Layout, Parts, is_archive, own_statement};
use crate::problem::Problem;
use crate::program::languages;
use crate::puzzles;

pub(super) struct Loader<'a> {
    pub session: &'a Session,
    /// A campaign or a shard needs generators that give the same case for the same seed.
    pub must_repeat: bool,
    /// Solvers will run, so a time limit that a package leaves open must be measured.
    pub will_judge: bool,
    /// The run has a set time, which is for its cases.
    pub builds_everything: bool,
}

impl Session {
    /// By a puzzle's name or number, a package's path, or a solver that `fuzz` would find it for.
    pub fn problem(&self, name: &Path) -> Result<Arc<Problem>> {
        match is_a_source_file(name) {
            true => Ok(self.loader().operands(&[name.to_owned()])?.0),
            false => self.loader().named(name),
        }
    }

    pub(super) fn loader(&self) -> Loader<'_> {
        Loader {
            session: self,
            must_repeat: false,
            will_judge: true,
            builds_everything: false,
        }
    }

    /// Whether the options make a problem of their own. A description or a statement may also go with
    /// a folder.
    pub(super) fn has_loose_files(&self) -> bool {
        let parts = Parts {
            description: None,
            statement: None,
            ..self.options.parts.clone()
        };
        parts != Parts::default()
    }
}

impl Loader<'_> {
    /// A built-in name wins over a folder of the same name.
    pub fn named(&self, name: &Path) -> Result<Arc<Problem>> {
        let (text, options) = (name.to_string_lossy(), &self.session.options);
        let (built_in, is_package) = (puzzles::find(&text), name.is_dir() || is_archive(name));
        if self.session.has_loose_files() && (built_in.is_ok() || is_package) {
            return Err(Error::Usage(format!(
                "give either a problem such as {text}, or --reference, --generator and the like, not both"
            )));
        }
        match built_in {
            Ok(_) if options.parts != Parts::default() || options.leniency != Leniency::NONE => {
                Err(Error::Usage(format!(
                    "{text} is built in, and takes no --format, --statement, {}",
                    listed(Leniency::FLAGS, "or")
                )))
            }
            Ok(problem) => Ok(Arc::clone(problem)),
            Err(_) if is_package => self.package(Layout::read(name)?, name),
            Err(_) if text.contains(['.', '/']) => Err(Error::Usage(format!(
                "{text} is neither a puzzle nor an existing folder or file"
            ))),
            Err(unknown) => Err(unknown),
        }
    }

    /// `layout` was read from `path`.
    pub fn package(&self, mut layout: Layout, path: &Path) -> Result<Arc<Problem>> {
        let options = &self.session.options;
        let (description, statement) = (&options.parts.description, &options.parts.statement);
        layout.description = description.clone().or(layout.description);
        for what in layout.jury.iter().flat_map(|jury| &jury.not_checked) {
            self.session.notify(Notice::NotChecked(what));
        }
        let jurys = layout.jury.as_ref().and_then(|jury| jury.statement.clone());
        let taken = statement.clone().or(jurys).or_else(|| own_statement(path));
        self.add_statement(&mut layout, taken.as_deref())?;
        let files = [
            ("problem", Some(path)),
            ("statement", statement.as_deref()),
            ("format", description.as_deref()),
            ("testlib", options.testlib.as_deref()),
        ];
        self.load(layout, &files)
    }

    /// The solver names the problem if nothing judges, and tells which samples are its own.
    pub fn loose(&self, parts: &Parts, solver: Option<&Path>) -> Result<Arc<Problem>> {
        let testlib = self.session.options.testlib.as_deref();
        let solver = solver.unwrap_or(Path::new("command"));
        let mut layout = parts.clone().into_layout(solver)?;
        layout.look_for_a_function(solver)?;
        if let Some(function) = &layout.function {
            self.session.notify(Notice::Calling(function));
        }
        self.session
            .notify(Notice::SamplesPassedOver(&layout.passed_over));
        self.add_statement(&mut layout, parts.statement.as_deref())?;
        // A replay needs only what judges an output: answers, limits and the comparison.
        let needs_samples = parts.reference.is_none();
        let have_limits = !layout.metadata.judge_rules.is_time_assumed;
        let needs_statement = layout.statement.as_ref().is_some_and(|statement| {
            statement.has_rules_for_a_run()
                || needs_samples && (!statement.samples.is_empty() || layout.function.is_some())
        });
        let files = [
            ("reference", parts.reference.as_deref()),
            ("checker", parts.checker.as_deref()),
            ("interactor", parts.interactor.as_deref()),
            (
                "samples",
                parts
                    .samples
                    .as_deref()
                    .filter(|_| needs_samples || have_limits),
            ),
            (
                "statement",
                parts.statement.as_deref().filter(|_| needs_statement),
            ),
            ("testlib", testlib.filter(|_| parts.may_need_testlib())),
        ];
        self.load(layout, &files)
    }

    /// A statement that was not asked for, such as a PDF, is no reason to stop.
    fn add_statement(&self, layout: &mut Layout, path: Option<&Path>) -> Result<()> {
        match path.map(|path| (path, Statement::read(path))) {
            Some((path, Ok(statement))) => layout.add_statement(path, statement),
            Some((_, Err(error))) if self.session.options.parts.statement.is_some() => {
                return Err(error);
            }
            Some((_, Err(error))) => self
                .session
                .notify(Notice::StatementUnused(&error.to_string())),
            None => {}
        }
        Ok(())
    }

    /// `files` are the flags, each with its path, that a replay needs to load the problem again.
    fn load(&self, mut layout: Layout, files: &[(&str, Option<&Path>)]) -> Result<Arc<Problem>> {
        let leniency = self.session.options.leniency;
        if let Some(checker) = layout.checker.as_ref().or(layout.interactor.as_ref())
            && leniency != Leniency::NONE
        {
            return Err(Error::Usage(format!(
                "{} compares the outputs, so {} would do nothing",
                checker.display(),
                listed(Leniency::FLAGS, "and")
            )));
        }
        layout.metadata.leniency = leniency.or(layout.metadata.leniency);
        (layout.must_repeat, layout.builds_everything) = (self.must_repeat, self.builds_everything);
        layout.will_judge = self.will_judge;
        let settings = self.session.program_settings(&layout.judge_rules())?;
        // Corpus files store the flags in this form.
        let flags = files
            .iter()
            .filter_map(|&(flag, path)| Some(format!("--{flag}={}", path?.display())));
        package::load(layout, flags.chain(leniency.flags()).collect(), settings).map(Arc::new)
    }
}

pub(super) fn is_a_source_file(path: &Path) -> bool {
    path.is_file() && languages::of(path).is_some()
}
