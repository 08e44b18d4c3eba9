//! Python and JavaScript. A syntax error is a compile error, as on the judge.

use std::ffi::OsString;

use super::{Builder, Built, COPY_STEM, stack_size, write};
use crate::error::{Error, Result};
use crate::program::language::Language;
use crate::program::lexer::{lex, pattern};
use crate::program::process::Launch;
use crate::program::toolchain::Tool;

const PYTHON_HOST: (&str, &str) = ("boardfuzz_host.py", include_str!("../hosts/host.py"));
const NODE_HOST: (&str, &str) = ("boardfuzz_host.cjs", include_str!("../hosts/host.cjs"));

/// Also prints the real interpreter: a version manager's shim takes longer to start than it does.
const CHECK_PYTHON: &str = "import sys
try:
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
except (SyntaxError, ValueError):
    import traceback
    sys.exit(''.join(traceback.format_exception_only(*sys.exc_info()[:2])))
print(sys.executable or '')";

impl Builder<'_> {
    pub(super) fn python(&self) -> Result<Built> {
        let (mut python, copy_name) = (self.tool(Tool::Python)?, format!("{COPY_STEM}.py"));
        // The copy is UTF-8, whatever the original declares.
        let declaration = pattern(r"\A((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+");
        let text = declaration.replace(&self.source.text, "${1}utf-8").into_owned();
        let mut check = python.command(["-W", "ignore"]);
        check.extend(["-c", CHECK_PYTHON].map(Into::into));
        let interpreter = self.check_syntax(check, &copy_name, &text)?;
        // A wrapper that the user chose may do more than pass its arguments on.
        let is_chosen = self.settings.toolchains.0.iter().any(|(tool, _)| *tool == Tool::Python);
        if !is_chosen && std::path::Path::new(interpreter.trim()).is_file() {
            python.path = interpreter.trim().into();
        }
        Ok(script(python.command(["-W", "ignore"]), copy_name, text, Some(PYTHON_HOST)))
    }

    pub(super) fn node(&self) -> Result<Built> {
        let node = self.tool(Tool::Node)?;
        let code = lex(&self.source.text, Language::JavaScript).code;
        let is_module = pattern(r#"(?m)^\s*(import\s*[\w{*"']|export\s)"#).is_match(&code)
            || self.source.path.extension().is_some_and(|extension| extension == "mjs");
        let copy_name = format!("{COPY_STEM}.{}", if is_module { "mjs" } else { "cjs" });
        self.check_syntax(node.command(["--check"]), &copy_name, &self.source.text)?;

        let stack = format!("--stack-size={}", (stack_size(self.bounds) >> 11).clamp(984, 65536));
        let heap =
            format!("--max-old-space-size={}", (self.bounds.memory >> 19).clamp(64, 1 << 17));
        Ok(script(
            node.command([stack, heap]),
            copy_name,
            self.source.text.clone(),
            (!is_module).then_some(NODE_HOST),
        ))
    }

    fn check_syntax(&self, mut argv: Vec<OsString>, copy_name: &str, text: &str) -> Result<String> {
        let folder =
            tempfile::tempdir().map_err(Error::io("create a folder in", &std::env::temp_dir()))?;
        write(folder.path(), copy_name, text)?;
        argv.push(copy_name.into());
        self.run_tool(argv, folder.path(), copy_name)
    }
}

/// The copy lives in the working folder, so that paths relative to the script stay in there too.
fn script(
    interpreter: Vec<OsString>,
    copy_name: String,
    text: String,
    host: Option<(&str, &str)>,
) -> Built {
    let launch = |files: &[&str]| {
        Launch::of(interpreter.iter().cloned().chain(files.iter().map(Into::into)).collect())
    };
    let mut files = vec![(copy_name.clone(), text)];
    files.extend(host.map(|(name, text)| (name.to_owned(), text.to_owned())));
    let warm = host.map(|(name, _)| launch(&[name, &copy_name]));
    Built { launch: launch(&[&copy_name]), warm, files, copy_name: Some(copy_name) }
}
