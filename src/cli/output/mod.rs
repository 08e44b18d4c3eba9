//! Everything that is shown, to people and as JSON. `screen` receives a session's events.

mod cases;
mod commands;
mod cost;
mod coverage;
mod difference;
mod doubt;
pub(super) mod evidence;
pub(super) mod finding;
pub(super) mod fix;
mod groups;
pub(super) mod json;
mod notices;
mod passed;
mod plot;
mod progress;
pub(super) mod proof;
pub(super) mod puzzles;
pub(super) mod replay;
pub(super) mod screen;
mod search;
mod short_finding;
pub(super) mod status;
mod summary;
pub(super) mod terminal;
mod timing;
pub(super) mod trace;
pub(super) mod verify;
