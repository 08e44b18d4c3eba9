//! `long` has 64 bits on the judge and 32 on Windows, and no compiler flag changes that.

use regex_lite::Captures;

use crate::base::text::pattern;

/// Matches a comment, a string, a character, the words of a type, a number or a name.
const TOKEN: &str = r#"(?sx)
    //[^\n]* | /\*.*?\*/ | (?<text>"(?:\\.|[^"\\\n])*") | '(?:\\.|[^'\\\n])'
    | (?<type>(?:(?:long|unsigned|signed|int|double|const)\b\s*)+)
    | (?<number>\.?\d[\w.']*) | \w+"#;

const NAMES: [(&str, &str); 13] = [
    ("LONG_MAX", "LLONG_MAX"),
    ("LONG_MIN", "LLONG_MIN"),
    ("ULONG_MAX", "ULLONG_MAX"),
    ("atol", "atoll"),
    ("labs", "llabs"),
    ("lround", "llround"),
    ("stol", "stoll"),
    ("stoul", "stoull"),
    ("strtol", "strtoll"),
    ("strtoul", "strtoull"),
    ("__builtin_clzl", "__builtin_clzll"),
    ("__builtin_ctzl", "__builtin_ctzll"),
    ("__builtin_popcountl", "__builtin_popcountll"),
];

/// Replaces each `long` by `long long`, along with its formats, suffixes and functions. No line moves.
pub(super) fn widened(source: &str) -> String {
    let (format, suffix) = (
        pattern(r"%%|(%[-+ #\d.*]*l)([diouxX])"),
        pattern(r"(?i)^((?:0x[\da-f']+|[\d']+)u?)(l)(u?)$"),
    );
    let widen_format = |found: &Captures<'_>| match found.get(1) {
        Some(start) => format!("{}l{}", start.as_str(), &found[2]),
        None => found[0].to_owned(),
    };
    let widen_token = |found: &Captures<'_>| {
        let token = &found[0];
        let is_lone_long = token.matches("long").count() == 1 && !token.contains("double");
        if found.name("text").is_some() {
            format.replace_all(token, widen_format).into_owned()
        } else if found.name("number").is_some() {
            suffix.replace(token, "$1$2$2$3").into_owned()
        } else if found.name("type").is_some() && is_lone_long {
            token.replace("long", "long long")
        } else {
            let pair = NAMES.into_iter().find(|(narrow, _)| *narrow == token);
            pair.map_or(token, |(_, wide)| wide).to_owned()
        }
    };
    pattern(TOKEN).replace_all(source, widen_token).into_owned()
}

#[cfg(test)]
mod tests {
    use super::widened;

    #[test]
    fn a_lone_long_is_widened_with_all_that_goes_with_it() {
        for (narrow, wide) in [
            (
                "long a; unsigned long int b;",
                "long long a; unsigned long long int b;",
            ),
            (
                "vector<long> v(1L << 40, 0xfUL);",
                "vector<long long> v(1LL << 40, 0xfULL);",
            ),
            (
                "printf(\"%ld %05lu\", labs(a));",
                "printf(\"%lld %05llu\", llabs(a));",
            ),
            (
                "#define INF LONG_MAX\nlong\nf();",
                "#define INF LLONG_MAX\nlong long\nf();",
            ),
        ] {
            assert_eq!(widened(narrow), wide);
        }
    }

    #[test]
    fn nothing_else_changes() {
        let text = "long long a = 1LL, longest, along; long unsigned long b; long double c = 1.0L + 1e9L;\n\
                    char q = '\"'; puts(\"long int %lld %lf 100%%ld\"); // long\n/* long */";
        assert_eq!(widened(text), text);
    }
}
