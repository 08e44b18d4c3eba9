//! What the phrases of each language mean.
//!
//! The tables hold regular expressions over a sentence's shape, in which every word and symbol
//! stands between spaces. They are written with a few conveniences:
//!
//! | Write | For |
//! |---|---|
//! | `<name>`, `<number>`, `<literal>` | A part of that kind; see `SLOTS` |
//! | `<other>` | An entry of the language's vocabulary |
//! | `(…)` | A group that captures nothing |
//! | `[[…]]` | The phrase's operands |
//! | `<<…>>` | The phrase itself, where the rest of the pattern is only its context |

mod english;
mod korean;

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::base::text::pattern;

/// The characters that stand for a shape's parts start here, with this many for each kind of part.
pub(super) const FIRST_MARK: u32 = 0xf0000;
pub(super) const MARKS_A_KIND: u32 = 0x1000;
/// In the order of `Part::kind`.
const SLOTS: [&str; 6] = ["name", "number", "formula", "run", "chain", "literal"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    /// Says nothing of what is legal: "separated by spaces".
    Harmless,
    /// Marks a sentence that says what values mean.
    Explains,
    /// The same, and all that follows it is that meaning.
    Gloss,
    /// The same, up to the next verb that brings in values.
    Denotes,
    /// "If": the comparison that follows is no constraint.
    Condition,

    Line,
    EmptyLine,
    /// "…, and then", which ends a gloss.
    Resumes,
    /// "…, the second …", which is a line only after another line.
    NextOne,
    /// With their count, or the numbers of the first and the last, or nothing.
    Lines,
    /// "Each of them", which says more of the lines just counted.
    SameLine,
    EachTest,
    Tests,
    UntilEnd,
    /// A verb that brings in values.
    Gives,
    /// "n integers".
    Amount,
    /// A name that is spoken of but not read here: "of the array a".
    Aside,
    /// "A string", with the names that follow.
    Text,

    Between,
    /// The subject stands to the operand as the sign says.
    Compare(char),
    /// The subject is at least this, unless something else bounds it.
    Least(i128),
    Remainder(i128),
    Multiple,
    /// What is compared is the subject's length.
    Length,
    LengthIs,
    /// What is compared is the subject's absolute value.
    Size,
    /// What is compared is the sum of the operands.
    Sum,
    /// What is compared is how many there are of something.
    Tally,
    /// The subject is every number of the input.
    Everything,
    /// The subject is a whole row of values: "points".
    Rows,
    Distinct,
    Permutation,
    /// Each item stands to the next as the sign says.
    Ordered(char),
    Real,
    Places,

    MadeOf,
    OneOf,
    Letters(&'static str),
    /// How often a letter occurs.
    Occurs(char),

    Tree,
    Connected,
    Simple,
    NoLoops,
    NoRepeatedEdges,
}

/// What a sentence may promise of the input, wherever it stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Promise {
    /// "It is guaranteed that".
    Outright,
    Tree,
    Connected,
    Simple,
    Permutation,
    Distinct,
    Sorted,
    /// Of a list or a word, and beyond what a description can say: "convex".
    Structure,
    /// Of a value that it names: "a prime p".
    Number,
    /// The sentence says what to do or defines a term, so its other words promise nothing.
    Task,
    /// The sentence says what the input is, whatever else it says.
    Given,
}

/// Words that settle how the phrases around them are read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Hint {
    And,
    Or,
    /// The sentence denies a comparison, or asks only for one item that meets it.
    Denial,
    All,
    Each,
    Exactly,
    /// "From `a` to `e`".
    Range,
    /// A noun for a whole word, and not for one letter.
    String,
    Length,
    Directed,
    Parent,
    /// "A connected graph", as against a question whether it is connected.
    Attribute,
}

impl Meaning {
    pub fn starts_line(self) -> bool {
        matches!(
            self,
            Self::Line | Self::Lines | Self::SameLine | Self::EachTest
        )
    }
}

struct Tables {
    vocabulary: &'static [(&'static str, &'static str)],
    numbers: &'static [(i128, &'static str)],
    /// An earlier row has the first pick of a sentence's words.
    phrases: &'static [(Meaning, &'static str)],
    /// Words that add nothing to a constraint.
    filler: &'static str,
    /// Words that may restrict the input, wherever no phrase accounts for them.
    warnings: &'static str,
    promises: &'static [(Promise, &'static str)],
    hints: &'static [(Hint, &'static str)],
    /// Its judges' statements leave it unsaid that edges and points do not repeat.
    leaves_repeats_unsaid: bool,
    /// A word of the language runs on into its particles and endings.
    has_endings: bool,
}

pub(super) struct Language {
    pub phrases: Vec<(Meaning, Regex)>,
    pub promises: Vec<(Promise, Regex)>,
    pub warnings: Regex,
    hints: Vec<(Hint, Regex)>,
    filler: Regex,
    tables: &'static Tables,
}

impl Language {
    pub fn of(text: &str) -> &'static Self {
        static ENGLISH: LazyLock<Language> = LazyLock::new(|| Language::new(&english::TABLES));
        static KOREAN: LazyLock<Language> = LazyLock::new(|| Language::new(&korean::TABLES));
        match text.contains(|letter| ('가'..='힣').contains(&letter)) {
            true => &KOREAN,
            false => &ENGLISH,
        }
    }

    fn new(tables: &'static Tables) -> Self {
        Self {
            phrases: tables.compile(tables.phrases),
            promises: tables.compile(tables.promises),
            hints: tables.compile(tables.hints),
            warnings: tables.phrase(tables.warnings),
            filler: pattern(&format!("^(?:{})$", tables.expand(tables.filler))),
            tables,
        }
    }

    pub fn number(&self, word: &str) -> Option<i128> {
        let is_it = |(_, words): &&(i128, &str)| words.split('|').any(|known| known == word);
        self.tables
            .numbers
            .iter()
            .find(is_it)
            .map(|(value, _)| *value)
    }

    /// `words` is a shape or a piece of one.
    pub fn hints(&self, hint: Hint, words: &str) -> bool {
        let words = format!(" {words} ");
        self.hints
            .iter()
            .any(|(own, pattern)| *own == hint && pattern.is_match(&words))
    }

    pub fn leaves_repeats_unsaid(&self) -> bool {
        self.tables.leaves_repeats_unsaid
    }

    pub fn is_filler(&self, word: &str) -> bool {
        self.filler.is_match(word)
    }

    /// What a word has in common with its other forms.
    pub fn stem<'a>(&self, word: &'a str) -> &'a str {
        match self.tables.has_endings {
            true => word.trim_end_matches(|letter| korean::PARTICLES.contains(letter)),
            false => word.trim_end_matches('s'),
        }
    }

    /// Whether all that describes a noun comes before it.
    pub fn is_head_final(&self) -> bool {
        self.tables.has_endings
    }
}

impl Tables {
    fn compile<T: Copy>(&self, rows: &[(T, &str)]) -> Vec<(T, Regex)> {
        let compile = |&(key, source): &(T, &str)| (key, self.phrase(source));
        rows.iter().map(compile).collect()
    }

    fn expand(&self, source: &str) -> String {
        let numerals = Vec::from_iter(self.numbers.iter().map(|(_, words)| *words)).join("|");
        let mut text = source.to_owned();
        // An entry may use those above it.
        for (word, meaning) in self.vocabulary.iter().rev() {
            text = text.replace(&format!("<{word}>"), &format!("({meaning})"));
        }
        text = text.replace("<count>", &format!("(<value>|{numerals})"));
        text = text.replace("<value>", "(<name>|<number>|<formula>)");
        for (first, slot) in (FIRST_MARK..).step_by(MARKS_A_KIND as usize).zip(SLOTS) {
            let last = first + MARKS_A_KIND - 1;
            text = text.replace(
                &format!("<{slot}>"),
                &format!(r"[\x{{{first:x}}}-\x{{{last:x}}}]"),
            );
        }
        text.replace('(', "(?:").replace(r"\(?:", r"\(")
    }

    /// The first group is the phrase. In a language with endings, spaces are optional.
    fn phrase(&self, source: &str) -> Regex {
        let text = self.expand(&source.replace("[[", "⟦").replace("]]", "⟧"));
        let text = text.replace('⟦', "(").replace('⟧', ")");
        let text = text.replace("<<", "(?P<only>").replace(">>", ")");
        pattern(&match self.has_endings {
            true => format!(" ((?:{})[가-힣]*)", text.replace(' ', " ?")),
            false => format!(" ({text}) "),
        })
    }
}
