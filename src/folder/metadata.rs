//! `metadata.yaml`, as testcase-ac writes it.

use std::fs;
use std::path::Path;
use std::time::Duration;

use yaml_rust2::{Yaml, YamlLoader};

use crate::error::{Error, Result};
use crate::os::Limits;
use crate::text::decode;

/// For an input and for an output.
pub(super) const LARGEST_TEXT: u64 = 64 << 20;

pub(crate) struct Metadata {
    pub limits: Limits,
    pub has_no_input: bool,
}

impl Default for Metadata {
    fn default() -> Self {
        let limits = Limits {
            time: Duration::from_secs(2),
            memory: 256 << 20,
            output: LARGEST_TEXT,
        };
        Self {
            limits,
            has_no_input: false,
        }
    }
}

impl Metadata {
    /// The file is optional, and so is each key.
    pub(super) fn read(path: &Path) -> Result<Self> {
        let mut metadata = Self::default();
        if !path.exists() {
            return Ok(metadata);
        }
        let damaged = |cause: String| Error::Damaged {
            path: path.to_owned(),
            cause,
        };
        let text = decode(&fs::read(path).map_err(Error::io("read", path))?).replace('\u{a0}', " ");
        let documents =
            YamlLoader::load_from_str(&text).map_err(|error| damaged(error.to_string()))?;
        let fields = match documents.first() {
            None | Some(Yaml::Null) => return Ok(metadata),
            Some(fields @ Yaml::Hash(_)) => fields,
            Some(_) => {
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
            metadata.limits.time = Duration::from_millis(milliseconds);
        }
        if let Some(mebibytes) = limit("memoryLimitMb")? {
            metadata.limits.memory = mebibytes << 20;
        }
        metadata.has_no_input = fields["outputOnly"].as_bool() == Some(true);
        Ok(metadata)
    }
}
