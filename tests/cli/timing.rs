//! The line for each solver that ends a run.

use crate::user::{User, lacks, text};

#[test]
fn each_solver_has_a_line_and_a_slowest_input_that_can_be_traced() {
    let user = User::new();
    let fuzz = "fuzz maze optimized two-queues --cases 75 --no-known --verbose";
    user.run(fuzz)
        .exits(0)
        .prints("more than 1 in 20 such cases")
        .prints("\noptimized: median ")
        .prints("\ntwo-queues: median ");
    for solver in user.run(&format!("{fuzz} --json")).json()["solvers"]
        .as_array()
        .unwrap()
    {
        assert!(solver["peak_kb"].is_null() && solver["limit_ms"] == 2000.0);
        let file = text(&solver["slowest_file"]);
        assert_eq!(user.read(file), text(&solver["slowest_input"]));
        user.run(&format!("trace maze {file}")).exits(0);
    }
    // They are not saved cases.
    user.run("replay").exits(2).warns("no saved case");
}

#[test]
fn the_worst_time_and_the_peak_are_found_on_the_inputs_that_have_them() {
    if lacks("python3") {
        return;
    }
    let user = User::new();
    let program = "import time\nn = int(input())\nif n == 7: time.sleep(1)\nif n == 9: kept = b'x' * (90 << 20)\nprint(n)";
    user.write("format.txt", "n\n---\n0 <= n <= 20\n")
        .write("brute.py", "print(input())")
        .write("sol.py", program);
    let solver = user
        .run("fuzz sol.py --exhaustive 20 --json")
        .exits(0)
        .json()["solvers"][0]
        .take();
    assert_eq!(
        (text(&solver["slowest_input"]), &solver["limit_ms"]),
        ("7\n", &8000.0.into())
    );
    assert!(solver["peak_kb"].as_u64() > Some(90 << 10), "{solver}");
}
