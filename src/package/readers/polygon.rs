//! A package that Polygon has built, as `problem.xml` describes it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use roxmltree::{Document, Node};

use super::{description_in, package_name, positive};
use crate::base::error::{Error, Result};
use crate::base::text::pattern;
use crate::package::generator_command::GeneratorCommand;
use crate::package::layout::{Jury, Layout, Metadata, ValidatorFlags};
use crate::package::submission::{ANY_FAILURE, Promise, Submission, TOO_SLOW, WRONG_ANSWER};
use crate::package::test_data::{Test, TestInput};
use crate::package::text_file::read_text;
use crate::program::build::split_command;
use crate::program::languages;
use crate::program::outcome::Kind;

pub(super) const MARKER: &str = "problem.xml";

/// A part of Polygon's name for a source's type, and our tag for that dialect.
const DIALECTS: [(&str, &str); 7] = [
    ("python.2", "python2"),
    ("python.pypy2", "python2"),
    ("python.pypy3", "pypy3"),
    ("g++11", "cpp11"),
    ("g++14", "cpp14"),
    ("g++20", "cpp20"),
    ("g++23", "cpp23"),
];

struct Package<'a> {
    folder: &'a Path,
    xml: PathBuf,
    root: Node<'a, 'a>,
}

pub(super) fn read(folder: &Path) -> Result<Layout> {
    let xml = folder.join(MARKER);
    let text = read_text(&xml)?;
    let document = Document::parse(&text).map_err(|error| Error::damaged(&xml, error))?;
    Package {
        folder,
        xml,
        root: document.root_element(),
    }
    .layout()
}

/// The elements at a path such as `assets/checker/source`.
fn all<'a>(node: Node<'a, 'a>, path: &str) -> Vec<Node<'a, 'a>> {
    path.split('/').fold(vec![node], |nodes, name| {
        let children = nodes.into_iter().flat_map(|node| node.children());
        children.filter(|child| child.has_tag_name(name)).collect()
    })
}

fn text_of<'a>(node: Node<'a, 'a>, name: &str) -> Option<&'a str> {
    Some(all(node, name).first()?.text()?.trim())
}

impl<'a> Package<'a> {
    fn layout(&self) -> Result<Layout> {
        let testsets = all(self.root, "judging/testset");
        let main = testsets
            .iter()
            .find(|set| set.attribute("name") == Some("tests"));
        let &testset =
            main.ok_or_else(|| Error::damaged(&self.xml, "it has no testset `tests`"))?;
        let runs = all(self.root, "judging")
            .first()
            .and_then(|judging| judging.attribute("run-count"));
        if runs.is_some_and(|runs| runs != "1") {
            return Err(Error::unsupported(
                &self.xml,
                "a problem whose solutions run twice (`run-count`)",
            ));
        }
        if !all(self.root, "files/resources/file/assets/asset")
            .iter()
            .all(|asset| asset.attribute("name") != Some("solution"))
        {
            return Err(Error::unsupported(
                &self.xml,
                "a grader, which is a resource for the solutions",
            ));
        }
        let mut jury = Jury {
            submissions: self.submissions()?,
            statement: self.statement(),
            header_folders: Vec::from_iter(std::path::absolute(self.folder.join("files"))),
            ..Jury::default()
        };
        let validators = self.sources("assets/validators/validator/source");
        let mut generators: Vec<GeneratorCommand> = Vec::new();
        for (number, node) in (1..).zip(all(testset, "tests/test")) {
            let command = self.generator(node)?;
            // With another seed, only a validator can say that an input is still legal.
            let is_new = |command: &GeneratorCommand| {
                !validators.is_empty()
                    && languages::of(&command.path).is_some()
                    && generators.iter().all(|known| known.path != command.path)
            };
            generators.extend(command.clone().filter(is_new));
            let group = node
                .attribute("group")
                .into_iter()
                .flat_map(|group| ["--group", group]);
            let flags = ["--testset", "tests"]
                .into_iter()
                .chain(group)
                .map(str::to_owned);
            let flags = ValidatorFlags::ForAll(flags.collect());
            jury.validator_flags.push(flags.clone());
            jury.tests.push(self.test(testset, number, command, flags)?);
            jury.not_checked
                .extend(node.attribute("points").map(|_| "scores"));
        }
        Ok(Layout {
            name: package_name(self.folder)?,
            home: self.folder.to_owned(),
            description: description_in(self.folder),
            generators,
            validators,
            checker: self.sources("assets/checker/source").pop(),
            interactor: self.sources("assets/interactor/source").pop(),
            metadata: self.metadata(testset)?,
            jury: Some(jury),
            ..Layout::default()
        })
    }

    fn sources(&self, path: &str) -> Vec<PathBuf> {
        let nodes = all(self.root, path).into_iter();
        nodes
            .filter_map(|node| Some(self.folder.join(node.attribute("path")?)))
            .collect()
    }

    fn metadata(&self, testset: Node<'a, 'a>) -> Result<Metadata> {
        let limit = |name: &str, unit: f64| {
            let number = text_of(testset, name).and_then(|text| text.parse::<f64>().ok());
            positive(
                number.map(|number| number / unit),
                &format!("<{name}>"),
                &self.xml,
            )
        };
        let (seconds, mebibytes) = (
            limit("time-limit", 1000.0)?,
            limit("memory-limit", f64::from(1 << 20))?,
        );
        let mut metadata = Metadata::with_limits(
            Duration::from_secs_f64(seconds),
            (mebibytes.ceil() as u64) << 20,
        );
        let tagged = |source: Node<'_, '_>| {
            let kind = source.attribute("type")?;
            let (_, tag) = DIALECTS.into_iter().find(|(part, _)| kind.contains(part))?;
            Some((self.folder.join(source.attribute("path")?), tag.to_owned()))
        };
        metadata.judge_rules.tags = self.root.descendants().filter_map(tagged).collect();
        Ok(metadata)
    }

    /// The command that prints a test, unless it was written by hand or is one of many from one run.
    fn generator(&self, test: Node<'_, '_>) -> Result<Option<GeneratorCommand>> {
        let Some(line) = test
            .attribute("cmd")
            .filter(|_| !test.has_attribute("from-file"))
        else {
            return Ok(None);
        };
        let mut words = split_command(line, "generator")?.into_iter();
        let name = words.next().unwrap_or_default();
        let mut sources = self
            .sources("files/executables/executable/source")
            .into_iter();
        let path = sources.find(|path| path.file_stem().is_some_and(|stem| *stem == *name));
        Ok(path.map(|path| GeneratorCommand {
            path,
            arguments: words.collect(),
        }))
    }

    /// A standard package leaves out the generated tests and all answers, where a full one has them.
    fn test(
        &self,
        testset: Node<'a, 'a>,
        number: usize,
        command: Option<GeneratorCommand>,
        flags: ValidatorFlags,
    ) -> Result<Test> {
        let [input, answer] = ["input-path-pattern", "answer-path-pattern"].map(|key| {
            let numbered = |width: &regex_lite::Captures<'_>| {
                format!("{number:0>0$}", width[1].parse().unwrap_or(0))
            };
            pattern(r"%0?(\d?)d")
                .replace(text_of(testset, key).unwrap_or_default(), numbered)
                .into_owned()
        });
        let existing = |name: &str| Some(self.folder.join(name)).filter(|path| path.is_file());
        let source = existing(&input)
            .map(TestInput::File)
            .or(command.map(TestInput::Generated));
        let missing = || {
            Error::damaged(
                &self.xml,
                format!("{input} is missing; download the full package"),
            )
        };
        Ok(Test {
            input: source.ok_or_else(missing)?,
            answer: existing(&answer),
            name: input,
            flags,
        })
    }

    fn submissions(&self) -> Result<Vec<Submission>> {
        let mut solutions = all(self.root, "assets/solutions/solution");
        solutions.sort_by_key(|solution| solution.attribute("tag") != Some("main"));
        let mut submissions = Vec::new();
        for solution in solutions {
            let promise = match solution.attribute("tag").unwrap_or_default() {
                "main" | "accepted" => Promise::default(),
                "wrong-answer" | "presentation-error" => Promise::fails(WRONG_ANSWER),
                "time-limit-exceeded" => Promise::fails(TOO_SLOW),
                "time-limit-exceeded-or-accepted" => Promise::default().or_also(TOO_SLOW),
                "time-limit-exceeded-or-memory-limit-exceeded" => {
                    Promise::fails(&[Kind::Timeout, Kind::Memory])
                }
                "memory-limit-exceeded" => Promise::fails(&[Kind::Memory]),
                "rejected" | "failed" => Promise::fails(ANY_FAILURE),
                "do-not-run" => continue,
                tag => {
                    return Err(Error::unsupported(
                        &self.xml,
                        format!("the solution tag `{tag}`"),
                    ));
                }
            };
            let path = all(solution, "source")
                .first()
                .and_then(|source| source.attribute("path"));
            let path = path.ok_or_else(|| Error::damaged(&self.xml, "a solution has no source"))?;
            submissions.push(Submission {
                name: path.to_owned(),
                main_file: self.folder.join(path),
                promise,
                sets_time_limit: false,
            });
        }
        Ok(submissions)
    }

    fn statement(&self) -> Option<PathBuf> {
        let is_readable = |node: &&Node<'_, '_>| {
            matches!(node.attribute("language"), Some("english" | "korean"))
                && node.attribute("type") == Some("application/x-tex")
        };
        let path = all(self.root, "statements/statement")
            .iter()
            .find(is_readable)?
            .attribute("path")?;
        Some(self.folder.join(path)).filter(|path| path.is_file())
    }
}
