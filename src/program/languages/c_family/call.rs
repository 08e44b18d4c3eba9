//! Calls a C++ program that is only a function.

use crate::program::function::{C_COMMENTS_AND_STRINGS, Calling, Signature};

pub(super) static CALLING: Calling = Calling {
    inert: C_COMMENTS_AND_STRINGS,
    reads_input: r"\b(w?cin|stdin|f?scanf\w*|_?getc\w*|fread\w*|f?gets|read|mmap|ifstream)\b",
    is_script: false,
    parameter: r"(?s)^(?<type>[^=]*?[\s>*])\s*(?<name>\w+)\s*(?:=.*)?$",
    documented_parameter: None,
    result: r"(?s)^(?<type>.*?)\b{}\s*\(",
    takes_any_name: false,
};

pub(super) const FILE: &str = "boardfuzz_call.src";

/// A source that includes the program's copy, so that a compiler quotes the right lines of that. The
/// runtime goes first, where no macro of the program can reach it.
pub(super) fn caller(copy_name: &str, function: &Signature) -> String {
    let mut body = String::new();
    let mut arguments = Vec::new();
    for (position, parameter) in function.parameters.iter().enumerate() {
        let name = format!("boardfuzz_{position}");
        body += &format!("{} {name}; boardfuzz::read({name}); ", parameter.spelling);
        arguments.push(name);
    }
    let owner = match function.classes.is_empty() {
        true => String::new(),
        false => format!("(new {}())->", function.classes.join("::")),
    };
    let call = format!("{owner}{}({})", function.name, arguments.join(", "));
    body += &match function.works_in_place {
        true => format!("{call}; boardfuzz::answer(boardfuzz_0);"),
        false => format!("boardfuzz::answer({call});"),
    };
    let runtime = include_str!("call.hpp");
    format!(
        "{runtime}#define main boardfuzz_own_main\n#include \"{copy_name}\"\n#undef main\n\
         signed main() {{ {body} }}\n"
    )
}
