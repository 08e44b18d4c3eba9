//! Enters the workers' batches in the ledger, in order, and turns suspicions into findings.

use std::sync::Mutex;
use std::sync::atomic::Ordering;

use super::Observer;
use super::checkpoint::CampaignFolder;
use super::finding::Finding;
use super::ledger::{Example, Group, Ledger, Likeness};
use super::worker::{Batch, Sequence, Suspect};
use crate::corpus::Record;
use crate::error::Result;
use crate::judge::{Case, Failure};
use crate::outcome::{Fault, Kind};
use crate::puzzle::Rule;
use crate::sync::lock;

pub(super) struct Clerk<'a> {
    pub sequence: &'a Sequence<'a>,
    pub ledger: &'a Mutex<Ledger>,
    pub folder: Option<&'a CampaignFolder>,
    pub observer: &'a dyn Observer,
    pub rules: Vec<Rule>,
    pub findings: Vec<Finding>,
}

/// One failure, ready for the ledger. A mere repeat of a known group comes without an example.
struct Entry {
    likeness: Likeness,
    example: Option<Example>,
}

impl Clerk<'_> {
    pub fn enter(&mut self, mut batch: Batch) -> Result<()> {
        let last = batch.positions.end - 1;
        let entries = match batch.trouble.take() {
            Some(trouble) => trouble
                .and_then(|suspect| self.examine(last, suspect))
                .map_err(|error| self.sequence.locate(last, error))?,
            None => Vec::new(),
        };
        let is_uneventful = entries.iter().all(|entry| entry.example.is_none());
        self.write(&batch, entries);
        if is_uneventful { Ok(()) } else { self.explain_pending() }
    }

    fn examine(&mut self, position: u64, suspect: Suspect) -> Result<Vec<Entry>> {
        let plan = self.sequence.plan;
        let Suspect { case, rules, failures } = suspect;
        let size = plan.puzzle.size(&case.input);
        let mut entries = Vec::new();
        for (solver, suspicion) in failures {
            if self.sequence.is_retired(solver) {
                continue;
            }
            // A repeat that will be neither shown nor saved is not worth a confirmation.
            let likeness = self.likeness(solver, &case, rules, &suspicion);
            let is_repeat = |group: &mut Group| !group.would_keep(size, &case.input);
            if !suspicion.depends_on_load()
                && lock(self.ledger).group(&likeness).is_some_and(is_repeat)
            {
                entries.push(Entry { likeness, example: None });
                continue;
            }
            self.sequence.check_repeatable(position, &case.input)?;
            let judge = plan.judge(solver);
            let Some(failure) = judge.confirm(&case, suspicion)? else { continue };
            let likeness = self.likeness(solver, &case, rules, &failure);
            let record = Record::plain(plan.puzzle, self.sequence.origin(position), &case).blaming(
                judge.solver,
                &case,
                &failure,
            );
            if self.findings.iter().all(|finding| finding.likeness != likeness) {
                self.sequence.retired[solver].store(!plan.keep_going, Ordering::Relaxed);
                self.open(Finding::new(likeness.clone(), record.clone()))?;
            }
            entries.push(Entry { likeness, example: Some(Example { size, record }) });
        }
        Ok(entries)
    }

    /// The direction of the error and the rarest landmark: coarse, and known without shrinking.
    fn likeness(&self, solver: usize, case: &Case, rules: u64, failure: &Failure) -> Likeness {
        let plan = self.sequence.plan;
        let signature = match failure.kind {
            Kind::WrongAnswer => {
                let direction = plan.puzzle.direction(&case.expected, &failure.output);
                match self.rules.iter().find(|rule| rule.landmark && rules & rule.bit != 0) {
                    Some(landmark) => format!("{direction}; {}", landmark.name),
                    None => direction.to_owned(),
                }
            }
            Kind::Crash => match &failure.fault {
                Some(Fault::Crash(crash)) => crash.signature(),
                _ => String::new(),
            },
            _ => String::new(),
        };
        Likeness { solver: plan.solvers[solver].name().to_owned(), kind: failure.kind, signature }
    }

    fn open(&mut self, mut finding: Finding) -> Result<()> {
        finding.save(self.sequence.plan);
        self.observer.found(&finding);
        let kept = self.keep_copy(&finding);
        self.findings.push(finding);
        kept
    }

    fn keep_copy(&self, finding: &Finding) -> Result<()> {
        self.folder.map_or(Ok(()), |folder| folder.keep(&finding.record))
    }

    /// One lock for the whole batch, so that a checkpoint holds all of it or none.
    fn write(&self, batch: &Batch, entries: Vec<Entry>) {
        let mut ledger = lock(self.ledger);
        let counts =
            self.rules.iter().map(|rule| (rule.name, batch.coverage[rule.bit.ilog2() as usize]));
        let counts = counts.filter(|&(_, count)| count > 0);
        if let Some(preset) = self.sequence.preset(batch.positions.start) {
            ledger.known += 1;
            ledger.last_preset = Some(preset.key.clone());
            ledger.known_coverage.extend(counts.map(|(name, _)| name.to_owned()));
        } else {
            ledger.cases += batch.positions.end - batch.positions.start;
            for (name, count) in counts {
                if let Some(total) = ledger.coverage.get_mut(name) {
                    *total += u64::from(count);
                }
            }
        }
        for Entry { likeness, example } in entries {
            if let (None, Some(example)) = (ledger.group(&likeness), &example) {
                let (likeness, first) = (likeness.clone(), example.record.file_name().into());
                ledger.groups.push(Group {
                    likeness,
                    count: 0,
                    first,
                    explained: false,
                    smallest: Vec::new(),
                });
            }
            if let Some(group) = ledger.group(&likeness) {
                group.count += 1;
                example.into_iter().for_each(|example| group.offer(example));
            }
        }
    }

    /// Shrinks and explains each group's first failure, unless that is done. Work that an
    /// interruption cuts short is kept, and done again when the campaign resumes.
    pub fn explain_pending(&mut self) -> Result<()> {
        let plan = self.sequence.plan;
        for index in 0..self.findings.len() {
            let likeness = self.findings[index].likeness.clone();
            let is_pending =
                lock(self.ledger).group(&likeness).is_some_and(|group| !group.explained);
            let solver = plan.solvers.iter().position(|solver| solver.name() == likeness.solver);
            let Some(solver) = solver.filter(|_| is_pending) else { continue };

            let finding = &mut self.findings[index];
            self.sequence.explaining.store(true, Ordering::Relaxed);
            let finished = finding.work_up(plan, plan.judge(solver));
            self.sequence.explaining.store(false, Ordering::Relaxed);
            finding.save(plan);
            let finding = &self.findings[index];
            self.observer.explained(finding);
            self.keep_copy(finding)?;
            finished?;
            if let Some(group) = lock(self.ledger).group(&likeness) {
                group.explained = true;
            }
        }
        Ok(())
    }
}
