//! The standards that a program may be written in. On the judge its author picks one from a list.

use super::{CC, CXX, uses_testlib};
use crate::program::build::{Build, Purpose, Site, Tool};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Family {
    C,
    Cpp,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Dialect {
    /// What testcase-ac calls it.
    tag: &'static str,
    family: Family,
    standard: &'static str,
}

const C11: Dialect = dialect("c11", Family::C, "-std=gnu11");
const C99: Dialect = dialect("c99", Family::C, "-std=gnu99");
const CPP11: Dialect = dialect("cpp11", Family::Cpp, "-std=gnu++11");
const CPP14: Dialect = dialect("cpp14", Family::Cpp, "-std=gnu++14");
const CPP17: Dialect = dialect("cpp17", Family::Cpp, "-std=gnu++17");
const CPP20: Dialect = dialect("cpp20", Family::Cpp, "-std=gnu++2a");
const CPP23: Dialect = dialect("cpp23", Family::Cpp, "-std=gnu++2b");
const ALL: [Dialect; 7] = [C11, C99, CPP11, CPP14, CPP17, CPP20, CPP23];

/// New compilers refuse what the judge's only warns of, such as an implicit `int`. The first flag
/// is for GCC, the rest for clang.
const OLD_C: &[&str] = &[
    "-fpermissive",
    "-Wno-implicit-int",
    "-Wno-implicit-function-declaration",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
    "-Wno-return-type",
];

const fn dialect(tag: &'static str, family: Family, standard: &'static str) -> Dialect {
    Dialect {
        tag,
        family,
        standard,
    }
}

impl Dialect {
    pub fn compiler(self) -> &'static Tool {
        match self.family {
            Family::C => &CC,
            Family::Cpp => &CXX,
        }
    }

    /// They go before the source files.
    pub fn flags(self) -> Vec<&'static str> {
        match self.family {
            Family::C => [OLD_C, &[self.standard, "-x", "c"]].concat(),
            Family::Cpp => vec![self.standard, "-x", "c++"],
        }
    }
}

/// In order: the one that the problem names, the judge's usual one, and then the others. People
/// also save C++ as `.c`.
pub(super) fn to_try(family: Family, build: Build<'_>) -> Vec<Dialect> {
    let tagged = ALL
        .into_iter()
        .find(|dialect| build.source.tag.as_deref() == Some(dialect.tag));
    let cpp = match build.options.judge.site {
        // The older library compiles sooner, and testlib does such a program's reading.
        Site::TestcaseAc if !(build.options.purpose == Purpose::Helper && uses_testlib(build)) => {
            [CPP23, CPP17, CPP14, CPP11]
        }
        _ => [CPP17, CPP23, CPP14, CPP11],
    };
    let usual = (family == Family::C).then_some(C11).into_iter().chain(cpp);
    tagged
        .into_iter()
        .chain(usual.filter(|&dialect| Some(dialect) != tagged))
        .collect()
}

/// The library changed with C++20: `cin >> array`, for one, now stops where the array ends.
pub(super) fn other_than(dialect: Dialect) -> Option<&'static str> {
    match dialect {
        CPP20 | CPP23 => Some(CPP17.tag),
        CPP11 | CPP14 | CPP17 => Some(CPP23.tag),
        _ => None,
    }
}
