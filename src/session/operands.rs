//! What the operands of `fuzz` stand for: a problem, solvers, and loose files with a part.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::event::Notice;
use super::loose_files::LooseFiles;
use super::problem::Loader;
use crate::base::error::{Error, Result};
use crate::os;
use crate::package::by_name::{Neighbours, part_of};
use crate::package::by_number::{FETCH_COMMAND, folder_in, number_in, number_of, problems_near};
use crate::package::{Layout, Part, Parts};
use crate::problem::Problem;
use crate::puzzles;

impl Loader<'_> {
    /// The problem, and the names of the solvers.
    pub fn operands(&self, operands: &[PathBuf]) -> Result<(Arc<Problem>, Vec<PathBuf>)> {
        let given = &self.session.options.parts;
        let Some((first, rest)) = operands.split_first() else {
            return self.by_names(LooseFiles::of(&[], given)?);
        };
        // A package may come anywhere, and other folders are then solvers.
        let mut package = operands.iter().position(|path| Layout::is_meant(path));
        package = package.or_else(|| {
            operands
                .iter()
                .position(|path| path.is_dir())
                .filter(|_| first.is_file())
        });
        if let Some(position) = package.filter(|_| puzzles::find(&first.to_string_lossy()).is_err())
        {
            let mut solvers = operands.to_vec();
            return Ok((self.named(&solvers.remove(position))?, solvers));
        }
        let text = first.to_string_lossy();
        let is_puzzle = puzzles::find(&text).is_ok();
        if let Ok(number) = text.parse()
            && !is_puzzle
            && !first.exists()
            && !self.session.has_loose_files()
        {
            return Ok((self.by_number(number, first)?, rest.to_vec()));
        }
        // Beside --reference, what is no file may be the built-in solver `reference`.
        if first.is_dir() || given.reference.is_none() && (is_puzzle || !first.is_file()) {
            return Ok((self.named(first)?, rest.to_vec()));
        }
        if let Some(problem) = self.implied_by_path(first, operands)? {
            return Ok((problem, operands.to_vec()));
        }
        let loose = LooseFiles::of(operands, given)?;
        match number_of(first) {
            Some(number) if loose.has_no_parts() => {
                Ok((self.by_number(number, first)?, operands.to_vec()))
            }
            _ => self.by_names(loose),
        }
    }

    /// The problem that the first solver's path points to, unless the command names a problem's parts.
    fn implied_by_path(&self, solver: &Path, operands: &[PathBuf]) -> Result<Option<Arc<Problem>>> {
        let session = self.session;
        let parts: Vec<Part> = operands[1..]
            .iter()
            .filter_map(|file| part_of(file))
            .collect();
        if session.has_loose_files() || parts.contains(&Part::Generator) {
            return Ok(None);
        }
        if let Some(puzzle) = puzzles::numbered_in(solver)
            && session.options.parts == Parts::default()
        {
            session.notify(Notice::PuzzleFromPath(puzzle));
            return self.named(Path::new(&puzzle.problem.name)).map(Some);
        }
        if !parts.is_empty() {
            return Ok(None);
        }
        let folder = solver
            .parent()
            .filter(|folder| *folder != Path::new(""))
            .unwrap_or(Path::new("."));
        if Layout::is_at(folder) {
            session.notify(Notice::ProblemFromFolder(folder));
            return self.named(folder).map(Some);
        }
        self.implied_by_file_name(solver, operands)
    }

    /// The problem whose number is in the solver's name, unless the files beside it make one.
    fn implied_by_file_name(
        &self,
        solver: &Path,
        operands: &[PathBuf],
    ) -> Result<Option<Arc<Problem>>> {
        let number = number_in(&solver.file_name().unwrap_or_default().to_string_lossy());
        let is_there = |&number: &u32| {
            self.problems_for(solver)
                .is_some_and(|problems| folder_in(&problems, number).is_some())
        };
        let Some(number) = number.filter(is_there) else {
            return Ok(None);
        };
        let has_own_parts = LooseFiles::of(operands, &self.session.options.parts)
            .is_ok_and(|loose| loose.parts.reference.is_some() && loose.parts.can_generate());
        if !has_own_parts {
            return self.by_number(number, solver).map(Some);
        }
        if Neighbours::of(solver, operands).may_share_their_reference(number) {
            return Err(Error::Usage(format!(
                "the brute force beside {} may be for another of the problems there. \
                 Name it with --reference, or take problem {number} with\n  boardfuzz fuzz {number} {}",
                solver.display(),
                os::command_line([&solver.to_string_lossy()])
            )));
        }
        self.session
            .notify(Notice::NumberIgnored { number, solver });
        Ok(None)
    }

    fn problems_for(&self, file: &Path) -> Option<PathBuf> {
        self.session
            .options
            .problems
            .clone()
            .or_else(|| problems_near(file))
    }

    fn by_number(&self, number: u32, file: &Path) -> Result<Arc<Problem>> {
        let problems = self.problems_for(file);
        let folder = problems
            .as_ref()
            .and_then(|problems| folder_in(problems, number));
        let folder = folder.ok_or_else(|| missing_problem(number, problems.as_deref()))?;
        self.session.notify(Notice::ProblemFromNumber {
            number,
            folder: &folder,
        });
        self.named(&folder)
    }

    fn by_names(&self, loose: LooseFiles) -> Result<(Arc<Problem>, Vec<PathBuf>)> {
        loose.ensure_inputs()?;
        self.session.notify(Notice::PartsTaken(
            &loose.beyond(&self.session.options.parts),
        ));
        if let Some(checker) = loose.unused_checker() {
            self.session.notify(Notice::CheckerUnused(&checker));
        }
        let solver = loose.solvers.first().map(PathBuf::as_path);
        Ok((self.loose(&loose.parts, solver)?, loose.solvers))
    }
}

fn missing_problem(number: u32, problems: Option<&Path>) -> Error {
    let cause = match problems {
        Some(problems) if problems.is_dir() => format!("{} does not have it", problems.display()),
        Some(problems) => format!(
            "there is no folder {}. Fetch the problems with\n  {FETCH_COMMAND} {}",
            problems.display(),
            os::command_line([&problems.to_string_lossy()])
        ),
        None => format!(
            "no clone of testcase-ac is here. Name one with --problems, or fetch it with\n  {FETCH_COMMAND}"
        ),
    };
    Error::Usage(format!(
        "problem {number} is not built in (see `boardfuzz list`), and {cause}\n\
         Or bring your own files: boardfuzz fuzz SOLVER --reference BRUTE --generator GEN"
    ))
}
