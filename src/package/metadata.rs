//! `metadata.yaml`, as testcase-ac writes it.

use std::path::Path;
use std::time::Duration;

use serde_json::Value;

use super::yaml;
use crate::base::error::{Error, Result};
use crate::base::text::{LARGEST_TEXT, Leniency};
use crate::os::Limits;
use crate::program::build::{JudgeRules, Site};

pub(super) const METADATA: &str = "metadata.yaml";

/// The judge whose allowances we know. A problem that names no judge gets them too.
const BAEKJOON: [&str; 2] = ["acmicpc.net", "boj.kr"];

pub(crate) struct Metadata {
    pub judge: JudgeRules,
    pub has_no_input: bool,
    /// Several outputs are right.
    pub is_special_judge: bool,
    pub leniency: Leniency,
    /// It links to a judge, as testcase-ac's own problems do.
    pub is_published: bool,
}

impl Default for Metadata {
    fn default() -> Self {
        let limits = Limits {
            time: Duration::from_secs(2),
            memory: 256 << 20,
            output: LARGEST_TEXT,
        };
        Self {
            judge: JudgeRules {
                is_time_assumed: true,
                ..JudgeRules::baekjoon(limits)
            },
            has_no_input: false,
            is_special_judge: false,
            is_published: false,
            leniency: Leniency::NONE,
        }
    }
}

impl Metadata {
    /// Of a problem folder. The file is optional, and so is each key.
    pub(super) fn read(folder: &Path) -> Result<Self> {
        let (mut metadata, path) = (Self::default(), folder.join(METADATA));
        metadata.judge.site = Site::TestcaseAc;
        if !path.exists() {
            return Ok(metadata);
        }
        let damaged = |cause: String| Error::Damaged {
            path: path.clone(),
            cause,
        };
        let fields = match yaml::read(&path)? {
            Value::Null => return Ok(metadata),
            fields @ Value::Object(_) => fields,
            _ => {
                return Err(damaged(
                    "expected lines such as `timeLimitMs: 2000`".to_owned(),
                ));
            }
        };
        let limit = |key: &str| match fields[key].as_u64() {
            None if fields[key].is_null() => Ok(None),
            Some(0) => Ok(None),
            Some(value @ ..=100_000_000) => Ok(Some(value)),
            _ => Err(damaged(format!(
                "`{key}` must be a whole number above zero"
            ))),
        };
        if let Some(milliseconds) = limit("timeLimitMs")? {
            metadata.judge.limits.time = Duration::from_millis(milliseconds);
            metadata.judge.is_time_assumed = false;
        }
        if let Some(mebibytes) = limit("memoryLimitMb")? {
            metadata.judge.limits.memory = mebibytes << 20;
        }
        if let Some(link) = fields["externalLink"]
            .as_str()
            .filter(|link| !link.is_empty())
        {
            metadata.is_published = true;
            metadata.judge.gives_allowances = BAEKJOON.iter().any(|host| link.contains(host));
        }
        for (file, tag) in fields["codes"].as_object().into_iter().flatten() {
            if let Some(tag) = tag.as_str() {
                metadata
                    .judge
                    .tags
                    .push((folder.join(file), tag.to_owned()));
            }
        }
        metadata.has_no_input = fields["outputOnly"].as_bool() == Some(true);
        metadata.is_special_judge = fields["isSpecialJudge"].as_bool() == Some(true);
        metadata.leniency = leniency(&fields).map_err(damaged)?;
        Ok(metadata)
    }
}

/// The error is the cause.
fn leniency(fields: &Value) -> Result<Leniency, String> {
    let given = |key: &str| Some(&fields[key]).filter(|value| !value.is_null());
    let tolerance = |value: &Value| {
        value
            .as_f64()
            .filter(|&number| Leniency::is_tolerance(number))
            .ok_or_else(|| format!("`tolerance` must be {}", Leniency::TOLERANCES))
    };
    let ignores_case = ["ignoreCase", "ignore-case", "ignore_case"]
        .into_iter()
        .find_map(given);
    Ok(Leniency {
        tolerance: given("tolerance").map(tolerance).transpose()?,
        ignores_case: ignores_case
            .map_or(Some(false), Value::as_bool)
            .ok_or("`ignoreCase` must be true or false")?,
        is_exact: false,
    })
}
