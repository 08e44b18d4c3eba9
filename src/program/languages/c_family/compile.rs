//! Compiles a program together with the warm host, in the first dialect that takes it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::dialects::Dialect;
use super::{EMPTY_PROGRAM, standard_headers};
use crate::base::error::{Error, Result};
use crate::base::sync::lock;
use crate::base::text::pattern;
use crate::os::Limits;
use crate::program::build::{
    Build, BuildFolder, BuildOptions, COPY_STEM, Executable, File, NATIVE_RUNTIME_MEMORY, Purpose,
    Warm, cache, executable_name, judge_launch,
};

const OWN_HEADERS: &str = "boardfuzz_headers";
pub(crate) const HOST_FILE: &str = "fork_server.c";
pub(crate) const HOST_SOURCE: &str = include_str!("fork_server.c");
const STIR_SOURCE: &str = include_str!("stir.c");
const SWITCH_SOURCE: &str = include_str!("switch.c");

const JUDGE_FLAGS: &[&str] = &["-DONLINE_JUDGE", "-DBOJ", "-w", "-pipe", "-pthread"];

pub(super) const STATIC: &[&str] = &[
    "-static",
    "-Wl,--gc-sections",
    "-DBOARDFUZZ_STATIC",
    // Some C++ libraries refer to these only weakly. Left out, they would crash a program with threads.
    "-Wl,-u,pthread_create,-u,pthread_join,-u,pthread_detach,-u,pthread_once",
    "-Wl,-u,pthread_cond_wait,-u,pthread_cond_signal,-u,pthread_cond_broadcast,-u,pthread_cond_destroy",
];

fn copy_name() -> String {
    format!("{COPY_STEM}.src")
}

fn host_source(build: Build<'_>) -> String {
    let stir = if build.options.is_stirred {
        STIR_SOURCE
    } else {
        ""
    };
    let switch = if build.options.purpose.is_draft() {
        SWITCH_SOURCE
    } else {
        ""
    };
    [HOST_SOURCE, stir, switch].concat()
}

pub(super) fn compile(
    build: Build<'_>,
    dialects: &[Dialect],
    flags: &[&str],
    limits: Limits,
) -> Result<Executable> {
    let includes: Vec<PathBuf> = build
        .source
        .folder
        .iter()
        .chain(&build.options.include)
        .cloned()
        .collect();
    let mut ingredients = vec![
        host_source(build),
        standard_headers::text(),
        [JUDGE_FLAGS, flags].concat().join(" "),
    ];
    let mut header_folders = includes.clone();
    for dialect in dialects {
        ingredients.push(dialect.flags().join(" "));
        if let Ok(compiler) = build.locate(dialect.compiler()) {
            ingredients.push(compiler.identity());
            header_folders.splice(..0, compiler.paths);
        }
    }
    let mut texts = vec![build.source.text.clone()];
    collect_headers(&build.source.text, &header_folders, &mut texts);

    let ingredients: Vec<&str> = ingredients
        .iter()
        .chain(&texts)
        .map(String::as_str)
        .collect();
    let files = cache::get_or_build(build, &ingredients, || {
        let folder = BuildFolder::new(build, &copy_name(), &build.source.text)?;
        folder.write(HOST_FILE, &host_source(build))?;
        folder.write(
            &format!("{OWN_HEADERS}/{}", standard_headers::PATH),
            &standard_headers::text(),
        )?;
        let mut compiler = Compiler {
            build,
            folder,
            flags,
            includes: &includes,
        };
        compiler.first_that_compiles(dialects)
    })?;
    // The host is linked in, and does nothing in a cold run.
    let launch = judge_launch(vec![format!("./{}", executable_name()).into()], &[], limits);
    Ok(Executable {
        warm: Warm::by_forking(launch.clone()),
        cold: launch,
        files,
        true_places: Vec::new(),
        copy_name: Some(copy_name()),
        limits,
        runtime_memory: NATIVE_RUNTIME_MEMORY,
    })
}

struct Compiler<'a> {
    build: Build<'a>,
    folder: BuildFolder<'a>,
    flags: &'a [&'a str],
    includes: &'a [PathBuf],
}

impl Compiler<'_> {
    /// If no dialect does, the errors are those of the first that found all the headers.
    fn first_that_compiles(&mut self, dialects: &[Dialect]) -> Result<Vec<File>> {
        let most_telling = |errors: &[Error]| {
            errors
                .iter()
                .position(|error| missing_header(error).is_none())
                .unwrap_or(errors.len() - 1)
        };
        let build = self.build;
        build
            .in_first_way_that_compiles(dialects, |&dialect| self.compile(dialect), most_telling)
            .map_err(|error| missing_library(build, &error).unwrap_or(error))
    }

    fn compile(&mut self, dialect: Dialect) -> Result<Vec<File>> {
        let compiler = self.build.locate(dialect.compiler())?;
        let own = ["-idirafter", OWN_HEADERS];
        let mut words: Vec<&Path> = JUDGE_FLAGS
            .iter()
            .chain(self.flags)
            .chain(&own)
            .map(Path::new)
            .collect();
        for include in self.includes {
            // After the system's, so that a stray file beside the source cannot pose as <queue>.
            words.extend([Path::new("-idirafter"), include]);
        }
        let (copy_name, program) = (copy_name(), executable_name());
        // The host comes first, since Apple's linker runs constructors in the order of the files.
        let rest = [HOST_FILE, &copy_name, "-x", "none", "-o", &program, "-lm"];
        words.extend(dialect.flags().into_iter().chain(rest).map(Path::new));
        self.folder.run(compiler.command(words), &[])?;
        Ok(vec![self.folder.read(&program)?])
    }
}

/// In the words of GCC or of clang.
fn missing_header(error: &Error) -> Option<&str> {
    let Error::Compile { messages, .. } = error else {
        return None;
    };
    let complaint = pattern(r"fatal error: '?([^\s']+?)(?:' file not found|: No such file)");
    Some(complaint.captures(messages)?.get(1)?.as_str())
}

/// Libraries that judges have: how their headers begin, their name, and how to get them.
const LIBRARIES: [(&str, &str, &str); 2] = [
    (
        "testlib.h",
        "testlib.h",
        "which is not in its folder, beside that, or in a third_party/testlib above. \
         Download it from https://github.com/MikeMirzayanov/testlib and put it there, \
         or name it with --testlib",
    ),
    (
        "boost/",
        "Boost",
        "which is not installed. Get it with `apt-get install libboost-dev` or \
         `brew install boost`, or name its folder with --cxx -IFOLDER",
    ),
];

fn missing_library(build: Build<'_>, error: &Error) -> Option<Error> {
    let header = missing_header(error)?;
    let (_, library, advice) = LIBRARIES
        .into_iter()
        .find(|(start, ..)| header.starts_with(start))?;
    Some(Error::MissingLibrary {
        file: build.source.name.clone(),
        library,
        advice,
    })
}

/// Tries it on an empty program: Apple's linker refuses, and some systems lack the libraries.
pub(super) fn can_link_statically(build: Build<'_>, dialect: Dialect) -> Result<bool> {
    let options = &BuildOptions {
        purpose: Purpose::Trial,
        ..build.options.clone()
    };
    let build = Build { options, ..build };
    let compiler = build.locate(dialect.compiler())?;
    let (copy_name, flags) = (copy_name(), [STATIC, &dialect.flags()].concat());
    // So that programs which are built side by side find the first one's answer in the cache.
    static TRYING: Mutex<()> = Mutex::new(());
    let _trying = lock(&TRYING);
    // The cache holds a mark if it links, and nothing if it does not.
    let linked = cache::get_or_build(
        build.quietly(),
        &[&compiler.identity(), &flags.join(" ")],
        || {
            let mut folder = BuildFolder::new(build, &copy_name, EMPTY_PROGRAM)?;
            let rest = [&copy_name, "-x", "none", "-o", "program", "-pthread", "-lm"];
            match folder.run(compiler.command(flags.iter().chain(&rest)), &[]) {
                Ok(_) => Ok(vec![File::text("linked", "")]),
                Err(Error::Compile { .. }) => Ok(Vec::new()),
                Err(error) => Err(error),
            }
        },
    )?;
    Ok(!linked.is_empty())
}

/// Adds the text of every header that is included from `folders`, since each is part of the program.
fn collect_headers(source: &str, folders: &[PathBuf], texts: &mut Vec<String>) {
    for include in pattern(r#"#\s*include\s*["<]([^">\n]+)"#).captures_iter(source) {
        let mut places = folders.iter().map(|folder| folder.join(&include[1]));
        let Some(path) = places.find(|path| path.is_file()) else {
            continue;
        };
        let text = String::from_utf8_lossy(&fs::read(&path).unwrap_or_default()).into_owned();
        if !texts.contains(&text) {
            texts.push(text.clone());
            let beside = path.parent().map(Path::to_owned);
            collect_headers(&text, &[beside.as_slice(), folders].concat(), texts);
        }
    }
}
