//! A program's instrumented build, which counts what a case makes it do. It only steers the search
//! for cases: nothing that it prints is ever judged.

mod report;
mod rewrite;
mod sites;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use super::build::{Build, Executable, Source};
use super::elf::Elf;
use super::languages::Language;
use super::outcome::RunMode;
use super::syntax::Tree;
use super::warm::WarmRunner;
use super::{Call, Program};
use crate::base::error::Result;
pub(crate) use report::{Block, Comparison, Feedback};
pub(crate) use rewrite::Probes;
pub(crate) use sites::Site;
use sites::Sites;

/// How a language's programs are made to count. Each way ends in the report that `report` reads.
#[derive(Clone, Copy)]
pub(crate) enum Instrumentation {
    /// The compiler inserts the calls, and this function makes that build.
    Compiled(fn(Build<'_>) -> Result<Executable>),
    /// The calls are written into the source, which is then built as usual.
    Rewritten(&'static Probes),
}

pub(super) struct Instrumented {
    runner: WarmRunner,
    sites: Sites,
}

impl Program {
    /// Whether the program has an instrumented build. The first call may have to compile it.
    pub fn build_instrumented(&self) -> bool {
        self.instrumented().is_some()
    }

    /// `None` if there is no such build, or if it has ended without a report.
    pub fn feedback(&self, input: &str) -> Result<Option<Feedback>> {
        let Some(Instrumented { runner, sites }) = self.instrumented() else {
            return self.settings.stop.check().map(|()| None);
        };
        let run = runner.run(Call::reading(input), RunMode::WarmOnce)?;
        let mut feedback = Feedback::read(&run.output);
        if let Some(feedback) = &mut feedback {
            feedback.blocks.retain(|block| sites.is_own(block.site));
            (feedback.comparisons).retain(|comparison| sites.is_own(comparison.site));
        }
        Ok(feedback)
    }

    /// The lines that have code, none of which is in these blocks. `None` if the build does not say
    /// where its blocks are.
    pub fn lines_outside(&self, blocks: impl Iterator<Item = Site>) -> Option<BTreeSet<u32>> {
        let mut lines = self.instrumented()?.sites.lines_outside(blocks)?;
        // A closing brace holds the code that runs only when an exception passes.
        let texts: Vec<&str> = self.text().lines().collect();
        lines.retain(|&line| {
            let text = texts.get((line as usize).wrapping_sub(1));
            text.is_some_and(|text| text.contains(char::is_alphanumeric))
        });
        Some(lines)
    }

    fn instrumented(&self) -> Option<&Instrumented> {
        let build = || {
            let (source, language) = self.source()?;
            let (executable, sites) = instrument(self.settings.silenced().build(source), language)?;
            let runner = self.runner_for(executable);
            Some(Instrumented { runner, sites })
        };
        self.instrumented.get_or_init(build).as_ref()
    }
}

fn instrument(build: Build<'_>, language: &Language) -> Option<(Executable, Sites)> {
    match language.instrumentation? {
        Instrumentation::Compiled(compile) => {
            let executable = compile(build).ok()?;
            let blocks = Elf::of(&executable).and_then(|elf| elf.blocks());
            Some((executable, Sites(blocks.unwrap_or_default())))
        }
        Instrumentation::Rewritten(probes) => build_with_probes(build, language, probes),
    }
}

pub(super) fn build_with_probes(
    build: Build<'_>,
    language: &Language,
    probes: &Probes,
) -> Option<(Executable, Sites)> {
    let tree = Tree::parse(&build.source.text, language.grammar)?;
    let (text, sites) = rewrite::with_probes(&tree, probes);
    let source = &Source {
        text,
        ..build.source.clone()
    };
    let executable = (language.build)(Build { source, ..build }).ok()?;
    Some((executable.with_environment(probes.environment), sites))
}
