//! Which file of a package plays which part, and what the package says of its problem.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::generator_command::GeneratorCommand;
use super::known::{KnownFile, KnownInput};
use crate::base::digest::digest;
use crate::base::text::{LARGEST_TEXT, Leniency, same_tokens};
use crate::input::statement::Statement;
use crate::os::Limits;
use crate::program::build::{JudgeRules, Source};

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
    /// Cases will be derived, so what that needs is compiled with the rest.
    pub will_derive: bool,
    pub description: Option<PathBuf>,
    pub statement: Option<Statement>,
    pub validator: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    pub known: Vec<KnownFile>,
    pub passed_over: Vec<PassedOver>,
    pub metadata: Metadata,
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
            is_special_judge: false,
            leniency: Leniency::NONE,
            trims_for_checker: false,
        }
    }
}

impl Layout {
    /// Adds a statement, with those of its samples that no file has already.
    pub fn add_statement(&mut self, path: &Path, statement: Statement) {
        let texts = self.known.iter().filter_map(|file| file.input.read().ok()?);
        let known: Vec<String> = texts.collect();
        // An interactive problem's samples are dialogues, and no input for its interactor.
        for (number, sample) in (1..)
            .zip(&statement.samples)
            .filter(|_| self.interactor.is_none())
        {
            if !known.iter().any(|text| same_tokens(text, &sample.input)) {
                let input = KnownInput::InStatement(path.to_owned(), number, sample.clone());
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

    /// The rules that were asked for, and the statement's unless a checker compares the outputs.
    pub(super) fn leniency(&self) -> Leniency {
        match self.statement.as_ref().filter(|_| self.checker.is_none()) {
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
            let words = self.statement.as_ref()?.judging.several_outputs.as_ref()?;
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
        let singles = [
            &self.reference,
            &self.validator,
            &self.checker,
            &self.interactor,
        ];
        let generators = self.generators.iter().map(|command| &command.path);
        let paths = singles.into_iter().flatten().chain(&self.other_references);
        let hash = |path: &PathBuf| {
            let name = path.file_name()?.display().to_string();
            Some((name, digest([Source::read(path).ok()?.text])))
        };
        paths.chain(generators).filter_map(hash).collect()
    }
}
