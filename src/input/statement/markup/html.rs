//! HTML to the plain form: a saved page, or Markdown with tags in it.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::{FENCE, is_among};

const BLOCKS: &str = "p div li ul ol h1 h2 h3 h4 h5 h6 tr table section blockquote center dd dt";
const VOID: &str = "br hr img input meta link wbr source col area base embed";
const HIDDEN: &str = "script style title button nav select textarea svg noscript footer s del";
/// A page holds a formula both as it looks and as its source. These are the former, and controls.
const HIDDEN_CLASSES: &str = "katex-html MathJax MathJax_Preview MathJax_Display MathJax_SVG \
                              MathJax_CHTML MJX_Assistive_MathML btn-copy div-btn-copy \
                              input-output-copier tex-font-style-striked";
const TELLING_TAGS: [&str; 9] = [
    "</p>", "</div>", "</pre>", "</li>", "</sup>", "</sub>", "</var>", "</body>", "<br>",
];

pub(super) fn has_tags(source: &str) -> bool {
    let source = source.to_ascii_lowercase();
    TELLING_TAGS.iter().any(|tag| source.contains(tag))
}

/// Markdown that was made from a page keeps some of its entities.
pub(super) fn decode_entities(source: &str) -> String {
    const ENTITIES: [(&str, &str); 5] = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&nbsp;", " "),
        ("&quot;", "\""),
        ("&amp;", "&"),
    ];
    let decode = |text: String, (entity, symbol): &(&str, &str)| text.replace(entity, symbol);
    ENTITIES.iter().fold(source.to_owned(), decode)
}

pub(super) fn to_plain(source: &str) -> String {
    let mut writer = Writer {
        has_english: source.contains("lang-en"),
        has_sources: ["mjx-copytext", "<annotation", "math/tex"]
            .iter()
            .any(|mark| source.contains(mark)),
        ..Writer::default()
    };
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let is_page = ["<html", "<HTML", "<body"]
        .iter()
        .any(|tag| source.contains(tag));
    let source = if is_page {
        source.to_owned()
    } else {
        escape_comparisons(source)
    };
    for token in Tokenizer::new_with_emitter(source.as_str(), emitter).flatten() {
        match token {
            Token::StartTag(tag) => writer.start(&tag),
            Token::EndTag(tag) => writer.end(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) => writer.write(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    writer.text
}

/// Markdown leaves the sign of `a<b` as it is, where it would open a tag.
fn escape_comparisons(source: &str) -> String {
    let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || ":-_".contains(letter);
    let is_tag = |piece: &str| {
        let after_name = piece.trim_start_matches(is_in_name);
        let after_words = after_name
            .trim_start_matches(|letter: char| is_in_name(letter) || letter.is_whitespace());
        let is_bare =
            after_name.trim_start().starts_with('>') || after_name.trim_start().starts_with("/>");
        let has_attribute = after_name.starts_with(char::is_whitespace)
            && ["=\"", "='"]
                .iter()
                .any(|start| after_words.starts_with(start));
        piece.starts_with(['/', '!'])
            || piece.starts_with(|first: char| first.is_ascii_alphabetic())
                && (is_bare || has_attribute)
    };
    let mut pieces = source.split('<');
    let mut escaped = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        escaped.extend([if is_tag(piece) { "<" } else { "&lt;" }, piece]);
    }
    escaped
}

#[derive(Clone, Default)]
struct Element {
    name: String,
    closing: &'static str,
    children: usize,
    is_hidden: bool,
    is_verbatim: bool,
    is_formula: bool,
    is_mathml: bool,
    /// Outside any block the text is Markdown, whose line breaks count.
    is_in_block: bool,
}

#[derive(Default)]
struct Writer {
    text: String,
    open: Vec<Element>,
    /// AtCoder's pages hold each statement in two languages.
    has_english: bool,
    /// Without the TeX of its formulas, a page is read by their MathML.
    has_sources: bool,
}

impl Writer {
    const DEEPEST: usize = 200;

    fn start(&mut self, tag: &StartTag<()>) {
        let attribute = |name: &str| {
            let value = tag.attributes.get(name.as_bytes());
            value.map_or(String::new(), |value| String::from_utf8_lossy(value).into())
        };
        let class = attribute("class");
        let parent = self.open.last().cloned().unwrap_or_default();
        let mut element = Element {
            name: String::from_utf8_lossy(&tag.name).into(),
            children: 0,
            ..parent.clone()
        };
        if let Some(parent) = self.open.last_mut() {
            parent.children += 1;
        }
        let name = element.name.as_str();
        let is_source = name == "annotation" || attribute("type").starts_with("math/tex");
        element.is_mathml = (parent.is_mathml || name == "math" && self.has_sources) && !is_source;
        element.is_hidden |= is_among(HIDDEN, name) && !is_source
            || name != "mjx-container"
                && class
                    .split_whitespace()
                    .any(|class| is_among(HIDDEN_CLASSES, class))
            || ["mjx-assistive-mml", "mjx-math"].contains(&name)
                && (self.has_sources || name == "mjx-math")
            || class == "lang-ja" && self.has_english
            || class.starts_with("source-code");
        let is_formula = is_source
            || name == "var"
            || name == "math" && !self.has_sources
            || class == "tex-span";
        let (opening, closing) = match name {
            _ if element.is_hidden || element.is_mathml => ("", ""),
            _ if parent.name == "msup" && parent.children == 1 => ("^{", "}"),
            _ if parent.name == "msub" && parent.children == 1 => ("_{", "}"),
            _ if parent.name == "mfrac" => [("((", ")"), ("/(", "))")][parent.children.min(1)],
            "msqrt" | "mroot" | "msubsup" | "munderover" => (" \\image ", ""),
            _ if is_formula && !parent.is_formula => ("$", "$"),
            "br" => ("\n", ""),
            "sup" => ("^{", "}"),
            "sub" => ("_{", "}"),
            "div" if parent.is_verbatim => ("", "\n"),
            _ if parent.is_verbatim => ("", ""),
            "pre" => ("\n```\n", "\n```\n"),
            "img" => (" \\image ", ""),
            "li" => ("\n\n- ", "\n\n"),
            "td" | "th" => (" ", " "),
            "code" | "tt" | "samp" | "kbd" => ("`", "`"),
            _ if class == "tex-font-style-tt" => ("`", "`"),
            _ if is_among(BLOCKS, name) => ("\n\n", "\n\n"),
            _ => ("", ""),
        };
        self.text.push_str(opening);
        element.closing = closing;
        element.is_formula |= is_formula;
        element.is_verbatim |= name == "pre";
        element.is_in_block |= is_among(BLOCKS, name);
        if !is_among(VOID, name) && !tag.self_closing && self.open.len() < Self::DEEPEST {
            self.open.push(element);
        }
    }

    fn end(&mut self, name: &str) {
        if let Some(depth) = self.open.iter().rposition(|element| element.name == name) {
            for element in self.open.drain(depth..).rev() {
                self.text.push_str(element.closing);
            }
        }
    }

    fn write(&mut self, text: &str) {
        // The tokenizer leaves the text of a script as it is.
        let is_script = self
            .open
            .last()
            .is_some_and(|element| element.name == "script");
        let text = &if is_script {
            text.replace("&lt;", "<")
        } else {
            text.to_owned()
        };
        match self.open.last() {
            Some(element) if element.is_hidden || element.is_mathml => {}
            Some(element) if element.is_in_block && !element.is_verbatim => {
                self.text
                    .push_str(&text.replace('\n', " ").replace(FENCE, ""));
            }
            _ => self.text.push_str(text),
        }
    }
}
