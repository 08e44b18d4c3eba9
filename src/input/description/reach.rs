//! Which of a description's bounds an input reaches.

use super::{Description, Violation, check, model};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Reach {
    pub least: bool,
    pub most: bool,
}

impl Description {
    /// The names of the variables that have bounds, in the order of the input.
    pub fn variables(&self) -> Vec<String> {
        self.bounded().0
    }

    /// For each of `variables`, which of its bounds the input reaches.
    pub fn reach(&self, input: &str) -> Result<Vec<Reach>, Violation> {
        let (names, positions) = self.bounded();
        let mut reach = vec![Reach::default(); names.len()];
        check::check(self, input, &mut |id, value, _| {
            if let Some(position) = positions[id] {
                let span = self.model.variables[id].span;
                reach[position].least |= value == span.least;
                reach[position].most |= value == span.most;
            }
        })?;
        Ok(reach)
    }

    /// For each of `variables`, its least and its most value in the input, if it has any. The input
    /// may break the bounds that are guessed.
    pub fn extremes(&self, input: &str) -> Result<Vec<Option<[i128; 2]>>, Violation> {
        let (names, positions) = self.bounded();
        let mut extremes = vec![None; names.len()];
        check::check_waiving(self, input, &self.guessed_lines(), &mut |id, value, _| {
            if let Some(position) = positions[id] {
                let [least, most] = extremes[position].unwrap_or([value; 2]);
                extremes[position] = Some([least.min(value), most.max(value)]);
            }
        })?;
        Ok(extremes)
    }

    /// The names of the variables whose bounds leave them a choice, and each variable's position
    /// among those names.
    fn bounded(&self) -> (Vec<String>, Vec<Option<usize>>) {
        let mut names = Vec::new();
        let position = |variable: &model::Variable| {
            let name = match variable.pattern() {
                _ if !variable.is_chosen() || variable.span.least == variable.span.most => {
                    return None;
                }
                Some(pattern) if pattern.width().is_some() || pattern.alphabet().is_none() => {
                    return None;
                }
                Some(_) => format!("len({})", variable.name),
                None => variable.name.clone(),
            };
            if !names.contains(&name) {
                names.push(name.clone());
            }
            names.iter().position(|known| *known == name)
        };
        let positions = self.model.variables.iter().map(position).collect();
        (names, positions)
    }
}
