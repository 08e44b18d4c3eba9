//! C#, on the .NET SDK or else on Mono. It needs no project file.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::{Facts, Language, Sanitizer, crash, java};
use crate::base::error::{Error, Result};
use crate::base::text::pattern;
use crate::os::Exit;
use crate::program::build::{
    Build, BuildFolder, COPY_STEM, Executable, File, Located, Tool, Warm, cache, judge_launch,
};
use crate::program::outcome::{Crash, SanitizerReport};
use crate::program::syntax::{Branches, Choice, Grammar, Role, Switch, Widening};

static DOTNET: Tool = Tool {
    flag: "dotnet",
    variable: "BOARDFUZZ_DOTNET",
    help: "The .NET command, or `mono`, for C#",
    commands: &["dotnet", "mono"],
};

static FACTS: Facts = Facts {
    extensions: &["cs"],
    tools: &[&DOTNET],
    runtimes: &["dotnet", "mono"],
    empty_program: "class Empty { static void Main() {} }",
    is_rarely_installed: true,
};

const RUNTIME_MEMORY: u64 = 112 << 20;

const ASSEMBLY: &str = "boardfuzz_program.dll";

const OPTIONS: &[&str] = &[
    "-nologo",
    "-warn:0",
    "-unsafe",
    "-codepage:65001",
    "-target:exe",
    "-define:ONLINE_JUDGE;BOJ",
];

/// What a project of the judge's has without saying so.
const USINGS_FILE: &str = "boardfuzz_usings.cs";
const USINGS: &str =
    "global using System; global using System.Collections.Generic; global using System.IO;
global using System.Linq; global using System.Threading; global using System.Threading.Tasks;";

const ENVIRONMENT: &[(&str, Option<&str>)] = &[
    ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", Some("1")),
    ("DOTNET_EnableDiagnostics", Some("0")),
    // It would make a file far larger than programs may.
    ("DOTNET_EnableWriteXorExecute", Some("0")),
    // Left alone, garbage piles up in proportion to the processor's cache.
    ("DOTNET_GCgen0size", Some("1000000")),
];

static GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_c_sharp::LANGUAGE.into(),
    roles: &[
        (Role::Function, "local_function_statement global_statement"),
        (Role::Call, "invocation_expression"),
        (Role::Subscript, "element_access_expression"),
        (Role::Member, "member_access_expression"),
        (Role::Update, "postfix_unary_expression"),
        (Role::Unary, "prefix_unary_expression"),
        (Role::Declaration, "local_declaration_statement"),
        (Role::Dimension, "array_rank_specifier"),
        (Role::Loop, "foreach_statement"),
        (Role::List, "initializer_expression"),
        (Role::Number, "real_literal"),
        (Role::Inert, "using_directive attribute_list"),
    ],
    is_indented: false,
    terminator: ";",
    checks_assignment: true,
    slips: &[
        ("WriteLine", "Write"),
        ("Write", "WriteLine"),
        ("MaxValue", "MinValue"),
        ("MinValue", "MaxValue"),
    ],
    resets: &["{}.Clear();", "System.Array.Clear({}, 0, ({}).Length);"],
    deep_recursion: None,
    widening: Some(Widening {
        words: &[("int", "long"), ("float", "double"), ("ToInt32", "ToInt64")],
        cast: "(long){}",
        suffix: "L",
    }),
    switch: Switch::Branches(Branches {
        prelude: "",
        epilogue: SWITCH,
        edit: "BoardfuzzSwitch.Edit",
        mark: "BoardfuzzSwitch.Mark({});",
        choice: Choice::Ternary,
        has_dynamic_globals: true,
    }),
};

const SWITCH: &str = r#"
static class BoardfuzzSwitch {
    public static readonly int Edit = int.Parse(System.Environment.GetCommandLineArgs()[1]);
    static readonly bool[] Marked = new bool[1 << 16];
    public static void Mark(int statement) {
        if (!Marked[statement]) System.Console.Error.WriteLine("\nboardfuzz_mark " + statement);
        Marked[statement] = true;
    }
}
"#;

pub(super) struct CSharp;

impl Language for CSharp {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn build(&self, build: Build<'_>) -> Result<Executable> {
        compile(build, "-optimize+")
    }

    fn read_crash(&self, exit: Exit, stderr: &str) -> Option<Crash> {
        // Mono says it all twice.
        let (stderr, _) = stderr.split_once("[ERROR] FATAL").unwrap_or((stderr, ""));
        // The line of such a frame is not to be believed.
        let stderr =
            pattern(r"(?s)(IndexOutOfRangeException.*?\.cs):line \d+").replace(stderr, "$1");
        let stderr = pattern(r"\.cs:line (\d)").replace_all(&stderr, ".cs:$1");
        // A frame has the path that the copy was compiled at, and then the user's name for it.
        let stderr = pattern(r" in .*boardfuzz-\w+[/\\]work[/\\]").replace_all(&stderr, " in ");
        let stderr = pattern(r" \[0x[0-9a-f]+\]").replace_all(&stderr, "");
        (exit != Exit::SUCCESS).then(|| Crash {
            is_uncaught: stderr.contains("Unhandled exception.")
                || stderr.contains("Unhandled Exception:"),
            out_of_memory: stderr.contains("System.OutOfMemoryException"),
            ..crash::from_excerpt(exit, crash::stack_trace_excerpt(&stderr, " at System."))
        })
    }

    fn sanitizer(&self) -> Option<&dyn Sanitizer> {
        Some(self)
    }

    fn grammar(&self) -> Option<&'static Grammar> {
        Some(&GRAMMAR)
    }

    fn other_dialect(&self, _build: Build<'_>) -> Option<&'static str> {
        None
    }
}

/// Optimized code has one place for all its failed index checks, so only this build knows the line.
impl Sanitizer for CSharp {
    fn build(&self, build: Build<'_>) -> Result<Executable> {
        compile(build, "-optimize-")
    }

    fn read_report(&self, stderr: &str, file: &str) -> Option<SanitizerReport> {
        let failure =
            pattern(r"(?s)System\.IndexOutOfRangeException.*?\.cs:line (\d+)").captures(stderr)?;
        Some(SanitizerReport {
            file: file.to_owned(),
            line: failure[1].parse().ok()?,
            cause: "an index is out of bounds".to_owned(),
            is_stack_overflow: false,
            finder: "an unoptimized build finds",
        })
    }

    fn only_locates_crashes(&self) -> bool {
        true
    }
}

fn compile(build: Build<'_>, optimization: &str) -> Result<Executable> {
    let options = [OPTIONS, &[optimization]].concat();
    let (runtime, copy_name) = (build.locate(&DOTNET)?, format!("{COPY_STEM}.cs"));
    let is_mono = runtime.path.file_stem().is_some_and(|name| name == "mono");
    let ingredients = [&build.source.text, &runtime.identity(), &options.join(" ")];
    let files = cache::get_or_build(build, &ingredients.map(String::as_str), || {
        let mut folder = BuildFolder::new(build, &copy_name, &build.source.text)?;
        let mut words: Vec<OsString> = options.iter().map(Into::into).collect();
        words.extend([format!("-out:{ASSEMBLY}").into(), (&copy_name).into()]);
        words.extend(runtime.flags.iter().cloned());
        if is_mono {
            with_mono(&mut folder, &runtime, words)
        } else {
            with_dotnet(build, &mut folder, &runtime, &words)
        }
    })?;
    let limits = build.options.limits(java::ALLOWANCE);
    let argv = [
        runtime.path.into(),
        (if is_mono { "--debug" } else { "exec" }).into(),
        ASSEMBLY.into(),
    ];
    Ok(Executable {
        cold: judge_launch(argv.into(), ENVIRONMENT, limits),
        warm: Warm::Never,
        files,
        true_places: Vec::new(),
        copy_name: Some(copy_name),
        limits,
        runtime_memory: RUNTIME_MEMORY,
    })
}

fn with_mono(
    folder: &mut BuildFolder<'_>,
    mono: &Located,
    words: Vec<OsString>,
) -> Result<Vec<File>> {
    let own = [
        mono.path.with_file_name("mcs").into(),
        "-debug".into(),
        "-r:System.Numerics".into(),
    ];
    folder.run([own.into(), words].concat(), &[])?;
    Ok(vec![
        folder.read(ASSEMBLY)?,
        folder.read(format!("{ASSEMBLY}.mdb"))?,
    ])
}

/// Runs the SDK's compiler directly, which takes a tenth of the time of a project's build.
fn with_dotnet(
    build: Build<'_>,
    folder: &mut BuildFolder<'_>,
    dotnet: &Located,
    words: &[OsString],
) -> Result<Vec<File>> {
    let listing = folder.run(
        vec![(&dotnet.path).into(), "--list-sdks".into()],
        ENVIRONMENT,
    )?;
    let Some(sdk) = listing.lines().rev().find_map(Sdk::listed_as) else {
        return Err(Error::MissingLibrary {
            file: build.source.name.clone(),
            library: "the .NET SDK",
            advice: "and `dotnet` has only a runtime. Install the SDK, or use Mono with --dotnet mono",
        });
    };
    folder.write(USINGS_FILE, USINGS)?;
    let references: String = sdk
        .libraries
        .iter()
        .map(|library| format!("-r:\"{}\"\n", library.display()))
        .collect();
    folder.write("references.rsp", &references)?;
    let settings = serde_json::json!({"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": format!("{}.0.0", sdk.major)}}});
    let compile = |more: &[&str]| {
        let mut argv = vec![(&dotnet.path).into(), (&sdk.compiler).into()];
        argv.extend(
            ["@references.rsp", "-debug:embedded"]
                .iter()
                .chain(more)
                .map(Into::into),
        );
        folder.run([&argv, words].concat(), ENVIRONMENT)?;
        Ok(vec![
            folder.read(ASSEMBLY)?,
            File::text(
                &format!("{COPY_STEM}.runtimeconfig.json"),
                &settings.to_string(),
            ),
        ])
    };
    build.in_first_way_that_compiles([&[USINGS_FILE][..], &[]], compile, |_| 0)
}

struct Sdk {
    major: String,
    compiler: PathBuf,
    libraries: Vec<PathBuf>,
}

impl Sdk {
    /// From a line such as `8.0.100 [/usr/share/dotnet/sdk]`.
    fn listed_as(line: &str) -> Option<Self> {
        let (version, folder) = line.trim_end().strip_suffix(']')?.split_once(" [")?;
        let (folder, major) = (Path::new(folder), version.split('.').next()?);
        let entries = |folder: PathBuf| {
            fs::read_dir(folder)
                .into_iter()
                .flatten()
                .flatten()
                .map(|entry| entry.path())
        };
        let packs = entries(
            folder
                .with_file_name("packs")
                .join("Microsoft.NETCore.App.Ref"),
        );
        let pack = packs
            .map(|pack| pack.join(format!("ref/net{major}.0")))
            .find(|pack| pack.is_dir())?;
        Some(Self {
            major: major.to_owned(),
            compiler: folder.join(version).join("Roslyn/bincore/csc.dll"),
            libraries: entries(pack)
                .filter(|file| file.extension().is_some_and(|extension| extension == "dll"))
                .collect(),
        })
    }
}
