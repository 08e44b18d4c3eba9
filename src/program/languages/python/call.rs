//! Calls a program that is only a function.

use crate::program::function::{Calling, Signature};

pub(super) static CALLING: Calling = Calling {
    inert: r#"(?s:""".*?"""|'''.*?''')|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#.*|(?m:^input *= *sys\.stdin\.readline\s*$)"#,
    reads_input: r"\b(input|stdin|open|fileinput|os\.read)\b",
    is_script: true,
    parameter: r"(?s)^(?<name>\w+)\s*(?::(?<type>[^=]*))?(?:=.*)?$",
    documented_parameter: Some(r":type {}:(?<type>.*)"),
    result: r"(?:def {}\s*\([^)]*\)\s*->|:rtype:)\s*(?<type>None|[^:\n]*)",
    takes_any_name: false,
};

/// It goes into `sitecustomize`, so that the program's lines keep their numbers.
pub(super) const RUNTIME: &str = include_str!("call.py");

pub(super) fn complete(text: &str, function: &Signature) -> String {
    let owner = String::from_iter(function.classes.iter().map(|class| format!("{class}().")));
    let in_place = if function.works_in_place {
        "True"
    } else {
        "False"
    };
    format!(
        "{text}\nboardfuzz_call({owner}{}, {in_place})\n",
        function.name
    )
}
