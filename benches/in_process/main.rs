//! The benchmarks that need no toolchain. `cargo bench -- NAME...` runs some of them.
//!
//! The crate's source is mounted here, so that nothing has to be public just to be measured.

#![allow(clippy::print_stdout, clippy::unwrap_used)]

#[allow(unused)]
#[path = "../../src/lib.rs"]
mod library;
use library::*;

mod detection;
mod engine;
mod searches;
mod solvers;
mod timing;

fn main() {
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let benchmarks: [(&str, fn()); 4] = [
        ("solvers", solvers::run),
        ("searches", searches::run),
        ("engine", engine::run),
        ("detection", detection::run),
    ];
    for (name, run) in benchmarks {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            run();
        }
    }
}
