//! The problem that arguments name: a built-in puzzle, a problem folder, or loose programs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;

use super::programs::ProgramOptions;
use super::values::tolerance;
use crate::base::error::{Error, Result};
use crate::base::stop::Stop;
use crate::base::text::Leniency;
use crate::cli::output::terminal;
use crate::package::{self, GeneratorCommand, Layout, Parts, PassedOver};
use crate::problem::Problem;
use crate::puzzles;

#[derive(Args, Default)]
#[command(next_help_heading = "A problem with no folder")]
pub struct ProblemOptions {
    /// The program whose answers are right, such as a brute force
    #[arg(long, value_name = "FILE")]
    pub reference: Option<PathBuf>,
    /// Prints an input, and may be given arguments, as in 'gen.cpp -n 30'; {seed} among them marks
    /// the seed's place. May be repeated
    #[arg(long, value_name = "FILE")]
    pub generator: Vec<PathBuf>,
    /// Describes the input; then no generator or validator is needed
    #[arg(long, value_name = "FILE")]
    pub format: Option<PathBuf>,
    /// Exits with 0 only on a legal input
    #[arg(long, value_name = "FILE")]
    pub validator: Option<PathBuf>,
    /// Takes input, output and answer files; exits with 0 to accept, 1 or 2 to reject
    #[arg(long, value_name = "FILE")]
    pub checker: Option<PathBuf>,
    /// Holds NAME.in with NAME.out or NAME.ans [default: `test` beside the solver]
    #[arg(long, value_name = "DIR")]
    pub samples: Option<PathBuf>,
    /// Numbers may differ by this much, absolutely or relatively, such as 1e-6
    #[arg(long, value_name = "X", value_parser = tolerance, help_heading = "Comparing outputs")]
    pub tolerance: Option<f64>,
    /// YES, Yes and yes are the same
    #[arg(long, help_heading = "Comparing outputs")]
    pub ignore_case: bool,
    /// Spaces, line breaks and blank lines count, but for those at the end
    #[arg(long, help_heading = "Comparing outputs")]
    pub exact: bool,
}

impl ProblemOptions {
    /// Whether they make a problem of their own. A description may also go with a folder.
    pub fn name_loose_files(&self) -> bool {
        let singles = [
            &self.reference,
            &self.validator,
            &self.checker,
            &self.samples,
        ];
        !self.generator.is_empty() || singles.iter().any(|file| file.is_some())
    }

    pub fn parts(&self) -> Result<Parts> {
        Ok(Parts {
            reference: self.reference.clone(),
            generators: self
                .generator
                .iter()
                .map(|line| GeneratorCommand::parse(line))
                .collect::<Result<_>>()?,
            description: self.format.clone(),
            validator: self.validator.clone(),
            checker: self.checker.clone(),
            samples: self.samples.clone(),
        })
    }

    fn leniency(&self) -> Leniency {
        Leniency {
            tolerance: self.tolerance,
            ignores_case: self.ignore_case,
            is_exact: self.exact,
        }
    }
}

pub fn named(name: &Path, programs: &ProgramOptions, stop: &Stop) -> Result<Arc<Problem>> {
    Loader::new(&ProblemOptions::default(), programs, stop).named(name)
}

pub struct Loader<'a> {
    pub options: &'a ProblemOptions,
    pub programs: &'a ProgramOptions,
    pub stop: &'a Stop,
    /// For a campaign or a shard.
    pub must_repeat: bool,
    pub will_derive: bool,
}

impl<'a> Loader<'a> {
    pub fn new(options: &'a ProblemOptions, programs: &'a ProgramOptions, stop: &'a Stop) -> Self {
        Self {
            options,
            programs,
            stop,
            must_repeat: false,
            will_derive: false,
        }
    }

    /// A built-in name wins over a folder of the same name.
    pub fn named(&self, name: &Path) -> Result<Arc<Problem>> {
        let (text, options) = (name.to_string_lossy(), self.options);
        let built_in = puzzles::find(&text);
        if options.name_loose_files() && (built_in.is_ok() || name.is_dir()) {
            return Err(Error::Usage(format!(
                "give either a problem such as {text}, or --reference, --generator and the like, not both"
            )));
        }
        match built_in {
            Ok(_) if options.format.is_some() || options.leniency() != Leniency::NONE => {
                Err(Error::Usage(format!(
                    "{text} is built in, and takes no --format, --tolerance, --ignore-case or --exact"
                )))
            }
            Ok(problem) => Ok(Arc::clone(problem)),
            Err(_) if name.is_dir() => {
                let mut layout = Layout::of_folder(name)?;
                layout.description = options.format.clone().or(layout.description);
                let flags = [
                    flag("problem", Some(name)),
                    flag("format", options.format.as_deref()),
                    self.testlib_flag(),
                ];
                self.load(layout, flags)
            }
            Err(_) if text.contains(['.', '/']) => Err(Error::Usage(format!(
                "{text} is neither a puzzle nor an existing folder or file"
            ))),
            Err(unknown) => Err(unknown),
        }
    }

    pub fn loose(&self, parts: Parts, solver: &Path) -> Result<Arc<Problem>> {
        // A replay needs only what judges an output.
        let flags = [
            flag("reference", parts.reference.as_deref()),
            flag("checker", parts.checker.as_deref()),
            flag(
                "samples",
                parts
                    .samples
                    .as_deref()
                    .filter(|_| parts.reference.is_none()),
            ),
            self.testlib_flag().filter(|_| parts.may_need_testlib()),
        ];
        let layout = parts.into_layout(solver)?;
        announce_passed_over(&layout.passed_over);
        self.load(layout, flags)
    }

    fn testlib_flag(&self) -> Option<String> {
        flag("testlib", self.programs.testlib.as_deref())
    }

    /// `flags` are those that name its files.
    fn load(
        &self,
        mut layout: Layout,
        flags: impl IntoIterator<Item = Option<String>>,
    ) -> Result<Arc<Problem>> {
        let leniency = self.options.leniency();
        if let Some(checker) = layout
            .checker
            .as_ref()
            .filter(|_| leniency != Leniency::NONE)
        {
            return Err(Error::Usage(format!(
                "{} compares the outputs, so --tolerance, --ignore-case and --exact would do nothing",
                checker.display()
            )));
        }
        layout.metadata.leniency = leniency.or(layout.metadata.leniency);
        layout.must_repeat = self.must_repeat;
        layout.will_derive = self.will_derive;
        let settings = self.programs.settings(&layout.metadata.judge, self.stop)?;
        let flags = flags
            .into_iter()
            .flatten()
            .chain(leniency.flags())
            .collect();
        package::load(layout, flags, settings).map(Arc::new)
    }
}

fn announce_passed_over(files: &[PassedOver]) {
    let Some((first, rest)) = files.split_first() else {
        return;
    };
    let (file, why) = match first {
        PassedOver::OtherProblem(file) => (file, "it is named after another problem"),
        PassedOver::OutputBesideAnswer(file) => (file, "the .ans beside it is the answer"),
    };
    let others = match rest.len() {
        0 => String::new(),
        count => format!(", and {count} more"),
    };
    terminal::note(format!("passing over {} ({why}){others}", file.display()));
}

/// In the form that corpus files store.
fn flag(name: &str, path: Option<&Path>) -> Option<String> {
    path.map(|path| format!("--{name}={}", path.display()))
}
