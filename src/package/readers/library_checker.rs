//! A problem of Library Checker, as `info.toml` describes it and `generate.py` builds it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use toml::{Table, Value};

use super::{description_in, package_name, positive};
use crate::base::error::{Error, Result};
use crate::os::ScratchFolder;
use crate::package::generator_command::GeneratorCommand;
use crate::package::layout::{Jury, Layout, Metadata, ValidatorFlags};
use crate::package::submission::{Promise, RUN_TIME_ERROR, Submission, TOO_SLOW, WRONG_ANSWER};
use crate::package::test_data::{Test, TestInput};
use crate::package::text_file::read_text;

pub(super) const MARKER: &str = "info.toml";

/// The judge's, in bytes.
const MEMORY: u64 = 1 << 30;

const PARAMETERS: &str = "params.h";

#[derive(Deserialize)]
struct Info {
    timelimit: f64,
    tests: Vec<Tests>,
    #[serde(default)]
    solutions: Vec<Solution>,
    #[serde(default)]
    params: Table,
    checker: Option<PathBuf>,
    verifier: Option<PathBuf>,
}

#[derive(Deserialize)]
struct Tests {
    name: String,
    number: u8,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Solution {
    name: String,
    expect: Option<String>,
    allow_wa: bool,
    allow_re: bool,
    allow_tle: bool,
    /// It has no `main`, and is linked with the grader.
    function: bool,
}

pub(super) fn read(folder: &Path) -> Result<Layout> {
    let path = &folder.join(MARKER);
    let info: Info = toml::from_str(&read_text(path)?)
        .map_err(|error| Error::damaged(path, error.to_string().trim_end()))?;
    let seconds = positive(Some(info.timelimit), "`timelimit`", path)?;
    let mut metadata = Metadata::with_limits(Duration::from_secs_f64(seconds), MEMORY);
    let mut jury = Jury::default();
    add_headers(folder, &info.params, &mut jury)?;

    let main = Solution {
        name: "correct.cpp".to_owned(),
        ..Solution::default()
    };
    for solution in [&main]
        .into_iter()
        .chain(info.solutions.iter().filter(|it| it.name != main.name))
    {
        let main_file = folder.join("sol").join(&solution.name);
        let grader = solution
            .function
            .then(|| (main_file.clone(), folder.join("grader/grader.cpp")));
        metadata.judge_rules.companions.extend(grader);
        jury.submissions.push(Submission {
            name: format!("sol/{}", solution.name),
            main_file,
            promise: solution.promise(path)?,
            sets_time_limit: false,
        });
    }

    let mut generators = Vec::new();
    for Tests { name, number } in &info.tests {
        let source = folder.join("gen").join(name);
        let (stem, is_text) = (
            source.file_stem().unwrap_or_default().display(),
            name.ends_with(".in"),
        );
        jury.tests.extend((0..*number).map(|index| {
            let name = format!("{stem}_{index:02}");
            let input = match is_text {
                true => TestInput::File(source.with_file_name(format!("{name}.in"))),
                false => TestInput::Generated(GeneratorCommand {
                    path: source.clone(),
                    arguments: vec![index.to_string()],
                }),
            };
            Test {
                flags: ValidatorFlags::ForAll(Vec::new()),
                name,
                input,
                answer: None,
            }
        }));
        generators.extend((!is_text).then(|| source.clone().into()));
    }
    Ok(Layout {
        name: package_name(folder)?,
        home: folder.to_owned(),
        description: description_in(folder),
        generators,
        validators: vec![folder.join(info.verifier.unwrap_or("verifier.cpp".into()))],
        checker: Some(folder.join(info.checker.unwrap_or("checker.cpp".into()))),
        metadata,
        jury: Some(jury),
        ..Layout::default()
    })
}

impl Solution {
    fn promise(&self, info: &Path) -> Result<Promise> {
        let mut promise = match self.expect.as_deref() {
            None | Some("" | "AC") => Promise::default(),
            Some("WA") => Promise::fails(WRONG_ANSWER),
            Some("RE") => Promise::fails(RUN_TIME_ERROR),
            Some("TLE") => Promise::fails(TOO_SLOW),
            Some(other) => return Err(Error::unsupported(info, format!("the verdict `{other}`"))),
        };
        for (is_allowed, kinds) in [
            (self.allow_wa, WRONG_ANSWER),
            (self.allow_re, RUN_TIME_ERROR),
            (self.allow_tle, TOO_SLOW),
        ] {
            if is_allowed {
                promise = promise.or_also(kinds);
            }
        }
        Ok(promise)
    }
}

/// `params.h` is written elsewhere than in the package, where `../params.h` finds it too.
fn add_headers(folder: &Path, parameters: &Table, jury: &mut Jury) -> Result<()> {
    let define = |(name, value): (&String, &Value)| match value {
        Value::Integer(number) => Ok(format!("#define {name} (long long){number}\n")),
        Value::Float(number) => Ok(format!("#define {name} {number:?}\n")),
        Value::String(text) => Ok(format!("#define {name} \"{text}\"\n")),
        _ => Err(Error::unsupported(
            &folder.join(MARKER),
            format!("the type of the parameter `{name}`"),
        )),
    };
    let text = parameters.iter().map(define).collect::<Result<String>>()?;
    let own = folder.join(PARAMETERS);
    if own.exists() && whole_numbers(&read_text(&own)?) != whole_numbers(&text) {
        return Err(Error::damaged(
            &own,
            "it does not match info.toml; delete it",
        ));
    }
    let scratch = ScratchFolder::new().map_err(Error::io("write", &own))?;
    let (header, below) = (scratch.path().join(PARAMETERS), scratch.path().join("gen"));
    (fs::write(&header, text).and_then(|()| fs::create_dir(&below)))
        .map_err(Error::io("write", &header))?;

    let absolute = dunce::canonicalize(folder).map_err(Error::io("find", folder))?;
    let common = absolute
        .ancestors()
        .map(|above| above.join("common"))
        .find(|it| it.is_dir());
    jury.header_folders = [scratch.path().to_owned(), below]
        .into_iter()
        .chain(common)
        .collect();
    jury.scratch.push(scratch);
    Ok(())
}

/// The lines that define them, in order. Other numbers can be written in several ways.
fn whole_numbers(header: &str) -> Vec<&str> {
    let mut lines = Vec::from_iter(header.lines().filter(|line| line.contains("(long long)")));
    lines.sort_unstable();
    lines
}
