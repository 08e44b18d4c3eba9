//! The limits that editors and their kin save with a problem.

use std::path::Path;
use std::time::Duration;

use super::read_json;
use crate::base::error::Result;
use crate::base::text::pattern;
use crate::package::layout::Metadata;
use crate::package::readers::positive;
use crate::program::build::Source;

/// What a tool has saved of the problem's page, beside its samples.
#[derive(Default)]
pub(crate) struct StatedRules {
    pub(super) milliseconds: Option<f64>,
    pub(super) mebibytes: Option<f64>,
    pub(super) tolerance: Option<f64>,
    pub(super) is_baekjoon: bool,
    pub is_interactive: bool,
}

impl StatedRules {
    /// Those of the tool that has saved samples in `folder`, if it states any.
    pub(super) fn beside(folder: &Path, solver: &Path) -> Self {
        (Self::of_atcoder_tools(folder))
            .or_else(|| Self::of_acmx(folder))
            .or_else(|| Self::of_cp_editor(solver))
            .unwrap_or_default()
    }

    /// Another file of that name states nothing.
    fn of_atcoder_tools(folder: &Path) -> Option<Self> {
        let metadata = read_json(&folder.join("metadata.json")).ok()?;
        let judge = &metadata["judge"];
        Some(Self {
            milliseconds: metadata["timeout_ms"].as_f64(),
            tolerance: judge["diff"]
                .as_f64()
                .filter(|_| judge["judge_type"] == "decimal"),
            ..Self::default()
        })
    }

    fn of_acmx(folder: &Path) -> Option<Self> {
        let config = folder
            .ends_with("testcases")
            .then(|| folder.with_file_name("attic/config.json"));
        let problem = &read_json(&config?).ok()?["companionConfig"]["value"];
        Some(Self {
            milliseconds: problem["timeLimit"].as_f64(),
            mebibytes: problem["memoryLimit"].as_f64(),
            is_baekjoon: is_baekjoons(problem["url"].as_str()),
            ..Self::default()
        })
    }

    /// It begins the source with a comment that has the problem's address and its limits.
    fn of_cp_editor(solver: &Path) -> Option<Self> {
        let source = solver.is_file().then(|| Source::read(solver).ok())??.text;
        let stated = |name: &str, value: &str| {
            let line = pattern(&format!(r"(?m)^(?://|#) *{name} *: *{value}\s*$"));
            Some(line.captures(&source)?.get(1)?.as_str())
        };
        let number = |name, value| {
            stated(name, value)?
                .parse()
                .ok()
                .filter(|&it: &f64| it > 0.0)
        };
        Some(Self {
            milliseconds: number("Time Limit", r"(\d+) ms"),
            mebibytes: number("Memory Limit", r"(\d+) MB"),
            is_baekjoon: is_baekjoons(Some(stated("URL", r"(\S+)")?)),
            ..Self::default()
        })
    }

    pub fn metadata(&self, folder: &Path) -> Result<Metadata> {
        let mut metadata = Metadata::default();
        metadata.leniency.tolerance = self.tolerance;
        let rules = &mut metadata.judge_rules;
        if let Some(milliseconds) = self.milliseconds {
            let seconds = positive(Some(milliseconds / 1000.0), "the time limit", folder)?;
            rules.limits.time = Duration::from_secs_f64(seconds);
            (rules.is_time_assumed, rules.gives_allowances) = (false, self.is_baekjoon);
        }
        if self.mebibytes.is_some() {
            rules.limits.memory =
                (positive(self.mebibytes, "the memory limit", folder)?.ceil() as u64) << 20;
        }
        Ok(metadata)
    }
}

pub(super) fn is_baekjoons(url: Option<&str>) -> bool {
    url.is_some_and(|url| url.contains("acmicpc.net"))
}
