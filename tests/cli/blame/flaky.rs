//! Programs whose result differs from one run to the next.

use serde_json::Value;

use super::{assert_holds, fuzz, with};

#[test]
fn what_passed_warm_runs_again_once_a_warm_run_has_misled() {
    let Some(user) = with("warm-passes") else {
        return;
    };
    for n in 1..=20 {
        user.write(&format!("test/sample-{n}.in"), format!("{n}\n"));
        user.write(&format!("test/sample-{n}.out"), format!("{}\n", n + 1));
    }
    assert_eq!(fuzz(&user, "sol.cpp").finding()["input"], "8\n");

    user.write("sol.cpp", user.read("sol.cpp").replace("n==8", "n==0"));
    for _ in 0..2 {
        let report = fuzz(&user, "sol.cpp --campaign c --corpus other")
            .exits(0)
            .json();
        assert_eq!([&report["known"], &report["checked"]], [20, 20]);
    }
}

/// The finding for a program that gets into trouble in these runs only.
fn with_trouble_in_runs(trouble: &str, runs: &str) -> Option<Value> {
    let user = with("random-program")?;
    let counter = user.path("runs");
    user.write("runs", "").write("sol.py", format!(
        "import os, sys, time\nn = int(input())\nfile = os.open({counter:?}, os.O_WRONLY | os.O_APPEND)\nos.write(file, b'.')\n\
         if os.fstat(file).st_size in {runs}:\n    {trouble}\nprint(n + 1)\n"
    ));
    Some(
        fuzz(
            &user,
            "sol.py --cases 30 -j 1 --shrink-budget 0 --time-limit 3s",
        )
        .finding(),
    )
}

#[test]
fn a_wrong_answer_or_a_crash_that_comes_only_once_is_flaky() {
    for trouble in ["n += 1", "sys.exit(1)"] {
        if let Some(finding) = with_trouble_in_runs(trouble, "{10}") {
            assert_eq!(finding["kind"], "flaky", "{trouble}");
            assert_holds(&finding["detail"], "the right answer");
        }
    }
}

#[test]
#[ignore = "exhaustive"]
fn a_hang_that_comes_only_now_and_then_is_flaky() {
    if let Some(finding) = with_trouble_in_runs("time.sleep(99)", "{10, 20}") {
        assert_eq!(finding["kind"], "flaky");
    }
}
