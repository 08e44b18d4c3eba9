//! Draws parts of an input again: to get past an `ensure`, or to vary a case that is known legal.

use super::draft::Draft;
use super::report::{End, Kind, Report, Site};
use super::script::{Key, Mode, Value};
use crate::base::error::Result;
use crate::input::shapes::Scale;

const MOST_REPAIRS: usize = 24;
/// About how many bytes of input the repairs of one draft may go through.
const REPAIR_BYTES: usize = 200_000;

impl Draft<'_, '_> {
    /// Keeps each change that gets the validator no less far.
    pub fn repair(&mut self) -> Result<()> {
        if self.swarm.scale() >= Scale::Medium {
            self.calm_down()?;
        }
        for _ in 0..MOST_REPAIRS.min(REPAIR_BYTES / self.report.bytes.max(1)) {
            let Some(failure) = self.report.failures.first().cloned() else {
                break;
            };
            let (script, report) = (self.script.clone(), self.report.clone());
            let is_wide = self.swarm.rng().percent(35);
            let mut suspects: Vec<_> = failure
                .suspects
                .iter()
                .filter(|suspect| is_wide || suspect.is_on_latest_line)
                .filter_map(|suspect| Some((report.site(suspect.key)?, suspect.count)))
                .filter(|(site, _)| self.may_redraw(site))
                .collect();
            self.swarm.rng().shuffle(&mut suspects);
            suspects.truncate(if is_wide {
                1
            } else {
                self.swarm.rng().within(1..=4)
            });
            if suspects.is_empty() {
                continue;
            }
            for (site, count) in suspects {
                let shares_a_line = site.blocks.iter().any(|block| block.count > block.lines);
                match is_wide || shares_a_line && self.swarm.rng().percent(50) {
                    true => self.redraw(site, None),
                    false => self.redraw(site, count.checked_sub(1)),
                }
            }
            self.run(Mode::Write)?;
            if progress(&self.report) < progress(&report) {
                (self.script, self.report) = (script, report);
            }
        }
        Ok(())
    }

    /// A large case has most values at their most, and their sum or product may have a limit.
    /// Its sizes matter more than those of the line that is in the way.
    fn calm_down(&mut self) -> Result<()> {
        let Some(failure) = self.report.failures.first() else {
            return Ok(());
        };
        let suspects = failure
            .suspects
            .iter()
            .filter(|suspect| suspect.is_on_latest_line);
        let is_plain = |site: &&Site| {
            let has_no_rules = self.plan.rules.of(site.key).next().is_none();
            site.kind == Kind::Number && has_no_rules && self.may_redraw(site)
        };
        let sites = suspects.filter_map(|suspect| self.report.site(suspect.key));
        let keys: Vec<Key> = sites.filter(is_plain).map(|site| site.key).collect();
        if keys.is_empty() {
            return Ok(());
        }
        let (script, report) = (self.script.clone(), self.report.clone());
        for key in keys {
            let track = self.script.track(key);
            (track.values, track.wraps) = (vec![Value::Number(1)], false);
        }
        self.run(Mode::Write)?;
        if progress(&self.report) <= progress(&report) {
            (self.script, self.report) = (script, report);
        }
        Ok(())
    }

    /// Starts from the trace of a legal input, and keeps the changes that leave it legal.
    /// Says whether there was any.
    pub fn reshape(&mut self, trace: &Report) -> Result<bool> {
        for site in &trace.sites {
            let track = self.script.track(site.key);
            track.values.clone_from(&site.values);
            track.ties.clear();
        }
        self.run(Mode::Write)?;
        let original = self.report.clone();
        let sites: Vec<&Site> = original
            .sites
            .iter()
            .filter(|site| self.may_redraw(site))
            .collect();
        let mut wanted = self.swarm.rng().within(1..=2);
        for attempt in 0..MOST_REPAIRS.min(REPAIR_BYTES / original.bytes.max(1)) {
            if wanted == 0 || sites.is_empty() {
                break;
            }
            let (script, report) = (self.script.clone(), self.report.clone());
            let site = self.swarm.rng().pick(&sites);
            let place = self.swarm.rng().below(site.count());
            self.redraw(site, (attempt % 2 == 1).then_some(place));
            self.run(Mode::Write)?;
            if self.report.is_accepted() && self.report.input != report.input {
                wanted -= 1;
            } else {
                (self.script, self.report) = (script, report);
            }
        }
        Ok(self.report.is_accepted() && self.report.input != original.input)
    }

    fn may_redraw(&self, site: &Site) -> bool {
        site.kind != Kind::End && self.plan.roles.size(site.key).is_none()
    }

    /// One value of the site, or all of them. A sentinel stays where it is.
    fn redraw(&mut self, site: &Site, place: Option<usize>) {
        self.redraws += 1;
        let old = self.script.clone();
        for key in self.fill(site) {
            let sentinel = self.plan.rules.sentinel(key);
            let values = &mut self.script.track(key).values;
            values.truncate(old.values(key).len().max(site.count()));
            for (index, (new, old)) in values.iter_mut().zip(old.values(key)).enumerate() {
                let is_end = sentinel.is_some_and(|sentinel| sentinel == old || sentinel == new);
                if is_end || place.is_some_and(|place| place != index) {
                    new.clone_from(old);
                }
            }
        }
    }
}

fn progress(report: &Report) -> (bool, usize, isize) {
    let reads = report
        .failures
        .first()
        .map_or(usize::MAX, |failure| failure.reads);
    (
        report.end == End::Complete,
        reads,
        -(report.failures.len() as isize),
    )
}
