//! The way round from one edit to the next.

use std::fs;

use rustix::process::Signal;

use crate::user::{User, finish, lacks, signal, wait_until};

fn player() -> Option<User> {
    (!lacks("python3")).then(|| User::with_copy_of("examples/statement"))
}

fn fixed(user: &User) -> String {
    user.read("sol.py")
        .replace("best = run = 0", "best = run = -(10**10)")
}

#[test]
fn a_finding_is_short_and_one_case_and_the_next_run_starts_with_it() {
    let Some(user) = player() else { return };
    let run = user
        .run("fuzz sol.py --seed 1")
        .exits(1)
        .prints("corpus/found/last.in");
    assert!(
        run.stdout.lines().count() + run.stderr.lines().count() <= 15,
        "{run:?}"
    );
    assert_eq!(user.read("corpus/found/last.in"), "1\n-1\n");

    user.run("fuzz sol.py --seed 2")
        .exits(1)
        .prints("not fixed: sol.py");
    assert_eq!(user.saved_cases().len(), 1);
    user.run("replay --solver sol.py").exits(1);

    user.write("sol.py", fixed(&user));
    let run = user.run("fuzz sol.py --cases 3").exits(0);
    assert!(
        run.stdout.starts_with("fixed: sol.py now passes"),
        "{run:?}"
    );
    user.run("replay sol.py").exits(0);
    assert_eq!(user.pipe("solve sol.py", "1\n-5\n").exits(0).stdout, "-5\n");
}

#[test]
fn a_pass_is_three_lines_at_most_and_creates_nothing() {
    let Some(user) = player() else { return };
    let before = user.write("sol.py", fixed(&user)).files("");
    let run = user.run("fuzz sol.py --cases 20").exits(0);
    assert!(run.stdout.trim().lines().count() <= 3, "{run:?}");
    assert_eq!(user.files(""), before);
}

#[test]
fn a_save_by_renaming_cancels_the_run_and_starts_the_next() {
    let Some(user) = player() else { return };
    let (wrong, right) = (user.read("sol.py"), fixed(&user));
    let log = fs::File::create(user.path("log.txt")).unwrap();
    let mut command = user.command("fuzz sol.py --seed 1 --forever --watch");
    let child = command
        .stdout(log.try_clone().unwrap())
        .stderr(log)
        .spawn()
        .unwrap();
    let sees = |text: &str| wait_until(|| user.read("log.txt").contains(text));
    sees("watching for changes");
    // The right program would run for ever.
    for (source, news) in [
        (&*right, "now passes"),
        ("print(", "does not compile"),
        (&wrong, "not fixed"),
    ] {
        fs::rename(
            user.write(".sol.py.swp", source).path(".sol.py.swp"),
            user.path("sol.py"),
        )
        .unwrap();
        sees(news);
    }
    signal(&child, Signal::INT);
    finish(child).exits(130);
    assert_eq!(
        user.read("log.txt").matches("sol.py has changed").count(),
        3
    );
}
