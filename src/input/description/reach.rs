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

    /// Each bound in words, such as "n at its most". Checkpoints store them.
    pub fn bounds(&self) -> Vec<String> {
        self.name_bounds(std::iter::repeat(Reach {
            least: true,
            most: true,
        }))
    }

    pub fn bounds_reached(&self, input: &str) -> Result<Vec<String>, Violation> {
        Ok(self.name_bounds(self.reach(input)?))
    }

    pub fn most_of(variable: &str) -> String {
        format!("{variable} at its most")
    }

    fn name_bounds(&self, reaches: impl IntoIterator<Item = Reach>) -> Vec<String> {
        let mut names = Vec::new();
        for (variable, reach) in self.variables().iter().zip(reaches) {
            names.extend(reach.least.then(|| format!("{variable} at its least")));
            names.extend(reach.most.then(|| Self::most_of(variable)));
        }
        names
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
