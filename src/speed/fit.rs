//! The law that fits some costs.

use crate::corpus::Law;

/// No loops are nested so deeply. Only an exponential is this steep.
pub(super) const STEEPEST_POWER: f64 = 5.5;

/// A steep slope at a large size is a cliff, and no exponential.
const LEAST_BASE: f64 = 1.05;

/// A size and its cost, without what starting costs.
pub(super) type Point = (u64, f64);

/// The slope on logarithmic axes, and the law. There must be two sizes, and no cost of zero.
pub(super) fn law_of(points: &[Point]) -> (f64, Law) {
    let (exponent, base) = (slope(points, f64::ln), slope(points, |size| size).exp());
    match exponent > STEEPEST_POWER && base > LEAST_BASE {
        true => (exponent, Law::Exponential(base)),
        false => (exponent, Law::Power),
    }
}

/// Of the cost's logarithm, by least squares.
fn slope(points: &[Point], axis: fn(f64) -> f64) -> f64 {
    let places = || {
        points
            .iter()
            .map(|&(size, cost)| (axis(size as f64), cost.ln()))
    };
    let middle = places().map(|(x, _)| x).sum::<f64>() / points.len() as f64;
    let covariance: f64 = places().map(|(x, y)| (x - middle) * y).sum();
    covariance / places().map(|(x, _)| (x - middle).powi(2)).sum::<f64>()
}

/// Whether the cost of one more item rises by the same amount from each size to the next. The sizes
/// must rise by one factor, and the costs must be exact.
pub(super) fn is_n_log_n(points: &[Point]) -> bool {
    let per_item = |two: &[Point]| (two[1].1 - two[0].1) / (two[1].0 as f64 - two[0].0 as f64);
    let costs: Vec<f64> = points.windows(2).map(per_item).collect();
    match costs[..] {
        [first, second, third] => {
            second > 1.05 * first && (0.6..1.6).contains(&((third - second) / (second - first)))
        }
        _ => false,
    }
}
