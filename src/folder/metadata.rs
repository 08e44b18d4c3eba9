//! `metadata.yaml`, as testcase-ac writes it.

use std::path::Path;
use std::time::Duration;

use yaml_rust2::Yaml;

use super::yaml;
use crate::build::{JudgeRules, Site};
use crate::error::{Error, Result};
use crate::os::Limits;

/// For an input and for an output, as on testcase-ac.
pub(super) const LARGEST_TEXT: u64 = 80 << 20;

pub(crate) struct Metadata {
    pub judge: JudgeRules,
    pub has_no_input: bool,
    /// Several outputs are right.
    pub is_special_judge: bool,
}

impl Default for Metadata {
    fn default() -> Self {
        let limits = Limits {
            time: Duration::from_secs(2),
            memory: 256 << 20,
            output: LARGEST_TEXT,
        };
        Self {
            judge: JudgeRules::baekjoon(limits),
            has_no_input: false,
            is_special_judge: false,
        }
    }
}

impl Metadata {
    /// Of a problem folder. The file is optional, and so is each key.
    pub(super) fn read(folder: &Path) -> Result<Self> {
        let (mut metadata, path) = (Self::default(), folder.join("metadata.yaml"));
        metadata.judge.site = Site::TestcaseAc;
        if !path.exists() {
            return Ok(metadata);
        }
        let damaged = |cause: String| Error::Damaged {
            path: path.clone(),
            cause,
        };
        let fields = match yaml::read(&path)? {
            Yaml::Null => return Ok(metadata),
            fields @ Yaml::Hash(_) => fields,
            _ => {
                return Err(damaged(
                    "expected lines such as `timeLimitMs: 2000`".to_owned(),
                ));
            }
        };
        let limit = |key: &str| match fields[key] {
            Yaml::BadValue | Yaml::Null | Yaml::Integer(0) => Ok(None),
            Yaml::Integer(value @ 1..=100_000_000) => Ok(Some(value as u64)),
            _ => Err(damaged(format!(
                "`{key}` must be a whole number above zero"
            ))),
        };
        if let Some(milliseconds) = limit("timeLimitMs")? {
            metadata.judge.limits.time = Duration::from_millis(milliseconds);
        }
        if let Some(mebibytes) = limit("memoryLimitMb")? {
            metadata.judge.limits.memory = mebibytes << 20;
        }
        for (file, tag) in fields["codes"].as_hash().into_iter().flatten() {
            if let (Some(file), Some(tag)) = (file.as_str(), tag.as_str()) {
                metadata
                    .judge
                    .tags
                    .push((folder.join(file), tag.to_owned()));
            }
        }
        metadata.has_no_input = fields["outputOnly"].as_bool() == Some(true);
        metadata.is_special_judge = fields["isSpecialJudge"].as_bool() == Some(true);
        Ok(metadata)
    }
}
