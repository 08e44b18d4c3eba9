//! Tells Cargo what it cannot see for itself.

fn main() {
    // `include_dir` does not notice a known case that is added or removed.
    println!("cargo::rerun-if-changed=corpus/known");
    // With `RUSTFLAGS` every dependency would be built again.
    println!("cargo::rerun-if-env-changed=BOARDFUZZ_PLAIN_UNIX");
    if std::env::var_os("BOARDFUZZ_PLAIN_UNIX").is_some() {
        println!("cargo::rustc-cfg=plain_unix");
    }
}
