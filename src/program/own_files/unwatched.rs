//! On a system that cannot watch a program's files, their names are guessed from its text.

use std::path::Path;

use crate::base::text::pattern;
use crate::os::{Access, FileAccess, IS_WINDOWS, WORK_FOLDER};
use crate::program::languages::Language;

/// The files that a source or an executable may use. The search keeps a guess only if a run shows
/// that the file matters.
pub(super) fn files_named_in(text: &str) -> Vec<FileAccess> {
    // A string literal, in quotes or compiled, that ends like an input or an output.
    let literal =
        pattern(r#"["'`\x00]([^"'`\x00\n]{1,200}(?:\.(?:txt|in|out)|dev/stdin))["'`\x00]"#);
    let mut files = Vec::new();
    for found in literal.captures_iter(text) {
        let name = found[1].replace(r"\\", r"\");
        let access = if name.contains("out") {
            Access::Write
        } else {
            Access::Read
        };
        // A leading slash may only join the name to the program's own folder.
        let path = Path::new(WORK_FOLDER).join(name.trim_start_matches('/'));
        // On Windows, a drive's name would take the path out of the working folder.
        if name != "/dev/stdin" && !name.contains("../..") && path.is_relative() {
            files.push(FileAccess {
                path,
                access,
                existed: false,
            });
        }
    }
    files
}

/// Why a program that has not read its input cannot be given a case here, if its text shows that.
pub(super) fn unreachable_input(text: &str, language: Option<&Language>) -> Option<String> {
    // On Windows, `dev_stdin.cjs` gives Node a `/dev/stdin`.
    let is_node = language.is_some_and(|language| language.runtimes.contains(&"node"));
    if IS_WINDOWS && !is_node && text.contains("/dev/stdin") {
        let cause = "it opens /dev/stdin, which Windows lacks. Read standard input itself, as the judge also allows";
        return Some(cause.to_owned());
    }
    // A link in the working folder cannot replace a file that is named by an absolute path.
    let literal = pattern(r#"["'`\x00]((?:/|[A-Za-z]:)[^"'`\x00\n]{1,200}\.(?:txt|in))["'`\x00]"#);
    let mut names = literal.captures_iter(text).map(|found| found[1].to_owned());
    let file = names.find(|name| Path::new(name).is_file() && !name.starts_with("/usr/"))?;
    Some(format!(
        "it names {file}, which would not hold the case; read standard input"
    ))
}
