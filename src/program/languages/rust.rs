//! Rust.

use super::c_family::{HOST_FILE, HOST_SOURCE};
use super::{Facts, Language, Sanitizer, crash};
use crate::base::error::Result;
use crate::os::{Exit, IS_WINDOWS};
use crate::program::build::{
    Allowance, Build, BuildFolder, COPY_STEM, Executable, NATIVE_RUNTIME_MEMORY, Tool, Warm, cache,
    executable_name, judge_launch, stack_size,
};
use crate::program::outcome::Crash;
use crate::program::syntax::{Branches, Choice, Grammar, Switch, Widening};

static RUSTC: Tool = Tool {
    flag: "rustc",
    variable: "BOARDFUZZ_RUSTC",
    help: "The Rust compiler",
    commands: &["rustc"],
};

static FACTS: Facts = Facts {
    extensions: &["rs"],
    tools: &[&RUSTC],
    runtimes: &[],
    empty_program: "fn main() {}",
    is_rarely_installed: false,
};

const ALLOWANCE: Allowance = Allowance {
    extra_mebibytes: 16,
    ..Allowance::NONE
};

/// A fork of such a program has far fewer pages to map.
const STATIC: &[&str] = &["-Ctarget-feature=+crt-static", "-Crelocation-model=static"];

const ENVIRONMENT: &[(&str, Option<&str>)] = &[("RUST_BACKTRACE", None)];

static GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_rust::LANGUAGE.into(),
    roles: &[],
    is_indented: false,
    terminator: ";",
    checks_assignment: true,
    slips: &[("println", "print"), ("print", "println")],
    resets: &["{}.clear();"],
    deep_recursion: None,
    widening: Some(Widening {
        words: &[
            ("i32", "i64"),
            ("u32", "u64"),
            ("f32", "f64"),
            ("i64", "i128"),
            ("u64", "u128"),
        ],
        cast: "({} as i64)",
        suffix: "",
    }),
    switch: Switch::Branches(Branches {
        prelude: "",
        epilogue: SWITCH,
        edit: concat!("crate", "::boardfuzz_edit()"),
        mark: concat!("crate", "::boardfuzz_mark({});"),
        choice: Choice::IfElse,
        has_dynamic_globals: false,
    }),
};

const SWITCH: &str = r#"
static BOARDFUZZ_EDIT: std::sync::OnceLock<i32> = std::sync::OnceLock::new();
static BOARDFUZZ_MARKED: std::sync::Mutex<[bool; 1 << 16]> = std::sync::Mutex::new([false; 1 << 16]);
fn boardfuzz_edit() -> i32 {
    *BOARDFUZZ_EDIT.get_or_init(|| std::env::args().nth(1).unwrap().parse().unwrap())
}
fn boardfuzz_mark(statement: usize) {
    if !std::mem::replace(&mut BOARDFUZZ_MARKED.lock().unwrap()[statement], true) {
        eprintln!("\nboardfuzz_mark {}", statement)
    }
}
"#;

pub(super) struct Rust;

impl Language for Rust {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn build(&self, build: Build<'_>) -> Result<Executable> {
        let (rustc, copy_name) = (build.locate(&RUSTC)?, format!("{COPY_STEM}.rs"));
        let (program, limits) = (executable_name(), build.options.limits(ALLOWANCE));
        let mut words = vec![
            &copy_name,
            "-o",
            &program,
            "-Awarnings",
            "--cfg",
            "ONLINE_JUDGE",
        ];
        let optimization = if build.options.purpose.is_draft() {
            words.extend(["-Cdebug-assertions=off", "--error-format=short"]);
            "-Copt-level=1"
        } else {
            "-Copt-level=3"
        };
        // Unlike a C compiler, it refuses an option that is given twice.
        for (option, default) in [("--edition", "--edition=2021"), ("opt-level", optimization)] {
            if !rustc
                .flags
                .iter()
                .any(|flag| flag.to_string_lossy().contains(option))
            {
                words.push(default);
            }
        }
        let mut folder = BuildFolder::new(build, &copy_name, &build.source.text)?;
        // `rustc` is usually a proxy that stays the same while the compiler behind it changes.
        let version = folder.run(vec![rustc.path.clone().into(), "-vV".into()], ENVIRONMENT)?;
        // On Windows an executable states its own stack.
        let stack = match version.contains("-msvc") {
            true => format!("-Clink-arg=/STACK:{}", stack_size(limits)),
            false => format!("-Clink-arg=-Wl,--stack,{}", stack_size(limits)),
        };
        words.extend(IS_WINDOWS.then_some(&*stack));
        let ingredients = [
            &*build.source.text,
            HOST_SOURCE,
            &version,
            &rustc.identity(),
            &[&words, STATIC].concat().join(" "),
        ];
        let files = cache::get_or_build(build, &ingredients, || {
            folder.write(HOST_FILE, HOST_SOURCE)?;
            // The linker is a C compiler, unless the user has chosen another.
            let host = format!("-Clink-arg={HOST_FILE}");
            let ways = [[&[&*host], STATIC].concat(), vec![&host], Vec::new()];
            let compile = |linking: Vec<&str>| {
                folder.run(rustc.command(words.iter().chain(&linking)), ENVIRONMENT)?;
                let host = (!linking.is_empty()).then_some(HOST_FILE);
                [&*program]
                    .into_iter()
                    .chain(host)
                    .map(|name| folder.read(name))
                    .collect()
            };
            build.in_first_way_that_compiles(
                ways.into_iter()
                    .filter(|linking| !IS_WINDOWS || linking.is_empty()),
                compile,
                |errors| errors.len() - 1,
            )
        })?;
        let launch = judge_launch(vec![format!("./{program}").into()], ENVIRONMENT, limits);
        Ok(Executable {
            warm: match files.iter().any(|file| file.path.ends_with(HOST_FILE)) {
                true => Warm::Host(launch.clone()),
                false if IS_WINDOWS => Warm::Never,
                false => Warm::Unable("its linker cannot compile the warm host, which is in C"),
            },
            cold: launch,
            files,
            true_places: Vec::new(),
            copy_name: Some(copy_name),
            limits,
            runtime_memory: NATIVE_RUNTIME_MEMORY,
        })
    }

    fn read_crash(&self, exit: Exit, stderr: &str) -> Option<Crash> {
        let out_of_memory = stderr.contains("memory allocation of ");
        (exit != Exit::SUCCESS).then(|| Crash {
            is_uncaught: out_of_memory || stderr.contains(" panicked at "),
            out_of_memory,
            may_be_stack_overflow: stderr.contains("has overflowed its stack"),
            ..crash::from_excerpt(exit, crash::stderr_excerpt(stderr))
        })
    }

    fn sanitizer(&self) -> Option<&dyn Sanitizer> {
        None
    }

    fn grammar(&self) -> Option<&'static Grammar> {
        Some(&GRAMMAR)
    }

    fn other_dialect(&self, _build: Build<'_>) -> Option<&'static str> {
        None
    }
}
