//! Lifts a validator: writes the description of the inputs that it accepts.
//!
//! A testlib validator is built into a `harness` that records its reads, of examples and of values
//! that it makes up. From those `trace`s, `layout` finds the lines and the bounds. What the
//! validator checks besides is found by asking it: `limits` finds how large sums and products may
//! be, and `rules` chooses among the `candidates`. A checktestdata script is only translated.

mod bounds;
mod candidates;
mod ctd;
mod draft;
mod fields;
mod formula;
mod harness;
mod layout;
mod limits;
mod literals;
mod names;
mod patterns;
mod rules;
mod stretches;
mod trace;
mod words;

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use crate::base::error::{Error, Result};
use crate::input::description::{Description, GUESS_MARK};
use crate::input::shapes::{Dictionary, Scale, Swarm};
use crate::program::Settings;
pub(crate) use ctd::lift_ctd;
use draft::{Draft, Rule};
use harness::{Harness, OPEN, Script};
use trace::Trace;

/// What messages call the description.
const NAME: &str = "the validator's bounds";

const CHECKS_MORE: &str =
    "# The validator checks more than this, and rejects some of these inputs.";

/// A longer example shows no more of the layout.
const LONGEST_TRACED: usize = 1 << 14;
const MADE_UP_RUNS: u64 = 96;
/// The most reads of all made-up runs together, and of one.
const MOST_READS: usize = 40_000;
/// So many inputs are shown to the real validator, and more only while it has accepted none.
const FINAL_SAMPLES: usize = 24;
const MOST_FINAL_SAMPLES: u64 = 100;

/// `examples` are legal inputs, and there may be none. `accepts` asks the real validator.
pub(crate) fn lift(
    validator: &Path,
    examples: &[String],
    accepts: &dyn Fn(&str) -> bool,
    settings: &Settings,
) -> Result<Description> {
    let harness = Harness::build(validator, settings)?;
    let mut draft = find_layout(&harness, examples)?;
    let limits = limits::find(&harness, &mut draft)?;
    cut_to_size(&mut draft)?;
    let rules = rules::choose(&harness, &draft, limits, examples)?;
    let description = taking(examples, &draft, &Vec::from_iter(&rules))?;

    let made = made_by(&description, 0..MOST_FINAL_SAMPLES, &harness);
    let mut verdicts = made.map(|input| accepts(&input));
    let first: BTreeSet<bool> = verdicts.by_ref().take(FINAL_SAMPLES).collect();
    if !first.contains(&true) && !verdicts.any(|is_accepted| is_accepted) {
        return Err(cannot("accepts no input that was made from its bounds"));
    }
    let remark = match first.contains(&false) {
        true => format!("{CHECKS_MORE}  {GUESS_MARK}\n"),
        false => String::new(),
    };
    Description::parse(NAME, &[description.text(), &remark].concat())
}

/// Makes up the limits that the validator lacks, widely enough for the examples.
fn taking(examples: &[String], draft: &Draft, rules: &[&Rule]) -> Result<Description> {
    // Rounds that have sizes of their own are tests, of which there are few.
    let has_sizes = draft.variables.iter().any(|own| own.is_size);
    let mut cause = String::new();
    for (rounds, letters) in [
        (if has_sizes { 20 } else { 1000 }, 1000),
        (1_000_000, 1_000_000),
    ] {
        let text = draft.text(rules, |own| own.site.map_or(rounds, |_| letters));
        let description = Description::parse(NAME, &text).map_err(cannot_describe)?;
        match examples.iter().find_map(|it| description.check(it).err()) {
            Some(violation) => {
                cause = format!("takes an example that its bounds do not: {violation}")
            }
            None => return Ok(description),
        }
    }
    Err(cannot(&cause))
}

fn cannot(cause: &str) -> Error {
    Error::CannotDerive(format!("the validator {cause}"))
}

fn cannot_describe(error: Error) -> Error {
    cannot(&format!("reads what a description cannot say: {error}"))
}

fn find_layout(harness: &Harness, examples: &[String]) -> Result<Draft> {
    let mut given = Vec::new();
    for example in examples
        .iter()
        .filter(|example| example.len() <= LONGEST_TRACED)
    {
        given.extend(Some(harness.read(example, OPEN)?).filter(|trace| trace.failed.is_empty()));
    }
    let mut made_up = made_up_traces(harness)?;
    let sites = given
        .iter()
        .chain(&made_up)
        .flat_map(Trace::reads)
        .map(|read| read.site);
    let most_sites = sites.collect::<BTreeSet<_>>().len();
    if most_sites == 0 {
        return Err(cannot("never reads a whole input of made-up values"));
    }
    let large = [(1 << 62, 0), (0, 1 << 62), (0, 3000)].map(|(offset, spread)| {
        let most_reads = 2_000_000;
        harness.run(&Script {
            shown: 1,
            offset,
            spread,
            most_reads,
            most_sites,
            ..Script::default()
        })
    });
    let large = large.into_iter().collect::<Result<Vec<_>>>()?;
    // Past a failed check a validator may take a path that no legal input takes.
    let draft = layout::find(&given, &made_up, &large).or_else(|| {
        made_up.retain(|trace| trace.failed.is_empty());
        layout::find(&given, &made_up, &large).filter(|draft| !draft.layout.is_empty())
    });
    draft.ok_or_else(|| cannot("reads a layout that a description cannot say"))
}

fn made_up_traces(harness: &Harness) -> Result<Vec<Trace>> {
    let words = harness.literals.words.iter().map(String::as_str);
    let mut endings = ["0", "-1"].into_iter().chain(words).cycle();
    let (mut traces, mut ending, mut reads) = (Vec::new(), None, 0);
    for seed in 0..MADE_UP_RUNS {
        let spread = [3, 2, 5, 1, 4, 8, 6, fields::WIDEST_SPREAD][seed as usize % 8];
        let most_reads = MOST_READS as i128;
        let trace = harness.run(&Script {
            shown: OPEN,
            seed,
            spread,
            ending,
            most_reads,
            ..Script::default()
        })?;
        if trace.has_overflowed {
            ending = endings.next();
        } else if trace.is_complete {
            reads += trace.reads().count();
            traces.push(trace);
        }
        if reads > MOST_READS && traces.len() >= 8 {
            break;
        }
    }
    Ok(traces)
}

/// Makes up limits for the sizes, if the validator allows more than a description does.
fn cut_to_size(draft: &mut Draft) -> Result<()> {
    let mut cuts = [1_000_000, 1000, 20].into_iter();
    while let Err(error) = Description::parse(NAME, &draft.widest_text(&[])) {
        let most = cuts.next().ok_or_else(|| cannot_describe(error))?;
        for own in draft.variables.iter_mut().filter(|own| own.most > most) {
            if own.is_size || own.pattern.is_some() {
                own.limit_to(most.max(own.least));
                own.is_guessed = true;
            }
        }
    }
    Ok(())
}

/// Small inputs, and now and then one of thousands of values.
fn made_by(
    description: &Description,
    seeds: Range<u64>,
    harness: &Harness,
) -> impl Iterator<Item = String> {
    let numbers = Vec::from_iter(harness.literals.numbers.iter().map(i128::to_string));
    let dictionary = Dictionary::of([numbers.join(" ").as_str()]);
    let mut has_had_large = false;
    seeds.filter_map(move |seed| {
        let scale = match seed % 24 {
            23 => Scale::Medium,
            turn if turn % 2 == 0 => Scale::Tiny,
            _ => Scale::Small,
        };
        let input = description.generate(&mut Swarm::new(seed, scale, &dictionary))?;
        // Bounds can force a large input, which shows no more than a small one.
        (input.len() <= 4 * LONGEST_TRACED || !std::mem::replace(&mut has_had_large, true))
            .then_some(input)
    })
}
