//! The Competitive Programming Helper of VS Code keeps a problem's tests and limits in one JSON file.

use std::path::{Path, PathBuf};

use md5::{Digest, Md5};
use serde_json::{Value, json};

use super::stated_rules::is_baekjoons;
use super::{Samples, StatedRules, read_json};
use crate::base::error::{Error, Result};
use crate::base::folder::entries;
use crate::base::text::pattern;
use crate::corpus::store;
use crate::input::statement::Sample;
use crate::package::known::{KnownFile, KnownInput};
use crate::package::spacing::without_trailing_blanks;

pub(super) const FOLDER: &str = ".cph";

/// Its name has a hash of the solver's path, so a folder that has moved holds several. If none has
/// the hash of this path, the latest is taken.
pub(super) fn file_in(folder: &Path, solver: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(solver).ok()?;
    let hash = Md5::digest(path.as_os_str().as_encoded_bytes());
    let ending = String::from_iter(hash.iter().map(|byte| format!("{byte:02x}"))) + ".prob";
    let solver = regex_lite::escape(solver.file_name()?.to_str()?);
    let name = pattern(&format!(r"^\.?{solver}_[0-9a-f]+\.prob$"));
    let is_its =
        |file: &PathBuf| name.is_match(&file.file_name().unwrap_or_default().to_string_lossy());
    let rank = |file: &PathBuf| {
        (
            file.to_string_lossy().ends_with(&ending),
            file.metadata().and_then(|it| it.modified()).ok(),
            file.clone(),
        )
    };
    entries(folder).filter(is_its).max_by_key(rank)
}

pub(super) fn read(file: &Path) -> Result<Samples> {
    let problem = read_json(file)?;
    let tests = problem["tests"]
        .as_array()
        .ok_or_else(|| Error::damaged(file, "it has no `tests`"))?;
    let text = |test: &Value, key: &str| {
        let text = test[key].as_str().filter(|text| !text.trim().is_empty());
        text.map(without_trailing_blanks)
    };
    let known = (1..).zip(tests).filter_map(|(number, test)| {
        let (input, answer) = (text(test, "input")?, text(test, "output"));
        Some(KnownFile {
            input: KnownInput::numbered(number, file, Sample { input, answer }),
            answer: None,
        })
    });
    // A problem that was made by hand has the editor's defaults for limits.
    let number = |value: &Value| value.as_f64().or_else(|| value.as_str()?.parse().ok());
    let limit = |key: &str| number(&problem[key]).filter(|_| problem["local"] != true);
    Ok(Samples {
        known: known.collect(),
        passed_over: Vec::new(),
        rules: StatedRules {
            milliseconds: limit("timeLimit"),
            mebibytes: limit("memoryLimit"),
            is_baekjoon: is_baekjoons(problem["url"].as_str()),
            is_interactive: problem["interactive"] == true,
            tolerance: None,
        },
    })
}

pub(super) fn add(file: &Path, input: &str, answer: Option<&str>) -> Result<()> {
    let mut problem = read_json(file)?;
    let tests = problem.get_mut("tests").and_then(Value::as_array_mut);
    let tests = tests.ok_or_else(|| Error::damaged(file, "it has no `tests`"))?;
    let last_id = tests.iter().filter_map(|test| test["id"].as_u64()).max();
    let id = last_id.map_or(0, |id| id.wrapping_add(1));
    tests.push(json!({"id": id, "input": input, "output": answer.unwrap_or_default()}));
    store::write_text(file, &problem.to_string())
}
