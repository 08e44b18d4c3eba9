//! The rules that a validator's checks may stand for. Of two that explain the same rejections the
//! earlier is taken, so a loose rule comes before a tight one.

use super::draft::{Draft, Id, Rule, Variable};
use super::harness::Harness;
use super::words;
use crate::base::error::Result;

/// A value is compared with only so many of those before it.
const MOST_PARTNERS: usize = 8;
/// Only so many words are tried with every letter.
const MOST_WORDS: usize = 8;

type Applies = fn(&Variable) -> bool;

/// Constraints on a value `@v`, each tried with every meaning that `meanings` gives its blanks.
const TEMPLATES: [(Applies, &str); 7] = [
    (
        |own| own.list().is_some_and(|list| list.count == own.high),
        "permutation(@v)",
    ),
    (
        |own| own.list().is_some(),
        "distinct(@v); distinct(@f, @v); distinct(@F, @v); simple(@f, @v); tree(@t, @f, @v); \
         connected(@n, @f, @v)",
    ),
    (
        |own| own.list().is_some() && own.pattern.is_none(),
        "@v_i < @v_{i+1}; sorted(@v); @v_i != @v_{i+1}; @v_i >= @v_{i+1}; @v_i > @v_{i+1}; \
         @v_i <= @f_{i+1}; @v_i < @f_{i+1}; @v_i != i; @v_i <= i; @v_i < i; @v_1 = 0; @v_1 = 1; \
         @a_i @< @v_i; sum(@v) >= 1; sum(@v) <= @n; sum(@v) >= @n; sum(@v) = @n; sum(@v) = @k",
    ),
    (
        |own| own.array.is_some() && own.block.is_some(),
        "@v_{i,j} = @v_{j,i}; @v_{i,i} = 0; @v_{i,i} = 1; @v_{i,j} >= 1 (i != j)",
    ),
    (
        |own| own.pattern.is_some() || own.array.is_some(),
        "count(@v, @c) >= 1; count(@v, @c) <= 1; count(@v, @c) = 1; count(@v, @c) >= 2; \
         count(@v, @c) = 2; count(@v, @c) >= @n; count(@v, @c) = @n; count(@v, @c) <= @d; \
         count(@v, @c) >= @d",
    ),
    (
        |_| true,
        "@u @< @x; @u = @x; @x >= @k; @x > @k; @x != @k; @x % @d = 0; @x % @d = 1; \
         @x - @p <= @K; @p + @x <= @K; @p + @x <= @u; @x <= @q + @p; @x <= @q * @p; \
         @x < @q + @p; @x <= @p - @q + 1; @q <= @p <= @x; @q < @p < @x",
    ),
    (
        |own| own.list().is_none() || own.is_size,
        "@x >= @u - 1; @x <= @u * @u; @x <= @u * (@u - 1); @x <= @u * (@u - 1) / 2; \
         @x <= 2 * @u; @x <= @u / 2; @u % @x = 0; @x % @u = 0; @x >= 2 * @u; @x > 2 * @u",
    ),
];

pub(super) fn all(harness: &Harness, draft: &Draft) -> Result<Vec<Rule>> {
    let (mut of_words, mut lines, mut limits) = (Vec::new(), Vec::new(), Vec::new());
    let mut words_left = MOST_WORDS;
    for (id, variable) in draft.variables.iter().enumerate() {
        let meanings = meanings(harness, draft, id);
        let fitting = TEMPLATES.iter().filter(|(applies, _)| applies(variable));
        for template in fitting.flat_map(|(_, templates)| templates.split("; ")) {
            lines.extend(filled(template, &meanings).into_iter().map(Rule::Line));
        }
        if variable.pattern.is_some() && words_left > 0 {
            words_left -= 1;
            let lengths = [filled("@u", &meanings), filled("@k", &meanings)].concat();
            of_words.extend(words::narrower_patterns(harness, id, variable)?);
            of_words.extend(lengths.into_iter().map(|length| Rule::Length(id, length)));
        }
        let numbers = harness.literals.numbers.iter().rev();
        let mosts = numbers.flat_map(|&number| [number, number - 1]);
        let mosts = mosts.filter(|most| (variable.least..variable.most).contains(most));
        limits.extend(mosts.map(|most| Rule::AtMost(id, most)));
    }
    Ok([of_words, lines, limits].concat())
}

fn filled(template: &str, meanings: &[(&str, Vec<String>)]) -> Vec<String> {
    let mut lines = vec![template.to_owned()];
    for (blank, texts) in meanings
        .iter()
        .filter(|(blank, _)| template.contains(blank))
    {
        let fill = |line: String| texts.iter().map(move |text| line.replace(blank, text));
        lines = lines.into_iter().flat_map(fill).collect();
    }
    lines
}

fn meanings(harness: &Harness, draft: &Draft, id: Id) -> Vec<(&'static str, Vec<String>)> {
    let own = &draft.variables[id];
    let earlier = own.earlier.iter().rev().map(|&id| &draft.variables[id]);
    let earlier = earlier.take(MOST_PARTNERS);
    let terms = Vec::from_iter(earlier.clone().map(Variable::term));
    let names = |is_wanted: &dyn Fn(&Variable) -> bool| {
        let wanted = earlier.clone().filter(|other| is_wanted(other));
        Vec::from_iter(wanted.map(|other| other.name.clone()))
    };
    let fields = names(&|other| other.list() == own.list());
    let sizes = names(&|other| other.list() != own.list() && other.is_whole_number());
    let count = own.list().map_or("", |list| &list.count);
    let nodes = count.strip_suffix(" - 1").map(str::to_owned);
    let is_as_long = |other: &&Variable| other.array.as_ref().is_some_and(|it| it.count == count);
    let arrays = draft.variables[..id].iter().rev().filter(is_as_long);
    let numbers = |least: i128, most: i128| {
        let numbers = harness.literals.numbers.range(least..=most.max(least));
        Vec::from_iter(numbers.map(i128::to_string))
    };
    let symbols = match &own.pattern {
        Some(pattern) => {
            let is_named = |letter: &&char| harness.literals.words.contains(&letter.to_string());
            let letters = pattern.letters.iter().filter(is_named).take(8);
            letters.map(|letter| format!("'{letter}'")).collect()
        }
        None if own.most <= 9 => numbers(own.least, own.most),
        None => Vec::new(),
    };
    let all_fields = (fields.len() > 1).then(|| fields.join(", "));
    vec![
        ("@v", vec![own.name.clone()]),
        ("@x", vec![own.term()]),
        // The two values before it, and any earlier one.
        ("@p", terms.iter().take(1).cloned().collect()),
        ("@q", terms.iter().skip(1).take(1).cloned().collect()),
        ("@u", terms),
        // The other fields of its list, one or all, and the values that come before that list.
        ("@F", Vec::from_iter(all_fields)),
        ("@f", fields),
        ("@n", sizes),
        ("@t", Vec::from_iter(nodes)),
        (
            "@a",
            arrays.take(3).map(|array| array.name.clone()).collect(),
        ),
        // The validator's own numbers: within the bounds, large, and small.
        ("@k", numbers(own.least, own.most)),
        ("@K", numbers(10, i128::MAX).into_iter().rev().collect()),
        ("@d", numbers(2, 100)),
        ("@c", symbols),
        ("@<", ["!=", "<=", ">=", "<", ">"].map(String::from).into()),
    ]
}
