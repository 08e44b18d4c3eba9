//! Finds where a program reads a file of its own in place of standard input, and sees that it gets
//! the case there. A stale file on the user's disk would otherwise look like a wrong answer.

use std::ops::Range;
use std::path::PathBuf;

use super::language::Language;
use super::lexer::{Lexed, lex, pattern};

const STDIN: &str = "/dev/stdin";

const OPENS: &str = r"\b(f?open|freopen(_s)?|fopen_s|i?fstream(\s+\w+)?|File(InputStream|Reader)?|readFile(Sync)?|openSync|createReadStream|Paths\.get|Path(\.of)?|read_to_string)\s*[({]";
const WRITES: &str = r#"["'][wa][bt+]*["']|\b(ofstream|File(Writer|OutputStream)|Print(Stream|Writer)\s*\(\s*("|new File)|(write|append)File|createWriteStream|File::create|write_text|ios(_base)?::(out|app))"#;
const INPUT_NAME: &str = r"(?i)\.(txt|in|inp|input|dat)$|dev/stdin$";
const ROOTED: &str = r"^(/[^/\s]+/|/(tmp|root|home)$|~(/|$)|[A-Za-z]:[/\\]|\.\.([/\\]|$))";

/// Calls that make a file the standard input, up to the start of the path.
const REPLACES_STDIN: &str =
    r"\bstdin\s*=\s*open\s*\(|\bsetIn\s*\(\s*new\s+[\w.]*FileInputStream\s*\(|\bfreopen\s*\(";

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
    edits: Vec<(Range<usize>, String)>,
    links: Vec<PathBuf>,
    /// The offsets of everything that was redirected or linked.
    sites: Vec<usize>,
}

pub(super) fn redirect(source: &str, language: Language) -> Result<OwnFiles, Unredirectable> {
    let lexed = lex(source, language);
    let mut scan = Scan { source, lexed, edits: Vec::new(), links: Vec::new(), sites: Vec::new() };
    let writes = pattern(WRITES);
    let opens = pattern(&format!(
        "{OPENS}|ofstream|File(Writer|OutputStream)|Print(Stream|Writer)|(write|append)File"
    ));
    let calls: Vec<usize> = opens.find_iter(&scan.lexed.code).map(|call| call.start()).collect();
    let is_a_file = |text: &str| {
        writes.is_match(text) && !text.contains("stdout") && !text.contains("FileDescriptor")
    };
    let writes_files = calls.iter().any(|&call| is_a_file(scan.statement(call)));
    if !calls.is_empty() {
        scan.redirect_stream_replacements();
        scan.redirect_literals()?;
    }

    let first_line =
        scan.sites.iter().filter(|&&site| scan.is_live(site)).min().map(|&site| scan.line(site));
    let mut source = source.to_owned();
    scan.edits.sort_by_key(|(range, _)| std::cmp::Reverse(range.start));
    for (range, text) in scan.edits {
        let line_breaks = "\n".repeat(source[range.clone()].matches('\n').count());
        source.replace_range(range, &(text + &line_breaks));
    }
    Ok(OwnFiles { source, links: scan.links, first_line, writes_files })
}

impl<'a> Scan<'a> {
    /// However the path is put together, these calls want standard input or output.
    fn redirect_stream_replacements(&mut self) {
        for call in pattern(REPLACES_STDIN).find_iter(&self.lexed.code) {
            let path = call.end()..call.end() + argument_length(&self.lexed.code[call.end()..]);
            let statement = self.statement(path.end);
            let stream = match call.as_str().starts_with("freopen") {
                true if statement.contains("stdout") => "/dev/stdout",
                true if !statement.contains("stdin") => continue,
                _ => STDIN,
            };
            let text = self.source[path.clone()].trim().trim_matches(['"', '\'']);
            let is_a_stream = ["0", "NULL", "nullptr", stream].contains(&text);
            if !is_a_stream && !text.contains("FileDescriptor") && !text.contains("fileno") {
                self.sites.push(path.start);
                self.edits.push((path, format!("\"{stream}\"")));
            }
        }
    }

    fn redirect_literals(&mut self) -> Result<(), Unredirectable> {
        let (writes, input_name, rooted) = (pattern(WRITES), pattern(INPUT_NAME), pattern(ROOTED));
        let direct = pattern(&format!(r#"{OPENS}\s*[rRbf]?["'`]$"#));
        let probes = pattern(r"exists|isfile|is_file|\baccess");
        let is_system = pattern(r"^/(dev|proc|sys)/");
        let is_import = pattern(r#"(include|import|from|require\s*\()\s*["']$"#);

        let is_open =
            |scan: &Self, at: usize| !scan.edits.iter().any(|(range, _)| range.contains(&at));
        let literals: Vec<Range<usize>> = (self.lexed.literals.iter().cloned())
            .filter(|range| (1..260).contains(&range.len()) && is_open(self, range.start))
            .collect();
        let named_in = |test: &regex_lite::Regex| -> Vec<&str> {
            let matching =
                literals.iter().filter(|range| test.is_match(self.statement(range.start)));
            matching.map(|range| &self.source[range.clone()]).collect()
        };
        let (written, probed) = (named_in(&writes), named_in(&probes));

        let mut rooted_folder = None;
        for range in literals.iter().cloned() {
            let (path, before) = (&self.source[range.clone()], self.before(range.start));
            let is_argument = direct.is_match(before);
            if is_system.is_match(path) || is_import.is_match(before) {
                continue;
            }
            if written.contains(&path) {
                let statement = self.statement(range.start);
                if path.len() > 2 && (statement.contains("stdout") || statement.contains("setOut"))
                {
                    self.redirect_to(range, "/dev/stdout");
                }
            } else if !input_name.is_match(path) && !(is_argument && self.ends_argument(range.end))
            {
                rooted_folder = rooted_folder.or(rooted.is_match(path).then_some(range.start));
            } else if path.starts_with(['/', '~'])
                || path.contains("..")
                || path.contains(['\\', '{'])
            {
                self.redirect_to(range, STDIN);
            } else if !probed.contains(&path) {
                // A program that looks whether its file exists is ready for a judge that has none.
                self.sites.push(range.start);
                self.links.push(path.into());
                let joined = self.joined_path(&literals, range);
                self.links.extend(joined);
            }
        }
        let leaves_folder = pattern(r"\bchdir\b|\bPath\.home\b|\bhomedir\b").find(&self.lexed.code);
        match rooted_folder.or(leaves_folder.map(|call| call.start())) {
            Some(at) if !self.links.is_empty() => Err(Unredirectable(self.line(at))),
            _ => Ok(()),
        }
    }

    fn redirect_to(&mut self, range: Range<usize>, stream: &str) {
        self.sites.push(range.start);
        self.edits.push((range, stream.to_owned()));
    }

    /// For `join("data", "input.txt")` and the like: the statement's literals as one path.
    fn joined_path(&self, literals: &[Range<usize>], last: Range<usize>) -> Option<PathBuf> {
        let start = self.statement_range(last.start).start;
        let parts = literals.iter().filter(|range| (start..=last.start).contains(&range.start));
        let parts: Vec<&str> = parts.map(|range| &self.source[range.clone()]).collect();
        let is_plain = |part: &&str| {
            !part.starts_with('/') && !part.contains("..") && !part.ends_with("stdin")
        };
        (parts.len() > 1 && parts.iter().all(is_plain)).then(|| parts.iter().collect())
    }

    fn before(&self, at: usize) -> &str {
        let code = &self.lexed.code[..at];
        &code[code.char_indices().rev().nth(80).map_or(0, |(start, _)| start)..]
    }

    fn ends_argument(&self, literal_end: usize) -> bool {
        self.lexed.code[literal_end..]
            .trim_start_matches(['"', '\'', '`', ' '])
            .starts_with([',', ')', '}'])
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
        let count = |directive: &str| pattern(directive).find_iter(&self.lexed.code[..at]).count();
        let asks = pattern(
            r"\.platform\b|ONLINE_JUDGE.*(null|environ|env\b)|(environ|getProperty|env\b).*ONLINE_JUDGE",
        );
        count(r"#\s*if") <= count(r"#\s*endif") && !asks.is_match(self.source)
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
    let texts = bytes.split(|&byte| byte == 0).filter(|text| text.len() < 260);
    let is_input = |text: &&[u8]| text.ends_with(b".txt") || text.ends_with(b".in");
    let names = texts.filter(is_input).filter_map(|text| std::str::from_utf8(text).ok());
    let is_output = |name: &str| name.rsplit('/').next().is_some_and(|file| file.contains("out"));
    names
        .filter(|name| !name.contains(char::is_control) && !is_output(name))
        .map(PathBuf::from)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn python(source: &str) -> OwnFiles {
        redirect(source, Language::Python).unwrap()
    }

    #[test]
    fn a_replaced_stdin_is_redirected_however_its_path_is_built() {
        let own = python("import sys\nsys.stdin = open(os.path.join(HOME,\n 'a', 'b'), 'r')\n");
        assert_eq!(own.source, "import sys\nsys.stdin = open(\"/dev/stdin\"\n, 'r')\n");
        assert_eq!(own.first_line, Some(2));
    }

    #[test]
    fn relative_paths_are_linked_and_absolute_ones_rewritten() {
        assert_eq!(python("f = open('data/case')").links, [PathBuf::from("data/case")]);
        assert_eq!(
            python("p = '/home/me/in.txt'\nf = open(p)").source,
            "p = '/dev/stdin'\nf = open(p)"
        );
    }

    #[test]
    fn a_path_built_from_an_absolute_folder_is_refused() {
        let source = "x = 1\nhome = '/home/me/'\nf = open(home + 'input.txt')";
        assert_eq!(redirect(source, Language::Python).unwrap_err(), Unredirectable(2));
    }

    #[test]
    fn innocent_code_is_left_alone() {
        for source in [
            "# sys.stdin = open('/a/input.txt')\nprint('/a/input.txt')",
            "sys.stdin = open(0)\ndata = open('/dev/stdin').read()",
            "if os.path.exists('input.txt'):\n    f = open('input.txt')",
        ] {
            let own = python(source);
            assert_eq!((own.source.as_str(), own.first_line, own.links.len()), (source, None, 0));
        }
    }

    #[test]
    fn code_that_the_judge_skips_earns_no_warning() {
        let source = "#ifndef ONLINE_JUDGE\nfreopen(\"in.txt\", \"r\", stdin);\n#endif";
        assert_eq!(redirect(source, Language::Cpp).unwrap().first_line, None);
    }
}
