//! Makes property tests try the same cases on every run.

use proptest::test_runner::{Config, RngSeed};

pub(crate) fn config() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
