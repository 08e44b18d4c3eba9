//! Turns suspicions into findings: confirms them, groups them, and has each group's first explained.

use std::sync::Mutex;
use std::sync::atomic::Ordering;

use super::Observer;
use super::checkpoint::CampaignFolder;
use super::finding::GroupFinding;
use super::ledger::{Example, Group, GroupKey, Ledger};
use super::schedule::Schedule;
use super::trial::Suspect;
use crate::corpus::Record;
use crate::derived::Doubt;
use crate::error::Result;
use crate::judge::{Case, Failure};
use crate::outcome::Kind;
use crate::problem::Rule;
use crate::sync::lock;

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
    pub fn without_haste(&self, mut suspect: Suspect) -> Result<Suspect> {
        for (solver, suspicion) in std::mem::take(&mut suspect.failures) {
            if !self.schedule.is_retired(solver) {
                let judge = self.schedule.plan.judge(solver);
                let failure = judge.without_haste(&suspect.case, suspicion)?;
                suspect
                    .failures
                    .extend(failure.map(|failure| (solver, failure)));
            }
        }
        Ok(suspect)
    }

    /// Nobody is blamed on a derived case until the reference is beyond doubt.
    pub fn examine_derived(
        &mut self,
        position: u64,
        suspect: Suspect,
    ) -> Result<Result<Vec<Entry>, Doubt>> {
        for (solver, failure) in &suspect.failures {
            if self.schedule.is_retired(*solver) {
                continue;
            }
            let doubt = self
                .schedule
                .plan
                .judge(*solver)
                .doubt(&suspect.case, failure);
            if let Ok(Some(doubt)) | Err(doubt) = Doubt::excuse(doubt.map(Ok))? {
                return Ok(Err(doubt));
            }
        }
        Doubt::excuse(self.examine(position, suspect, true).map(Ok))
    }

    pub fn examine(
        &mut self,
        position: u64,
        suspect: Suspect,
        is_derived: bool,
    ) -> Result<Vec<Entry>> {
        let plan = self.schedule.plan;
        let Suspect {
            case,
            coverage,
            failures,
        } = suspect;
        let size = plan.problem.measure.size(&case.input);
        let mut entries = Vec::new();
        for (solver, suspicion) in failures {
            if self.schedule.is_retired(solver) {
                continue;
            }
            // A repeat that will be neither shown nor saved is not worth a confirmation.
            let key = self.group_key(solver, &case, coverage, &suspicion);
            let is_repeat = |group: &mut Group| !group.would_keep(size, &case.input);
            if !suspicion.depends_on_load() && lock(self.ledger).group(&key).is_some_and(is_repeat)
            {
                entries.push(Entry { key, example: None });
                continue;
            }
            let id = self
                .schedule
                .id_of_finding(position, is_derived, &case.input)?;
            let judge = plan.judge(solver);
            let Some(failure) = judge.confirm(&case, suspicion)? else {
                continue;
            };
            let key = self.group_key(solver, &case, coverage, &failure);
            let record =
                Record::plain(plan.problem, id, &case).blaming(judge.solver, &case, &failure);
            if self.findings.iter().all(|finding| finding.key != key) {
                self.schedule.retired[solver].store(!plan.keep_going, Ordering::Relaxed);
                self.open(GroupFinding::new(key.clone(), record.clone()))?;
            }
            entries.push(Entry {
                key,
                example: Some(Example { size, record }),
            });
        }
        Ok(entries)
    }

    /// Coarse, and known without shrinking. Campaigns store the signature, so it never changes.
    fn group_key(&self, solver: usize, case: &Case, coverage: u64, failure: &Failure) -> GroupKey {
        let plan = self.schedule.plan;
        let signature = match failure.kind {
            Kind::WrongAnswer => {
                let direction = plan
                    .problem
                    .oracle
                    .direction(&case.expected, &failure.output);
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
