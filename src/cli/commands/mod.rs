//! One file a command: its flags, a call of the session, and what is printed of the result.

pub(super) mod corpus;
pub(super) mod describe;
pub(super) mod fuzz;
pub(super) mod generate;
pub(super) mod list;
pub(super) mod new;
pub(super) mod prove;
pub(super) mod replay;
pub(super) mod search;
pub(super) mod solve;
pub(super) mod status;
pub(super) mod trace;
pub(super) mod verify;
