//! Holds the source to `docs/architecture.md`.

#![allow(clippy::unwrap_used)]

use std::fs;
use std::path::Path;
use std::process::Command;

use regex_lite::Regex;
use walkdir::WalkDir;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[test]
fn the_reference_compiles_alone() {
    let mut rustc = Command::new(std::env::var("RUSTC").unwrap_or("rustc".to_owned()));
    rustc.args([
        "--edition=2024",
        "--crate-type=lib",
        "--emit=metadata",
        "--out-dir",
        env!("CARGO_TARGET_TMPDIR"),
    ]);
    assert!(
        rustc
            .arg(Path::new(ROOT).join("reference/mod.rs"))
            .status()
            .unwrap()
            .success()
    );
}

#[test]
fn imports_point_down_the_documented_table() {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let rows = page.lines().filter(|line| line.starts_with("| `"));
    let layers: Vec<&str> = rows
        .flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2))
        .collect();
    let layer = |module: &str| {
        layers
            .iter()
            .position(|name| *name == module)
            .unwrap_or_else(|| panic!("{module} is not in the table"))
    };

    let (source, import) = (
        Path::new(ROOT).join("src"),
        Regex::new(r"crate::(\w+)").unwrap(),
    );
    for entry in WalkDir::new(&source).into_iter().map(Result::unwrap) {
        let path = entry.path().strip_prefix(&source).unwrap();
        let Some(module) = path
            .iter()
            .next()
            .map(|first| first.to_str().unwrap().trim_end_matches(".rs"))
        else {
            continue;
        };
        if path.extension().is_none_or(|extension| extension != "rs")
            || ["lib", "main"].contains(&module)
        {
            continue;
        }
        for used in import.captures_iter(&fs::read_to_string(entry.path()).unwrap()) {
            assert!(
                layer(&used[1]) >= layer(module),
                "{} imports {}",
                path.display(),
                &used[1]
            );
        }
    }
}

#[test]
fn only_os_holds_platform_code() {
    let signs = [
        "libc::",
        "rustix::",
        "windows_sys::",
        "signal_hook::",
        "std::os::",
        "unsafe ",
        "cfg(unix",
        "cfg(windows",
        "target_os",
    ];
    let source = Path::new(ROOT).join("src");
    for entry in WalkDir::new(&source).into_iter().map(Result::unwrap) {
        let path = entry.path();
        if path.extension().is_none_or(|extension| extension != "rs")
            || ["os/unix", "os/windows"]
                .iter()
                .any(|system| path.starts_with(source.join(system)))
        {
            continue;
        }
        // The one place that chooses a platform.
        let allowed: &[&str] = if path.ends_with("os/mod.rs") {
            &["cfg(unix", "cfg(windows"]
        } else {
            &[]
        };
        let text = fs::read_to_string(path).unwrap();
        for sign in signs.iter().filter(|sign| !allowed.contains(sign)) {
            assert!(!text.contains(sign), "{} has `{sign}`", path.display());
        }
    }
}
