//! The flags that say how programs are built and run.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::tools::ToolFlags;
use super::values::{duration, size};
use crate::session::Options;

#[derive(Args)]
#[command(next_help_heading = "Running programs")]
pub struct ProgramFlags {
    /// Test this command, split as a shell would and run without one
    #[arg(long, value_name = "COMMAND")]
    command: Option<String>,
    #[command(flatten)]
    run: RunFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Running programs")]
pub struct RunFlags {
    /// Time for one case, such as 2s or 500ms [default: the judge's for the language]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    time_limit: Option<Duration>,
    /// Memory for one case, such as 512M or 1G [default: the judge's for the language]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory_limit: Option<u64>,
    /// Start a new process for every case, never a warm runtime
    #[arg(long)]
    cold: bool,
    #[command(flatten)]
    tools: ToolFlags,
    /// testlib.h, or its folder, for a problem's own programs
    #[arg(long, value_name = "PATH", env = "BOARDFUZZ_TESTLIB")]
    testlib: Option<PathBuf>,
}

impl ProgramFlags {
    pub fn options(self) -> Options {
        Options {
            command: self.command,
            ..self.run.options()
        }
    }
}

impl RunFlags {
    pub fn options(self) -> Options {
        Options {
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            cold: self.cold,
            toolchains: self.tools.0,
            testlib: self.testlib,
            ..Options::default()
        }
    }
}
