//! What a summary says of the guided search.

use std::collections::BTreeSet;

use super::terminal::{self, wrapped};
use crate::base::text::{counted, grouped};
use crate::campaign::{Budget, Plan, Reach, Summary};

/// More stretches of lines than this are only counted.
const MOST_STRETCHES: usize = 12;

/// Only a long session is told how far it got, since that is how its user decides whether to go on.
pub fn print(plan: &Plan<'_>, summary: &Summary) {
    let is_long = matches!(plan.budget, Budget::Time(_) | Budget::Forever);
    let Some(search) = summary.ledger.search.as_ref().filter(|_| is_long) else {
        return;
    };
    let mut text = format!(
        "{} made by editing earlier ones",
        counted(search.mutants, "case")
    );
    if let Some(moment) = search.last_new_behaviour {
        let (index, seconds) = (grouped(moment.index), moment.seconds);
        text += &format!("; the last new behaviour was seen on case {index}, after {seconds:.1} s");
    }
    terminal::say(wrapped("search: ", &text));
    for (solver, reach) in plan.solvers.iter().zip(&summary.reaches) {
        let text = match reach {
            Reach::Unknown => continue,
            Reach::Unwatched => "only its answers guided the search, as it has no instrumented build that runs to its end".to_owned(),
            Reach::AllBut(lines) if lines.is_empty() => "the search reached every line".to_owned(),
            Reach::AllBut(lines) => format!("the search never reached {}", listed(lines)),
        };
        terminal::say(wrapped("", &format!("{}: {text}", solver.name())));
    }
}

/// Such as "lines 4, 9-11".
fn listed(lines: &BTreeSet<u32>) -> String {
    let noun = if lines.len() == 1 { "line" } else { "lines" };
    let lines = Vec::from_iter(lines.iter().copied());
    let stretches: Vec<&[u32]> = lines.chunk_by(|line, next| line + 1 == *next).collect();
    let (shown, rest) = stretches.split_at(stretches.len().min(MOST_STRETCHES));
    let text = |stretch: &&[u32]| match stretch {
        [first, .., last] => format!("{first}-{last}"),
        only => only[0].to_string(),
    };
    let more = match rest.concat().len() {
        0 => String::new(),
        count => format!(" and {count} more"),
    };
    format!(
        "{noun} {}{more}",
        Vec::from_iter(shown.iter().map(text)).join(", ")
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbouring_lines_are_one_stretch_and_a_long_list_is_cut() {
        assert_eq!(listed(&[7].into()), "line 7");
        assert_eq!(listed(&[4, 9, 10, 11].into()), "lines 4, 9-11");
        assert!(listed(&(1..=29).step_by(2).collect()).ends_with("21, 23 and 3 more"));
    }
}
