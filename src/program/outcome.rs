//! How one run ended, as typed values. Their prose is only ever shown, never read back.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::os::{Exit, Limit, Limits};

/// How a solver failed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    /// It finished, and its answer was not accepted.
    WrongAnswer,
    /// It panicked, was killed by a signal or exited with a status other than 0.
    Crash,
    /// It passed the time limit.
    Timeout,
    /// It passed the memory limit.
    Memory,
    /// It printed more than the output limit.
    OutputLimit,
    /// The same input gave different results.
    Flaky,
}

impl Kind {
    /// Whether a busy machine can cause this kind of failure.
    pub(crate) fn depends_on_load(self) -> bool {
        matches!(self, Self::Timeout | Self::Memory)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::WrongAnswer => "wrong-answer",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::Memory => "memory",
            Self::OutputLimit => "output-limit",
            Self::Flaky => "flaky",
        })
    }
}

impl From<Limit> for Kind {
    fn from(limit: Limit) -> Self {
        match limit {
            Limit::Time => Self::Timeout,
            Limit::Memory => Self::Memory,
            Limit::Output => Self::OutputLimit,
        }
    }
}

/// The size in bytes of the largest input that may get the short time limit. On so small an input,
/// a slow run is an endless loop or an exponential search, and not a matter of degree.
pub(crate) const LARGEST_SHORT_LIMITED: usize = 2 << 10;

/// How closely a run must resemble the judge's. A program that has no host runs cold in every mode.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum RunMode {
    /// The case runs in a runtime that is already up, and again cold if it fails there.
    Warm,
    /// Like `Warm`, but a crash is not run again. The caller must lose nothing if it is false.
    WarmUnconfirmed,
    /// The case runs warm under the full limits, and is neither run again nor spot-checked.
    WarmOnce,
    /// Like `WarmOnce`, even if warm runs have been given up. It shows whether they cause a failure.
    WarmForced,
    /// Like `Warm`, but a small part of the time limit already counts as a timeout.
    ShortLimit,
    /// Like `ShortLimit` until the solver has been slow and still finished, and then like `Warm`.
    ShortLimitUnlessSlow,
    /// The case runs in a process of its own.
    Cold,
    /// Like `Cold`, while no other program runs.
    Alone,
    /// Like `Cold`, but the program is given no file of its own, exactly as on a judge.
    WithoutOwnFiles,
}

/// The rough cost of a solver's quickest run. Budgets depend on this and not on a clock, so
/// results repeat.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum RunCost {
    InProcess,
    Native,
    WarmRuntime,
    ColdRuntime,
}

/// What one run did, before anyone asks whether its answer is right.
#[derive(Debug, Clone, Default)]
pub(crate) struct Outcome {
    pub output: String,
    /// The start and the end of standard error.
    pub stderr: String,
    pub fault: Option<Fault>,
    /// What it and its interactor said, as `Dialogue` writes that.
    pub dialogue: Option<String>,
    /// The time that the process spent computing or sleeping.
    pub time: Duration,
    /// The peak memory of the process, in bytes.
    pub memory: u64,
    /// A warm run is no ground for blame until a cold one agrees.
    pub was_warm: bool,
    /// No other program ran meanwhile.
    pub was_alone: bool,
    /// A warm run of the same input whose result differed from this cold one.
    pub differing: Option<Box<Outcome>>,
}

impl Outcome {
    pub fn unconfirmed() -> Self {
        Self {
            fault: Some(Fault::Unconfirmed),
            was_warm: true,
            ..Self::default()
        }
    }

    pub fn has_timed_out(&self) -> bool {
        matches!(
            self.fault,
            Some(Fault::LimitExceeded {
                limit: Limit::Time,
                ..
            })
        )
    }

    /// Whether there was anything to judge.
    pub fn has_text(&self) -> bool {
        self.dialogue.is_some() || !self.output.trim_start().is_empty()
    }

    pub fn answer(output: String) -> Self {
        Self {
            output,
            ..Self::default()
        }
    }
}

/// Why a run did not end normally.
#[derive(Debug, Clone)]
pub(crate) enum Fault {
    Crash(Crash),
    LimitExceeded {
        limit: Limit,
        limits: Limits,
        /// The end of its standard error.
        excerpt: String,
    },
    /// The interactor rejected what the program said. The text says how.
    Rejected(String),
    /// The program and its interactor each waited for the other.
    Deadlock,
    /// The interactor itself went wrong, so the run says nothing of the program.
    InteractorFails {
        interactor: String,
        how: String,
    },
    /// A closure panicked, with this message.
    Panic(String),
    /// The run ended normally, and the same run under the sanitizers did not.
    Undefined(SanitizerReport),
    /// A warm run went wrong, and only a cold one could say how.
    Unconfirmed,
}

/// A process that ended badly by itself.
#[derive(Debug, Clone)]
pub(crate) struct Crash {
    pub exit: Exit,
    /// The runtime ended it, for an exception or a panic that nothing caught.
    pub is_uncaught: bool,
    pub exception: Option<String>,
    /// The innermost line of source that the runtime names.
    pub line: Option<u32>,
    /// The message of an `assert` that ended it, in a language where checkers reject that way.
    pub failed_assertion: Option<String>,
    pub out_of_memory: bool,
    pub may_be_stack_overflow: bool,
    /// The end of its standard error, without the runtime's noise.
    pub excerpt: String,
}

impl Crash {
    /// What crashes must share to count as one. Campaigns store it, so its form never changes.
    pub fn signature(&self) -> String {
        let mut parts = vec![self.exit.to_string()];
        parts.extend(self.exception.clone());
        parts.extend(self.line.map(|line| format!("line {line}")));
        parts.join(", ")
    }
}

impl Fault {
    /// Whether the program wanted more time, memory or stack than it had.
    pub fn is_exhaustion(&self) -> bool {
        let is_too_deep = |crash: &Crash| {
            let exception = crash.exception.as_deref();
            // A reference gets so much stack that a bad access is seldom an overflow.
            crash.may_be_stack_overflow && !crash.exit.is_bad_access()
                || matches!(exception, Some("RecursionError" | "StackOverflowError"))
        };
        self.is_costly() || matches!(self, Self::Crash(crash) if is_too_deep(crash))
    }

    /// Whether the run used up its time or its memory.
    pub fn is_costly(&self) -> bool {
        self.kind().depends_on_load() && !matches!(self, Self::Deadlock)
    }

    /// Whether it lies in what the program and its interactor said, which takes both to go right.
    pub fn is_of_the_dialogue(&self) -> bool {
        matches!(
            self,
            Self::Rejected(_) | Self::Deadlock | Self::InteractorFails { .. }
        )
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Crash(crash) if crash.out_of_memory => Kind::Memory,
            Self::Crash(_) | Self::Panic(_) | Self::Undefined(_) | Self::Unconfirmed => Kind::Crash,
            Self::LimitExceeded { limit, .. } => Kind::from(*limit),
            Self::Rejected(_) | Self::InteractorFails { .. } => Kind::WrongAnswer,
            Self::Deadlock => Kind::Timeout,
        }
    }
}

const DEADLOCK: &str = "both sides wait for each other: flush the output after every line, as with\n\
    `print(..., flush=True)`, `cout << endl` or `fflush(stdout)`, and read only what is sent";

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (headline, excerpt) = match self {
            Self::Panic(message) | Self::Rejected(message) => return formatter.write_str(message),
            Self::Deadlock => return formatter.write_str(DEADLOCK),
            Self::InteractorFails { interactor, .. } => {
                return write!(formatter, "{interactor} fails");
            }
            Self::Undefined(report) => return report.fmt(formatter),
            Self::Unconfirmed => return formatter.write_str("it did not end normally"),
            Self::Crash(crash) if crash.out_of_memory => {
                ("ran out of memory".into(), &crash.excerpt)
            }
            Self::Crash(crash) => (crash.exit.to_string(), &crash.excerpt),
            Self::LimitExceeded {
                limit,
                limits,
                excerpt,
            } => (exceeded(*limit, limits), excerpt),
        };
        formatter.write_str(format!("{headline}\n{excerpt}").trim_end())
    }
}

fn exceeded(limit: Limit, limits: &Limits) -> String {
    match limit {
        Limit::Time => format!("passed the time limit of {:?}", limits.time),
        Limit::Memory => format!("passed the memory limit of {} MiB", limits.memory >> 20),
        Limit::Output => format!("printed more than {} MiB", limits.output >> 20),
    }
}

/// What the sanitizers found, where a plain run says nothing or only that it crashed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct SanitizerReport {
    pub file: String,
    pub line: u32,
    pub cause: String,
    pub is_stack_overflow: bool,
    /// What found the fault, with its verb, such as "the sanitizers find".
    pub finder: &'static str,
}

impl fmt::Display for SanitizerReport {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            file,
            line,
            cause,
            finder,
            ..
        } = self;
        write!(formatter, "{finder} a fault at {file}:{line}: {cause}")
    }
}
