//! Which files count as a sample's input and answer.

use super::{fuzz, with};

#[test]
fn the_answer_is_ans_where_there_is_an_out_too() {
    let Some(user) = with("own-output") else {
        return;
    };
    fuzz(&user, "wrong.py").exits(1);
    fuzz(&user, "right.py")
        .exits(0)
        .warns("passing over test/sample-1.out");
}

#[test]
fn an_input_is_as_a_judges_file_has_it() {
    let Some(user) = with("no-final-newline") else {
        return;
    };
    user.write("test/sample-1.in", "abc \t\r\n")
        .write("test/sample-1.out", "3");
    assert_eq!(fuzz(&user, "sol.py --cases 5").exits(0).json()["known"], 1);
}

#[test]
fn another_problems_samples_do_not_run() {
    let Some(user) = with("two-problems") else {
        return;
    };
    for solver in ["A.py", "B.py"] {
        assert_eq!(
            fuzz(&user, &format!("{solver} --samples ."))
                .exits(0)
                .json()["known"],
            1
        );
    }
    user.write("sol.py", "");
    fuzz(&user, "sol.py --samples .")
        .exits(2)
        .warns("none is named after sol.py");
    user.shell("rm A_1.*").exits(0);
    fuzz(&user, "A.py --samples .")
        .exits(2)
        .warns("none is named after A.py");
}
