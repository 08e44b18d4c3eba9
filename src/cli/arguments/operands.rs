//! What the operands of `fuzz` stand for: a problem, solvers, and loose files that play a part.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::casting::Casting;
use super::problem::Loader;
use crate::base::error::{Error, Result};
use crate::cli::output::terminal;
use crate::os;
use crate::package::Layout;
use crate::package::by_name::{self, Neighbours, Part};
use crate::package::by_number::{FETCH_COMMAND, folder_in, number_in, number_of, problems_near};
use crate::problem::Problem;
use crate::puzzles;

pub struct Operands<'a> {
    pub operands: &'a [PathBuf],
    /// Where to find a problem by its number.
    pub problems: Option<&'a Path>,
    pub loader: Loader<'a>,
}

impl Operands<'_> {
    /// The problem, and the names of the solvers.
    pub fn resolve(&self) -> Result<(Arc<Problem>, Vec<PathBuf>)> {
        let options = self.loader.options;
        let Some((first, rest)) = self.operands.split_first() else {
            return self.load(Casting::of(&[], options)?);
        };
        let text = first.to_string_lossy();
        let names_a_problem = first.is_dir() || puzzles::find(&text).is_ok();
        if let Some(number) = text
            .parse()
            .ok()
            .filter(|_| !names_a_problem && !first.exists() && !options.name_loose_files())
        {
            return Ok((self.numbered(number, first)?, rest.to_vec()));
        }
        // Beside --reference it may be the built-in name `reference`.
        if first.is_dir() || options.reference.is_none() && (names_a_problem || !first.is_file()) {
            return Ok((self.loader.named(first)?, rest.to_vec()));
        }
        if let Some(problem) = self.implied_by(first, rest)? {
            return Ok((problem, self.operands.to_vec()));
        }
        let casting = Casting::of(self.operands, options)?;
        match number_of(first) {
            Some(number) if casting.is_empty() => {
                Ok((self.numbered(number, first)?, self.operands.to_vec()))
            }
            _ => self.load(casting),
        }
    }

    /// The problem that a solver's path points to, unless the command names a problem's parts.
    fn implied_by(&self, solver: &Path, others: &[PathBuf]) -> Result<Option<Arc<Problem>>> {
        let options = self.loader.options;
        let is_a_generator = |file: &PathBuf| by_name::part_of(file) == Some(Part::Generator);
        if options.name_loose_files() || others.iter().any(is_a_generator) {
            return Ok(None);
        }
        if let Some(puzzle) = puzzles::numbered_in(solver).filter(|_| options.format.is_none()) {
            let (name, number) = (&puzzle.problem.name, puzzle.number);
            terminal::note(format!(
                "taking the puzzle {name} from the number {number} in the path"
            ));
            return self.loader.named(Path::new(name)).map(Some);
        }
        if others.iter().any(|file| by_name::part_of(file).is_some()) {
            return Ok(None);
        }
        let home = solver
            .parent()
            .filter(|home| *home != Path::new(""))
            .unwrap_or(Path::new("."));
        if Layout::is_at(home) {
            terminal::note(format!(
                "taking the problem from the folder {}",
                home.display()
            ));
            return self.loader.named(home).map(Some);
        }
        let number = number_in(&solver.file_name().unwrap_or_default().to_string_lossy());
        let is_there = |&number: &u32| {
            self.problems_for(solver)
                .is_some_and(|problems| folder_in(&problems, number).is_some())
        };
        let Some(number) = number.filter(is_there) else {
            return Ok(None);
        };
        let has_own_parts = Casting::of(self.operands, options)
            .is_ok_and(|casting| casting.parts.reference.is_some() && casting.parts.can_generate());
        if !has_own_parts {
            return self.numbered(number, solver).map(Some);
        }
        let by_number = os::command_line([
            "boardfuzz",
            "fuzz",
            &number.to_string(),
            &solver.to_string_lossy(),
        ]);
        if Neighbours::of(solver, self.operands).may_share_their_reference(number) {
            return Err(Error::Usage(format!(
                "the brute force beside {} may be for another of the problems there. \
                 Name it with --reference, or take problem {number} with\n  {by_number}",
                solver.display()
            )));
        }
        terminal::note(format!(
            "the files beside it go before the number in its name; for problem {number}: {by_number}"
        ));
        Ok(None)
    }

    fn problems_for(&self, file: &Path) -> Option<PathBuf> {
        self.problems
            .map(Path::to_owned)
            .or_else(|| problems_near(file))
    }

    fn numbered(&self, number: u32, file: &Path) -> Result<Arc<Problem>> {
        let problems = self.problems_for(file);
        let Some(folder) = problems
            .as_ref()
            .and_then(|problems| folder_in(problems, number))
        else {
            let cause = match problems {
                Some(problems) if problems.is_dir() => {
                    format!("{} does not have it", problems.display())
                }
                Some(problems) => format!(
                    "there is no folder {}. Fetch the problems with\n  {FETCH_COMMAND} {}",
                    problems.display(),
                    os::command_line([&problems.to_string_lossy()])
                ),
                None => format!(
                    "no clone of testcase-ac is here. Name one with --problems, or fetch it with\n  {FETCH_COMMAND}"
                ),
            };
            return Err(Error::Usage(format!(
                "problem {number} is not built in (see `boardfuzz list`), and {cause}\n\
                 Or bring your own files: boardfuzz fuzz SOLVER --reference BRUTE --generator GEN"
            )));
        };
        terminal::note(format!("taking problem {number} from {}", folder.display()));
        self.loader.named(&folder)
    }

    fn load(&self, casting: Casting) -> Result<(Arc<Problem>, Vec<PathBuf>)> {
        casting.ensure_inputs()?;
        casting.announce();
        let solver = casting
            .solvers
            .first()
            .map_or(Path::new("command"), PathBuf::as_path);
        Ok((
            self.loader.loose(casting.parts.clone(), solver)?,
            casting.solvers,
        ))
    }
}
