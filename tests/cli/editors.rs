//! Samples where editors and their kin save them.

use serde_json::{Value, json};

use crate::user::{User, lacks};

fn player() -> Option<User> {
    let user = (!lacks("python3")).then(User::new)?;
    user.write("A.py", "print(abs(int(input())))")
        .write("brute.py", "print(int(input()))");
    user.write("format.txt", "x\n---\n-9 <= x <= 9\n");
    Some(user)
}

#[test]
fn each_layout_is_found_and_gains_the_counterexample_once() {
    for [input, answer, new_input, new_answer] in [
        [
            "test/sample-1.in",
            "test/sample-1.out",
            "test/sample-2.in",
            "test/sample-2.out",
        ],
        ["A_1.in", "A_1.ans", "A_2.in", "A_2.ans"],
        [
            "A_input0.txt",
            "A_output0.txt",
            "A_input1.txt",
            "A_output1.txt",
        ],
        ["in1.txt", "ans1.txt", "in2.txt", "ans2.txt"],
        ["in_1.txt", "out_1.txt", "in_2.txt", "out_2.txt"],
        [
            "testcases/0.in",
            "testcases/0.ans",
            "testcases/1.in",
            "testcases/1.ans",
        ],
    ] {
        let Some(user) = player() else { return };
        user.write(input, "\u{feff}3 \r\n").write(answer, "3");
        // Another problem's sample, and acmX's copy of the last output.
        user.write("B_1.in", "x")
            .write("B_1.ans", "y")
            .write("testcases/0.out", "7");
        let report = user.run("fuzz A.py --cases 0 --json").exits(0).json();
        assert_eq!(report["checked"], 1, "{input}");
        user.run("fuzz A.py --seed 1 --add-test")
            .exits(1)
            .warns(new_input);
        assert_eq!(
            [new_input, new_answer].map(|file| user.read(file)),
            ["-1\n"; 2]
        );
        user.run("fuzz A.py --seed 1 --add-test")
            .exits(1)
            .warns("already");
    }
}

#[test]
fn cph_gives_its_tests_and_its_limits() {
    let Some(user) = player() else { return };
    let tests =
        json!([{"id": 17, "input": "3\r\n", "output": "3"}, {"id": 18, "input": "", "output": ""}]);
    let mut problem = json!({"name": "A", "url": "https://codeforces.com/1/A", "tests": tests, "timeLimit": 1500, "memoryLimit": 64});
    let file = ".cph/.A.py_0a1b.prob";
    user.write(file, problem.to_string())
        .write(".cph/.B.py_0a1b.prob", "damaged");
    let report = user.run("fuzz A.py --cases 0 --json").exits(0).json();
    assert_eq!(
        (
            &report["checked"],
            report["solvers"][0]["limit_ms"].as_f64()
        ),
        (&json!(1), Some(1500.0))
    );

    user.run("fuzz A.py --seed 1 --add-test").exits(1);
    tests_of(&mut problem).push(json!({"id": 19, "input": "-1\n", "output": "-1\n"}));
    assert_eq!(
        serde_json::from_str::<Value>(&user.read(file)).unwrap(),
        problem
    );

    problem["interactive"] = true.into();
    user.write(file, problem.to_string())
        .run("fuzz A.py")
        .exits(2)
        .warns("--interactor");
}

fn tests_of(problem: &mut Value) -> &mut Vec<Value> {
    problem["tests"].as_array_mut().unwrap()
}

#[test]
fn atcoder_tools_states_a_tolerance() {
    let Some(user) = player() else { return };
    user.write("in_1.txt", "3\n")
        .write("out_1.txt", "3.0000001\n");
    user.run("fuzz A.py --cases 0").exits(2);
    let metadata = json!({"timeout_ms": 2000, "judge": {"judge_type": "decimal", "diff": 1e-6}});
    user.write("metadata.json", metadata.to_string())
        .run("fuzz A.py --cases 0")
        .exits(0);
}

#[test]
fn cph_is_known_by_the_hash_of_the_solvers_path_before_the_date() {
    let Some(user) = player() else { return };
    let script =
        "import hashlib, os; print(hashlib.md5(os.path.abspath('A.py').encode()).hexdigest())";
    let hash = user
        .write("hash.py", script)
        .shell("python3 hash.py")
        .stdout;
    let problem = |input| json!({"tests": [{"input": input, "output": input}]}).to_string();
    user.write(&format!(".cph/.A.py_{}.prob", hash.trim()), problem("-3"))
        .write(".cph/.A.py_ffff.prob", problem("3"));
    user.run("fuzz A.py --cases 0").exits(1);
}

#[test]
fn acmx_and_cp_editor_state_limits() {
    let config = r#"{"companionConfig":{"value":{"memoryLimit":256,"timeLimit":1500}}}"#;
    let source = "# URL: https://codeforces.com/1/A\r\n# Memory Limit : 256 MB\r\n# Time Limit : 1500 ms\r\nprint(3)";
    for (sample, file, text) in [
        ("testcases/0", "attic/config.json", config),
        ("A_1", "A.py", source),
    ] {
        let Some(user) = player() else { return };
        user.write(&format!("{sample}.in"), "3")
            .write(&format!("{sample}.ans"), "3")
            .write(file, text);
        let report = user.run("fuzz A.py --cases 0 --json").exits(0).json();
        assert_eq!(
            report["solvers"][0]["limit_ms"].as_f64(),
            Some(1500.0),
            "{file}"
        );
    }
}

#[test]
fn a_counterexample_without_an_answer_gets_an_empty_answer_file() {
    let Some(user) = player() else { return };
    user.shell("rm brute.py").exits(0);
    user.write("in_1.txt", "3\n")
        .write("out_1.txt", "3\n")
        .write("A.py", "print(9 // int(input()))");
    user.run("fuzz A.py --seed 1 --add-test").exits(1);
    assert_eq!(
        ["in_2.txt", "out_2.txt"].map(|file| user.read(file)),
        ["0\n", ""]
    );
}
