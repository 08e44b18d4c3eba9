//! Everything besides the problem, the seed and the shard that decides which cases a campaign runs
//! and how they end. It may resume only under the same.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use super::plan::Plan;

// Released checkpoints hold these keys and values, so none may change. A key that one side lacks
// is a difference, so a new setting must be left out while it has the value that they ran with.
const SOLVERS: &str = "the list of solvers";
const GENERATOR_VERSION: &str = "the generator version";
const PROFILE: &str = "--profile";
const KEEP_GOING: &str = "--keep-going";
const NO_KNOWN: &str = "--no-known";
const SHRINK_BUDGET: &str = "--shrink-budget";
const COMPARISON: &str = "the comparison";
const EXHAUSTIVE: &str = "--exhaustive";
const DERIVED: &str = "derived cases";
// These two are followed by a solver's name.
const CONTENT_OF: &str = "the content of the program ";
const OPTIONS_OF: &str = "the set of options for ";

const ON: &str = "on";
const OFF: &str = "off";
const DEFAULT: &str = "the default";

/// What a message calls a key. Unlike the key, this is free to change.
fn label(key: &str) -> String {
    if let Some(solver) = key.strip_prefix(CONTENT_OF) {
        return format!("the content of the program {solver}");
    }
    if let Some(solver) = key.strip_prefix(OPTIONS_OF) {
        return format!("the set of options for {solver}");
    }
    match key {
        SOLVERS => "the list of solvers",
        GENERATOR_VERSION => "the generator version",
        DERIVED => "the source of derived cases (the description, or --no-derived)",
        flag => flag,
    }
    .to_owned()
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct ResumeSettings(BTreeMap<String, String>);

impl ResumeSettings {
    pub(super) fn of(plan: &Plan<'_>) -> Self {
        let on_or_off = |on: bool| if on { ON } else { OFF }.to_owned();
        let names: Vec<&str> = plan.solvers.iter().map(|solver| solver.name()).collect();
        let common = [
            (SOLVERS, names.join(", ")),
            (GENERATOR_VERSION, plan.problem.inputs.version()),
            (PROFILE, plan.profile_name()),
            (KEEP_GOING, on_or_off(plan.keep_going)),
            (NO_KNOWN, on_or_off(!plan.known)),
            (
                SHRINK_BUDGET,
                plan.shrink_budget
                    .map_or(DEFAULT.to_owned(), |budget| budget.to_string()),
            ),
        ];
        let mut settings = BTreeMap::from(common.map(|(key, value)| (key.to_owned(), value)));
        if let Some(derived) = plan.source.derived() {
            settings.insert(DERIVED.to_owned(), derived.version());
        }
        if let Some(inputs) = plan.source.enumeration() {
            let value = format!("{} {}", inputs.largest_size(), inputs.fingerprint());
            settings.insert(EXHAUSTIVE.to_owned(), value.trim_end().to_owned());
        }
        if let leniencies @ [_, ..] = plan.problem.leniency.flags().as_slice() {
            settings.insert(COMPARISON.to_owned(), leniencies.join(" "));
        }
        for solver in plan.solvers {
            let name = solver.name();
            settings.insert(format!("{CONTENT_OF}{name}"), solver.fingerprint());
            settings.insert(
                format!("{OPTIONS_OF}{name}"),
                format!("[{}]", solver.flags().join(" ")),
            );
        }
        Self(settings)
    }

    pub(super) fn has_derived_cases(&self) -> bool {
        self.0.contains_key(DERIVED)
    }

    pub(super) fn changes_to(&self, later: &Self) -> Vec<Change> {
        let mut keys: BTreeSet<&String> = self.0.keys().chain(later.0.keys()).collect();
        // Another list of solvers says all that the keys of those who came or went would.
        if self.0.get(SOLVERS) != later.0.get(SOLVERS) {
            keys.retain(|key| !key.starts_with(CONTENT_OF) && !key.starts_with(OPTIONS_OF));
        }
        let value = |settings: &Self, key: &str| settings.0.get(key).cloned();
        let change =
            |key: &String| Change::between(&label(key), value(self, key), value(later, key));
        keys.into_iter().filter_map(change).collect()
    }
}

/// One way in which two runs are not the same.
pub(crate) struct Change {
    label: String,
    before: Option<String>,
    after: Option<String>,
}

impl Change {
    /// `None` if the values are equal.
    pub(super) fn between<T: ToString>(
        label: &str,
        before: Option<T>,
        after: Option<T>,
    ) -> Option<Self> {
        let [before, after] = [before, after].map(|value| value.as_ref().map(T::to_string));
        (before != after).then(|| Self {
            label: label.to_owned(),
            before,
            after,
        })
    }
}

impl fmt::Display for Change {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [before, after] =
            [&self.before, &self.after].map(|value| value.as_deref().unwrap_or("not set"));
        write!(formatter, "{} changed from {before} to {after}", self.label)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_that_either_side_lacks_is_a_change() {
        let with = ResumeSettings(BTreeMap::from([("--later".to_owned(), ON.to_owned())]));
        let without = ResumeSettings(BTreeMap::new());
        assert_eq!(
            with.changes_to(&without)[0].to_string(),
            "--later changed from on to not set"
        );
        assert_eq!(
            without.changes_to(&with)[0].to_string(),
            "--later changed from not set to on"
        );
    }
}
