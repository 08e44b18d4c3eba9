//! Counts times in steps of about 3%, so that a median costs no memory however long the run.

use std::time::Duration;

/// Each doubling has 2 to the power of this many buckets.
const PRECISION: u32 = 5;

#[derive(Clone, Default)]
pub(super) struct Histogram(Vec<u64>);

fn bucket(nanoseconds: u64) -> usize {
    let shift = (nanoseconds | 1).ilog2().saturating_sub(PRECISION);
    ((u64::from(shift) << PRECISION) + (nanoseconds >> shift)) as usize
}

fn least_of(bucket: usize) -> u64 {
    let shift = (bucket >> PRECISION).saturating_sub(1);
    ((bucket - (shift << PRECISION)) as u64) << shift
}

impl Histogram {
    pub fn add(&mut self, time: Duration) {
        *self.count_of(bucket(time.as_nanos() as u64)) += 1;
    }

    pub fn absorb(&mut self, other: &Self) {
        for (bucket, count) in other.0.iter().enumerate() {
            *self.count_of(bucket) += count;
        }
    }

    fn count_of(&mut self, bucket: usize) -> &mut u64 {
        if self.0.len() <= bucket {
            self.0.resize(bucket + 1, 0);
        }
        &mut self.0[bucket]
    }

    pub fn median(&self) -> Option<Duration> {
        let (total, mut below) = (self.0.iter().sum::<u64>(), 0);
        let middle = self.0.iter().position(|count| {
            below += count;
            2 * below >= total
        });
        middle.map(|bucket| Duration::from_nanos(least_of(bucket)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_median_is_within_a_step_of_the_middle_time() {
        assert_eq!(Histogram::default().median(), None);
        for middle in [0, 31, 64, 1000, 123_456_789] {
            let (mut one, mut other) = (Histogram::default(), Histogram::default());
            one.add(Duration::from_nanos(middle / 2));
            one.add(Duration::from_nanos(middle));
            other.add(Duration::from_secs(9));
            one.absorb(&other);
            let median = one.median().unwrap().as_nanos() as u64;
            assert!(
                median <= middle && middle - median <= middle / 32,
                "{median}"
            );
        }
    }
}
