//! The time limit of a package that states none: a multiple of the time that its own solutions take.

use std::time::Duration;

use super::submission::Submission;
use super::test_data::TestData;
use crate::base::error::{Error, Result};
use crate::base::sync::{cores, parallel_map};
use crate::os;
use crate::program::build::{File, Source, cache};
use crate::program::outcome::RunMode;
use crate::program::{Call, Event, Program, Settings};

/// A submission that takes longer on a test is taken to be stuck, and has no say.
const LONGEST_RUN: Duration = Duration::from_secs(30);

#[derive(Debug, Clone, Copy)]
pub(crate) struct TimeRule {
    pub multiplier: f64,
    /// The limit is rounded up to a multiple of this.
    pub resolution: Duration,
}

impl TimeRule {
    /// The measurement is cached, so that every run of a package on one machine has the same limit.
    pub(super) fn limit(
        self,
        submissions: &[Submission],
        data: &TestData,
        settings: &Settings,
    ) -> Result<Duration> {
        let timed = Vec::from_iter(submissions.iter().filter(|it| it.sets_time_limit));
        let sources = timed
            .iter()
            .filter_map(|it| Some(Source::read(&it.main_file).ok()?.fingerprint));
        let mut ingredients = vec![
            "slowest run".to_owned(),
            os::host_name(),
            data.version.clone(),
        ];
        ingredients.extend(sources.chain(settings.flags()));
        let files = cache::get_or_make(
            &Vec::from_iter(ingredients.iter().map(String::as_str)),
            || {
                (settings.emit)(Event::FindingTimeLimit);
                let times = parallel_map(&timed, cores(), |it| {
                    slowest_run(it, data, settings).ok()?
                });
                settings.stop.check()?;
                let slowest = times.into_iter().flatten().max().ok_or_else(|| {
                Error::Usage("no accepted submission runs here, so the package has no time limit; give --time-limit".to_owned())
            })?;
                Ok(vec![File::text(
                    "microseconds",
                    &slowest.as_micros().to_string(),
                )])
            },
        )?;
        let microseconds = files
            .first()
            .and_then(|file| str::from_utf8(&file.bytes).ok()?.parse().ok());
        let slowest = Duration::from_micros(microseconds.unwrap_or_default());
        let (limit, multiplier) = (self.applied_to(slowest), self.multiplier);
        (settings.emit)(Event::TimeLimitFound {
            limit,
            slowest,
            multiplier,
        });
        Ok(limit)
    }

    fn applied_to(self, slowest: Duration) -> Duration {
        let steps = slowest.div_duration_f64(self.resolution) * self.multiplier;
        self.resolution * (steps.ceil() as u32).max(1)
    }
}

/// `None` if it gets stuck, or ends normally on no test.
fn slowest_run(
    submission: &Submission,
    data: &TestData,
    settings: &Settings,
) -> Result<Option<Duration>> {
    let mut settings = settings.clone();
    settings.build.time_limit = Some(LONGEST_RUN);
    let program = Program::from_file(&submission.main_file, &settings)?;
    let mut slowest = data.tests.is_empty().then_some(Duration::ZERO);
    for test in &data.tests {
        let run = program.call(Call::reading(&test.read(&settings)?), RunMode::Cold)?;
        match run.fault {
            None => slowest = slowest.max(Some(run.time)),
            Some(_) if run.has_timed_out() => return Ok(None),
            Some(_) => {}
        }
    }
    Ok(slowest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_the_next_whole_step() {
        let rule = TimeRule {
            multiplier: 5.0,
            resolution: Duration::from_secs(1),
        };
        for (slowest, seconds) in [(0, 1), (200, 1), (201, 2), (1300, 7)] {
            assert_eq!(
                rule.applied_to(Duration::from_millis(slowest)).as_secs(),
                seconds
            );
        }
    }
}
