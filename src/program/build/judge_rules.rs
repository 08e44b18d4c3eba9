//! What a problem's judge allows, and from that the limits of one program.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::os::Limits;

/// The judge whose conventions a problem follows, where judges differ.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Site {
    Baekjoon,
    TestcaseAc,
    Kattis,
}

#[derive(Debug, Clone)]
pub(crate) struct JudgeRules {
    pub site: Site,
    pub limits: Limits,
    /// Nobody has stated the time limit.
    pub is_time_assumed: bool,
    /// Whether a language's allowance is added to the limits.
    pub gives_allowances: bool,
    /// Files that the problem pins to a dialect, such as `cpp14` or `pypy3`.
    pub tags: Vec<(PathBuf, String)>,
    /// The main file of a program that has several, with each of the others.
    pub companions: Vec<(PathBuf, PathBuf)>,
    /// Sources that the judge adds to every solver in their language.
    pub included: Vec<PathBuf>,
}

impl JudgeRules {
    pub fn baekjoon(limits: Limits) -> Self {
        Self {
            site: Site::Baekjoon,
            limits,
            is_time_assumed: false,
            gives_allowances: true,
            tags: Vec::new(),
            companions: Vec::new(),
            included: Vec::new(),
        }
    }

    pub(super) fn limits_with(&self, allowance: Allowance) -> Limits {
        if !self.gives_allowances {
            return self.limits;
        }
        let Limits {
            time,
            memory,
            output,
        } = self.limits;
        Limits {
            time: time * allowance.time_factor + Duration::from_secs(allowance.extra_seconds),
            memory: memory * allowance.memory_factor + (allowance.extra_mebibytes << 20),
            output,
        }
    }

    pub fn tag_of(&self, path: &Path) -> Option<String> {
        paired_with(path, &self.tags).next()
    }

    pub fn companions_of(&self, path: &Path) -> Vec<PathBuf> {
        paired_with(path, &self.companions).collect()
    }
}

fn paired_with<'a, T: Clone>(
    path: &Path,
    pairs: &'a [(PathBuf, T)],
) -> impl Iterator<Item = T> + use<'a, T> {
    let path = path.canonicalize().ok();
    let is_it = move |(file, _): &&(PathBuf, T)| path.is_some() && file.canonicalize().ok() == path;
    pairs.iter().filter(is_it).map(|(_, value)| value.clone())
}

/// What Baekjoon adds to a problem's limits for a language that needs more time or memory.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Allowance {
    pub time_factor: u32,
    pub extra_seconds: u64,
    pub memory_factor: u64,
    pub extra_mebibytes: u64,
}

impl Allowance {
    pub const NONE: Self = Self {
        time_factor: 1,
        extra_seconds: 0,
        memory_factor: 1,
        extra_mebibytes: 0,
    };
}

/// A judge lets the stack grow about as far as memory. This stops just short of that, so that
/// endless recursion is a crash.
pub(crate) fn stack_size(limits: Limits) -> u64 {
    let margin = (limits.memory / 8).min(16 << 20);
    (limits.memory - margin).min(1 << 30)
}
