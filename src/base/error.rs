//! Failures of boardfuzz itself. A solver's failure is never one of these: it is a finding.

use std::io;
use std::path::{Path, PathBuf};

use crate::base::text::{InputError, counted};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    /// The arguments are wrong or do not go together.
    #[error("{0}")]
    Usage(String),
    /// The text is the cause, as the rules or the validator give it.
    #[error("{0}")]
    IllegalInput(String),
    #[error("{owner} has no {what}")]
    Lacks { owner: String, what: &'static str },
    #[error("{} is no problem folder: it has no problem.yaml, problem.xml, info.toml or `correct*` program (see `boardfuzz new`)", .0.display())]
    NoProblemFolder(PathBuf),
    #[error("there is no campaign in {}", .0.display())]
    NoCampaign(PathBuf),
    #[error("another process is already running the campaign in {}", .0.display())]
    CampaignInUse(PathBuf),
    #[error(
        "the campaign in {} cannot resume: {}. Undo that, or give --campaign a new folder",
        folder.display(),
        changes.join("; ")
    )]
    CampaignChanged {
        folder: PathBuf,
        changes: Vec<String>,
    },
    /// The work was done and came to nothing; the text says what was looked for.
    #[error("{0}")]
    NothingFound(String),
    /// Each of the things was named when it was skipped.
    #[error("{} had to be skipped", counted(*count, what))]
    Skipped { count: u64, what: &'static str },
    #[error("cannot {action}: {source}")]
    System { action: String, source: io::Error },
    #[error("unknown {what} `{name}`; choose from: {}", choices.join(", "))]
    Unknown {
        what: &'static str,
        name: String,
        choices: Vec<String>,
    },
    #[error(transparent)]
    Input(#[from] InputError),
    /// An input description is wrong. It shows the file, the line and the column.
    #[error("{0}")]
    Description(String),
    #[error("{what} is larger than the limit of {} MiB", limit >> 20)]
    TooLarge { what: String, limit: u64 },
    #[error("cannot {action} {}: {source}", path.display())]
    Io {
        action: &'static str,
        path: PathBuf,
        source: io::Error,
    },
    #[error("{} is not a regular file", .0.display())]
    NotRegularFile(PathBuf),
    #[error("{} is damaged: {cause}", path.display())]
    Damaged { path: PathBuf, cause: String },
    #[error(
        "{} has format {found}, and this boardfuzz reads up to format {supported}; upgrade boardfuzz",
        path.display()
    )]
    NewerFormat {
        path: PathBuf,
        found: u64,
        supported: u64,
    },
    #[error("{file} needs `{tool}`, which was not found; install it or name another with --{flag}")]
    MissingTool {
        file: String,
        tool: String,
        flag: &'static str,
    },
    #[error("{file} needs {library}, {advice}")]
    MissingLibrary {
        file: String,
        library: &'static str,
        advice: &'static str,
    },
    #[error("{file} does not compile:\n{messages}")]
    Compile {
        file: String,
        messages: String,
        /// All the lines that the compiler complains of, counted from 1.
        lines: Vec<usize>,
    },
    #[error("cannot run {file}: {cause}")]
    CannotRun { file: String, cause: String },
    #[error("{}: boardfuzz does not support {what}", path.display())]
    Unsupported { path: PathBuf, what: String },
    #[error("{0} reads the answer file, so it needs a reference; name one with --reference")]
    CheckerNeedsReference(String),
    /// The machine or a tool is at fault, or may be.
    #[error("cannot judge {program}: {cause}")]
    CannotJudge { program: String, cause: String },
    /// A reference, generator, validator or checker misbehaved, so nobody else can be blamed.
    #[error("{culprit} is broken: {cause}")]
    Broken { culprit: String, cause: String },
    /// It was written for its own few seeds, so such a case is only skipped.
    #[error("a jury's generator gives no legal input for a new seed: {0}")]
    NotGenerated(Box<Error>),
    #[error("{place}: {source}")]
    At { place: String, source: Box<Error> },
    #[error("no derived cases: {0}")]
    CannotDerive(String),
    #[error("cannot prove {subject}: {cause}")]
    CannotProve { subject: String, cause: String },
    #[error("cannot look for a fix for {program}: {cause}")]
    CannotFix { program: String, cause: String },
    #[error("cannot run every input: {0}")]
    CannotExhaust(String),
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    /// For `map_err`: says what was being done to which path.
    pub fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io {
            action,
            path: path.to_owned(),
            source,
        }
    }

    pub fn unsupported(path: &Path, what: impl ToString) -> Self {
        Self::Unsupported {
            path: path.to_owned(),
            what: what.to_string(),
        }
    }

    pub fn damaged(path: &Path, cause: impl ToString) -> Self {
        Self::Damaged {
            path: path.to_owned(),
            cause: cause.to_string(),
        }
    }

    /// Names the file or case that the error is about.
    pub fn at(self, place: impl ToString) -> Self {
        match self {
            Self::Interrupted => self,
            _ => Self::At {
                place: place.to_string(),
                source: Box::new(self),
            },
        }
    }
}
