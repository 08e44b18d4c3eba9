//! Everything that a session reports while it works.

use std::path::{Path, PathBuf};

use super::replay::rerun::Replayed;
use super::replay::scope::Scope;
use crate::base::error::Error;
use crate::campaign::{self, Plan, Summary};
use crate::corpus::Record;
use crate::input::InputModel;
use crate::package::{Part, PassedOver};
use crate::program::function::Signature;
use crate::puzzles::Puzzle;
use crate::{program, repair};

pub(crate) enum Event<'a> {
    Notice(Notice<'a>),
    Program(program::Event<'a>),

    /// The inputs up to this size are being listed, which can take a while.
    Listing(u32),
    RunStarted(&'a Plan<'a>),
    Run(&'a Plan<'a>, campaign::Event<'a>),
    RunEnded(&'a Plan<'a>, &'a Summary),
    /// The run is over, and so are the searches for fixes, which the summary now holds too.
    Finished(&'a Plan<'a>, &'a Summary, &'a [FixSearch]),

    /// A package's submissions have been through this many of its tests.
    Testing {
        done: usize,
        all: usize,
    },

    /// With the solver's name.
    FixSearchStarted(&'a str),
    /// With the patch file of a fix that has been found, unless that could not be written.
    FixSearch(repair::Event<'a>, Option<&'a Path>),
    FixSearchEnded(&'a FixSearch),

    ReplayStarted(&'a Scope),
    Replayed {
        path: &'a Path,
        record: &'a Record,
        result: &'a Replayed<'a>,
        search: Option<&'a FixSearch>,
    },

    /// A saved case has been listed, added, merged or exported.
    Case(&'a Path, &'a Record),
    /// One file cannot be used, and the others go on.
    BadFile(&'a Error),

    /// A run is over, perhaps with an error, and the next waits for a file to be saved.
    Watching(Option<&'a Error>),
    Changed(&'a Path),

    /// With the solver's name.
    ProofStarted(&'a str),
    /// How many nodes the proof holds.
    ProofGrew(u64),
}

/// A choice that was made for the user, or something else that they should know.
pub(crate) enum Notice<'a> {
    FreshSeed(u64),
    PuzzleFromPath(&'a Puzzle),
    ProblemFromFolder(&'a Path),
    ProblemFromNumber {
        number: u32,
        folder: &'a Path,
    },
    /// The files beside the solver were taken, though its name has a problem's number.
    NumberIgnored {
        number: u32,
        solver: &'a Path,
    },
    /// The files that got their part from their names.
    PartsTaken(&'a [(Part, String)]),
    /// A case is the arguments of this function.
    Calling(&'a Signature),
    CheckerUnused(&'a Path),
    SamplesPassedOver(&'a [PassedOver]),
    /// With the cause.
    StatementUnused(&'a str),
    /// A demand of the package that no verdict here depends on.
    NotChecked(&'a str),
    NoDerivedCases(&'a Error),
    /// The cases are derived from a description that has guesses in it.
    CasesGuessed(&'a InputModel),
    OnlyWallClock,
    WaitingForInput,
    /// The input has an answer, but the judge would not ask it.
    NeverAsked {
        file: &'a str,
        why: &'a str,
    },
    /// A program has failed whose source could be searched for a fix.
    CouldLookForFix,
    NoSourceToFix(&'a str),
    FixOutOfTime,
    /// The generator that made a saved case would give a fix fresh cases.
    FixNeedsGenerator(&'a str),
    FixNotSaved(&'a Error),
    TestAdded(&'a Path),
    TestNotAdded(&'a Error),
    NoCorpusYet(&'a Path),
    ExportedSeveralProblems,
}

/// What came of the search for one solver's fix.
pub(crate) struct FixSearch {
    pub solver: String,
    pub report: repair::Report,
    /// For each fix, unless it could not be written.
    pub patch_files: Vec<Option<PathBuf>>,
}

impl FixSearch {
    pub fn patch_file(&self, rank: usize) -> Option<&Path> {
        self.patch_files.get(rank)?.as_deref()
    }
}
