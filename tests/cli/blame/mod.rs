//! A wrong program never exits 0, and a right one is never blamed. The rules themselves are tested
//! in `judge`; here real programs give the evidence.

mod false_passes;
mod flaky;
mod reference;
mod samples;
mod which_problem;

use serde_json::{Value, json};

use crate::user::{Run, User, lacks, text};

pub fn with(fixture: &str) -> Option<User> {
    (!lacks("python3") && !lacks("g++"))
        .then(|| User::with_copy_of(&format!("tests/fixtures/blame/{fixture}")))
}

pub fn fuzz(user: &User, arguments: &str) -> Run {
    user.run(&format!("fuzz {arguments} --seed 1 --json"))
}

/// The one case in doubt, of a run that blames nobody.
#[track_caller]
pub fn doubt(run: Run) -> Value {
    let mut report = run.exits(2).json();
    assert_eq!(report["findings"], json!([]));
    report["doubts"][0].take()
}

#[track_caller]
pub fn assert_holds(value: &Value, part: &str) {
    assert!(text(value).contains(part), "{part:?} is not in {value}");
}
