//! Disks that are full, read-only, damaged or shared.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;

use crate::user::{Run, User, finish, text};

const CAMPAIGN: &str = "fuzz maze never-moves-down --keep-going --seed 1 --campaign night --json";

#[test]
fn a_full_disk_is_an_error_that_spoils_neither_checkpoint_nor_findings() {
    let user = User::new();
    user.run(&format!("{CAMPAIGN} --cases 500")).exits(1);
    let before = (user.read("night/checkpoint.json"), user.saved_cases());

    // A file size limit makes a write fail half-way, as a full disk does, and needs no privilege.
    let full = format!("ulimit -f 1; exec boardfuzz {CAMPAIGN} --cases 1000");
    Run::from(user.tool("sh").args(["-c", &full]).output().unwrap())
        .exits(2)
        .warns("cannot write night/checkpoint.json");
    assert_eq!(
        (user.read("night/checkpoint.json"), user.saved_cases()),
        before
    );
    user.run("replay").exits(1).prints("0 not run");
    assert_eq!(
        user.run(&format!("{CAMPAIGN} --cases 1000"))
            .exits(1)
            .json()["cases"],
        1000
    );
}

#[test]
fn a_read_only_corpus_loses_no_finding() {
    let user = User::new();
    fs::create_dir(user.path("locked")).unwrap();
    fs::set_permissions(user.path("locked"), Permissions::from_mode(0o555)).unwrap();
    // Permissions do not bind root, so a copy that anyone can reach runs as somebody else.
    assert!(
        user.tool("cp")
            .args([env!("CARGO_BIN_EXE_boardfuzz"), "copy"])
            .status()
            .unwrap()
            .success()
    );
    fs::set_permissions(user.path(""), Permissions::from_mode(0o755)).unwrap();
    let mut fuzz = user.tool(user.path("copy"));
    if rustix::process::geteuid().is_root() {
        fuzz.uid(65534);
    }
    let run = Run::from(
        fuzz.args([
            "fuzz",
            "maze",
            "no-diagonals",
            "--corpus",
            "locked",
            "--json",
        ])
        .output()
        .unwrap(),
    );
    let stderr = run.stderr.clone();
    assert!(stderr.contains(text(&run.warns("Permission denied").finding()["input"])));
}

#[test]
fn a_cut_off_checkpoint_is_refused_and_left_alone_with_its_findings() {
    let user = User::new();
    user.run(&format!("{CAMPAIGN} --cases 500")).exits(1);
    let cut = user.read("night/checkpoint.json")[..300].to_owned();
    user.write("night/checkpoint.json", &cut);
    user.run(CAMPAIGN)
        .exits(2)
        .warns("checkpoint.json is damaged")
        .warns("findings stay in night/findings");
    user.run("status night")
        .exits(2)
        .warns("checkpoint.json is damaged");
    assert_eq!(user.read("night/checkpoint.json"), cut);
    user.run("replay night").exits(1).prints("0 not run");
    user.write("night/checkpoint.json", "{\"format\": 999}")
        .run(CAMPAIGN)
        .exits(2)
        .warns("upgrade boardfuzz");
}

#[test]
fn eight_processes_can_share_a_corpus() {
    let user = User::new();
    // Pairs share a seed, and so race to write the very same files.
    let start = |process: u32| {
        user.start(&format!(
            "fuzz maze no-diagonals --keep-going --cases 300 -j 1 --json --seed {}",
            process / 2
        ))
    };
    let children: Vec<_> = (0..8).map(start).collect();
    for run in children.into_iter().map(finish) {
        assert!(!run.stderr.contains("error"), "{}", run.stderr);
        for finding in run.exits(1).json()["findings"].as_array().unwrap() {
            assert!(user.path(text(&finding["file"])).is_file());
        }
    }
    let listed = user.run("corpus list --json").exits(0).json();
    assert_eq!(listed["count"], user.saved_cases().len());
}
