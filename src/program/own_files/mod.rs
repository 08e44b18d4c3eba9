//! Finds where a program reads a file of its own in place of standard input, and sees that it gets
//! the case there. A stale file on the user's disk would otherwise look like a wrong answer.

use std::ops::Range;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

use super::lexer::{Language, Lexed, lex};
use crate::text::pattern;

const STDIN: &str = "/dev/stdin";
const STDOUT: &str = "/dev/stdout";

/// Calls that take a path, up to the start of it.
const OPENS: &str = r"\b((f|fre)?open|[io]?fstream(\s+\w+)?|File(InputStream|Reader|Writer|OutputStream)?|(read|write|append)File(Sync)?|openSync|create(Read|Write)Stream|Path|Paths\.get|Path\.of|read_to_string)\s*\(";
const WRITES: &str = r#",\s*(mode\s*=\s*)?["'][wa][bt+]*["']\s*(\)|,\s*[a-z])|\b(ofstream|File(Writer|OutputStream)|Print(Stream|Writer)\s*\(\s*("|new File)|(write|append)File|createWriteStream|write_text|ios(_base)?::(out|app))"#;
const REPLACES_STDIN: &str = r"\bstdin\s*=|\bsetIn\b|\bfreopen.*\bstdin\s*\)";
const REPLACES_STDOUT: &str = r"\bstdout\s*=|\bsetOut\b|\bfreopen.*\bstdout\s*\)";
const IS_A_STREAM: &str =
    r#"^([012]|NULL|nullptr|["'`]/(dev|proc|sys)/[^"'`]*["'`])$|FileDescriptor|fileno|\.fd$"#;
const INPUT_NAME: &str = r"(?i)\.(txt|in|inp|input|dat)$|dev/stdin$";
const ROOTED: &str = r"^(/[^/\s]|~(/|$)|[A-Za-z]:[/\\]|\.\.([/\\]|$))";

#[derive(Debug, Default)]
pub(super) struct OwnFiles {
    /// The source with the paths that cannot be served redirected. Its lines keep their numbers.
    pub source: String,
    /// Paths below the working folder that must lead to the case.
    pub links: Vec<PathBuf>,
    /// The first line that would open a file on the judge too.
    pub first_line: Option<usize>,
    pub writes_files: bool,
}

/// The line of a path that may lead outside the scratch folder and cannot be redirected.
#[derive(Debug, PartialEq)]
pub(super) struct Unredirectable(pub usize);

struct Scan<'a> {
    source: &'a str,
    lexed: Lexed,
    writes: Regex,
    /// Names that are written to, and so are no input.
    written: Vec<&'a str>,
    /// Relative names that the program is ready not to find, as on the judge. They stay missing.
    guarded: Vec<&'a str>,
    edits: Vec<(Range<usize>, String)>,
    /// The offsets of everything that was redirected or linked.
    sites: Vec<usize>,
    /// It opens, to read, a path that it works out elsewhere.
    reads_indirectly: bool,
    found: OwnFiles,
}

pub(super) fn redirect(source: &str, language: Language) -> Result<OwnFiles, Unredirectable> {
    let (written, guarded, edits, sites, found) = Default::default();
    let (lexed, writes) = (lex(source, language), pattern(WRITES));
    let mut scan = Scan {
        source,
        lexed,
        writes,
        written,
        guarded,
        edits,
        sites,
        reads_indirectly: false,
        found,
    };
    let guards = pattern(r"exists|isfile|is_file|\baccess|^\s*if\s*\(.*\bf(re)?open\b");
    for range in &scan.lexed.literals {
        let (name, statement) = (&source[range.clone()], scan.statement_range(range.start));
        let follows_try = scan.lexed.code[..statement.start]
            .trim_end()
            .ends_with("try:");
        let statement = &source[statement];
        if scan.writes.is_match(statement) {
            scan.written.push(name);
        } else if (guards.is_match(statement)
            || follows_try
            || statement.trim_start().starts_with("try:"))
            && stays_inside(name)
        {
            scan.guarded.push(name);
        }
    }
    scan.redirect_calls();
    if scan.reads_indirectly {
        scan.redirect_names()?;
    }
    scan.check_folder_changes()?;

    let first_line = scan
        .sites
        .iter()
        .filter(|&&site| scan.is_live(site))
        .min()
        .map(|&site| scan.line(site));
    let mut source = source.to_owned();
    scan.edits
        .sort_by_key(|(range, _)| std::cmp::Reverse(range.start));
    for (range, text) in scan.edits {
        let line_breaks = "\n".repeat(source[range.clone()].matches('\n').count());
        source.replace_range(range, &(text + &line_breaks));
    }
    Ok(OwnFiles {
        source,
        first_line,
        ..scan.found
    })
}

fn stays_inside(path: &str) -> bool {
    !path.starts_with(['/', '~']) && !path.contains("..") && !path.contains(['\\', '{'])
}

impl<'a> Scan<'a> {
    /// Where the call itself shows that the path is the input's, the whole path is replaced.
    fn redirect_calls(&mut self) {
        let [
            opens,
            is_a_stream,
            replaces_stdin,
            replaces_stdout,
            input_name,
        ] = [
            OPENS,
            IS_A_STREAM,
            REPLACES_STDIN,
            REPLACES_STDOUT,
            INPUT_NAME,
        ]
        .map(pattern);
        let starts: Vec<usize> = opens
            .find_iter(&self.lexed.code)
            .map(|call| call.end())
            .collect();
        for &start in &starts {
            let path = start..start + argument_length(&self.lexed.code[start..]);
            let (text, statement) = (self.source[path.clone()].trim(), self.statement(start));
            let literals = self
                .lexed
                .literals
                .iter()
                .filter(|literal| path.contains(&literal.start));
            let names: Vec<&str> = literals
                .map(|literal| &self.source[literal.clone()])
                .collect();
            // Of `new FileReader(new File(path))`, the inner call is the one that takes the path.
            let wraps_a_call = text.starts_with("new ")
                && starts
                    .iter()
                    .any(|inner| *inner != start && path.contains(inner));
            if text.is_empty()
                || wraps_a_call
                || is_a_stream.is_match(text)
                || self.is_edited(start)
                || names.iter().any(|name| self.guarded.contains(name))
            {
                continue;
            }
            let is_one_name = names.len() == 1 && text.len() <= names[0].len() + 3;
            let whole_call =
                &self.source[self.statement_range(start).start..self.statement_range(path.end).end];
            if replaces_stdout.is_match(whole_call) {
                self.replace(path, format!("\"{STDOUT}\""));
            } else if self.writes.is_match(statement) {
                self.found.writes_files = true;
                // An answer file of the user's is not to be overwritten a thousand times a second.
                if names.iter().any(|name| !stays_inside(name))
                    && names.iter().any(|name| {
                        name.rsplit('/')
                            .next()
                            .is_some_and(|file| file.contains("out"))
                    })
                {
                    self.replace(path, "\"output\"".to_owned());
                }
            } else if names.iter().any(|name| self.written.contains(name)) {
                continue;
            } else if is_one_name && stays_inside(names[0]) {
                self.link(start, names[0].into());
            } else if is_one_name
                || replaces_stdin.is_match(whole_call)
                || names.iter().any(|name| input_name.is_match(name))
            {
                self.replace(path, format!("\"{STDIN}\""));
            } else {
                self.reads_indirectly = true;
            }
        }
    }

    /// The path is in a variable, so every literal that could be it is looked at.
    fn redirect_names(&mut self) -> Result<(), Unredirectable> {
        let [input_name, rooted, is_system] =
            [INPUT_NAME, ROOTED, r"^/(dev|proc|sys|usr|bin|etc)/"].map(pattern);
        let (mut doubtful, mut unsafe_at) = (None, None);
        for range in self.lexed.literals.clone() {
            let (name, statement) = (&self.source[range.clone()], self.statement(range.start));
            let is_spoken_for = self.is_edited(range.start)
                || self.written.contains(&name)
                || self.guarded.contains(&name);
            if is_spoken_for || is_system.is_match(name) || name.len() >= 260 {
                continue;
            }
            let is_rooted = rooted.is_match(name);
            let is_a_tail = self.lexed.code[..range.start]
                .trim_end_matches(['"', '\'', '`', ' '])
                .ends_with('+')
                && !statement.contains("__dirname");
            let is_a_file = input_name.is_match(name) || is_rooted && Path::new(name).is_file();
            if !is_a_file {
                doubtful = doubtful.or(is_rooted.then_some(range.start));
                unsafe_at = unsafe_at.or((name.starts_with('/')
                    && is_rooted
                    && Path::new(name).is_dir())
                .then_some(range.start));
            } else if is_a_tail && (is_rooted || name.starts_with('.')) {
                unsafe_at = unsafe_at.or(Some(range.start));
            } else if stays_inside(name) {
                let joined = self.joined_path(range.clone());
                self.link(range.start, name.into());
                self.found.links.extend(joined);
            } else {
                self.replace(range, STDIN.to_owned());
            }
        }
        let doubtful = doubtful.filter(|_| !self.found.links.is_empty());
        unsafe_at
            .or(doubtful)
            .filter(|&at| self.is_live(at))
            .map_or(Ok(()), |at| Err(Unredirectable(self.line(at))))
    }

    /// A link is of no use to a program that looks in another folder.
    fn check_folder_changes(&self) -> Result<(), Unredirectable> {
        let change = pattern(r"\bchdir\b|\bPath\.home\b|\bhomedir\b")
            .find(&self.lexed.code)
            .map(|call| call.start());
        change
            .filter(|&at| !self.found.links.is_empty() && self.is_live(at))
            .map_or(Ok(()), |at| Err(Unredirectable(self.line(at))))
    }

    fn replace(&mut self, range: Range<usize>, text: String) {
        self.sites.push(range.start);
        self.edits.push((range, text));
    }

    fn link(&mut self, site: usize, path: PathBuf) {
        self.sites.push(site);
        self.found.links.push(path);
    }

    fn is_edited(&self, at: usize) -> bool {
        self.edits.iter().any(|(range, _)| range.contains(&at))
    }

    /// For `join("data", "input.txt")` and the like: the statement's literals as one path.
    fn joined_path(&self, last: Range<usize>) -> Option<PathBuf> {
        let start = self.statement_range(last.start).start;
        let parts = self
            .lexed
            .literals
            .iter()
            .filter(|range| (start..=last.start).contains(&range.start));
        let parts: Vec<&str> = parts.map(|range| &self.source[range.clone()]).collect();
        (parts.len() > 1 && parts.iter().all(|part| stays_inside(part)))
            .then(|| parts.iter().collect())
    }

    fn statement_range(&self, at: usize) -> Range<usize> {
        let (code, ends) = (&self.lexed.code, [';', '\n']);
        code[..at].rfind(ends).map_or(0, |end| end + 1)
            ..code[at..].find(ends).map_or(code.len(), |end| at + end)
    }

    fn statement(&self, at: usize) -> &'a str {
        &self.source[self.statement_range(at)]
    }

    fn line(&self, at: usize) -> usize {
        self.source[..at].matches('\n').count() + 1
    }

    /// Whether a judge would get here: not if it is under `#if`, or the program asks where it runs.
    fn is_live(&self, at: usize) -> bool {
        let asks = pattern(
            r"\.platform\b|len\(sys\.argv\)|arg[sv]\.length|ONLINE_JUDGE.*(null|environ|env\b)|(environ|getProperty|env\b).*ONLINE_JUDGE",
        );
        !self.lexed.is_conditional(at) && !asks.is_match(self.source)
    }
}

/// The length of the first argument in the code that follows an opening parenthesis.
fn argument_length(code: &str) -> usize {
    let mut depth = 0;
    let is_end = |character: char| {
        depth += i32::from("([{".contains(character)) - i32::from(")]}".contains(character));
        depth < 0 || depth == 0 && character == ','
    };
    code.find(is_end).unwrap_or(0)
}

/// The input files that a compiled program names.
pub(super) fn named_in_binary(bytes: &[u8]) -> Vec<PathBuf> {
    let texts = bytes
        .split(|&byte| byte == 0)
        .filter(|text| text.len() < 260);
    let is_input = |text: &&[u8]| text.ends_with(b".txt") || text.ends_with(b".in");
    let names = texts
        .filter(is_input)
        .filter_map(|text| std::str::from_utf8(text).ok());
    let is_output = |name: &str| {
        name.rsplit('/')
            .next()
            .is_some_and(|file| file.contains("out"))
    };
    names
        .filter(|name| !name.contains(char::is_control) && !is_output(name))
        .map(PathBuf::from)
        .collect()
}

#[cfg(test)]
mod tests;
