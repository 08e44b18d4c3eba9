//! Where each number stands among the different numbers of a text.

/// Short numbers are kept in few bytes, so that the whole is never much larger than their text.
#[derive(Default)]
pub(super) struct Ranks {
    short: Vec<i32>,
    long: Vec<i128>,
}

impl Ranks {
    pub fn among(values: impl Iterator<Item = i128>) -> Self {
        let mut ranks = Self::default();
        for value in values {
            match i32::try_from(value) {
                Ok(short) => insert(&mut ranks.short, short),
                Err(_) => insert(&mut ranks.long, value),
            }
        }
        tidy(&mut ranks.short);
        tidy(&mut ranks.long);
        ranks
    }

    /// The lowest has rank 1.
    pub fn of(&self, value: i128) -> usize {
        self.short
            .partition_point(|&other| i128::from(other) <= value)
            + self.long.partition_point(|&other| other <= value)
    }
}

/// Drops repeats before it lets the list grow.
fn insert<T: Ord>(values: &mut Vec<T>, value: T) {
    if values.len() == values.capacity() {
        tidy(values);
        values.reserve(values.len());
    }
    values.push(value);
}

fn tidy<T: Ord>(values: &mut Vec<T>) {
    values.sort_unstable();
    values.dedup();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_and_long_numbers_share_one_order() {
        let values = [7, 1 << 40, -3, 7, -(1 << 90), 7, 0, 7, 1 << 40];
        let ranks = Ranks::among(values.into_iter());
        assert_eq!(
            values.map(|value| ranks.of(value)),
            [4, 5, 2, 4, 1, 4, 3, 4, 5]
        );
    }
}
