//! A run of many cases. Start with `case_loop`, which is what happens to each case. The rest
//! decides which cases there are, spreads them over threads, and keeps the results.

mod audit;
mod case_loop;
pub(crate) mod checkpoint;
pub(crate) mod counts;
pub(crate) mod derived_tally;
mod doubts;
mod estimate;
mod event;
mod failures;
mod finding;
mod forecast;
mod guide;
mod hunts;
mod known;
pub(crate) mod ledger;
mod no_verdict;
mod plan;
mod queue;
mod reference_log;
mod round;
mod run;
mod schedule;
pub(crate) mod search;
mod second_look;
mod settings;
mod source;
pub(crate) mod status;
mod summary;
#[cfg(test)]
mod tests;
mod ticker;
mod timing;
mod trial;
mod workers;

pub(crate) use event::{Activity, Event, Progress};
pub(crate) use finding::Finding;
pub(crate) use forecast::Forecast;
pub(crate) use known::SkippedCase;
pub(crate) use plan::{Budget, Plan, Shard, fresh_seed};
pub(crate) use run::Run;
pub(crate) use source::{CaseSource, Extent};
pub(crate) use summary::{Reach, Summary};
pub(crate) use timing::Timing;
