//! Kotlin, on Java's virtual machine and in its warm host.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::path::Path;

use zip::ZipArchive;

use super::java::{self, CLASS_FOLDER, Java};
use super::{Facts, Language, Sanitizer};
use crate::base::error::{Error, Result};
use crate::base::text::pattern;
use crate::os::Exit;
use crate::program::build::{Build, BuildFolder, COPY_STEM, Executable, File, Tool, cache};
use crate::program::outcome::Crash;
use crate::program::syntax::{Branches, Choice, Grammar, Role, Switch};

static KOTLINC: Tool = Tool {
    flag: "kotlinc",
    variable: "BOARDFUZZ_KOTLINC",
    help: "The Kotlin compiler",
    commands: &["kotlinc"],
};

static FACTS: Facts = Facts {
    extensions: &["kt"],
    tools: &[&KOTLINC],
    runtimes: &["kotlin"],
    empty_program: "fun main() {}",
    is_rarely_installed: true,
};

/// The program, with Kotlin's own library.
const JAR: &str = "boardfuzz_program.jar";

/// These make the compiler itself start sooner.
const ENVIRONMENT: &[(&str, Option<&str>)] = &[(
    "JAVA_OPTS",
    Some("-Xmx1g -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dfile.encoding=UTF-8"),
)];

static GRAMMAR: Grammar = Grammar {
    parser: || tree_sitter_kotlin_ng::LANGUAGE.into(),
    roles: &[
        (Role::Parameters, "function_value_parameters"),
        (Role::Arguments, "value_arguments"),
        (Role::Member, "navigation_expression"),
        (Role::Binary, "infix_expression"),
        (Role::Declaration, "property_declaration"),
        (Role::Binding, "variable_declaration parameter"),
        (Role::Loop, "do_while_statement"),
        (Role::Jump, "return_expression"),
        (Role::Inert, "import package_header file_annotation"),
    ],
    is_indented: false,
    terminator: "",
    checks_assignment: true,
    slips: &[
        ("until", ".."),
        ("..", " until "),
        ("toInt", "toLong"),
        ("minOf", "maxOf"),
        ("maxOf", "minOf"),
    ],
    resets: &["{}.clear()", "{}.fill(0)", "{}.fill(false)"],
    deep_recursion: None,
    widening: None,
    switch: Switch::Branches(Branches {
        prelude: "",
        epilogue: SWITCH,
        edit: "BoardfuzzSwitch.edit",
        mark: "BoardfuzzSwitch.mark({});",
        choice: Choice::IfElse,
        has_dynamic_globals: true,
    }),
};

const SWITCH: &str = r#"
object BoardfuzzSwitch {
    @JvmField val edit = System.getProperty("sun.java.command").substringAfterLast(' ').toInt()
    private val marked = HashSet<Int>()
    fun mark(statement: Int) {
        if (marked.add(statement)) System.err.println("\nboardfuzz_mark $statement")
    }
}
"#;

pub(super) struct Kotlin;

impl Language for Kotlin {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn build(&self, build: Build<'_>) -> Result<Executable> {
        let (kotlinc, copy_name) = (build.locate(&KOTLINC)?, format!("{COPY_STEM}.kt"));
        let words = [
            &copy_name,
            "-nowarn",
            "-include-runtime",
            "-no-reflect",
            "-d",
            JAR,
        ];
        let ingredients = [&build.source.text, &kotlinc.identity(), &words.join(" ")];
        let compile = || {
            let mut folder = BuildFolder::new(build, &copy_name, &build.source.text)?;
            folder.run(kotlinc.command(words), ENVIRONMENT)?;
            let jar = folder.read(JAR)?;
            let classes = own_classes(&jar).map_err(Error::io("unpack", &jar.path))?;
            Ok([classes, vec![jar]].concat())
        };
        let ingredients = ingredients.map(String::as_str);
        let executable = java::on_the_jvm(
            build,
            || cache::get_or_build(build, &ingredients, compile),
            &[JAR],
        )?;
        Ok(Executable {
            true_places: inlined_places(&executable.files, &copy_name),
            ..executable
        })
    }

    fn read_crash(&self, exit: Exit, stderr: &str) -> Option<Crash> {
        let is_own = |line: &&str| !line.trim_start().starts_with("at kotlin.");
        Java.read_crash(
            exit,
            &Vec::from_iter(stderr.lines().filter(is_own)).join("\n"),
        )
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

/// Inlined code, such as `first { }`, has lines past the end of the file. A class's source map says
/// where it was called. Where two classes disagree, a frame is left with no line.
fn inlined_places(files: &[File], copy_name: &str) -> Vec<(String, String)> {
    let (map, row) = (
        pattern(r"(?s)\*S KotlinDebug\n.*?\*L\n(.*?)\*E"),
        pattern(r"(\d+)#1:(\d+)(?:,(\d+))?"),
    );
    let mut callers: BTreeMap<u32, Option<u32>> = BTreeMap::new();
    for class in files
        .iter()
        .filter(|file| file.path.starts_with(CLASS_FOLDER))
    {
        let text = String::from_utf8_lossy(&class.bytes);
        let Some(rows) = map.captures(&text) else {
            continue;
        };
        for row in row.captures_iter(&rows[1]) {
            let [caller, first, count] = [1, 2, 3].map(|group| {
                row.get(group)
                    .and_then(|number| number.as_str().parse::<u32>().ok())
            });
            for line in first
                .into_iter()
                .flat_map(|first| first..first + count.unwrap_or(1))
            {
                let known = callers.entry(line).or_insert(caller);
                *known = known.filter(|_| *known == caller);
            }
        }
    }
    let place = |line: Option<u32>| match line {
        Some(line) => format!("({copy_name}:{line})"),
        None => format!("({copy_name})"),
    };
    callers
        .into_iter()
        .map(|(line, caller)| (place(Some(line)), place(caller)))
        .collect()
}

/// The host treats these as the program, and loads the library only once.
fn own_classes(jar: &File) -> io::Result<Vec<File>> {
    let mut archive = ZipArchive::new(Cursor::new(&jar.bytes))?;
    let mut classes = Vec::new();
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index)?;
        let is_own = |path: &Path| {
            path.extension()
                .is_some_and(|extension| extension == "class")
                && !path.starts_with("kotlin")
                && !path.starts_with("META-INF")
        };
        if let Some(path) = entry.enclosed_name().filter(|path| is_own(path)) {
            let mut bytes = Vec::new();
            entry.read_to_end(&mut bytes)?;
            classes.push(File {
                path: Path::new(CLASS_FOLDER).join(path),
                bytes,
            });
        }
    }
    Ok(classes)
}
