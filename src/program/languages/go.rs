//! Go, whatever its package is called.

use super::{Facts, Language, Sanitizer, crash};
use crate::base::error::Result;
use crate::base::text::pattern;
use crate::os::Exit;
use crate::program::build::{
    Allowance, Build, BuildFolder, COPY_STEM, Executable, Tool, Warm, cache, executable_name,
    judge_launch,
};
use crate::program::outcome::Crash;
use crate::program::syntax::{Branches, Choice, Grammar, Role, Switch, Tree, Widening};

static GO: Tool = Tool {
    flag: "go",
    variable: "BOARDFUZZ_GO",
    help: "The Go command, with any flags for `go build`",
    commands: &["go"],
};

static FACTS: Facts = Facts {
    extensions: &["go"],
    tools: &[&GO],
    runtimes: &[],
    empty_program: "package main\nfunc main() {}",
    is_rarely_installed: true,
};

const ALLOWANCE: Allowance = Allowance {
    extra_seconds: 2,
    extra_mebibytes: 512,
    ..Allowance::NONE
};

const RUNTIME_MEMORY: u64 = 16 << 20;

/// The judge has no modules and no C, and nothing is to be downloaded.
const ENVIRONMENT: &[(&str, Option<&str>)] = &[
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

/// A file of its own, since imports must come first.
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

/// `None` if it does not begin with a package clause.
fn in_package_main(source: &str) -> Option<String> {
    let tree = Tree::parse(source, &GRAMMAR)?;
    let clause = *tree.root().parts().first()?;
    let name = *clause
        .parts()
        .first()
        .filter(|_| clause.text().starts_with("package"))?;
    Some([&source[..name.start()], "main", &source[name.end()..]].concat())
}

pub(super) struct Go;

impl Language for Go {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn build(&self, build: Build<'_>) -> Result<Executable> {
        let (go, copy_name, program) = (
            build.locate(&GO)?,
            format!("{COPY_STEM}.go"),
            executable_name(),
        );
        let text = in_package_main(&build.source.text).unwrap_or_else(|| build.source.text.clone());
        let mut argv = go.command([
            "build",
            "-buildmode=exe",
            "-trimpath",
            "-gcflags=-e",
            "-o",
            &program,
        ]);
        argv.push((&copy_name).into());
        let files = cache::get_or_build(
            build,
            &[&text, &go.identity(), &format!("{argv:?}")],
            || {
                let mut folder = BuildFolder::new(build, &copy_name, &text)?;
                if build.options.purpose.is_draft() {
                    folder.write(SWITCH_FILE, SWITCH)?;
                    argv.push(SWITCH_FILE.into());
                }
                folder.run(argv, ENVIRONMENT)?;
                Ok(vec![folder.read(&program)?])
            },
        )?;
        let limits = build.options.limits(ALLOWANCE);
        Ok(Executable {
            cold: judge_launch(vec![format!("./{program}").into()], ENVIRONMENT, limits),
            warm: Warm::Never,
            files,
            true_places: Vec::new(),
            copy_name: Some(copy_name),
            limits,
            runtime_memory: RUNTIME_MEMORY,
        })
    }

    fn read_crash(&self, exit: Exit, stderr: &str) -> Option<Crash> {
        let Some((cause, stacks)) = stderr.split_once("\ngoroutine ") else {
            return (exit != Exit::SUCCESS)
                .then(|| crash::from_excerpt(exit, crash::stderr_excerpt(stderr)));
        };
        // Its library's frames have a folder before the file, and addresses differ from build to build.
        let place = pattern(r"(?m)^\t\./(.*:\d+)");
        let frames: String = place
            .captures_iter(stacks)
            .take(4)
            .map(|place| format!("\n\tat {}", &place[1]))
            .collect();
        let cause = pattern(r"(?m)^(\[signal |runtime: |runtime stack:|runtime\.|\t.*runtime/).*")
            .replace_all(cause, "");
        (exit != Exit::SUCCESS).then(|| Crash {
            is_uncaught: true,
            out_of_memory: stderr.contains("out of memory"),
            ..crash::from_excerpt(exit, crash::stderr_excerpt(&format!("{cause}{frames}")))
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
