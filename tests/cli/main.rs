//! The real binary, end to end.

#![allow(clippy::unwrap_used)]

mod blame;
mod campaign;
mod checkers;
mod comparison;
mod contest;
mod corpus;
mod descriptions;
mod diagnosis;
mod exhaustive;
mod false_alarms;
mod feedback;
mod file_io;
mod fix;
mod folders;
mod fuzz;
mod generators;
mod input;
mod interactive;
mod json_errors;
mod judge_environment;
mod judge_rules;
mod loose_files;
mod migration;
mod more_languages;
mod packages;
mod processes;
mod program;
mod prove;
mod replay;
mod snapshots;
mod source_files;
mod special_files;
mod speed;
mod statements;
mod storage;
mod timing;
mod toolchains;
mod trace;
mod user;
mod validator_bounds;
mod verdicts;
mod verify;
mod warm_runs;
