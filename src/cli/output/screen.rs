//! The one receiver of a session's events. It keeps what is on the screen between them.

use std::collections::HashMap;

use indicatif::ProgressBar;

use super::fix::SearchView;
use super::progress::RunView;
use super::proof::ProofView;
use super::{cases, json, notices, replay, summary, terminal};
use crate::base::text::counted;
use crate::program;
use crate::session::event::Event;

/// How much is shown of a run.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Detail {
    /// Standard output is for one document alone.
    Json,
    #[default]
    Short,
    Verbose,
}

impl Detail {
    pub fn of(json: bool, verbose: bool) -> Self {
        match (json, verbose) {
            (true, _) => Self::Json,
            (_, true) => Self::Verbose,
            _ => Self::Short,
        }
    }
}

#[derive(Default)]
pub struct Screen {
    detail: Detail,
    /// A replay shows its fixes last, after all its cases.
    is_replay: bool,
    /// A spinner for each program that is being compiled, by its name.
    compiling: HashMap<String, Option<ProgressBar>>,
    /// A spinner for whatever goes before the run.
    waiting: Option<ProgressBar>,
    run: Option<RunView>,
    search: Option<SearchView>,
    proof: Option<ProofView>,
}

impl Screen {
    pub fn new(detail: Detail) -> Self {
        Self {
            detail,
            ..Self::default()
        }
    }

    pub fn draw(&mut self, event: Event<'_>) {
        let json = self.detail == Detail::Json;
        match event {
            Event::Notice(notice) => notices::of_session(notice, json),
            Event::Program(program::Event::Compiling(name)) => {
                let spinner = terminal::busy(format!("compiling {name}"));
                self.compiling.insert(name.to_owned(), spinner);
            }
            Event::Program(program::Event::Compiled(name)) => drop(self.compiling.remove(name)),
            Event::Program(event) => notices::of_program(event),

            Event::Listing(size) => {
                self.waiting = terminal::busy(format!("listing the inputs up to size {size}"))
            }
            Event::Testing { done: 0, all } => {
                let tests = counted(all as u64, "test");
                self.waiting = terminal::busy(format!("running the submissions on {tests}"))
            }
            Event::Testing { done, all } => {
                let message = format!("running the submissions on test {} of {all}", done + 1);
                self.waiting
                    .iter()
                    .for_each(|bar| bar.set_message(message.clone()));
            }
            Event::RunStarted(plan) => {
                self.waiting = None;
                self.run = Some(RunView::start(plan, self.detail));
            }
            Event::Run(plan, event) => {
                if let Some(view) = &mut self.run {
                    view.draw(plan, event);
                }
            }
            Event::RunEnded(plan, summary) => {
                if let Some(view) = self.run.take() {
                    view.finish(plan, summary);
                }
                if !json {
                    summary::print(plan, summary, self.detail == Detail::Verbose);
                }
            }
            Event::Finished(plan, summary, searches) => {
                if json {
                    terminal::json(&json::Fuzz::new(plan, summary, searches));
                }
                summary::warn_of_known_cases_left(summary);
            }

            Event::FixSearchStarted(solver) => {
                self.search = Some(SearchView::start(solver, !json && !self.is_replay))
            }
            Event::FixSearch(event, patch_file) => {
                if let Some(view) = &mut self.search {
                    view.draw(event, patch_file);
                }
            }
            Event::FixSearchEnded(search) => {
                if let Some(view) = self.search.take() {
                    view.finish(search);
                }
            }

            Event::ReplayStarted(scope) => {
                self.is_replay = true;
                replay::scope(scope);
            }
            Event::Replayed {
                path,
                record,
                result,
                search,
            } => replay::case(path, record, result, search, json),

            Event::Case(path, record) => cases::show(path, record, json),
            Event::BadFile(error) => cases::skipped(error),

            Event::Watching(error) => {
                error.into_iter().for_each(terminal::error);
                terminal::note("watching for changes; Ctrl-C ends this");
            }
            Event::Changed(file) => {
                *self = Self::new(self.detail);
                terminal::begin_anew(&format!("{} has changed", file.display()));
            }

            Event::ProofStarted(solver) => self.proof = Some(ProofView::start(solver)),
            Event::ProofGrew(nodes) => self.proof.iter().for_each(|view| view.show(nodes)),
        }
    }
}
