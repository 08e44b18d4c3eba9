//! The programs under `submissions`, and what their folders and `submissions.yaml` promise.

use std::collections::BTreeSet;
use std::path::Path;

use regex_lite::Regex;
use serde_json::Value;

use super::members;
use super::problem_yaml::ProblemYaml;
use crate::base::error::{Error, Result};
use crate::package::readers::program_files::ProgramFiles;
use crate::package::readers::yaml;
use crate::package::submission::{
    ANY_FAILURE, Promise, RUN_TIME_ERROR, Submission, TOO_SLOW, WRONG_ANSWER,
};
use crate::program::build::JudgeRules;
use crate::program::outcome::Kind;

const KNOWN_KEYS: [&str; 8] = [
    "authors",
    "entrypoint",
    "language",
    "model_solution",
    "permitted",
    "required",
    "score",
    "use_for_time_limit",
];

pub(super) fn read(
    package: &Path,
    problem: &ProblemYaml,
    rules: &mut JudgeRules,
    not_checked: &mut BTreeSet<&'static str>,
) -> Result<Vec<Submission>> {
    let (root, mut submissions) = (package.join("submissions"), Vec::new());
    let yaml_path = &root.join("submissions.yaml");
    let patterns = yaml_path
        .is_file()
        .then(|| yaml::read_map(yaml_path))
        .transpose()?
        .unwrap_or_default();
    let name_of = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
    for (folder, path) in members(&root)
        .iter()
        .flat_map(|folder| members(folder).into_iter().map(move |path| (folder, path)))
    {
        let Some(mut files) = ProgramFiles::at(&path)? else {
            continue;
        };
        let (verdict, name) = (
            name_of(folder),
            format!("{}/{}", name_of(folder), name_of(&path)),
        );
        let (mut promise, mut sets_time_limit) = (promised_by(&verdict, problem), None);
        for (glob, fields) in patterns.as_object().into_iter().flatten() {
            if !matcher(glob, yaml_path)?.is_match(&name) {
                continue;
            }
            promise = Some(amended(promise, fields, *glob == verdict, yaml_path)?);
            if let Some(entry) = fields["entrypoint"]
                .as_str()
                .filter(|entry| !files.start_at(entry))
            {
                return Err(Error::damaged(
                    yaml_path,
                    format!("{name} has no entry point {entry}"),
                ));
            }
            let language = fields["language"].as_str();
            rules
                .tags
                .extend(language.map(|language| (files.main.clone(), language.to_owned())));
            sets_time_limit = match &fields["use_for_time_limit"] {
                Value::Null | Value::Bool(true) => sets_time_limit,
                use_it => Some(use_it == "lower"),
            };
            let mut keys = fields
                .as_object()
                .into_iter()
                .flat_map(|fields| fields.keys());
            if keys.any(|key| !KNOWN_KEYS.contains(&key.as_str())) {
                not_checked.insert(
                    "what submissions.yaml demands of messages and of single groups of tests",
                );
            }
        }
        let promise = promise
            .ok_or_else(|| Error::unsupported(folder, format!("the verdict `{verdict}`")))?;
        let by_default = if problem.is_legacy {
            promise.is_accepted()
        } else {
            !promise.allows(Kind::Timeout)
        };
        submissions.push(Submission {
            name: format!("submissions/{name}"),
            main_file: files.enter_in(rules),
            sets_time_limit: sets_time_limit.unwrap_or(by_default),
            promise: Promise {
                binds_every_test: !problem.is_legacy,
                ..promise
            },
        });
    }
    Ok(submissions)
}

fn promised_by(folder: &str, problem: &ProblemYaml) -> Option<Promise> {
    Some(match folder {
        "accepted" => Promise::default(),
        "wrong_answer" => Promise::fails(WRONG_ANSWER),
        "time_limit_exceeded" if problem.is_legacy => {
            Promise::fails(TOO_SLOW).or_also(WRONG_ANSWER)
        }
        "time_limit_exceeded" => Promise::fails(TOO_SLOW),
        "run_time_error" | "runtime_error" if problem.is_legacy => {
            Promise::fails(RUN_TIME_ERROR).or_also(ANY_FAILURE)
        }
        "run_time_error" => Promise::fails(RUN_TIME_ERROR),
        "brute_force" => Promise::fails(&[TOO_SLOW, RUN_TIME_ERROR].concat()),
        "partially_accepted" if problem.scores_each_output() => {
            Promise::default().or_also(ANY_FAILURE)
        }
        "partially_accepted" | "rejected" => Promise::fails(ANY_FAILURE),
        _ => return None,
    })
}

/// The key of a verdict's own folder `replaces` its demands, where any other adds to them.
fn amended(
    promise: Option<Promise>,
    fields: &Value,
    replaces: bool,
    path: &Path,
) -> Result<Promise> {
    let mut promise = promise.unwrap_or_else(|| Promise::default().or_also(ANY_FAILURE));
    let kinds = |key: &str| -> Result<Option<(Vec<Kind>, bool)>> {
        let words = yaml::words(fields, key, path)?;
        let mut kinds = Vec::new();
        for word in &words {
            kinds.extend(match word.as_str() {
                "AC" => &[],
                "WA" => WRONG_ANSWER,
                "TLE" => TOO_SLOW,
                "RTE" => RUN_TIME_ERROR,
                _ => {
                    return Err(Error::damaged(
                        path,
                        format!("`{word}` is none of AC, WA, TLE and RTE"),
                    ));
                }
            });
        }
        Ok((!words.is_empty()).then(|| (kinds, words.iter().any(|word| word == "AC"))))
    };
    if let Some((required, is_met_by_a_pass)) = kinds("required")? {
        promise.permitted.append(&mut promise.required);
        promise.required = if is_met_by_a_pass {
            Vec::new()
        } else {
            required
        };
    }
    if let Some((mut permitted, _)) = kinds("permitted")? {
        permitted.retain(|&kind| replaces || promise.allows(kind));
        promise.required.retain(|kind| permitted.contains(kind));
        promise.permitted = permitted;
    }
    Ok(promise)
}

/// A pattern matches a submission, or a folder above it.
fn matcher(glob: &str, path: &Path) -> Result<Regex> {
    let mut depth = 0;
    let translate = |character: char| {
        depth += i32::from(character == '{') - i32::from(character == '}');
        match character {
            '*' => "[^/]*".to_owned(),
            '{' => "(".to_owned(),
            '}' => ")".to_owned(),
            ',' if depth > 0 => "|".to_owned(),
            other => regex_lite::escape(&other.to_string()),
        }
    };
    let body = String::from_iter(glob.trim_end_matches('/').chars().map(translate));
    Regex::new(&format!("^({body})($|/)"))
        .map_err(|_| Error::damaged(path, format!("`{glob}` is no pattern")))
}
