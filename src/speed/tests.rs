//! Growth is measured on made-up costs, which are exact and take no time.

use super::gauge::{Gauge, Reading};
use super::*;
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::corpus::{Growth, Law};
use crate::input::Family;
use crate::input::description::Description;
use crate::input::shapes::Series;

const LIST: &str = "n\na[n]\n---\n1 <= n <= 200000\n1 <= a <= 10^9";
const GRAPH: &str = "n m\nm times: u v w\n---\n2 <= n <= 5000\n1 <= m <= 20000\n1 <= u, v <= n\n\
                     -9 <= w <= 9\nsimple(u, v)\nconnected(n, u, v)";
const STARTUP: f64 = 0.02;

/// Seconds, from an input's numbers.
struct Formula(fn(&[f64]) -> f64);

impl Formula {
    fn of(&self, input: &str) -> f64 {
        let numbers = input.split_whitespace().map(|word| word.parse().unwrap());
        self.0(&Vec::from_iter(numbers))
    }
}

impl Gauge for Formula {
    fn read(&self, input: &str) -> Result<Reading> {
        Ok(match STARTUP + self.of(input) {
            cost @ ..2.0 => Reading::Cost(cost),
            _ => Reading::TooMuch,
        })
    }

    fn resolution(&self) -> f64 {
        0.005
    }

    fn enough(&self, _startup: f64) -> f64 {
        0.25
    }

    fn steps(&self, input: &str) -> Result<Option<f64>> {
        Ok(Some(self.of(input)))
    }
}

/// The same must come of a family and of its largest member alone.
fn growth(text: &str, formula: fn(&[f64]) -> f64) -> [Option<Growth>; 2] {
    let description = Description::parse("format.txt", text).unwrap();
    let family = Family::largest(Some(Series::UNIFORM));
    let (input, _) = family.member(&description).unwrap();
    [Shape::Family(&family), Shape::Given(&input)].map(|shape| {
        let ladder = Ladder::new(&description, shape, description.sizes_of(&input).unwrap());
        let measured = measure(&ladder, &Formula(formula)).unwrap();
        measured.map(|measured| measured.growth)
    })
}

#[track_caller]
fn grows_as(text: &str, formula: fn(&[f64]) -> f64, expected: &str) -> Growth {
    let growths = growth(text, formula).map(Option::unwrap);
    for growth in &growths {
        let (size, exponent) = growth.driver().unwrap();
        assert_eq!(format!("{size}^{exponent:.1}"), expected, "{growth:?}");
    }
    growths[0].clone()
}

#[test]
fn a_power_of_a_size_is_measured_and_extrapolated() {
    let quadratic = grows_as(LIST, |x| x[0] * x[0] / 1e9, "n^2.0");
    assert!((38.0..42.0).contains(&quadratic.estimate), "{quadratic:?}");
    assert_eq!(quadratic.factors[0].size, 200_000);
    grows_as(LIST, |x| x[0].powi(3) / 1e9, "n^3.0");
}

#[test]
fn the_size_that_drives_the_cost_may_be_a_later_one_a_product_or_a_value() {
    let queries = "n q\na[n]\nq times: x\n---\n1 <= n, q <= 50000\n1 <= a, x <= 99";
    grows_as(queries, |x| x[1] * x[1] / 1e8, "q^2.0");
    grows_as(queries, |x| x[0] * x[1] / 1e8, "n*q^1.0");
    grows_as(
        "k x\n---\n1 <= k <= 9\n1 <= x <= 10^18",
        |x| x[1].sqrt() / 1e8,
        "x^0.5",
    );
}

#[test]
fn a_size_that_is_tied_to_another_is_no_factor_of_its_own() {
    let tree = "n m\nm times: u v\n---\n2 <= n <= 50000\nm = n - 1\n1 <= u, v <= n\ntree(n, u, v)";
    grows_as(tree, |x| x[0] * x[1] / 1e8, "n^2.0");
}

#[test]
fn an_exponential_and_n_log_n_are_told_from_a_power() {
    let short = "n\na[n]\n---\n1 <= n <= 50\n1 <= a <= 9";
    for growth in growth(short, |x| 2_f64.powf(x[0]) / 1e8) {
        let law = growth.unwrap().factors[0].law;
        assert!(matches!(law, Law::Exponential(1.95..2.05)), "{law:?}");
    }
    let law = |formula| growth(LIST, formula)[0].take().unwrap().factors[0].law;
    assert_eq!(law(|x| x[0] * x[0].log2() / 1e6), Law::NLogN);
    assert_eq!(law(|x| x[0] / 1e5), Law::Power);
}

#[test]
fn a_hang_has_no_growth() {
    assert_eq!(growth(LIST, |_| 9.0), [None, None]);
    for cliff in growth(LIST, |x| if x[0] > 100.0 { 9.0 } else { 0.0 }) {
        assert!(cliff.unwrap().factors.is_empty());
    }
}

#[test]
fn every_family_has_legal_members_at_every_size() {
    let description = Description::parse("format.txt", GRAPH).unwrap();
    let (rng, mut family) = (&mut Rng::new(1, 0), Family::largest(None));
    for size in (3..300).step_by(2) {
        let caps = [size, 3 * size, u64::MAX, u64::MAX, 5];
        let (input, loci) = family.member(&description.capped(&caps).unwrap()).unwrap();
        let sizes = description.sizes_of(&input).unwrap();
        assert!(sizes.iter().zip(caps).all(|(size, cap)| *size <= cap));
        family = family.mutant(&family, &loci, rng);
    }
}
