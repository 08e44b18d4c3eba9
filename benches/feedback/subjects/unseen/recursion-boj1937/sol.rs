use std::io::{read_to_string, stdin};

fn neighbours(n: usize, cell: usize) -> impl Iterator<Item = usize> {
    let (r, c) = (cell / n, cell % n);
    [(r + 1, c), (r, c + 1), (r.wrapping_sub(1), c), (r, c.wrapping_sub(1))]
        .into_iter()
        .filter(move |&(y, x)| y < n && x < n)
        .map(move |(y, x)| y * n + x)
}

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse().unwrap());
    let n: usize = numbers.next().unwrap();
    let bamboo: Vec<usize> = numbers.collect();
    let mut longest = vec![0; n * n];
    // The recursion's frames. Crossing the forest takes 2n steps, and this is twice that.
    let mut stack = [0; 2000];
    for start in 0..n * n {
        stack[0] = start;
        let mut depth = 1;
        while depth > 0 {
            let cell = stack[depth - 1];
            let richer = || neighbours(n, cell).filter(|&next| bamboo[next] > bamboo[cell]);
            if let Some(next) = richer().find(|&next| longest[next] == 0) {
                stack[depth] = next;
                depth += 1;
            } else {
                longest[cell] = 1 + richer().map(|next| longest[next]).max().unwrap_or(0);
                depth -= 1;
            }
        }
    }
    println!("{}", longest.iter().max().unwrap());
}
