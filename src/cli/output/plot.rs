//! Time against size for several solvers, on logarithmic axes.

use super::cost::seconds;
use crate::base::text::grouped;
use crate::corpus::Growth;

const COLUMNS: usize = 50;
const ROWS: usize = 8;

/// Where two solvers' marks fall together.
const SHARED: char = '*';

/// The letter that stands for a solver.
pub fn mark(solver: usize) -> char {
    (b'a' + (solver % 26) as u8).into()
}

/// Each growth comes with the index of its solver. `None` if there is no range to show.
pub fn draw(growths: &[(usize, &Growth)]) -> Option<String> {
    let along = &growths.first()?.1.along;
    let comparable = || growths.iter().filter(|(_, growth)| growth.along == *along);
    let points = || {
        comparable()
            .flat_map(|(solver, growth)| growth.points.iter().map(move |point| (*solver, point)))
    };
    let sizes = Axis::of(points().map(|(_, point)| point.0 as f64))?;
    let times = Axis::of(points().map(|(_, point)| point.1))?;
    let mut rows = [[' '; COLUMNS]; ROWS];
    for (solver, &(size, time)) in points() {
        let cell = &mut rows[ROWS - 1 - times.place(time, ROWS)][sizes.place(size as f64, COLUMNS)];
        *cell = if [' ', mark(solver)].contains(cell) {
            mark(solver)
        } else {
            SHARED
        };
    }
    let mut text = String::new();
    for (number, row) in rows.iter().enumerate() {
        let label = match number {
            0 => seconds(times.most),
            _ if number == ROWS - 1 => seconds(times.least),
            _ => String::new(),
        };
        text += format!("{label:>8} |{}", String::from_iter(row)).trim_end();
        text.push('\n');
    }
    let [least, most] = [sizes.least, sizes.most].map(|size| grouped(size as u64));
    let least = format!("{along} = {least}");
    let width = COLUMNS.saturating_sub(least.len());
    Some(format!(
        "{text}{:8} +{}\n{:10}{least}{most:>width$}",
        "",
        "-".repeat(COLUMNS),
        ""
    ))
}

struct Axis {
    least: f64,
    most: f64,
}

impl Axis {
    fn of(values: impl Iterator<Item = f64>) -> Option<Self> {
        let values: Vec<f64> = values.filter(|&value| value > 0.0).collect();
        let least = values.iter().copied().reduce(f64::min)?;
        let most = values.into_iter().reduce(f64::max)?;
        (least < most).then_some(Self { least, most })
    }

    fn place(&self, value: f64, places: usize) -> usize {
        let share = (value / self.least).ln() / (self.most / self.least).ln();
        (share * (places - 1) as f64).round() as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_axes_span_all_the_points_and_a_shared_place_is_marked() {
        let growth = |points: &[(u64, f64)]| Growth {
            factors: Vec::new(),
            estimate: 0.0,
            along: "n".to_owned(),
            points: points.to_vec(),
            crashes_from: None,
        };
        let slow = growth(&[(10, 0.001), (1000, 1.0)]);
        let quick = growth(&[(10, 0.001), (100_000, 0.003)]);
        let text = draw(&[(0, &slow), (1, &quick)]).unwrap();
        let lines: Vec<&str> = text.lines().collect();
        assert_eq!(lines[0], format!("     1 s |{:25}a", ""));
        assert_eq!(lines[6], format!("         |{:49}b", ""));
        assert_eq!(lines[7], "    1 ms |*");
        assert_eq!(lines[9], format!("          n = 10{:37}100,000", ""));
        assert_eq!(draw(&[(0, &growth(&[(10, 0.001)]))]), None);
    }
}
