//! For a system that cannot watch a program's files: the ones that its text might mean. Each is
//! only a candidate, which `own_files` keeps if a run shows that it matters.

use std::path::Path;

use crate::base::text::pattern;
use crate::os::{Access, FileAccess, WORK_FOLDER};

/// `text` is a program's source or its executable.
pub(super) fn touches_named_in(text: &str) -> Vec<FileAccess> {
    // A string literal, in quotes or compiled, that ends like an input or an output.
    let literal =
        pattern(r#"["'`\x00]([^"'`\x00\n]{1,200}(?:\.(?:txt|in|out)|dev/stdin))["'`\x00]"#);
    let mut touches = Vec::new();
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
            touches.push(FileAccess {
                path,
                access,
                existed: false,
            });
        }
    }
    touches
}

/// A file of the user's that the text names, which this system could not keep the program from.
pub(super) fn stale_file_named_in(text: &str) -> Option<String> {
    let literal = pattern(r#"["'`\x00]((?:/|[A-Za-z]:)[^"'`\x00\n]{1,200}\.(?:txt|in))["'`\x00]"#);
    let mut names = literal.captures_iter(text).map(|found| found[1].to_owned());
    names.find(|name| Path::new(name).is_file() && !name.starts_with("/usr/"))
}
