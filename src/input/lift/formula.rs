//! Finds the expression of earlier values that a count or a bound was seen to follow.

/// The earlier values, and the count or the bound that came with them.
pub(super) type Observation = (Vec<i128>, i128);

type Form = (&'static str, fn(i128, i128) -> Option<i128>);

/// The simplest come first. `X` and `Y` stand for two earlier values.
const FORMS: [Form; 14] = [
    ("X", |x, _| Some(x)),
    ("X / 2", |x, _| Some(x / 2)),
    ("(X + 1) / 2", |x, _| Some((x + 1) / 2)),
    ("X / 3", |x, _| Some(x / 3)),
    ("X * (X - 1) / 2", |x, _| Some(x.checked_mul(x - 1)? / 2)),
    ("X * (X + 1) / 2", |x, _| Some(x.checked_mul(x + 1)? / 2)),
    ("X * X", |x, _| x.checked_mul(x)),
    ("2^X", |x, _| 2_i128.checked_pow(x.try_into().ok()?)),
    ("10^X", |x, _| 10_i128.checked_pow(x.try_into().ok()?)),
    ("(X + Y)", |x, y| Some(x + y)),
    ("(X - Y)", |x, y| Some(x - y)),
    ("X * Y", |x, y| x.checked_mul(y)),
    ("min(X, Y)", |x, y| Some(x.min(y))),
    ("max(X, Y)", |x, y| Some(x.max(y))),
];

/// Only so many of the latest values are tried in pairs.
const MOST_PAIRED: usize = 12;

pub(super) struct Formula {
    pub text: String,
    /// The positions of the values that it mentions.
    pub uses: Vec<usize>,
}

/// Finds `a * form + b`, which a constant may cap from above or below.
pub(super) fn fit(names: &[String], seen: &[Observation]) -> Option<Formula> {
    let results = || seen.iter().map(|(_, result)| *result);
    let (least, most) = (results().min()?, results().max()?);
    if least == most {
        let (text, uses) = (least.to_string(), Vec::new());
        return Some(Formula { text, uses });
    }
    let paired = names.len().saturating_sub(MOST_PAIRED)..names.len();
    for cap in [None, Some(("min", most)), Some(("max", least))] {
        for (form, value) in FORMS {
            let pairs = paired
                .clone()
                .flat_map(|x| paired.clone().map(move |y| (x, y)));
            let choices: Vec<(usize, usize)> = match form.contains('Y') {
                true => pairs.filter(|(x, y)| x != y).collect(),
                false => (0..names.len()).map(|x| (x, x)).collect(),
            };
            for (x, y) in choices {
                let point =
                    |(values, result): &Observation| Some((value(values[x], values[y])?, *result));
                let Some((slope, offset)) = line_through(seen.iter().map(point), cap) else {
                    continue;
                };
                // A sum needs its brackets only if it is multiplied.
                let form = if slope == 1 && form.ends_with("Y)") {
                    form.strip_prefix('(')
                        .map_or(form, |it| &it[..it.len() - 1])
                } else {
                    form
                };
                let name = |letter| match letter {
                    'X' => names[x].clone(),
                    'Y' => names[y].clone(),
                    _ => String::from(letter),
                };
                let mut text = linear(slope, &form.chars().map(name).collect::<String>(), offset);
                if let Some((function, limit)) = cap {
                    text = format!("{function}({text}, {limit})");
                }
                return Some(Formula {
                    text,
                    uses: vec![x, y],
                });
            }
        }
    }
    None
}

fn line_through(
    mut points: impl Iterator<Item = Option<(i128, i128)>> + Clone,
    cap: Option<(&str, i128)>,
) -> Option<(i128, i128)> {
    let is_free = |&(_, y): &(i128, i128)| cap.is_none_or(|(_, limit)| y != limit);
    let mut free = points.clone().flatten().filter(is_free);
    let (x, y) = free.next()?;
    let slope = match free.find(|&(other, _)| other != x) {
        Some((other_x, other_y)) => (other_y - y) / other_x.checked_sub(x)?,
        None => 1,
    };
    let offset = y.checked_sub(slope.checked_mul(x)?)?;
    let is_on_it = |(x, y): (i128, i128)| {
        let value = slope.saturating_mul(x).saturating_add(offset);
        y == match cap {
            Some(("min", limit)) => value.min(limit),
            Some((_, limit)) => value.max(limit),
            None => value,
        }
    };
    points
        .all(|point| point.is_some_and(is_on_it))
        .then_some((slope, offset))
}

fn linear(slope: i128, term: &str, offset: i128) -> String {
    let scaled = match slope.abs() {
        1 => term.to_owned(),
        factor if term.contains('/') => format!("{factor} * ({term})"),
        factor => format!("{factor} * {term}"),
    };
    match offset {
        _ if slope < 0 => format!("{offset} - {scaled}"),
        0 => scaled,
        ..0 => format!("{scaled} - {}", -offset),
        _ => format!("{scaled} + {offset}"),
    }
}
