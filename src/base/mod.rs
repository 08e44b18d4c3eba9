//! What every other module builds on: errors, text, files, threads, random numbers and hashes.

pub(crate) mod digest;
pub(crate) mod error;
pub(crate) mod file;
pub(crate) mod folder;
pub(crate) mod rng;
#[cfg(test)]
pub(crate) mod seeded;
pub(crate) mod stop;
pub(crate) mod sync;
pub(crate) mod text;
