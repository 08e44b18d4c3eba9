//! Everything that is shown, to people and as JSON.

mod assurance;
pub(super) mod cases;
mod commands;
mod derived;
mod difference;
pub(super) mod dispute;
pub mod evidence;
pub(super) mod finding;
pub(super) mod fix;
pub(super) mod json;
mod json_stream;
pub(super) mod programs;
pub(super) mod progress;
pub(super) mod proof;
pub(super) mod puzzles;
pub(super) mod replay;
pub(super) mod status;
pub(super) mod summary;
pub(super) mod terminal;
mod timing;
pub(super) mod trace;
