//! Pipes, sockets and devices where a saved file should be.

use std::fs;
use std::os::unix::fs::symlink;
use std::os::unix::net::UnixListener;

use crate::user::{User, text};

const FAILING: &str = "fuzz maze no-diagonals --no-known --seed 1 --json";

fn replace_with_fifo(user: &User, name: &str) {
    let _ = fs::remove_file(user.path(name));
    assert!(user.tool("mkfifo").arg(name).status().unwrap().success());
}

#[test]
fn in_a_corpus_they_are_named_and_the_rest_still_run() {
    let user = User::new();
    user.run(FAILING).exits(1);
    replace_with_fifo(&user, "corpus/found/x.json");
    UnixListener::bind(user.path("corpus/found/y.json")).unwrap();
    symlink("/dev/zero", user.path("corpus/found/z.json")).unwrap();
    for line in [
        "corpus list",
        "replay",
        "fuzz maze --cases 1",
        "corpus merge corpus/found --corpus other",
    ] {
        user.run(line)
            .exits(2)
            .warns("x.json is not a regular file")
            .warns("y.json is not a regular file")
            .warns("z.json is not a regular file");
    }
    assert_eq!(user.run("replay --json").json()["reproduced"], 1);
}

#[test]
fn a_finding_is_saved_over_a_fifo_of_its_name() {
    let user = User::new();
    let finding = user.run(FAILING).finding();
    let file = text(&finding["file"]);
    let saved = user.read(file);
    replace_with_fifo(&user, file);
    user.run(FAILING).exits(1);
    assert!(user.path(file).is_file());
    assert_eq!(user.read(file), saved);
}

#[test]
fn in_a_campaign_they_are_named() {
    let user = User::new();
    let campaign = format!("{FAILING} --campaign night");
    user.run(&campaign).exits(1);
    let finding = format!("night/findings/{}", user.files("night/findings")[0]);
    for name in [&finding, "night/checkpoint.json", "night/lock"] {
        replace_with_fifo(&user, name);
        user.run(&format!("{campaign} --corpus empty"))
            .exits(2)
            .warns(&format!("{name} is not a regular file"));
        user.run("status night")
            .exits(2)
            .warns("is not a regular file");
    }
}

#[test]
fn a_pipe_that_the_user_names_is_read() {
    let user = User::new();
    let saved = user.read(text(&user.run(FAILING).finding()["file"]));
    user.pipe("replay /dev/stdin", &saved).exits(1);
    user.pipe("replay /dev/stdin --puzzle maze --solver optimized", &saved)
        .exits(0)
        .prints("1 agreed");
}
