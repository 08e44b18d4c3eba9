use super::*;
use crate::input::description::tests::made;
use crate::input::shapes::Scale;
use crate::program::function::{Parameter, Type};

fn described(names: &[&str], statement: &str) -> Description {
    let parameter = |name: &&str| Parameter {
        name: (*name).to_owned(),
        spelling: String::new(),
        kind: Type::Any,
    };
    let signature = Signature {
        classes: Vec::new(),
        name: "f".to_owned(),
        parameters: names.iter().map(parameter).collect(),
        works_in_place: false,
    };
    let samples = Vec::from_iter(
        samples_in(statement, &signature)
            .into_iter()
            .map(|it| it.input),
    );
    let description = describe(&signature, statement, &samples).unwrap();
    for seed in 0..30 {
        let input = made(&description, seed, Scale::Small).unwrap();
        assert_eq!(signature.case(&input).unwrap(), input);
    }
    description
}

#[track_caller]
fn allows_only(description: &Description, legal: &str, illegal: &[&str]) {
    assert!(!description.is_guessed(), "{}", description.text());
    description.check(legal).unwrap();
    for input in illegal {
        assert!(
            description.check(input).is_err(),
            "{input} in\n{}",
            description.text()
        );
    }
}

#[test]
fn leetcodes_constraints_are_read() {
    let statement = "Example 1:\nInput: nums = [3,1], k = 2, s = \"ab\"\nOutput: 4\nConstraints:\n\
        * `n == nums.length`\n* `1 <= k <= n <= 10^5`\n* `-9 <= nums[i] <= 9`\n* All the integers of `nums` are unique.\n\
        * `0 <= s.length <= 3`\n* `s` consists of only lowercase English letters.";
    let illegal = [
        "[1] 2 ''",
        "[1,1] 1 ''",
        "[10] 1 ''",
        "[1] 1 'A'",
        "[1] 1 'aaaa'",
        "[1] '1' ''",
        "[1] 1",
    ];
    allows_only(
        &described(&["nums", "k", "s"], statement),
        "[-9]\n1\n\"\"\n",
        &illegal,
    );
}

#[test]
fn rows_are_a_grid_or_named_places() {
    let statement = "Here spans[i] = [start_i, end_i].\nExample 1:\nInput: grid = [[\"1\",\"0\"]], spans = [[1,2]], on = true\n\
        Output: 1\nConstraints:\nm == grid.length\nn == grid[i].length\n1 <= m, n <= 4\ngrid[i][j] is '0' or '1'.\n\
        0 <= spans.length <= 5\nspans[i].length == 2\n0 <= starti < endi <= 9";
    let illegal = [
        "[['1'],['1','0']] [] true",
        "[['2']] [] true",
        "[['1']] [[2,2]] true",
        "[['1']] [] 'true'",
    ];
    allows_only(
        &described(&["grid", "spans", "on"], statement),
        "[['1'],['0']] [[0,9]] false",
        &illegal,
    );
}

#[test]
fn programmers_constraints_and_table_are_read() {
    let statement = "제한사항\nnum_list의 길이는 2 이상 1,000 이하입니다.\n0 ≤ num_list의 원소 ≤ 100\nn은 1 이상 9 이하인 자연수입니다.\n\
        입출력 예\nnum_list\tn\tresult\n[2, 1]\t3\t[3]\n입출력 예 설명";
    allows_only(
        &described(&["num_list", "n"], statement),
        "[0,100] 9",
        &["[1] 1", "[1,101] 1", "[1,1] 0"],
    );
}

#[test]
fn what_is_not_understood_makes_it_a_guess() {
    let start = "Input: n = 3\nOutput: 1\nConstraints:\n1 <= n <= 9\n";
    for line in ["n is a prime.", "n <= 2", "n <= 105"] {
        assert!(
            described(&["n"], &format!("{start}{line}")).is_guessed(),
            "{line}"
        );
    }
}

#[test]
fn words_keep_the_one_form_that_all_the_samples_have() {
    let statement = "Example 1:\nInput: times = [\"10:40\",\"09:15\",\"23:51\"]\nOutput: 4";
    let description = described(&["times"], statement);
    description.check("[\"13:11\"]\n").unwrap();
    assert!(description.check("[\":0000\"]\n").is_err());
}
