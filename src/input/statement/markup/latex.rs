//! The structure of a LaTeX statement, as Kattis's and Polygon's packages have them.

use crate::base::text::pattern;

const TELLING_COMMANDS: [&str; 4] = [r"\section", r"\subsection", r"\problemname", r"\InputFile"];

/// Each pattern and what takes its place, in this order.
#[rustfmt::skip]
const REWRITES: [(&str, &str); 13] = [
    (r"(?m)^[ \t]*%.*\n", ""),
    (r"(?m)([^\\])%.*$", "$1"),
    (r"\\begin\{problem\}(?:\{[^{}]*\}){3}\{([^{}]*)\}\{([^{}]*)\}", "time limit: $1\n\nmemory limit: $2\n\n"),
    (r"\\(?:sub)*section\*?\s*\{([^{}]*)\}", "\n\n## $1\n\n"),
    (r"\\(Input|Output)File|\\(Examples?|Notes?|Interaction)\b", "\n\n## $1$2\n\n"),
    (r"\\exmp\{\n?([^{}]*)\}\s*\{\n?([^{}]*)\}", "\n```input\n$1\n```\n```output\n$2\n```\n"),
    (r"\\(?:begin|end)\{(?:verbatim|lstlisting)\}", "\n```\n"),
    (r"\\(?:begin|end)\{\w+\*?\}", "\n\n"),
    (r"\\item\b", "\n\n- "),
    (r"\\verb\|([^|]*)\|", r"\texttt{$1}"),
    (r"``|''", "\""),
    (r"`([^`'\n]{1,30})'", "'$1'"),
    (r"([^\\])~", "$1 "),
];

pub(super) fn is_document(source: &str) -> bool {
    TELLING_COMMANDS.iter().any(|word| source.contains(word))
}

pub(super) fn to_plain(source: &str) -> String {
    // The fences that earlier rewrites make must outlast the one for quotation marks.
    const FENCE_MARK: &str = "\u{1}";
    let rewrite = |text: String, (from, to): &(&str, &str)| {
        let to = to.replace(super::FENCE, FENCE_MARK);
        pattern(from).replace_all(&text, to).into_owned()
    };
    let text = REWRITES.iter().fold(source.to_owned(), rewrite);
    text.replace(FENCE_MARK, super::FENCE)
}
