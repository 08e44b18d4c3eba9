//! The standards that a program may be written in. On the judge its author picks one from a list.

use crate::program::build::{Build, Purpose, Site, Tool};

pub(super) static CC: Tool = Tool {
    flag: "cc",
    variable: "BOARDFUZZ_CC",
    help: "The C compiler, with any flags",
    commands: &["gcc", "clang", "cc"],
};
pub(super) static CXX: Tool = Tool {
    flag: "cxx",
    variable: "BOARDFUZZ_CXX",
    help: "The C++ compiler, such as 'clang++ -std=c++20'",
    commands: &["g++", "clang++", "c++"],
};

/// The tag that testcase-ac gives a dialect, and the flag that selects it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Dialect(&'static str, &'static str);

const C11: Dialect = Dialect("c11", "-std=gnu11");
const C99: Dialect = Dialect("c99", "-std=gnu99");
const CPP11: Dialect = Dialect("cpp11", "-std=gnu++11");
const CPP14: Dialect = Dialect("cpp14", "-std=gnu++14");
const CPP17: Dialect = Dialect("cpp17", "-std=gnu++17");
const CPP20: Dialect = Dialect("cpp20", "-std=gnu++2a");
const CPP23: Dialect = Dialect("cpp23", "-std=gnu++2b");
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

impl Dialect {
    fn tag(self) -> &'static str {
        self.0
    }

    fn is_c(self) -> bool {
        matches!(self, C11 | C99)
    }

    pub fn compiler(self) -> &'static Tool {
        if self.is_c() { &CC } else { &CXX }
    }

    /// These flags go before the source files.
    pub fn flags(self) -> Vec<&'static str> {
        let Self(_, standard) = self;
        match self.is_c() {
            true => [OLD_C, &[standard, "-x", "c"]].concat(),
            false => vec![standard, "-x", "c++"],
        }
    }
}

pub(super) fn uses_testlib(build: Build<'_>) -> bool {
    build.source.text.contains("testlib.h")
}

/// The dialects in the order to try them: the one that the problem names, C for a `.c` file, and
/// then those of C++, which people also save as `.c`.
pub(super) fn to_try(build: Build<'_>) -> Vec<Dialect> {
    let tag = build.source.tag.as_deref();
    let tagged = ALL.into_iter().find(|dialect| tag == Some(dialect.tag()));
    // C++17 compiles sooner. That is safe where testlib, and not the C++ library, reads the input.
    let is_jury_with_testlib = build.options.purpose == Purpose::Jury && uses_testlib(build);
    let cpp = match build.options.judge_rules.site {
        Site::TestcaseAc if !is_jury_with_testlib => [CPP23, CPP17, CPP14, CPP11],
        _ => [CPP17, CPP23, CPP14, CPP11],
    };
    let c = build.source.has_extension("c").then_some(C11);
    let mut dialects: Vec<Dialect> = c.into_iter().chain(cpp).collect();
    dialects.retain(|&dialect| Some(dialect) != tagged);
    tagged.into_iter().chain(dialects).collect()
}

/// The library changed with C++20: `cin >> array`, for one, now stops where the array ends.
pub(super) fn other_than(dialect: Dialect) -> Option<&'static str> {
    match dialect {
        CPP20 | CPP23 => Some(CPP17.tag()),
        CPP11 | CPP14 | CPP17 => Some(CPP23.tag()),
        _ => None,
    }
}
