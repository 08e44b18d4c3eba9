//! Go, whatever its package is called.

use super::{Language, SeveralFiles, crash};
use crate::base::error::Result;
use crate::base::text::pattern;
use crate::os::Exit;
use crate::program::build::{
    Allowance, Build, BuildFolder, COPY_STEM, Environment, Executable, Tool, cache, executable_name,
};
use crate::program::outcome::Crash;
use crate::program::syntax::{Branches, Choice, Grammar, Role, Switch, Tree, Widening};

static GO: Tool = Tool {
    flag: "go",
    variable: "BOARDFUZZ_GO",
    help: "The Go command, with any flags for `go build`",
    commands: &["go"],
};

pub(super) static LANGUAGE: Language = Language {
    extensions: &["go"],
    tools: &[&GO],
    runtimes: &[],
    is_rarely_installed: true,
    several_files: SeveralFiles::Unsupported,
    empty_program: "package main\nfunc main() {}",
    build,
    read_crash,
    has_lost_a_thread: |_| false,
    sanitizer: None,
    instrumentation: None,
    profiler: None,
    other_dialect: |_| None,
    grammar: &GRAMMAR,
    calling: None,
};

const ALLOWANCE: Allowance = Allowance {
    extra_seconds: 2,
    extra_mebibytes: 512,
    ..Allowance::NONE
};

const RUNTIME_MEMORY: u64 = 16 << 20;

/// The judge has no modules and no C, and nothing is to be downloaded.
const ENVIRONMENT: Environment = &[
    ("GO111MODULE", Some("off")),
    ("GOTOOLCHAIN", Some("local")),
    ("CGO_ENABLED", Some("0")),
    ("GOFLAGS", None),
    ("GOOS", None),
    ("GOARCH", None),
    ("GOTRACEBACK", None),
];

static GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_go::LANGUAGE.into(),
    roles: &[
        (Role::Block, "statement_list"),
        (Role::Function, "func_literal"),
        (Role::Member, "selector_expression"),
        (Role::Update, "inc_statement dec_statement"),
        (Role::Assignment, "assignment_statement"),
        (
            Role::Declaration,
            "short_var_declaration var_declaration const_declaration type_declaration",
        ),
        (Role::Declarator, "var_spec const_spec"),
        (Role::Dimension, "array_type"),
        (Role::List, "literal_value"),
        (Role::Number, "int_literal"),
        (Role::Text, "interpreted_string_literal rune_literal"),
        (Role::Inert, "package_clause"),
    ],
    is_indented: false,
    terminator: "",
    checks_assignment: true,
    slips: &[("Println", "Print"), ("Print", "Println")],
    extremes: &["max", "min"],
    resets: &["clear({})"],
    deep_recursion: None,
    widening: Some(Widening {
        words: &[("int32", "int64"), ("float32", "float64")],
        cast: "int64({})",
        suffix: "",
    }),
    switch: Switch::Branches(Branches {
        prelude: "",
        epilogue: "",
        edit: "boardfuzzEdit",
        mark: "boardfuzzMark({});",
        choice: Choice::Impossible,
        has_dynamic_globals: false,
    }),
};

/// The switch has a file of its own, since imports must come first.
const SWITCH_FILE: &str = "boardfuzz_switch.go";
const SWITCH: &str = r#"package main
import ("os"; "strconv")
var boardfuzzEdit, _ = strconv.Atoi(os.Args[1])
var boardfuzzMarked [1 << 16]bool
func boardfuzzMark(statement int) {
    if !boardfuzzMarked[statement] {
        os.Stderr.WriteString("\nboardfuzz_mark " + strconv.Itoa(statement) + "\n")
    }
    boardfuzzMarked[statement] = true
}
"#;

/// The source with its package renamed, or `None` if it does not begin with a package clause.
fn in_package_main(source: &str) -> Option<String> {
    let tree = Tree::parse(source, &GRAMMAR)?;
    let clause = *tree.root().parts().first()?;
    let name = *clause
        .parts()
        .first()
        .filter(|_| clause.text().starts_with("package"))?;
    Some([&source[..name.start()], "main", &source[name.end()..]].concat())
}

fn build(build: Build<'_>) -> Result<Executable> {
    let go = build.locate(&GO)?;
    let (copy_name, program) = (format!("{COPY_STEM}.go"), executable_name());
    let text = in_package_main(&build.source.text).unwrap_or_else(|| build.source.text.clone());
    let words = ["build", "-buildmode=exe", "-trimpath", "-gcflags=-e", "-o"];
    let mut argv = go.command(words.into_iter().chain([&*program]));
    argv.push((&copy_name).into());
    let ingredients = [&*text, &go.identity(), &format!("{argv:?}")];
    let files = cache::get_or_build(build, &ingredients, || {
        let mut folder = BuildFolder::new(build, &copy_name, &text)?;
        if build.options.purpose.is_draft() {
            folder.write(SWITCH_FILE, SWITCH)?;
            argv.push(SWITCH_FILE.into());
        }
        folder.run(argv, ENVIRONMENT)?;
        Ok(vec![folder.read(&program)?])
    })?;
    let limits = build.options.limits(ALLOWANCE);
    Ok(Executable {
        runtime_memory: RUNTIME_MEMORY,
        ..Executable::native(files, &copy_name, ENVIRONMENT, limits)
    })
}

fn read_crash(exit: Exit, stderr: &str) -> Crash {
    let Some((cause, stacks)) = stderr.split_once("\ngoroutine ") else {
        return crash::from_stderr(exit, stderr);
    };
    let noise = pattern(r"(?m)^(\[signal |runtime: |runtime stack:|runtime\.|\t.*runtime/).*");
    let mut report = noise.replace_all(cause, "").into_owned();
    // Only the user's frames begin with `./`. Their addresses differ from build to build.
    for frame in pattern(r"(?m)^\t\./(.*:\d+)").captures_iter(stacks).take(4) {
        report += &format!("\n\tat {}", &frame[1]);
    }
    Crash {
        is_uncaught: true,
        out_of_memory: stderr.contains("out of memory"),
        ..crash::from_stderr(exit, &report)
    }
}
