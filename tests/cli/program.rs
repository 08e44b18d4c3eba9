//! What the tests of maze programs share.

use serde_json::Value;

use crate::user::{Run, User, lacks};

/// The source of a maze program that does something first.
pub fn prefixed(name: &str, prelude: &str) -> String {
    let main = match name.rsplit('.').next().unwrap() {
        "cpp" => "int main() {",
        "c" => "int main(void) {",
        "java" => "throws Exception {",
        _ => return format!("{prelude}\n{}", crate::user::program(name, &[])),
    };
    let headers = "#include <assert.h>\n#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n";
    let source = crate::user::program(name, &[(main, &format!("{main} {prelude}"))]);
    if name.ends_with("java") {
        source
    } else {
        format!("{headers}{source}")
    }
}

pub fn lacks_toolchain(file: &str) -> bool {
    lacks(match file.rsplit('.').next().unwrap() {
        "c" | "cpp" => "g++",
        "py" => "python3",
        "java" => "javac",
        "js" | "mjs" => "node",
        "kt" => "kotlinc",
        "go" => "go",
        "cs" => "dotnet",
        _ => "rustc",
    })
}

/// `None` without the toolchain. The file must stay as it was.
#[track_caller]
fn fuzz_maze(user: &User, file: &str, source: &[u8], options: &str) -> Option<Run> {
    if lacks_toolchain(file) {
        return None;
    }
    let run = user.write(file, source).run(&format!(
        "fuzz maze {} --seed 1 --no-known --json -j 1 {options}",
        shell_words::quote(file)
    ));
    assert_eq!(std::fs::read(user.path(file)).unwrap(), source);
    assert_eq!(user.files(".tmp"), [""; 0], "scratch folders are left");
    Some(run)
}

/// Returns its standard error. A program's first case runs cold, so this tests both ways.
#[track_caller]
pub fn passes(user: &User, file: &str, source: impl AsRef<[u8]>) -> Option<String> {
    let run = fuzz_maze(user, file, source.as_ref(), "--cases 12")?;
    Some(run.exits(0).stderr)
}

#[track_caller]
pub fn passes_warm(file: &str, source: impl AsRef<[u8]>) {
    if let Some(stderr) = passes(&User::new(), file, source) {
        assert!(!stderr.contains("warning"), "{stderr}");
    }
}

/// Returns the finding, which cold runs have confirmed.
#[track_caller]
pub fn fails(file: &str, source: &str, options: &str, kind: &str, detail: &str) -> Option<Value> {
    let options = format!("--cases 30 --shrink-budget 0 {options}");
    let finding = fuzz_maze(&User::new(), file, source.as_bytes(), &options)?.finding();
    assert_eq!(finding["kind"], kind, "{finding:#}");
    let told = finding["detail"].as_str().unwrap_or_default();
    assert!(told.contains(detail), "{finding:#}");
    Some(finding)
}
