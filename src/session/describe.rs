//! Works out the description of a problem's input, as a run would.

use std::path::Path;

use super::Session;
use super::event::Notice;
use super::loose_files::LooseFiles;
use super::problem::Loader;
use crate::base::error::{Error, Result};
use crate::package::{Layout, Parts, samples_beside};
use crate::problem::Draw;

pub(crate) enum Described {
    Whole(String),
    /// No description could be worked out, and this is as far as it got.
    Draft {
        text: String,
        cause: String,
    },
}

impl Session {
    /// `place` is a problem folder, a solver or its folder. It counts only if no file is named.
    pub fn describe(&self, place: &Path) -> Result<Described> {
        let mut parts = self.options.parts.clone();
        let problem = if parts != Parts::default() {
            parts.samples = parts
                .samples
                .or_else(|| samples_beside(parts.statement.as_deref()?));
            self.loader().loose(&parts, None)?
        } else if Layout::is_meant(place) || place != Path::new(".") && Layout::read(place).is_ok()
        {
            Loader {
                will_judge: false,
                ..self.loader()
            }
            .named(place)?
        } else {
            place.metadata().map_err(Error::io("read", place))?;
            let solver = if place.is_dir() {
                place.strip_prefix(".").unwrap_or(place).join("solver")
            } else {
                place.to_owned()
            };
            let mut loose = LooseFiles::of(std::slice::from_ref(&solver), &parts)?;
            (
                loose.parts.reference,
                loose.parts.checker,
                loose.parts.interactor,
            ) = (None, None, None);
            if loose.has_no_parts() {
                return Err(Error::Usage(format!(
                    "{} has no statement.txt, test/sample-1.in, validator or generator; \
                     name one with --statement, --samples, --validator or --generator",
                    place.display()
                )));
            }
            self.notify(Notice::PartsTaken(&loose.beyond(&parts)));
            self.loader().loose(&loose.parts, Some(&solver))?
        };
        let inputs = &problem.inputs;
        // A file that cannot be read must not pass for one that says nothing.
        inputs.known()?;
        if !inputs.profiles().is_empty() {
            inputs.generate(Draw::mixed(0, 0))?;
        }
        let incomplete = inputs.incomplete_statement();
        match inputs.model() {
            Ok(model) => {
                if let Some(incomplete) = incomplete {
                    self.notify(Notice::StatementUnused(&incomplete.cause));
                }
                Ok(Described::Whole(model.description().text().to_owned()))
            }
            Err(Error::CannotDerive(cause)) => Ok(Described::Draft {
                text: inputs.draft().unwrap_or_default(),
                cause: incomplete.map_or(cause, |incomplete| incomplete.cause.clone()),
            }),
            Err(error) => Err(error),
        }
    }
}
