//! What the tests of programs share: every one is judged both warm and cold.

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

/// The warm run and the cold one, or `None` without the toolchain. The file must stay as it was.
#[track_caller]
fn both_ways(user: &User, file: &str, source: &[u8], options: &str) -> Option<[Run; 2]> {
    if lacks_toolchain(file) {
        return None;
    }
    user.write(file, source);
    let line = format!(
        "fuzz maze {} --seed 1 --no-known --json -j 1 {options}",
        shell_words::quote(file)
    );
    let runs = ["--cases 30", "--cases 6 --cold"].map(|mode| user.run(&format!("{line} {mode}")));
    assert_eq!(std::fs::read(user.path(file)).unwrap(), source);
    assert_eq!(user.files(".tmp"), [""; 0], "scratch folders are left");
    Some(runs)
}

/// Returns the warm run's standard error.
#[track_caller]
pub fn passes(user: &User, file: &str, source: impl AsRef<[u8]>) -> Option<String> {
    let [warm, _] = both_ways(user, file, source.as_ref(), "")?.map(|run| run.exits(0));
    Some(warm.stderr)
}

#[track_caller]
pub fn passes_warm(file: &str, source: impl AsRef<[u8]>) {
    if let Some(stderr) = passes(&User::new(), file, source) {
        assert!(!stderr.contains("warning"), "{stderr}");
    }
}

/// Returns the warm run's finding.
#[track_caller]
pub fn fails(file: &str, source: &str, options: &str, kind: &str, detail: &str) -> Option<Value> {
    let runs = both_ways(
        &User::new(),
        file,
        source.as_bytes(),
        &format!("--shrink-budget 3 {options}"),
    )?;
    let [warm, cold] = runs.map(Run::finding);
    for finding in [&warm, &cold] {
        assert_eq!(finding["kind"], kind, "{finding:#}");
        assert!(
            finding["detail"]
                .as_str()
                .unwrap_or_default()
                .contains(detail),
            "{finding:#}"
        );
    }
    Some(warm)
}
