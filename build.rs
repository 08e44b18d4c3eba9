//! Rebuilds the crate when a known case is added or removed, which `include_dir` cannot notice.

fn main() {
    println!("cargo::rerun-if-changed=corpus/known");
}
