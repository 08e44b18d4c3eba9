//! How C and C++ programs are edited.

use crate::program::syntax::{Branches, Choice, Grammar, Switch, Widening};

const WIDENING: Widening = Widening {
    words: &[
        ("int", "long long"),
        ("float", "double"),
        ("INT_MAX", "LLONG_MAX"),
        ("INT_MIN", "LLONG_MIN"),
        ("stoi", "stoll"),
        ("atoi", "atoll"),
    ],
    cast: "(long long){}",
    suffix: "LL",
};

/// `switch.c` defines these.
const BRANCHES: Branches = Branches {
    prelude: "extern int boardfuzz_edit; void boardfuzz_mark(int);\n",
    epilogue: "",
    edit: "boardfuzz_edit",
    mark: "boardfuzz_mark({});",
    choice: Choice::Ternary,
    has_dynamic_globals: false,
};

pub(super) const C: Grammar = Grammar {
    parser: || tree_sitter_c::LANGUAGE.into(),
    roles: &[],
    is_indented: false,
    terminator: ";",
    checks_assignment: false,
    slips: &[("abs", "llabs"), ("abs", "fabs")],
    extremes: &[],
    resets: &["memset({}, 0, sizeof({}));"],
    deep_recursion: None,
    widening: Some(WIDENING),
    switch: Switch::Branches(BRANCHES),
};

pub(super) const CPP: Grammar = Grammar {
    parser: || tree_sitter_cpp::LANGUAGE.into(),
    slips: &[
        ("endl", "'\\n'"),
        ("set", "multiset"),
        ("sort", "stable_sort"),
    ],
    extremes: &["std::max", "std::min"],
    resets: &[
        "{}.clear();",
        "memset({}, 0, sizeof({}));",
        "while (!{}.empty()) {}.pop();",
    ],
    switch: Switch::Branches(Branches {
        has_dynamic_globals: true,
        ..BRANCHES
    }),
    ..C
};
