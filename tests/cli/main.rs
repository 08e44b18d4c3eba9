//! The real binary, end to end.

#![allow(clippy::unwrap_used)]

mod campaign;
mod corpus;
mod default_budget;
mod diagnosis;
mod faults;
mod differences;
mod file_forms;
mod folders;
mod fuzz;
mod input;
mod judge_rules;
mod machine_trouble;
mod own_files;
mod json_errors;
mod processes;
mod program;
mod replay;
mod skipped_cases;
mod snapshots;
mod special_files;
mod storage;
mod trace;
mod user;
mod verdicts;
mod warm_traps;
