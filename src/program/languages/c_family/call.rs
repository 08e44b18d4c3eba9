//! Calls a C++ program that is only a function.

use crate::program::build::COPY_STEM;
use crate::program::function::{Calling, Signature};

pub(super) static CALLING: Calling = Calling {
    reads_input: r"\bcin\s*(>>|,|\.\s*(get|read|peek))|\b(f?scanf|getchar\w*|fread\w*|fgets|gets|getc)\s*\(|\bread\s*\(\s*0",
    parameter: r"(?s)^(?<type>[^=]*?[\s>*])\s*(?<name>\w+)\s*(?:=.*)?$",
    documented_parameter: None,
    result: r"(?s)^(?<type>.*?)\b{}\s*\(",
    takes_any_name: false,
};

/// The runtime goes first, where no macro of the program can reach it.
pub(super) fn complete(text: &str, function: &Signature) -> String {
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
        "{runtime}#define main boardfuzz_own_main\n#line 1 \"{COPY_STEM}.src\"\n{text}\n#undef main\n\
         #line 1 \"boardfuzz_call\"\nsigned main() {{ {body} }}\n"
    )
}
