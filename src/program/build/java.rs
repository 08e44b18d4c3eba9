//! Java, whatever its class, package and file are called.

use std::ffi::OsString;

use super::{Builder, Built, COPY_STEM, write};
use crate::digest::digest;
use crate::error::{Error, Result};
use crate::program::cache;
use crate::program::language::Language;
use crate::program::lexer::{lex, pattern};
use crate::program::process::Launch;
use crate::program::toolchain::Tool;

/// Any character that can be part of a name, Korean included.
const NAME: &str = r"[^\s{}<>();,.=@]+";

const HOST: (&str, &str) = ("BoardfuzzHost.java", include_str!("../hosts/BoardfuzzHost.java"));

impl Builder<'_> {
    pub(super) fn java(&self) -> Result<Built> {
        let (javac, java) = (self.tool(Tool::Javac)?, self.tool(Tool::Java)?);
        let outline = Outline::of(&self.source.text);
        let copy_name = format!("{}.java", outline.public_class.as_deref().unwrap_or(COPY_STEM));
        let quick_start = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData"];
        // Without the last option, every new class loader would generate code to join strings.
        let options = [
            "-encoding",
            "UTF-8",
            "-nowarn",
            "-proc:none",
            "-cp",
            ".",
            "-d",
            ".",
            "-XDstringConcat=inline",
        ];
        let argv =
            javac.command(quick_start.into_iter().chain(options).chain([&copy_name, HOST.0]));
        let key = digest([&self.source.text, HOST.1, &javac.identity(), &format!("{argv:?}")]);
        let classes = cache::entry(&key, |folder| {
            write(folder, &copy_name, &self.source.text)?;
            write(folder, HOST.0, HOST.1)?;
            self.run_tool(argv, folder, &copy_name).map(drop)
        })?;
        let main_class = outline.main_class.ok_or_else(|| Error::CannotRun {
            file: self.source.name.clone(),
            cause: "no class in it has a `main` method".to_owned(),
        })?;

        // Memory is judged by what is resident. The heap may grow past the limit so that it can
        // be seen to, and the young generation is small so that garbage does not count.
        let mebibytes = (self.bounds.memory >> 20).clamp(16, 1 << 16);
        let mut words: Vec<OsString> = vec![
            format!("-Xmx{}m", 2 * mebibytes).into(),
            format!("-Xmn{}m", (mebibytes / 16).clamp(2, 32)).into(),
            format!("-Xss{}m", (mebibytes / 4).min(256)).into(),
        ];
        words.extend(["-XX:+UseSerialGC", "-XX:-UsePerfData"].map(Into::into));
        words.extend(
            ["-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1", "-DBOJ=1", "-cp"].map(Into::into),
        );
        words.push(classes.clone().into());
        let launch = |rest: &[OsString]| Launch::of([&java.command(words.clone()), rest].concat());
        // Each case's classes are thrown away too soon for the optimizing compiler to pay.
        let host = [
            "-XX:TieredStopAtLevel=1".into(),
            "boardfuzz.BoardfuzzHost".into(),
            classes.into(),
            (&main_class).into(),
        ];
        Ok(Built {
            launch: launch(&[main_class.into()]),
            warm: Some(launch(&host)),
            files: Vec::new(),
            copy_name: Some(copy_name),
        })
    }
}

#[derive(Debug, PartialEq)]
struct Outline {
    /// The compiler wants the file to be named after it.
    public_class: Option<String>,
    /// As `java` wants it, with the package and any enclosing classes.
    main_class: Option<String>,
}

impl Outline {
    fn of(source: &str) -> Self {
        let code = lex(source, Language::Java).code;
        let package = pattern(r"\bpackage\s+([^;]+);").captures(&code);
        let package = package.map(|found| found[1].split_whitespace().collect::<String>() + ".");
        let landmarks = pattern(&format!(
            r"(public\s+(?:(?:final|abstract|strictfp|sealed)\s+)*)?\b(?:class|enum|interface|record)\s+({NAME})|\bvoid\s+main\s*\(|[{{}};]"
        ));

        let (mut public_class, mut mains) = (None, Vec::new());
        // One entry for each open brace, with a name if it opened a class.
        let (mut scopes, mut declared) = (Vec::<Option<String>>::new(), None);
        for landmark in landmarks.captures_iter(&code) {
            match (&landmark[0], landmark.get(2)) {
                (_, Some(name)) => {
                    declared = Some(name.as_str().to_owned());
                    if scopes.is_empty() && landmark.get(1).is_some() {
                        public_class = public_class.or(declared.clone());
                    }
                }
                ("{", _) => scopes.push(declared.take()),
                ("}", _) => drop(scopes.pop()),
                (";", _) => declared = None,
                _ => mains.push(scopes.iter().flatten().cloned().collect::<Vec<_>>().join("$")),
            }
        }
        let preferred = mains.iter().find(|name| *name == "Main");
        let preferred =
            preferred.or(mains.iter().find(|name| Some(*name) == public_class.as_ref()));
        let main_class = preferred.or(mains.first()).map(|name| package.unwrap_or_default() + name);
        Self { public_class, main_class }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_main_class_is_found_wherever_it_is() {
        let outline = Outline::of(
            "// public class Old {\npackage 백준.bfs;\nclass Node { char c = '{'; }\n\
             public final class 미로 { static class Inner { public static void main(String[] a) {} } }",
        );
        assert_eq!(outline.public_class.as_deref(), Some("미로"));
        assert_eq!(outline.main_class.as_deref(), Some("백준.bfs.미로$Inner"));
    }
}
