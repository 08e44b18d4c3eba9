//! Which file of a package plays which part, and what the package says of its problem.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::compare::OwnRule;
use super::generator_command::GeneratorCommand;
use super::known::{KnownFile, KnownInput};
use super::submission::Submission;
use super::test_data::Test;
use super::time_limit::TimeRule;
use crate::base::digest::digest;
use crate::base::error::Result;
use crate::base::text::{LARGEST_TEXT, Leniency, same_tokens};
use crate::input::function::samples_in;
use crate::input::statement::Statement;
use crate::os::{Limits, ScratchFolder};
use crate::program::build::{JudgeRules, Source};
use crate::program::function::Signature;

/// What every reader gives. A part that the package lacks keeps its default.
#[derive(Default)]
pub(crate) struct Layout {
    /// What saved cases call the problem.
    pub name: String,
    /// Where to start looking for `testlib.h`.
    pub(super) home: PathBuf,
    /// The files were named one by one, so no judge is known and the reference is a brute force.
    pub is_loose: bool,
    pub reference: Option<PathBuf>,
    /// Other correct programs, which give second opinions.
    pub other_references: Vec<PathBuf>,
    pub generators: Vec<GeneratorCommand>,
    /// The run will be resumed or shared out, so a seed must always give the same input.
    pub must_repeat: bool,
    /// Solvers will be run, so a time limit is needed.
    pub will_judge: bool,
    /// Otherwise a generator is built when it is first needed.
    pub builds_everything: bool,
    pub description: Option<PathBuf>,
    pub statement: Option<Statement>,
    /// An input is legal if all of these accept it.
    pub validators: Vec<PathBuf>,
    pub checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    /// Set if a case is the arguments of this function.
    pub function: Option<Signature>,
    pub known: Vec<KnownFile>,
    pub passed_over: Vec<PassedOver>,
    pub metadata: Metadata,
    /// Only a jury's package has this. Its files have been tried, and say all about judging.
    pub jury: Option<Jury>,
}

#[derive(Default)]
pub(crate) struct Jury {
    pub tests: Vec<Test>,
    pub submissions: Vec<Submission>,
    pub statement: Option<PathBuf>,
    /// One for each group of tests. An input is legal if it is so for any group.
    pub validator_flags: Vec<ValidatorFlags>,
    /// Set if the package leaves its time limit to be measured.
    pub time_rule: Option<TimeRule>,
    /// More folders to find headers in.
    pub header_folders: Vec<PathBuf>,
    /// What the package demands beyond verdicts, such as scores.
    pub not_checked: BTreeSet<&'static str>,
    /// They hold the unpacked archive, and the headers that had to be written.
    pub scratch: Vec<ScratchFolder>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum ValidatorFlags {
    ForAll(Vec<String>),
    /// By the name of a validator's file or folder. The others get none.
    ByName(BTreeMap<String, Vec<String>>),
}

/// A file that looks like part of a sample, and is not taken for one.
pub(crate) enum PassedOver {
    OtherProblem(PathBuf),
    /// Editors that call the answer `.ans` keep a program's last output in `.out`.
    OutputBesideAnswer(PathBuf),
}

/// How a validator, a checker and an interactor are called, and what their exits mean.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Convention {
    Testlib,
    Kattis,
}

pub(crate) struct Metadata {
    pub judge_rules: JudgeRules,
    pub convention: Convention,
    /// More arguments for the checker or the interactor.
    pub checker_flags: Vec<String>,
    pub own_rule: Option<OwnRule>,
    /// Several outputs are right.
    pub is_special_judge: bool,
    pub leniency: Leniency,
    /// The checker counts on its judge to take the blanks off the ends of lines.
    pub trims_for_checker: bool,
}

impl Default for Metadata {
    fn default() -> Self {
        let limits = Limits {
            time: Duration::from_secs(2),
            memory: 256 << 20,
            output: LARGEST_TEXT,
        };
        Self {
            judge_rules: JudgeRules {
                is_time_assumed: true,
                ..JudgeRules::baekjoon(limits)
            },
            convention: Convention::Testlib,
            checker_flags: Vec::new(),
            own_rule: None,
            is_special_judge: false,
            leniency: Leniency::NONE,
            trims_for_checker: false,
        }
    }
}

impl Metadata {
    /// For a judge that gives every language the same limits. `memory` is in bytes.
    pub(super) fn with_limits(time: Duration, memory: u64) -> Self {
        let limits = Limits {
            time,
            memory,
            output: LARGEST_TEXT,
        };
        Self {
            judge_rules: JudgeRules {
                gives_allowances: false,
                ..JudgeRules::baekjoon(limits)
            },
            ..Self::default()
        }
    }
}

impl Layout {
    /// Makes it the problem of a function, if the solver or the reference is only that.
    pub fn look_for_a_function(&mut self, solver: &Path) -> Result<()> {
        let programs = [solver].into_iter().chain(self.reference.as_deref());
        let found = programs
            .filter(|_| self.interactor.is_none())
            .map(Signature::in_file);
        let found = found
            .filter_map(Result::transpose)
            .collect::<Result<Vec<_>>>()?;
        let Some(function) = found.into_iter().reduce(Signature::or) else {
            return Ok(());
        };
        for file in &mut self.known {
            *file = file.as_arguments_of(&function)?;
        }
        (self.metadata.own_rule, self.function) = (Some(OwnRule::Returned), Some(function));
        Ok(())
    }

    /// Adds a statement, with those of its samples that no file has already.
    pub fn add_statement(&mut self, path: &Path, statement: Statement) {
        let texts = self.known.iter().filter_map(|file| file.input.read().ok()?);
        let known: Vec<String> = texts.collect();
        // An interactive problem's samples are dialogues, and a jury has its own among the tests.
        let lacks_samples = self.interactor.is_none() && self.jury.is_none();
        let of_a_function = (self.function.as_ref()).map(|it| samples_in(&statement.text, it));
        let samples = of_a_function.as_ref().unwrap_or(&statement.samples);
        for (number, sample) in (1..).zip(samples).filter(|_| lacks_samples) {
            if !known.iter().any(|text| same_tokens(text, &sample.input)) {
                let input = KnownInput::numbered(number, path, sample.clone());
                self.known.push(KnownFile {
                    input,
                    answer: None,
                });
            }
        }
        self.statement = Some(statement);
    }

    /// The package's limits, or the statement's where the package states none.
    pub fn judge_rules(&self) -> JudgeRules {
        let mut rules = self.metadata.judge_rules.clone();
        if let Some(statement) = self.statement.as_ref().filter(|_| rules.is_time_assumed) {
            rules.is_time_assumed = statement.time_limit.is_none();
            rules.limits.time = statement.time_limit.unwrap_or(rules.limits.time);
            rules.limits.memory = statement.memory_limit.unwrap_or(rules.limits.memory);
        }
        rules
    }

    /// The statement, if it has a say in how outputs are judged.
    fn binding_statement(&self) -> Option<&Statement> {
        self.statement
            .as_ref()
            .filter(|_| self.jury.is_none() && self.interactor.is_none())
    }

    /// The rules that were asked for, and the statement's unless a checker compares the outputs.
    pub(super) fn leniency(&self) -> Leniency {
        match self.binding_statement().filter(|_| self.checker.is_none()) {
            Some(statement) => self.metadata.leniency.or(statement.judging.leniency),
            None => self.metadata.leniency,
        }
    }

    /// Where it is said that several outputs are right. A rule that was asked for says which.
    pub(super) fn several_outputs(&self) -> Option<String> {
        if self.metadata.leniency != Leniency::NONE {
            None
        } else if self.metadata.is_special_judge {
            Some("metadata.yaml says `isSpecialJudge`".to_owned())
        } else {
            let words = self.binding_statement()?.judging.several_outputs.as_ref()?;
            Some(format!(
                "the statement says \"{words}\"; if only one is right, add --exact"
            ))
        }
    }

    /// The folder that holds `testlib.h`: this one, the one above, or a repository's around it.
    pub(super) fn find_testlib(&self) -> Option<PathBuf> {
        let home = dunce::canonicalize(Path::new(".").join(&self.home)).ok()?;
        let nearby = home.ancestors().take(2).map(Path::to_owned);
        let vendored = home
            .ancestors()
            .map(|above| above.join("third_party/testlib"));
        nearby
            .chain(vendored)
            .find(|place| place.join("testlib.h").is_file())
    }

    /// Each program's file name with the hash of its source, for `Problem::files`.
    pub(super) fn source_hashes(&self) -> Vec<(String, String)> {
        let singles = [&self.checker, &self.interactor];
        let generators = self.generators.iter().map(|command| &command.path);
        let paths = self
            .reference
            .iter()
            .chain(&self.validators)
            .chain(singles.into_iter().flatten())
            .chain(&self.other_references);
        let hash = |path: &PathBuf| {
            let name = path.file_name()?.display().to_string();
            Some((name, digest([Source::read(path).ok()?.text])))
        };
        paths.chain(generators).filter_map(hash).collect()
    }
}
