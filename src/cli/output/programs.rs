//! What is said of programs while they are built and run.

use std::collections::HashMap;
use std::sync::Mutex;

use indicatif::ProgressBar;

use super::terminal;
use crate::base::sync::lock;
use crate::program::Event;

#[derive(Default)]
pub struct Programs {
    /// A spinner for each that is being compiled, by its name.
    compiling: Mutex<HashMap<String, Option<ProgressBar>>>,
}

impl Programs {
    pub fn show(&self, event: Event<'_>) {
        let warning = match event {
            Event::Compiling(name) => {
                let spinner = terminal::busy(format!("compiling {name}"));
                return drop(lock(&self.compiling).insert(name.to_owned(), spinner));
            }
            Event::Compiled(name) => return drop(lock(&self.compiling).remove(name)),
            Event::RunsCold { program, why } => {
                format!("{program} runs cold, one process a case: {why}")
            }
            Event::GoesCold { program, why } => {
                format!("{program} runs cold from here on, one process a case: {why}")
            }
            Event::SeedPlaced { command } => format!(
                "the generator runs as `{command}`; if its seed goes elsewhere, write {{seed}} there"
            ),
            Event::SeedsItself { generator } => format!(
                "{generator} seeds itself, so the same --seed will not repeat this run; \
                 a saved input still replays"
            ),
            Event::OpensOwnFile { program, file } => format!(
                "{program} opens a file of its own, {}. It is given that for each case, \
                 but a judge would not do this: remove it before you submit",
                file.display()
            ),
        };
        terminal::warning(warning);
    }
}
