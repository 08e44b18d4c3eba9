//! Calls a program that is only a function.

use crate::program::function::{C_COMMENTS_AND_STRINGS, Calling, Signature};

pub(super) static CALLING: Calling = Calling {
    inert: C_COMMENTS_AND_STRINGS,
    reads_input: r"\b(stdin|read(line|File\w*|Sync)|createInterface)\b",
    is_script: true,
    parameter: r"(?s)^(?<name>[\w$]+)\s*(?:=.*)?$",
    documented_parameter: Some(r"@param\s*\{(?<type>[^}]*)\}\s*{}\b"),
    result: r"@returns?\s*\{(?<type>[^}]*)\}",
    takes_any_name: true,
};

pub(super) fn complete(text: &str, function: &Signature) -> String {
    let owner = String::from_iter(
        function
            .classes
            .iter()
            .map(|class| format!("new {class}().")),
    );
    let call = format!("(...values) => {owner}{}(...values)", function.name);
    // The loader of edited sources keeps their names in a scope of their own.
    let scoped =
        format!("typeof boardfuzzScope === 'function' ? boardfuzzScope({call:?}) : {call}");
    let (runtime, in_place) = (include_str!("call.cjs"), function.works_in_place);
    format!("{text}\n;{runtime}\nboardfuzzCall({scoped}, {in_place});\n")
}
