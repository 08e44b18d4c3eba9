//! A problem that is defined by programs: a reference, generators, a validator and a checker.

mod compare;
mod fixed;
mod generator;
mod helper;
mod layout;
mod shrink;

use std::path::Path;

use crate::dice::Dice;
use crate::digest::digest;
use crate::error::{Error, Result};
use crate::outcome::RunMode;
use crate::program::{Call, Settings};
use crate::puzzle::{Draw, Halt, Known, Limits, Probe, Profile, Puzzle, Reading, Size};
use crate::solver::BuiltIn;
use crate::text::same_tokens;
use crate::text::{clip, counted};
use compare::{cleaned, same_output};
use generator::Generator;
use helper::Helper;
pub(crate) use layout::Layout;

/// Generators get seeds below this, as on testcase-ac, so that an `int` can hold them.
const SEED_LIMIT: usize = 1_000_000_000;

pub(crate) struct FolderPuzzle {
    layout: Layout,
    /// The command-line options that load it again.
    options: Vec<String>,
    settings: Settings,
    version: String,
    reference: std::sync::Arc<Helper>,
    generators: Vec<Generator>,
    validator: Option<Helper>,
    checker: Option<Helper>,
}

impl FolderPuzzle {
    pub fn load(layout: Layout, options: Vec<String>, mut settings: Settings) -> Result<Self> {
        settings.build.include.extend(layout.find_testlib());
        let Layout { reference, validator, checker, generators, fixed, .. } = &layout;
        let paths = [reference].into_iter().chain(validator).chain(checker).chain(generators);
        let helpers = Helper::build_all(
            &paths.map(|path| path.as_path()).collect::<Vec<&Path>>(),
            &settings,
        )?;
        let contents = helpers
            .iter()
            .map(|helper| helper.fingerprint().into_bytes())
            .chain(fixed.iter().map(fixed::contents));
        let version =
            digest(contents.chain([
                format!("{:?} {}", layout.limits.time, layout.limits.memory).into_bytes(),
            ]));

        let mut helpers = helpers.into_iter();
        let reference = helpers.next().expect("the reference is always built").into();
        let validator = validator.as_ref().and_then(|_| helpers.next());
        let checker = checker.as_ref().and_then(|_| helpers.next());
        let generators = helpers.map(Generator::new).collect();
        Ok(Self { layout, options, settings, version, reference, generators, validator, checker })
    }

    /// The generator for a draw, and its seed.
    fn choose(&self, draw: Draw) -> Result<(&Generator, u64)> {
        let mut dice = Dice::new(draw.seed, draw.index);
        let mixed = dice.below(self.generators.len());
        let generator = self.generators.get(draw.profile.unwrap_or(mixed));
        let generator =
            generator.ok_or_else(|| Error::Usage(format!("{} has no generator", self.name())))?;
        Ok((generator, dice.below(SEED_LIMIT) as u64))
    }

    /// The validator's name and its objection, if there is a validator and it has one.
    fn objection(&self, input: &str, mode: RunMode) -> Result<Option<String>> {
        let Some(validator) = &self.validator else { return Ok(None) };
        let objection = validator.objection(input, mode)?;
        Ok(objection.map(|why| format!("{} rejects the input: {why}", validator.name())))
    }
}

impl Puzzle for FolderPuzzle {
    fn name(&self) -> &str {
        &self.layout.name
    }

    fn limits(&self) -> Limits {
        self.layout.limits
    }

    fn options(&self) -> Vec<String> {
        self.options.clone()
    }

    fn read(&self, text: &str) -> Result<Reading> {
        let ends_well = text.is_empty() || text.ends_with('\n');
        let input = if ends_well { text.to_owned() } else { format!("{text}\n") };
        let Some(objection) = self.objection(&input, RunMode::Warm)? else {
            return Ok(Reading { input, never_asked: None });
        };
        // Spacing may matter in a problem that we know nothing about, so the validator chooses.
        let spaced = text.replace(['\t', '\u{a0}'], " ");
        let lines = spaced
            .lines()
            .map(str::split_ascii_whitespace)
            .map(|words| words.collect::<Vec<_>>().join(" "));
        let tidy = lines.filter(|line| !line.is_empty()).map(|line| line + "\n").collect();
        for input in [text.to_owned(), cleaned(text) + "\n", tidy] {
            if self.objection(&input, RunMode::Warm)?.is_none() {
                return Ok(Reading { input, never_asked: None });
            }
        }
        Err(Error::Usage(objection))
    }

    fn programs(&self) -> Vec<String> {
        let generators = self.generators.iter().map(|generator| &generator.helper);
        [&*self.reference].into_iter().chain(generators).map(Helper::fingerprint).collect()
    }

    fn can_validate(&self) -> bool {
        self.validator.is_some()
    }

    fn profiles(&self) -> Vec<Profile> {
        let paths = &self.layout.generators;
        let profile = |path: &std::path::PathBuf| {
            let is_unique =
                paths.iter().filter(|other| other.file_stem() == path.file_stem()).count() == 1;
            let name = if is_unique { path.file_stem() } else { path.file_name() };
            Profile {
                name: name.unwrap_or_default().display().to_string(),
                about: path.display().to_string(),
            }
        };
        paths.iter().map(profile).collect()
    }

    fn generator_version(&self) -> String {
        self.version.clone()
    }

    fn generate(&self, draw: Draw) -> Result<String> {
        let (generator, seed) = self.choose(draw)?;
        let input = generator.generate(seed)?;
        self.objection(&input, RunMode::Warm)?.map_or(Ok(input), |cause| {
            Err(Error::Broken {
                culprit: format!("{} or its validator", generator.helper.name()),
                cause,
            })
        })
    }

    fn describe_draw(&self, draw: Draw) -> String {
        let Ok((generator, seed)) = self.choose(draw) else {
            return format!("case {}", draw.index);
        };
        format!(
            "case {} of seed {}, from {} with seed {seed}",
            draw.index,
            draw.seed,
            generator.helper.name()
        )
    }

    fn reference(&self, input: &str) -> Result<String> {
        self.reference.output(Call::reading(input), RunMode::Warm)
    }

    fn vouch(&self, input: &str, expected: &str) -> Result<()> {
        if let Some(objection) = self.objection(input, RunMode::Cold)? {
            return Err(Error::Usage(objection));
        }
        for _ in 0..4 {
            let again = self.reference.output(Call::reading(input), RunMode::Cold)?;
            match &self.checker {
                Some(checker) => {
                    if let Some(why) = checker.rejection(input, expected, &again, RunMode::Cold)? {
                        let culprit = format!("{} or {}", checker.name(), self.reference.name());
                        return Err(Error::Broken {
                            culprit,
                            cause: format!("the checker rejects the reference's own answer: {why}"),
                        });
                    }
                }
                None if same_output(expected, &again) => {}
                None => {
                    return Err(self
                        .reference
                        .broken("it gave two different answers for one input"));
                }
            }
        }
        Ok(())
    }

    fn accepts(&self, input: &str, expected: &str, output: &str) -> Result<bool> {
        match &self.checker {
            Some(checker) => {
                Ok(checker.rejection(input, expected, output, RunMode::Warm)?.is_none())
            }
            None => Ok(same_output(expected, output)),
        }
    }

    fn why_rejected(&self, input: &str, expected: &str, output: &str) -> Option<String> {
        let Some(checker) = &self.checker else {
            return same_tokens(expected, output).then(|| {
                "the tokens are right, but the spacing is not, and this judge minds".to_owned()
            });
        };
        let reason = checker.rejection(input, expected, output, RunMode::Cold).ok()??;
        (!reason.is_empty())
            .then(|| format!("the checker says: {}", clip(&reason.replace('\n', " "), 300)))
    }

    fn direction(&self, expected: &str, output: &str) -> &'static str {
        let (expected, output) =
            (expected.split_ascii_whitespace(), output.split_ascii_whitespace());
        let number = |token: &str| token.parse::<f64>().ok();
        match expected.clone().zip(output.clone()).find(|(expected, output)| expected != output) {
            _ if self.checker.is_some() => "rejected by the checker",
            Some((expected, output)) => match number(expected).zip(number(output)) {
                Some((expected, output)) if output < expected => "a number too small",
                Some((expected, output)) if output > expected => "a number too large",
                _ => "other text",
            },
            None if output.count() < expected.count() => "too little output",
            None => "too much output",
        }
    }

    fn size(&self, input: &str) -> Size {
        shrink::size(input)
    }

    fn describe_size(&self, input: &str) -> String {
        format!(
            "{}, {}",
            counted(input.lines().count() as u64, "line"),
            counted(input.len() as u64, "byte")
        )
    }

    fn shrink(&self, probe: &mut dyn Probe) -> Result<(), Halt> {
        shrink::shrink(self, probe)
    }

    fn solvers(&self) -> Vec<BuiltIn> {
        let reference = self.reference.clone();
        vec![BuiltIn::new("reference", "the problem's own", move |input| {
            reference.output(Call::reading(input), RunMode::Warm)
        })]
    }

    fn known(&self) -> Result<Vec<Known>> {
        self.layout.fixed.iter().map(|case| self.fixed_case(case)).collect()
    }
}
