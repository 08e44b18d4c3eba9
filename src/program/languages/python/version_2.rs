//! Python 2, in which older packages have many programs. It only runs them, cold.

use super::{ALLOWANCE, CPYTHON_MEMORY, ENVIRONMENT};
use crate::base::error::Result;
use crate::base::text::pattern;
use crate::program::build::{
    Build, BuildFolder, COPY_STEM, Executable, File, Site, Tool, judge_launch,
};

pub(super) static PYTHON_2: Tool = Tool {
    flag: "python2",
    variable: "BOARDFUZZ_PYTHON2",
    help: "The interpreter for a package's programs in Python 2",
    commands: &["python2", "python2.7", "pypy2"],
};

/// Whether the problem, or by Kattis's rule the first line, says that the source is Python 2.
pub(super) fn is_declared(build: Build<'_>) -> bool {
    let has_its_first_line = || pattern(r"\A#!.*(python|pypy)2").is_match(&build.source.text);
    build.source.tag.as_deref() == Some("python2")
        || build.source.has_extension("py2")
        || build.options.judge_rules.site == Site::Kattis && has_its_first_line()
}

pub(super) fn build(build: Build<'_>, text: &str) -> Result<Executable> {
    let (python, copy_name) = (build.locate(&PYTHON_2)?, format!("{COPY_STEM}.py"));
    let check = python.command(["-m", "py_compile", &copy_name]);
    BuildFolder::new(build, &copy_name, text)?.run(check, ENVIRONMENT)?;
    let limits = build.options.limits(ALLOWANCE);
    let mut launch = judge_launch(python.command(["-W", "ignore"]), ENVIRONMENT, limits);
    launch.env.push((
        "PYTHONPATH".to_owned(),
        build.source.folder.clone().map(Into::into),
    ));
    Ok(Executable {
        files: vec![File::text(&copy_name, text)],
        copy_name: Some(copy_name.clone()),
        ..Executable::new(launch.with_arguments(&[&copy_name]), limits, CPYTHON_MEMORY)
    })
}
