//! Declares a puzzle's coverage rules once, as both a table of names and a bit for each. A rule
//! is `rare` or `plain`; see `Rule::is_rare`.

macro_rules! rules {
    ($($bit:ident: $role:ident $name:literal,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Position { $($bit,)* }

        $(pub(super) const $bit: u64 = 1 << Position::$bit as u32;)*

        pub(super) const RULES: &[$crate::problem::Rule] = &[
            $($crate::problem::Rule { name: $name, bit: $bit, is_rare: rules!(@$role) },)*
        ];
    };
    (@rare) => { true };
    (@plain) => { false };
}

pub(super) use rules;

/// The bits if the condition holds, and otherwise none.
#[inline(always)]
pub(super) fn when(holds: bool, bits: u64) -> u64 {
    u64::from(holds) * bits
}
