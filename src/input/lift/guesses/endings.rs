//! Guesses at the sentinel that ends a loop.

use super::{Guess, Guesser};
use crate::input::lift::report::{Report, Site};
use crate::input::lift::rules::Rule;
use crate::input::lift::script::Value;

impl Guesser<'_> {
    /// For a loop that has not ended: a first line of it that might end it.
    pub fn endings(&self, runaway: &Report) -> Vec<Guess> {
        let most = runaway.sites.iter().map(Site::count).max().unwrap_or(0);
        let looping = runaway
            .sites
            .iter()
            .filter(|site| site.count() > most / 200 && site.count() > 20);
        let looping: Vec<&Site> = looping.collect();
        let mut guesses: Vec<Guess> = Vec::new();
        for start in 0..looping.len().min(4) {
            let more = looping[start + 1..]
                .iter()
                .take_while(|site| !site.starts_line);
            let line: Vec<&Site> = looping[start..=start].iter().chain(more).copied().collect();
            let last_seen = |site: &Site| self.seen(site.key).last().cloned();
            let own: Option<Guess> = line
                .iter()
                .map(|site| Some((site.key, Rule::Sentinel(last_seen(site)?))))
                .collect();
            let common = ["0", "-1", "#", "*"].map(str::to_owned);
            let each = |end: &String| -> Option<Guess> {
                let value = |site: &Site| match site.is_word() {
                    true => Some(Value::Word(end.clone())),
                    false => end
                        .parse()
                        .ok()
                        .filter(|end| site.bounds().contains(end))
                        .map(Value::Number),
                };
                let ended = line
                    .iter()
                    .map_while(|site| Some((site.key, Rule::Sentinel(value(site)?))));
                Some(ended.collect::<Guess>()).filter(|guess| !guess.is_empty())
            };
            let whole: Vec<Guess> = own
                .into_iter()
                .chain(self.literals.words.iter().chain(&common).filter_map(each))
                .collect();
            // The rest of the line is often not read after its first value.
            guesses.extend(whole.iter().map(|guess| guess[..1].to_vec()));
            guesses.extend(whole);
        }
        guesses
    }
}
