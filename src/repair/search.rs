//! Tries edits in rounds, the likeliest first; and then pairs of them.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::drafts::{Draft, Workshop};
use super::edit::Edit;
use super::examiner::Examiner;
use super::reach::Unreached;
use super::{Emit, Event, Report, Request, clues, edits, nonsense, patch};
use crate::base::error::{Error, Result};
use crate::base::sync::parallel_map;
use crate::corpus::Fix;
use crate::program::outcome::Kind;
use crate::program::syntax::Tree;

pub(crate) const MOST_FIXES: usize = 3;

/// After a fix, an edit that is this much rarer is not worth the wait. None is, unless its test is quick.
const RUNNER_UP: u32 = 7;
const QUICK_TEST: Duration = Duration::from_secs(2);

/// An edit up to this rarity is worth a build of its own, if the switch will not take it.
const LIKELY: u32 = 17;

const FIRST_ROUND: usize = 150;
const LATER_ROUNDS: usize = 500;

/// Of a round's schema. A Java method may not compile to more than 64 KiB.
const MOST_SCHEMA_BYTES: usize = 56 << 10;
const OWN_BUILDS_A_ROUND: usize = 6;

/// In runs on a small case, as is the budget.
const BUILD_COST: u64 = 250;
const VERIFICATION_COST: u64 = 600;

/// First edits that a second is looked for on top of.
const HALVES_TRIED: usize = 3;

/// The budget is counted in runs, so that a busy machine gets the same result. This only keeps a
/// very slow program from taking hours.
const LONGEST_SEARCH: Duration = Duration::from_secs(600);

struct Candidate {
    edit: Edit,
    draft: Draft,
}

pub(super) struct Search<'a> {
    request: &'a Request<'a>,
    emit: Emit<'a>,
    examiner: Examiner<'a>,
    report: &'a mut Report,
    spent: u64,
    deadline: Instant,
}

impl<'a> Search<'a> {
    pub fn new(request: &'a Request<'a>, emit: Emit<'a>, report: &'a mut Report) -> Result<Self> {
        let examiner = Examiner::new(request)?;
        Ok(Self {
            request,
            emit,
            examiner,
            report,
            spent: 0,
            deadline: Instant::now() + LONGEST_SEARCH,
        })
    }

    pub fn run(&mut self, tree: &Tree) -> Result<()> {
        let witness = self.examiner.suite.failing().next();
        let is_flaky = self.request.findings[0].kind == Some(Kind::Flaky);
        let witness = witness
            .filter(|_| !is_flaky)
            .ok_or_else(|| Error::CannotFix {
                program: self.request.program.name().to_owned(),
                cause: "it does not fail in the same way each time".to_owned(),
            })?;
        let budget = self.request.budget;
        let halves = self.single_edits(tree, witness, budget * 2 / 3)?;
        if !self.report.fixes.is_empty() {
            return Ok(());
        }
        let mut ranked = Vec::new();
        for half in halves.iter().take(4 * HALVES_TRIED) {
            let (left, mended) = self.examiner.what_is_left(&half.draft)?;
            ranked.extend(left.first().map(|&witness| (mended, witness, half)));
        }
        ranked.sort_by_key(|&(mended, ..)| Reverse(mended));
        for (_, witness, half) in ranked.into_iter().take(HALVES_TRIED) {
            let mended = Tree::parse(&half.edit.applied_to(&tree.text), tree.grammar);
            if let Some(mended) = mended.filter(|_| self.report.fixes.is_empty()) {
                self.single_edits(
                    &mended,
                    witness,
                    self.spent + budget.saturating_sub(self.spent) / 2,
                )?;
            }
        }
        Ok(())
    }

    /// Until there is a fix, or `spent` reaches `allowance`. Returns the halves of one: edits that
    /// mend the witness and break nothing, though other failures remain.
    fn single_edits(
        &mut self,
        tree: &Tree,
        witness: usize,
        allowance: u64,
    ) -> Result<Vec<Candidate>> {
        let (original, case) = (
            self.request.program,
            &self.examiner.suite.tests[witness].case,
        );
        let workshop = Workshop::new(original, tree)?;
        let clues = clues::gather(self.request, &tree.text, case)?;
        let patience = self
            .examiner
            .time_limit(witness)
            .max(original.time_limit() / 4);
        let unreached = Unreached::on(&case.input, patience, &workshop)?;
        let mut queue: VecDeque<Edit> = edits::propose(tree, &clues).into();
        queue.retain(|edit| !unreached.holds_all_of(edit));

        let (mut halves, mut size, mut can_share) = (Vec::new(), FIRST_ROUND, true);
        while !queue.is_empty() && self.report.fixes.is_empty() {
            if self.spent >= allowance || Instant::now() > self.deadline {
                self.report.was_cut_short = true;
                break;
            }
            let is_large = !self.examiner.suite.tests[witness].is_small();
            let (shared, alone) =
                next_round(&mut queue, if is_large { size / 3 } else { size }, |edit| {
                    workshop
                        .weight_of(edit)
                        .filter(|_| can_share && !edit.needs_own_build)
                });
            let Some(drafts) = self.build(&workshop, &shared, &alone, witness)? else {
                // The mistake comes and goes with the build, as undefined behaviour does.
                can_share = false;
                queue.extend(shared.into_iter().chain(alone));
                queue.make_contiguous().sort_by_key(|edit| edit.rarity);
                continue;
            };
            let refused = shared
                .iter()
                .zip(&drafts)
                .filter(|(edit, draft)| draft.is_none() && edit.rarity <= LIKELY);
            for (edit, _) in refused.rev() {
                queue.push_front(Edit {
                    needs_own_build: true,
                    ..edit.clone()
                });
            }
            let mut round: Vec<(Edit, Option<Draft>)> =
                shared.into_iter().chain(alone).zip(drafts).collect();
            round.sort_by_key(|(edit, _)| edit.rarity);
            halves.extend(self.try_round(&workshop, round, witness, allowance)?);
            size = LATER_ROUNDS;
        }
        Ok(halves)
    }

    /// A draft for each edit, in order. `None` if one with no edit does not behave as the program does.
    fn build(
        &mut self,
        workshop: &Workshop<'_>,
        shared: &[Edit],
        alone: &[Edit],
        witness: usize,
    ) -> Result<Option<Vec<Option<Draft>>>> {
        let builds: Vec<Option<&Edit>> = [None]
            .into_iter()
            .filter(|_| !shared.is_empty())
            .chain(alone.iter().map(Some))
            .collect();
        self.spent += BUILD_COST * builds.len() as u64;
        let examiner = &self.examiner;
        let built = parallel_map(&builds, self.request.jobs, |build| -> Result<_> {
            if let Some(edit) = build {
                return Ok(Some(vec![workshop.alone(edit)?]));
            }
            let drafts = workshop.together(shared)?;
            let Some(control) = &drafts.control else {
                return Ok(None);
            };
            let passing = Vec::from_iter(examiner.suite.passing().take(1));
            let is_faithful = examiner.screen(control, &passing)?.failed.is_none()
                && examiner.screen(control, &[witness])?.failed.is_some();
            Ok(is_faithful.then_some(drafts.each))
        });
        let built: Option<Vec<_>> = built
            .into_iter()
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .collect();
        Ok(built.map(|drafts| drafts.concat()))
    }

    fn try_round(
        &mut self,
        workshop: &Workshop<'_>,
        round: Vec<(Edit, Option<Draft>)>,
        witness: usize,
        allowance: u64,
    ) -> Result<Vec<Candidate>> {
        let round: Vec<Candidate> = round
            .into_iter()
            .filter_map(|(edit, draft)| {
                Some(Candidate {
                    edit,
                    draft: draft?,
                })
            })
            .collect();
        let (mut halves, mut mended_places, mut rarest_wanted) = (Vec::new(), Vec::new(), u32::MAX);
        let mut rest = round.into_iter().peekable();
        while rest
            .peek()
            .is_some_and(|next| next.edit.rarity < rarest_wanted)
            && self.report.fixes.len() < MOST_FIXES
        {
            if self.spent >= allowance || Instant::now() > self.deadline {
                self.report.was_cut_short = true;
                break;
            }
            let (few, cases): (Vec<Candidate>, _) = (
                rest.by_ref().take(32).collect(),
                self.examiner.screen_for(witness),
            );
            let examiner = &self.examiner;
            let screenings = parallel_map(&few, self.request.jobs, |candidate| {
                examiner.screen(&candidate.draft, &cases)
            });
            self.report.edits += few.len() as u64;
            (self.emit)(Event::Tried(self.report.edits));
            for (candidate, screening) in few.into_iter().zip(screenings) {
                let screening = screening?;
                self.spent += screening.cost;
                let is_wanted = candidate.edit.rarity < rarest_wanted
                    && self.report.fixes.len() < MOST_FIXES
                    && !mended_places.contains(&candidate.edit.splices[0].range);
                let is_hopeful = screening
                    .failed
                    .is_none_or(|at| at != witness && self.examiner.suite.tests[at].was_failed());
                if !is_wanted
                    || !is_hopeful
                    || nonsense::is_added(
                        workshop.tree,
                        &candidate.edit.applied_to(&workshop.tree.text),
                    )
                {
                    continue;
                }
                let fixes = self.report.fixes.len();
                let failed = match screening.failed {
                    None => self.examine(workshop, &candidate, witness, &cases)?,
                    failed => failed,
                };
                if self.report.fixes.len() > fixes {
                    let patience = (self.examiner.last_test_took < QUICK_TEST)
                        .then_some(candidate.edit.rarity + RUNNER_UP);
                    rarest_wanted = rarest_wanted.min(patience.unwrap_or(0));
                    mended_places.push(candidate.edit.splices[0].range.clone());
                } else if failed.is_some_and(|at| {
                    at != witness && self.examiner.suite.tests[at].was_passed != Some(true)
                }) {
                    halves.push(candidate);
                }
            }
        }
        Ok(halves)
    }

    /// Adds it to the fixes, or gives the case that it fails, if there is one to name.
    fn examine(
        &mut self,
        workshop: &Workshop<'_>,
        candidate: &Candidate,
        witness: usize,
        passed: &[usize],
    ) -> Result<Option<usize>> {
        let mut newer = self.examiner.screen_for(witness);
        newer.retain(|at| !passed.contains(at));
        let screening = self.examiner.screen(&candidate.draft, &newer)?;
        self.spent += screening.cost;
        if screening.failed.is_some() {
            return Ok(screening.failed);
        }
        self.spent += VERIFICATION_COST;
        let built = candidate.draft.real_build().map_or_else(
            || workshop.real_build(&candidate.edit),
            |built| Ok(Some(built)),
        )?;
        let Some(edited) = built else { return Ok(None) };
        (self.emit)(Event::Testing);
        if let Some(failed) = self.examiner.verify(&edited)? {
            return Ok(Some(failed));
        }
        if self.examiner.passes_by_luck(&edited, witness) {
            return Ok(None);
        }
        self.request.stop.check()?;
        self.keep(edited.text());
        Ok(None)
    }

    fn keep(&mut self, edited: &str) {
        let Some((source, _)) = self.request.program.source() else {
            return;
        };
        let patch = patch::patch(&source.name, &source.saved, &source.text, edited);
        let fix = Fix::new(
            patch::changes(&source.text, edited),
            self.examiner.tested(),
            patch,
        );
        (self.emit)(Event::Found(&fix));
        self.report
            .first_fix_after
            .get_or_insert(self.report.started.elapsed());
        self.report.fixes.push(fix);
    }
}

/// The next edits that share a build, and a few that are as likely and each need one.
fn next_round(
    queue: &mut VecDeque<Edit>,
    size: usize,
    weight_of: impl Fn(&Edit) -> Option<usize>,
) -> (Vec<Edit>, Vec<Edit>) {
    let (mut shared, mut alone, mut bytes) = (Vec::new(), Vec::new(), 0);
    while shared.len() < size
        && bytes < MOST_SCHEMA_BYTES
        && let Some(edit) = queue.pop_front()
    {
        match weight_of(&edit) {
            Some(weight) => {
                bytes += weight;
                shared.push(edit);
            }
            None => alone.push(edit),
        }
    }
    for later in alone
        .split_off(alone.len().min(OWN_BUILDS_A_ROUND))
        .into_iter()
        .rev()
    {
        queue.push_front(later);
    }
    (shared, alone)
}
