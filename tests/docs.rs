//! Holds the manual to the product. The language of a fenced block says how it is checked.
//!
//! | Block | Check |
//! |---|---|
//! | `console` | It runs in a fresh folder that holds `examples/`. A line `...` stands for any lines |
//! | `sh` | It needs the reader's own files or a long time, so its commands are only parsed |
//! | `rust` | It is part of a file in `examples/`, which `cargo test` runs |
//! | `text`, `mermaid` | It holds no command |

#![allow(clippy::unwrap_used)]

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use regex_lite::Regex;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const BOARDFUZZ: &str = env!("CARGO_BIN_EXE_boardfuzz");

/// What depends on the machine and its speed, so the manual can show real output.
const VARIABLE_OUTPUT: [(&str, &str); 5] = [
    (r"this system does not tell .*\n", ""),
    (r"(?m)^\[\d{4}-.*\n|^looking for a fix.*: .*\n", ""),
    (r"median .*, slowest on", "TIMES, slowest on"),
    (r"\([\d.]+ s\b|\d+/s\b", "SPEED"),
    (r"passes all \d+ cases", "passes all cases"),
];

struct Page {
    path: PathBuf,
    /// All that is outside the fenced blocks.
    prose: String,
    blocks: Vec<Block>,
}

struct Block {
    language: String,
    text: String,
}

impl Page {
    fn read(path: PathBuf) -> Self {
        let (mut prose, mut blocks) = (String::new(), Vec::new());
        let whole = fs::read_to_string(&path).unwrap();
        for (position, part) in whole.split("```").enumerate() {
            if position % 2 == 0 {
                prose.push_str(part);
            } else {
                let (language, text) = part.split_once('\n').unwrap();
                blocks.push(Block {
                    language: language.to_owned(),
                    text: text.to_owned(),
                });
            }
        }
        Self {
            path,
            prose,
            blocks,
        }
    }

    fn blocks_in(&self, language: &str) -> impl Iterator<Item = &str> {
        let blocks = self.blocks.iter();
        blocks
            .filter(move |block| block.language == language)
            .map(|block| block.text.as_str())
    }

    /// As GitHub makes them from the headings.
    fn anchors(&self) -> Vec<String> {
        let anchor = |heading: &str| {
            let mut anchor = heading.to_lowercase().replace(' ', "-");
            anchor.retain(|c| c.is_alphanumeric() || c == '-' || c == '_');
            anchor
        };
        captures(r"(?m)^#+ (.*)", &self.prose).map(anchor).collect()
    }
}

fn files(folder: &str, extension: &str) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(Path::new(ROOT).join(folder)).unwrap();
    entries
        .map(|entry| entry.unwrap().path())
        .filter(move |path| path.extension().is_some_and(|own| own == extension))
}

fn pages() -> Vec<Page> {
    let paths = files("", "md").chain(files("docs", "md"));
    paths.map(Page::read).collect()
}

/// The first group of each match.
fn captures<'a>(pattern: &str, text: &'a str) -> impl Iterator<Item = &'a str> {
    let pattern = Regex::new(pattern).unwrap();
    let groups = pattern.captures_iter(text);
    Vec::from_iter(groups.map(|groups| groups.get(1).unwrap().as_str())).into_iter()
}

/// Types the example's commands into one shell, and returns what a terminal would show.
fn transcript(example: &str, python: &Path) -> String {
    let mut script = format!(
        "exec 2>&1\ncp -R {} .\n",
        shell_words::quote(&format!("{ROOT}/examples"))
    );
    for command in captures(r"(?m)^\$ (.*)", example) {
        script += &format!("printf '$ %s\\n' {}\n", shell_words::quote(command));
        script += &format!("{command}\n");
    }
    let tools = [Path::new(BOARDFUZZ).with_file_name(""), python.join("bin")];
    let path = env::var_os("PATH").unwrap();
    let path = env::join_paths(tools.into_iter().chain(env::split_paths(&path))).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let output = Command::new("sh")
        .args(["-c", &script])
        .current_dir(&folder)
        .env_clear()
        .env("PATH", path)
        .env("BOARDFUZZ_CACHE", folder.path().join(".cache"))
        .output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

fn without_variable_output(text: &str) -> String {
    VARIABLE_OUTPUT
        .iter()
        .fold(text.to_owned(), |text, (pattern, name)| {
            let pattern = Regex::new(pattern).unwrap();
            pattern.replace_all(&text, *name).into_owned()
        })
}

#[test]
fn console_examples_print_what_they_show() {
    if cfg!(windows) || which::which("python3").is_err() {
        let why = "needs python3 and a Unix shell";
        assert!(env::var_os("BOARDFUZZ_NO_SKIPS").is_none(), "{why}");
        // Written directly, since the harness hides what a passing test prints.
        return writeln!(std::io::stderr(), "SKIPPED the manual's examples: {why}").unwrap();
    }
    // Installed packages can triple Python's start-up time, and the examples need none.
    let python = tempfile::tempdir().unwrap();
    let made = Command::new("python3")
        .args(["-m", "venv", "--without-pip"])
        .arg(python.path())
        .status();
    assert!(made.unwrap().success());

    let (pages, mut seen) = (pages(), BTreeSet::new());
    for page in &pages {
        for example in page.blocks_in("console").filter(|&text| seen.insert(text)) {
            let printed = transcript(example, python.path());
            assert!(
                !printed.contains("error: ") || example.contains("error: "),
                "an example in {:?} hides an error:\n{printed}",
                page.path
            );
            println!("comparing an example in {:?}", page.path);
            snapbox::Assert::new().normalize_paths(false).eq(
                without_variable_output(&printed),
                without_variable_output(example),
            );
        }
    }
}

#[test]
fn every_block_is_of_a_kind_that_is_checked() {
    let squeezed = |code: &str| String::from_iter(code.split_whitespace());
    let examples = files("examples", "rs").map(|path| fs::read_to_string(path).unwrap());
    let examples = squeezed(&String::from_iter(examples));
    for page in pages() {
        for Block { language, text } in &page.blocks {
            let has_line = |start: &str| text.lines().any(|line| line.starts_with(start));
            let is_checked = match language.as_str() {
                "console" => text.starts_with("$ "),
                "sh" => !has_line("$ "),
                "rust" => examples.contains(&squeezed(text)),
                "text" | "mermaid" => !has_line("$ ") && !has_line("boardfuzz "),
                _ => false,
            };
            assert!(
                is_checked,
                "nothing checks this block of {:?}; see the table in tests/docs.rs\n```{language}\n{text}",
                page.path
            );
        }
    }
}

#[test]
fn commands_that_are_not_run_have_real_flags_and_scripts() {
    for page in pages() {
        let lines = page.blocks_in("sh").flat_map(str::lines);
        for line in lines.chain(captures(r"`((?:boardfuzz|python3) [^`]+)`", &page.prose)) {
            let words = shell_words::split(line).unwrap();
            let is_real = match Vec::from_iter(words.iter().map(String::as_str)).as_slice() {
                // An unknown flag or a bad value is an error even before `--help`.
                ["boardfuzz", arguments @ ..] | ["cargo", "run", _, "--", arguments @ ..] => {
                    let mut command = Command::new(BOARDFUZZ);
                    let output = command.args(arguments).arg("--help").output();
                    output.unwrap().status.success()
                }
                ["python3", script, ..] => Path::new(ROOT).join(script).is_file(),
                _ => true,
            };
            assert!(is_real, "{:?} shows `{line}`", page.path);
        }
    }
}

#[test]
fn links_lead_to_a_file_and_a_heading() {
    for page in pages() {
        for link in captures(r"\]\(([^):]+)\)", &page.prose) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => page.path.clone(),
                _ => page.path.with_file_name(file),
            };
            let has_anchor = |target| Page::read(target).anchors().contains(&anchor.to_owned());
            assert!(
                target.exists() && (anchor.is_empty() || has_anchor(target)),
                "{:?} links to {link}",
                page.path
            );
        }
    }
}

#[test]
fn both_readmes_show_the_same_example() {
    let [english, korean] =
        ["README.md", "README.ko.md"].map(|name| Page::read(Path::new(ROOT).join(name)));
    assert!(english.blocks_in("console").next().is_some());
    assert!(english.blocks_in("console").eq(korean.blocks_in("console")));
}
