//! The real binary, end to end.

#![allow(clippy::unwrap_used)]

mod backwards;
mod blame;
mod campaign;
mod checkers;
mod comparison;
mod contest;
mod corpus;
mod derived;
mod diagnosis;
mod exhaustive;
mod faults;
mod file_forms;
mod fix;
mod folders;
mod fuzz;
mod generators;
mod input;
mod json_errors;
mod judge_environment;
mod judge_rules;
mod machine_trouble;
mod migration;
mod more_languages;
mod own_files;
mod processes;
mod program;
mod prove;
mod replay;
mod short_way;
mod snapshots;
mod special_files;
mod storage;
mod timing;
mod trace;
mod user;
mod verdicts;
mod warm_traps;
