//! Finds a stacking game that ends on an exact turn.

use super::Session;
use crate::base::error::{Error, Result};
use crate::base::rng::Rng;
use crate::base::text::counted;
use crate::puzzles;
use crate::puzzles::stacking::Variant;
use crate::puzzles::stacking::search::{Target, search};

impl Session {
    /// Returns the game as the judge would write it.
    pub fn search(
        &self,
        puzzle: &str,
        target: Target,
        seed: Option<u64>,
        evaluations: u64,
    ) -> Result<String> {
        let name = &puzzles::find(puzzle)?.name;
        let variant = [Variant::Every, Variant::Bottom]
            .into_iter()
            .find(|&variant| variant.name() == name);
        let variant = variant.ok_or_else(|| Error::Lacks {
            owner: name.clone(),
            what: "turns to search for",
        })?;
        let mut rng = Rng::new(self.seed_or_fresh(seed), 0);
        let game = search(variant, target, &mut rng, evaluations).ok_or_else(|| {
            let tried = counted(evaluations, "game");
            Error::NothingFound(format!(
                "none of {tried} ends so; raise --evaluations or change --seed"
            ))
        })?;
        Ok(game.text())
    }
}
