//! Has the judge look into each suspicion, groups the findings, and has each group's first explained.

use std::sync::Mutex;
use std::sync::atomic::Ordering;

use super::checkpoint::CampaignFolder;
use super::counts::Standing;
use super::finding::GroupFinding;
use super::ledger::{Example, Group, GroupKey, Ledger};
use super::schedule::Schedule;
use super::trial::Trial;
use super::{Observer, dispute};
use crate::base::error::Result;
use crate::base::sync::lock;
use crate::corpus::{CaseId, Record};
use crate::judge::{Case, Failure, Scrutiny, Verdict};
use crate::problem::Rule;
use crate::program::outcome::Kind;

pub(super) struct Triage<'a> {
    pub schedule: &'a Schedule<'a>,
    pub ledger: &'a Mutex<Ledger>,
    pub folder: Option<&'a CampaignFolder>,
    pub observer: &'a dyn Observer,
    pub rules: &'a [Rule],
    pub findings: Vec<GroupFinding>,
}

/// One failure, ready for the ledger. A mere repeat of a known group comes without an example.
pub(super) struct Entry {
    pub key: GroupKey,
    pub example: Option<Example>,
}

impl Triage<'_> {
    /// The case may turn out to be skipped.
    pub fn examine(&mut self, position: u64, trial: &mut Trial) -> Result<Vec<Entry>> {
        let (plan, mut entries) = (self.schedule.plan, Vec::new());
        let Some(suspect) = trial.suspect.take() else {
            return Ok(entries);
        };
        let (case, size) = (
            &suspect.case,
            plan.problem.measure.size(&suspect.case.input),
        );
        for (solver, verdict) in suspect.verdicts {
            if self.schedule.is_retired(solver) {
                continue;
            }
            let judge = plan.judge(solver);
            let is_outdone = |has_failed| {
                lock(self.ledger).has_dispute_like(judge.solver.name(), size, has_failed)
            };
            let verdict = match verdict {
                Verdict::Fail(suspicion) => {
                    let key = self.group_key(solver, case, trial.coverage, &suspicion);
                    let is_repeat = |group: &mut Group| !group.would_keep(size, &case.input);
                    let is_repeat = !suspicion.kind.depends_on_load()
                        && lock(self.ledger).group(&key).is_some_and(is_repeat);
                    // What will be neither shown nor saved is not worth a confirmation.
                    let weigh = || judge.decide(case, suspicion.run.clone(), Scrutiny::Weigh);
                    match (is_repeat || is_outdone(true)).then(weigh).transpose()? {
                        Some(Verdict::Fail(_)) if is_repeat => {
                            entries.push(Entry { key, example: None });
                            continue;
                        }
                        Some(verdict @ Verdict::Skipped(_)) if is_outdone(true) => verdict,
                        _ => judge.decide(case, suspicion.run, Scrutiny::Confirm)?,
                    }
                }
                Verdict::Skipped(dispute) => match dispute.failure {
                    Some(failure) => judge.decide(case, failure.run, Scrutiny::Confirm)?,
                    None => Verdict::Skipped(dispute),
                },
                verdict => verdict,
            };
            match verdict {
                Verdict::Pass | Verdict::Unchecked => {}
                Verdict::Fail(failure) => {
                    let id = self.schedule.id_of_finding(position, case)?;
                    entries.push(self.enter(solver, id, case, &failure)?);
                }
                Verdict::Skipped(dispute) => {
                    trial.standing = Standing::Skipped(dispute.doubt.to_string());
                    if is_outdone(dispute.failure.is_some()) {
                        continue;
                    }
                    let id = self.schedule.id_of_finding(position, case)?;
                    if let Some((id, case, failure)) =
                        dispute::pursue(self, judge, id, case, &dispute)?
                    {
                        entries.push(self.enter(solver, id, &case, &failure)?);
                    }
                }
            }
        }
        Ok(entries)
    }

    fn enter(
        &mut self,
        solver: usize,
        id: CaseId,
        case: &Case,
        failure: &Failure,
    ) -> Result<Entry> {
        let plan = self.schedule.plan;
        let key = self.group_key(solver, case, plan.problem.coverage(&case.input)?, failure);
        let record =
            Record::plain(plan.problem, id, case).blaming(plan.judge(solver).solver, case, failure);
        if self.findings.iter().all(|finding| finding.key != key) {
            self.schedule.retired[solver].store(!plan.keep_going, Ordering::Relaxed);
            self.open(GroupFinding::new(key.clone(), record.clone()))?;
        }
        let size = plan.problem.measure.size(&case.input);
        Ok(Entry {
            key,
            example: Some(Example { size, record }),
        })
    }

    /// Coarse, and known without shrinking. Campaigns store the signature, so it never changes.
    fn group_key(&self, solver: usize, case: &Case, coverage: u64, failure: &Failure) -> GroupKey {
        let plan = self.schedule.plan;
        let signature = match failure.kind {
            Kind::WrongAnswer => {
                let direction = plan
                    .problem
                    .oracle
                    .direction(&case.expected, &failure.run.output);
                match self
                    .rules
                    .iter()
                    .find(|rule| rule.is_rare && coverage & rule.bit != 0)
                {
                    Some(rarest) => format!("{direction}; {}", rarest.name),
                    None => direction.to_owned(),
                }
            }
            _ => failure.crash_signature().unwrap_or_default(),
        };
        GroupKey {
            solver: plan.solvers[solver].name().to_owned(),
            kind: failure.kind,
            signature,
        }
    }

    fn open(&mut self, mut finding: GroupFinding) -> Result<()> {
        finding.save(self.schedule.plan);
        self.observer.found(&finding);
        let kept = self.keep_copy(&finding);
        self.findings.push(finding);
        kept
    }

    fn keep_copy(&self, finding: &GroupFinding) -> Result<()> {
        self.folder
            .map_or(Ok(()), |folder| folder.keep(&finding.record))
    }

    /// Shrinks and explains each group's first failure, unless that is done. Work that an
    /// interruption cuts short is kept, and done again when the campaign resumes.
    pub fn explain_pending(&mut self) -> Result<()> {
        let plan = self.schedule.plan;
        for index in 0..self.findings.len() {
            let key = self.findings[index].key.clone();
            if lock(self.ledger)
                .group(&key)
                .is_none_or(|group| group.explained)
            {
                continue;
            }
            let Some(solver) = plan
                .solvers
                .iter()
                .position(|solver| solver.name() == key.solver)
            else {
                continue;
            };

            let finding = &mut self.findings[index];
            self.schedule.explaining.store(true, Ordering::Relaxed);
            let finished = finding.shrink_and_explain(plan, plan.judge(solver));
            self.schedule.explaining.store(false, Ordering::Relaxed);
            finding.save(plan);
            let finding = &self.findings[index];
            self.observer.explained(finding);
            self.keep_copy(finding)?;
            finished?;
            if let Some(group) = lock(self.ledger).group(&key) {
                group.explained = true;
            }
        }
        Ok(())
    }
}
