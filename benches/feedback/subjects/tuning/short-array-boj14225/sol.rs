use std::io::{read_to_string, stdin};

const SIZE: usize = 100_002;

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let mut possible = vec![false; SIZE];
    possible[0] = true;
    let mut sums = vec![0];
    for word in text.split_whitespace().skip(1) {
        let value: usize = word.parse().unwrap();
        for i in 0..sums.len() {
            let sum = sums[i] + value;
            if sum < SIZE && !possible[sum] {
                possible[sum] = true;
                sums.push(sum);
            }
        }
    }
    let mut answer = 1;
    while possible[answer] {
        answer += 1;
    }
    println!("{answer}");
}
