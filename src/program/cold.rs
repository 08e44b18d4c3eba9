//! One ordinary process for one case: the only kind of run that can be held against a program.

use std::io;

use super::build::under_own_name;
use super::process::End;
use super::stage::Stage;
use super::{Call, Program, verdict};
use crate::error::{Error, Result};
use crate::solver::Outcome;
use crate::sync::lock;

/// Of a run that went wrong anyway, no more output than this is read.
const OUTPUT_AFTER_ACCIDENT: u64 = 64 << 10;

impl Program {
    pub(super) fn run_cold(&self, call: Call<'_>) -> Result<Outcome> {
        let ran = self.try_cold(call);
        self.settings.stop.check()?;
        let (outcome, _) = ran.map_err(|error| Error::CannotRun {
            file: self.name.clone(),
            cause: error.to_string(),
        })?;
        Ok(outcome)
    }

    /// Also returns standard error.
    pub(super) fn try_cold(&self, call: Call<'_>) -> io::Result<(Outcome, String)> {
        let (built, bounds) = (&self.recipe.built, self.recipe.bounds);
        let idle = lock(&self.idle_stages).pop();
        let mut stage = idle.map_or_else(|| self.new_stage(), Ok)?;
        let mut end = self.start_and_watch(&mut stage, call)?;
        if verdict::may_be_external(&end) && !self.settings.stop.requested() {
            end = self.start_and_watch(&mut stage, call)?;
        }

        let mut stderr = stage.slot.stderr();
        if let Some(copy_name) = built.copy_name.as_ref().filter(|_| !stderr.is_empty()) {
            stderr = under_own_name(&stderr, &stage.slot.work_folder(), copy_name, &self.name);
        }
        let is_clean = matches!(end, End::Exited(status) if status.success());
        let output =
            stage.slot.output(if is_clean { bounds.output } else { OUTPUT_AFTER_ACCIDENT })?;
        let accident = verdict::accident(&end, bounds, &output, &stderr);
        lock(&self.idle_stages).push(stage);
        Ok((Outcome { output, accident, warm: false }, stderr))
    }

    fn start_and_watch(&self, stage: &mut Stage, call: Call<'_>) -> io::Result<End> {
        stage.tidy()?;
        let mut launch = self.recipe.built.launch.clone();
        launch.argv.extend(stage.load(call)?.into_iter().map(Into::into));
        stage.slot.start(&launch)?;
        match stage.slot.watch(self.recipe.bounds, None, &self.settings.stop)? {
            End::NotStarted(cause) => Err(io::Error::other(cause)),
            end => Ok(end),
        }
    }
}
