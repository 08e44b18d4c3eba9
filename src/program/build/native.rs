//! C, C++ and Rust.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::{Builder, Built, COPY_STEM, write};
use crate::digest::digest;
use crate::error::{Error, Result};
use crate::program::cache;
use crate::program::language::Language;
use crate::program::lexer::{lex, pattern};
use crate::program::process::{Launch, STATIC_LINKING};
use crate::program::toolchain::Tool;

const EXECUTABLE: &str = "program";
const HOST: (&str, &str) = ("fork_server.c", include_str!("../hosts/fork_server.c"));

/// One way to compile. On the judge the author picks the language and its standard from a list.
#[derive(Clone, Copy)]
struct Dialect {
    tool: Tool,
    language: &'static str,
    standard: &'static str,
}

const fn cpp(standard: &'static str) -> Dialect {
    Dialect { tool: Tool::Cxx, language: "c++", standard }
}

const C11: Dialect = Dialect { tool: Tool::Cc, language: "c", standard: "-std=gnu11" };

impl Builder<'_> {
    pub(super) fn c_family(&self) -> Result<Built> {
        // Most of testlib goes unused, and not compiling that part saves several seconds.
        let lean = self.source.text.contains("testlib.h").then_some("-fwhole-program");
        // Static linking, as on the judge, also halves the cost of starting.
        self.compile_c_family(&Vec::from_iter(
            ["-O2"].iter().chain(STATIC_LINKING).copied().chain(lean),
        ))
        .or_else(|error| match &error {
            Error::Compile { messages, .. }
                if pattern(r"cannot find -l|not found for -l|-static|-z |gc-sections")
                    .is_match(messages) =>
            {
                self.compile_c_family(&["-O2"])
            }
            _ => Err(error),
        })
    }

    fn dialects(&self) -> Vec<Dialect> {
        let code = lex(&self.source.text, self.source.language).code;
        let looks_like_cpp =
            pattern(r"using\s+namespace|std::|#\s*include\s*<\w+>|bits/stdc").is_match(&code);
        let standards = ["-std=gnu++17", "-std=gnu++2b", "-std=gnu++14", "-std=gnu++11"].map(cpp);
        let first = (self.source.language == Language::C && !looks_like_cpp).then_some(C11);
        first.into_iter().chain(standards).collect()
    }

    /// Takes the first dialect that compiles. If none does, the first one's errors are shown.
    pub(super) fn compile_c_family(&self, flags: &[&str]) -> Result<Built> {
        let dialects = self.dialects();
        let first_tool = self.tool(dialects[0].tool)?;
        let folders = self.include_folders();
        let mut key = vec![
            self.source.text.clone(),
            flags.join(" "),
            format!("{:?}", self.settings.toolchains),
        ];
        key.extend([first_tool.identity(), dialects[0].standard.to_owned(), HOST.1.to_owned()]);
        collect_headers(&self.source.text, &folders, &mut key);

        let entry = cache::entry(&digest(key), |folder| {
            let mut first_error = None;
            for dialect in &dialects {
                match self.compile_as(*dialect, flags, &folders, folder) {
                    Err(error @ (Error::Compile { .. } | Error::MissingTool { .. })) => {
                        first_error = first_error.or(Some(error))
                    }
                    done => return done,
                }
            }
            first_error.map_or(Ok(()), Err)
        })?;
        let built = executable(&entry, format!("{COPY_STEM}.src"));
        Ok(Built { warm: Some(built.launch.clone()), ..built })
    }

    fn compile_as(
        &self,
        dialect: Dialect,
        flags: &[&str],
        includes: &[PathBuf],
        folder: &Path,
    ) -> Result<()> {
        let copy_name = format!("{COPY_STEM}.src");
        write(folder, &copy_name, &self.source.text)?;
        write(folder, HOST.0, HOST.1)?;
        let judge = ["-DONLINE_JUDGE", "-DBOJ", "-w", "-pipe", "-pthread", dialect.standard];
        let mut words: Vec<OsString> = judge.iter().chain(flags).map(Into::into).collect();
        // After the system's, so that a stray file beside the source cannot pose as <queue>.
        words.extend(includes.iter().flat_map(|include| ["-idirafter".into(), include.into()]));
        words.extend(
            ["-x", dialect.language, &copy_name, HOST.0, "-x", "none", "-o", EXECUTABLE, "-lm"]
                .map(Into::into),
        );
        self.run_tool(self.tool(dialect.tool)?.command(words), folder, &copy_name).map(drop)
    }

    fn include_folders(&self) -> Vec<PathBuf> {
        self.source
            .path
            .parent()
            .map(Path::to_owned)
            .into_iter()
            .chain(self.settings.include.clone())
            .collect()
    }

    pub(super) fn rust(&self) -> Result<Built> {
        let (rustc, copy_name) = (self.tool(Tool::Rustc)?, format!("{COPY_STEM}.rs"));
        // `rustc` is usually a proxy that stays the same while the compiler behind it changes.
        let version = self.run_tool(
            vec![rustc.path.clone().into(), "-vV".into()],
            Path::new("/"),
            &copy_name,
        )?;
        let mut words =
            vec![copy_name.as_str(), "-o", EXECUTABLE, "-Awarnings", "--cfg", "ONLINE_JUDGE"];
        // Unlike a C compiler, it refuses an option that is given twice.
        let is_given =
            |option: &str| rustc.flags.iter().any(|flag| flag.to_string_lossy().contains(option));
        words.extend((!is_given("--edition")).then_some("--edition=2021"));
        words.extend((!is_given("opt-level")).then_some("-Copt-level=3"));
        let argv = rustc.command(words);
        let key = digest([&self.source.text, &version, &format!("{argv:?}")]);
        let entry = cache::entry(&key, |folder| {
            write(folder, &copy_name, &self.source.text)?;
            self.run_tool(argv, folder, &copy_name).map(drop)
        })?;
        Ok(executable(&entry, copy_name))
    }
}

fn executable(entry: &Path, copy_name: String) -> Built {
    let launch = Launch::of(vec![entry.join(EXECUTABLE).into()]);
    Built { launch, copy_name: Some(copy_name), ..Built::default() }
}

/// Adds the text of every header that is included from `folders`, since each is part of the program.
fn collect_headers(source: &str, folders: &[PathBuf], texts: &mut Vec<String>) {
    for include in pattern(r#"#\s*include\s*["<]([^">\n]+)"#).captures_iter(source) {
        let found =
            folders.iter().map(|folder| folder.join(&include[1])).find(|path| path.is_file());
        let Some((bytes, path)) = found.and_then(|path| Some((fs::read(&path).ok()?, path))) else {
            continue;
        };
        let text = String::from_utf8_lossy(&bytes).into_owned();
        if !texts.contains(&text) {
            texts.push(text.clone());
            let beside = path.parent().map(Path::to_owned).into_iter();
            collect_headers(&text, &beside.chain(folders.to_vec()).collect::<Vec<_>>(), texts);
        }
    }
}
