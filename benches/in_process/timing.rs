//! Times rivals in turn, so that a drifting machine treats them alike.

use std::time::Instant;

/// Each rival's best time in seconds over `rounds` rounds.
pub fn race<const N: usize>(rounds: usize, mut rivals: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut best = [f64::MAX; N];
    for _ in 0..rounds {
        for (best, rival) in best.iter_mut().zip(&mut rivals) {
            let started = Instant::now();
            rival();
            *best = best.min(started.elapsed().as_secs_f64());
        }
    }
    best
}
