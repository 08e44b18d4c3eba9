//! A jury's own solutions, and the verdicts that their package promises.

use std::fmt;
use std::path::PathBuf;

use crate::program::outcome::Kind;

// Judges have fewer verdicts than boardfuzz has kinds.
pub(super) const WRONG_ANSWER: &[Kind] = &[Kind::WrongAnswer, Kind::OutputLimit];
pub(super) const RUN_TIME_ERROR: &[Kind] = &[Kind::Crash, Kind::Memory];
pub(super) const TOO_SLOW: &[Kind] = &[Kind::Timeout];
pub(super) const ANY_FAILURE: &[Kind] = &[
    Kind::WrongAnswer,
    Kind::OutputLimit,
    Kind::Crash,
    Kind::Memory,
    Kind::Timeout,
];

#[derive(Debug, Clone)]
pub(crate) struct Submission {
    /// Its file or folder, from the package's root.
    pub name: String,
    pub main_file: PathBuf,
    pub promise: Promise,
    /// The time limit must leave it room.
    pub sets_time_limit: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Promise {
    /// It fails some test in one of these ways, unless there are none.
    pub required: Vec<Kind>,
    /// It may fail a test in these ways too.
    pub permitted: Vec<Kind>,
    /// The tests after its first failure count too.
    pub binds_every_test: bool,
}

impl Promise {
    pub(super) fn fails(required: &[Kind]) -> Self {
        Self {
            required: required.to_vec(),
            ..Self::default()
        }
    }

    pub(super) fn or_also(mut self, permitted: &[Kind]) -> Self {
        self.permitted.extend(permitted);
        self
    }

    pub fn is_accepted(&self) -> bool {
        self.required.is_empty() && self.permitted.is_empty()
    }

    pub fn allows(&self, kind: Kind) -> bool {
        self.required.contains(&kind) || self.permitted.contains(&kind)
    }

    /// Whether the tests after one that fails in this way could still change the outcome.
    pub fn is_open_after(&self, kind: Kind) -> bool {
        self.allows(kind) && !self.required.is_empty() && !self.required.contains(&kind)
    }

    /// `failure` is the deciding one, if there was any.
    pub fn is_kept_by(&self, failure: Option<Kind>) -> bool {
        failure.map_or(self.required.is_empty(), |kind| {
            self.allows(kind) && !self.is_open_after(kind)
        })
    }
}

/// A kind, `passed`, `rejected` for any failure, or several of these joined by `-or-`.
impl fmt::Display for Promise {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut words, kinds) = match self.required.is_empty() {
            true => (vec!["passed".to_owned()], &self.permitted),
            false => (Vec::new(), &self.required),
        };
        let has_all = |verdict: &[Kind]| verdict.iter().all(|kind| kinds.contains(kind));
        if has_all(ANY_FAILURE) {
            words.push("rejected".to_owned());
        } else {
            let is_implied = |kind: &Kind| {
                [WRONG_ANSWER, RUN_TIME_ERROR]
                    .into_iter()
                    .any(|verdict| has_all(verdict) && verdict[1..].contains(kind))
            };
            words.extend(
                kinds
                    .iter()
                    .filter(|kind| !is_implied(kind))
                    .map(Kind::to_string),
            );
        }
        formatter.pad(&words.join("-or-"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_submission_may_be_wrong_on_the_way_to_its_timeout() {
        let promise = Promise::fails(TOO_SLOW).or_also(WRONG_ANSWER);
        assert!(promise.is_open_after(Kind::WrongAnswer));
        assert!(promise.is_kept_by(Some(Kind::Timeout)));
        for failure in [None, Some(Kind::WrongAnswer), Some(Kind::Crash)] {
            assert!(!promise.is_kept_by(failure), "{failure:?}");
        }
    }

    #[test]
    fn a_promise_is_named_as_a_judge_would_name_it() {
        for (promise, name) in [
            (Promise::default(), "passed"),
            (Promise::default().or_also(TOO_SLOW), "passed-or-timeout"),
            (Promise::fails(RUN_TIME_ERROR), "crash"),
            (
                Promise::fails(&[Kind::Timeout, Kind::Memory]),
                "timeout-or-memory",
            ),
            (Promise::fails(ANY_FAILURE), "rejected"),
        ] {
            assert_eq!(promise.to_string(), name);
        }
    }
}
