//! Everything besides the problem, the seed and the shard that decides which cases a campaign runs
//! and how they end. A campaign may resume only under the same settings.

use serde::{Deserialize, Serialize};

use super::plan::Plan;
use super::search;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Settings {
    solvers: Vec<SolverSettings>,
    generator_version: String,
    profile: String,
    keep_going: bool,
    no_known: bool,
    shrink_budget: Option<u32>,
    /// The flags that make the comparison of outputs lenient or exact.
    comparison: Option<String>,
    /// The size, and a hash of the description if there is one.
    exhaustive: Option<String>,
    pub derived_version: Option<String>,
    pub search_version: Option<u32>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct SolverSettings {
    name: String,
    hash: String,
    flags: String,
}

impl Settings {
    pub(super) fn of(plan: &Plan<'_>) -> Self {
        let solvers = plan.solvers.iter().map(|solver| SolverSettings {
            name: solver.name().to_owned(),
            hash: solver.fingerprint(),
            flags: solver.flags().join(" "),
        });
        let exhaustive = plan
            .source
            .enumeration()
            .map(|inputs| format!("{} {}", inputs.largest_size(), inputs.fingerprint()));
        Self {
            solvers: solvers.collect(),
            generator_version: plan.problem.inputs.version(),
            profile: plan.profile_name(),
            keep_going: plan.keep_going,
            no_known: !plan.known,
            shrink_budget: plan.shrink_budget,
            comparison: Some(plan.problem.leniency.flags().join(" "))
                .filter(|flags| !flags.is_empty()),
            exhaustive: exhaustive.map(|text| text.trim_end().to_owned()),
            derived_version: plan.source.derived().map(|derived| derived.version()),
            search_version: plan.is_guided.then_some(search::VERSION),
        }
    }

    pub(super) fn changes_to(&self, later: &Self) -> Vec<String> {
        let pairs = self.labelled().into_iter().zip(later.labelled());
        let mut changes: Vec<String> = pairs
            .filter_map(|((label, before), (_, after))| change(label, before, after))
            .collect();
        // Another list of solvers says all that there is to say of them.
        if self.names() == later.names() {
            for (before, after) in self.solvers.iter().zip(&later.solvers) {
                let label = format!("the content of the program {}", before.name);
                changes.extend(change(&label, Some(&before.hash), Some(&after.hash)));
                let label = format!("the set of options for {}", before.name);
                let [before, after] =
                    [before, after].map(|solver| Some(format!("[{}]", solver.flags)));
                changes.extend(change(&label, before, after));
            }
        }
        changes
    }

    fn names(&self) -> String {
        Vec::from_iter(self.solvers.iter().map(|solver| solver.name.as_str())).join(", ")
    }

    /// Each setting as a message names and shows it.
    fn labelled(&self) -> [(&'static str, Option<String>); 10] {
        let on_or_off = |is_on: bool| Some(if is_on { "on" } else { "off" }.to_owned());
        let shrink_budget = self
            .shrink_budget
            .map_or("the default".to_owned(), |budget| budget.to_string());
        [
            ("--exhaustive", self.exhaustive.clone()),
            ("--keep-going", on_or_off(self.keep_going)),
            ("--no-known", on_or_off(self.no_known)),
            ("--profile", Some(self.profile.clone())),
            ("--shrink-budget", Some(shrink_budget)),
            (
                "the source of derived cases (the description, statement or samples, or --no-derived)",
                self.derived_version.clone(),
            ),
            (
                "the version of the guided search (none with --no-feedback)",
                self.search_version.map(|version| version.to_string()),
            ),
            ("the comparison", self.comparison.clone()),
            (
                "the version of the generators and tests",
                Some(self.generator_version.clone()),
            ),
            ("the list of solvers", Some(self.names())),
        ]
    }
}

/// One way in which two runs are not the same, in words. `None` if the values are equal.
pub(super) fn change<T: ToString>(
    label: &str,
    before: Option<T>,
    after: Option<T>,
) -> Option<String> {
    let [before, after] = [before, after].map(|value| value.as_ref().map(T::to_string));
    (before != after).then(|| {
        let [before, after] = [&before, &after].map(|value| value.as_deref().unwrap_or("not set"));
        format!("{label} changed from {before} to {after}")
    })
}
