//! All writing to standard output and standard error. Text is escaped here and nowhere else, so
//! nothing that a program printed or a file was called can command the terminal.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Mutex};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

use crate::base::sync::lock;
use crate::base::text::escape;

/// In columns.
pub const WIDTH: usize = 80;

pub const BOLD: Style = Style::new().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);
static OUTPUT_FAILURE: Mutex<Option<String>> = Mutex::new(None);
static HAS_WRITTEN_RESULTS: AtomicBool = AtomicBool::new(false);

pub fn is_interactive() -> bool {
    io::stderr().is_terminal() && io::stdout().is_terminal()
}

/// A bar that every other write steps around, if standard error can show one. Dropping it clears it.
pub fn progress_bar() -> Option<ProgressBar> {
    (!BARS.is_hidden()).then(|| BARS.add(ProgressBar::no_length()))
}

/// Shows what is being waited for: a spinner until the result is dropped, or else one line.
pub fn busy(text: String) -> Option<ProgressBar> {
    let Some(bar) = progress_bar() else {
        note(text);
        return None;
    };
    let style = ProgressStyle::with_template("{spinner} {msg} ({elapsed})");
    bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()));
    bar.set_message(escape(&text).into_owned());
    bar.enable_steady_tick(Duration::from_millis(100));
    Some(bar)
}

/// Results for another program to read, exactly as given.
pub fn data(text: &str) {
    let text = if io::stdout().is_terminal() {
        escape(text)
    } else {
        text.into()
    };
    write_results(|| {
        io::stdout()
            .write_all(text.as_bytes())
            .and_then(|()| io::stdout().flush())
    });
}

pub fn json(document: &impl serde::Serialize) {
    let text = serde_json::to_string_pretty(document).expect("a document has only text for keys");
    data(&text);
    data("\n");
}

/// Results for a person, with a line break.
pub fn say(text: impl Display) {
    say_styled(&[(Style::new(), &text.to_string())]);
}

/// Styles are dropped in a pipe and under `NO_COLOR`.
pub fn say_styled(spans: &[(Style, &str)]) {
    write_results(|| anstream::stdout().write_all(paint(spans).as_bytes()));
}

fn paint(spans: &[(Style, &str)]) -> String {
    spans
        .iter()
        .map(|(style, text)| format!("{style}{}{style:#}", escape(text)))
        .collect::<String>()
        + "\n"
}

/// A reader that has gone, as `head` does, is no failure; a full disk is.
fn write_results(write: impl FnOnce() -> io::Result<()>) {
    HAS_WRITTEN_RESULTS.store(true, Ordering::Relaxed);
    if let Err(error) = BARS.suspend(write)
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        lock(&OUTPUT_FAILURE).get_or_insert(format!("cannot write the results: {error}"));
    }
}

pub fn has_written_results() -> bool {
    HAS_WRITTEN_RESULTS.load(Ordering::Relaxed)
}

pub fn output_failure() -> Option<String> {
    lock(&OUTPUT_FAILURE).take()
}

/// Clears the screen, or else marks a new beginning in a log.
pub fn begin_anew(heading: &str) {
    let start = if is_interactive() {
        "\x1b[H\x1b[2J"
    } else {
        "\n"
    };
    let _ = anstream::stderr().write_all(start.as_bytes());
    remark(BOLD, "== ", heading);
}

pub fn note(text: impl Display) {
    remark(Style::new(), "", text);
}

pub fn warning(text: impl Display) {
    remark(WARNING, "warning: ", text);
}

pub fn error(text: impl Display) {
    remark(BAD, "error: ", text);
}

fn remark(style: Style, label: &str, text: impl Display) {
    let line = paint(&[(style, label), (Style::new(), &text.to_string())]);
    // There is nowhere left to report a failure to.
    let _ = BARS.suspend(|| anstream::stderr().write_all(line.as_bytes()));
}

/// Fills lines to the width. The first starts with `label`; the others are indented as far.
pub fn wrapped(label: &str, text: &str) -> String {
    let indent = " ".repeat(textwrap::core::display_width(label));
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(label)
        .subsequent_indent(&indent)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options)
}
