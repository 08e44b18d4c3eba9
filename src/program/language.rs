//! The languages that are built from source, and what the judge allows each.

use std::path::Path;
use std::time::Duration;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Language {
    C,
    Cpp,
    Python,
    Java,
    JavaScript,
    Rust,
}

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" | "cp" => Self::Cpp,
            "py" | "py3" | "pypy" | "pypy3" => Self::Python,
            "java" => Self::Java,
            "js" | "cjs" | "mjs" => Self::JavaScript,
            "rs" => Self::Rust,
            _ => return None,
        })
    }

    /// Baekjoon's time and memory limits for this language, given the problem's.
    pub(super) fn allowance(self, time: Duration, memory: u64) -> (Duration, u64) {
        let (time_factor, seconds, memory_factor, mebibytes) = match self {
            Self::C | Self::Cpp => (1, 0, 1, 0),
            Self::Rust => (1, 0, 1, 16),
            Self::Java => (2, 1, 2, 16),
            Self::Python => (3, 2, 2, 32),
            Self::JavaScript => (3, 2, 2, 0),
        };
        (
            time * time_factor + Duration::from_secs(seconds),
            memory * memory_factor + (mebibytes << 20),
        )
    }

    /// Whether starting a process costs many milliseconds.
    pub(super) fn has_runtime(self) -> bool {
        matches!(self, Self::Python | Self::Java | Self::JavaScript)
    }
}
