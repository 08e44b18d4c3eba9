//! `problem.yaml`, and the files in which DOMjudge's users state a time limit beside it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;

use crate::base::error::{Error, Result};
use crate::base::text::{LARGEST_TEXT, pattern};
use crate::package::layout::{Convention, Metadata};
use crate::package::readers::{positive, yaml};
use crate::package::text_file::read_text;
use crate::package::time_limit::TimeRule;
use crate::program::build::Site;

const LEGACY_VERSIONS: [&str; 2] = ["legacy", "legacy-icpc"];
const NEWER_VERSIONS: [&str; 4] = ["2025-09", "2025-09-draft", "2023-07", "2023-07-draft"];
const KNOWN_TYPES: [&str; 6] = [
    "pass-fail",
    "scoring",
    "interactive",
    "default",
    "custom",
    "score",
];

/// What the specification calls a typical system's default.
const USUAL_MEBIBYTES: f64 = 2048.0;

pub(super) struct ProblemYaml {
    pub is_legacy: bool,
    path: PathBuf,
    fields: Value,
    /// The words of `type` and of `validation`.
    types: Vec<String>,
}

impl ProblemYaml {
    pub fn read(path: &Path) -> Result<Self> {
        let fields = yaml::read_map(path)?;
        let version = match &fields["problem_format_version"] {
            Value::Null => LEGACY_VERSIONS[0].to_owned(),
            version => yaml::scalar(version).unwrap_or_default(),
        };
        let is_legacy = LEGACY_VERSIONS.contains(&&*version);
        if !is_legacy && !NEWER_VERSIONS.contains(&&*version) {
            return Err(Error::unsupported(
                path,
                format!("the format version `{version}`"),
            ));
        }
        let types = [
            yaml::words(&fields, "type", path)?,
            yaml::words(&fields, "validation", path)?,
        ]
        .concat();
        if let Some(other) = types
            .iter()
            .find(|word| !KNOWN_TYPES.contains(&word.as_str()))
        {
            return Err(Error::unsupported(
                path,
                format!("a problem of the type `{other}`"),
            ));
        }
        if fields["constants"]
            .as_object()
            .is_some_and(|constants| !constants.is_empty())
        {
            return Err(Error::unsupported(path, "`constants`"));
        }
        Ok(Self {
            is_legacy,
            path: path.to_owned(),
            fields,
            types,
        })
    }

    pub fn damaged(&self, cause: impl ToString) -> Error {
        Error::damaged(&self.path, cause)
    }

    fn is(&self, word: &str) -> bool {
        self.types.iter().any(|own| own == word)
    }

    pub fn is_interactive(&self) -> bool {
        self.is("interactive")
    }

    pub fn is_scoring(&self) -> bool {
        self.is("scoring")
    }

    /// Whether an accepted output may still get less than the full score.
    pub fn scores_each_output(&self) -> bool {
        self.is("score") || self.is_scoring() && !self.is_legacy
    }

    pub fn has_custom_validation(&self) -> bool {
        self.is("custom") || self.is_interactive()
    }

    pub fn validator_flags(&self) -> Result<Vec<String>> {
        yaml::words(&self.fields, "validator_flags", &self.path)
    }

    /// A time limit that is yet to be measured is one second here.
    pub fn metadata(&self) -> Result<Metadata> {
        let bytes = |mebibytes: f64| (mebibytes * f64::from(1 << 20)) as u64;
        let memory = bytes(self.limit(&["memory"])?.unwrap_or(USUAL_MEBIBYTES));
        let mut metadata =
            Metadata::with_limits(self.time_limit()?.unwrap_or(Duration::from_secs(1)), memory);
        metadata.convention = Convention::Kattis;
        metadata.judge_rules.site = Site::Kattis;
        metadata.judge_rules.limits.output = self
            .limit(&["output"])?
            .map_or(LARGEST_TEXT, bytes)
            .min(LARGEST_TEXT);
        Ok(metadata)
    }

    /// `None` if the time limit is stated.
    pub fn time_rule(&self) -> Result<Option<TimeRule>> {
        let multiplier = match self.is_legacy {
            true => self.limit(&["time_multiplier"])?.unwrap_or(5.0),
            false => self
                .limit(&["time_multipliers", "ac_to_time_limit"])?
                .unwrap_or(2.0),
        };
        let resolution = Duration::from_secs_f64(self.limit(&["time_resolution"])?.unwrap_or(1.0));
        Ok(self.time_limit()?.is_none().then_some(TimeRule {
            multiplier,
            resolution,
        }))
    }

    fn time_limit(&self) -> Result<Option<Duration>> {
        let mut seconds = self.limit(&["time_limit"])?;
        for (name, form) in [
            (".timelimit", r"(\S+)"),
            (
                "domjudge-problem.ini",
                r#"(?m)^\s*timelimit\s*=\s*['"]?([^'"\s]+)"#,
            ),
        ] {
            let path = self.path.with_file_name(name);
            if seconds.is_none()
                && path.is_file()
                && let Some(found) = pattern(form).captures(&read_text(&path)?)
            {
                seconds = Some(positive(found[1].parse().ok(), "the time limit", &path)?);
            }
        }
        Ok(seconds.map(Duration::from_secs_f64))
    }

    fn limit(&self, keys: &[&str]) -> Result<Option<f64>> {
        let value = keys
            .iter()
            .fold(&self.fields["limits"], |map, key| &map[key]);
        let number = yaml::scalar(value).and_then(|text| text.parse().ok());
        (!value.is_null())
            .then(|| positive(number, &format!("`{}`", keys.join(".")), &self.path))
            .transpose()
    }
}
