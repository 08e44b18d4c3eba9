//! Calls a program that is only a function.

use crate::base::text::pattern;
use crate::program::function::{C_COMMENTS_AND_STRINGS, Calling, Signature};

pub(super) static CALLING: Calling = Calling {
    inert: C_COMMENTS_AND_STRINGS,
    reads_input: r"\b(System|FileDescriptor)\s*\.\s*(in\b|console|\*)|FileReader|FileInputStream",
    is_script: false,
    parameter: r"(?s)^(?<type>.*?[\s>\]])\s*(?<name>\w+)(?<brackets>(?:\[\])*)$",
    documented_parameter: None,
    result: r"(?s)^(?<type>.*?)\b{}\s*\(",
    takes_any_name: false,
};

pub(super) const MAIN_CLASS: &str = "BoardfuzzMain";
const IMPORTS: &str = "import java.math.*; import java.util.*; import java.util.function.*; import java.util.stream.*; ";

/// The imports share a line with the program, so that its lines keep their numbers.
pub(super) fn complete(text: &str, function: &Signature) -> String {
    let package = pattern(r"(?m)^\s*package\s[^;]*;").find(text);
    let (head, rest) = text.split_at(package.map_or(0, |it| it.end()));
    let mut body = "BoardfuzzCall call = new BoardfuzzCall(); ".to_owned();
    let mut arguments = Vec::new();
    for (position, parameter) in function.parameters.iter().enumerate() {
        let kind = parameter.spelling.replace(' ', "");
        body += &format!("{kind} a{position} = ({kind}) call.read({kind:?}); ");
        arguments.push(format!("a{position}"));
    }
    let call = format!(
        "new {}().{}({})",
        function.classes.join("."),
        function.name,
        arguments.join(", ")
    );
    body += &match function.works_in_place {
        true => format!("{call}; BoardfuzzCall.answer(a0);"),
        false => format!("BoardfuzzCall.answer({call});"),
    };
    let runtime = include_str!("BoardfuzzCall.java");
    format!(
        "{head}{IMPORTS}{rest}\n{runtime}\n\
         class {MAIN_CLASS} {{ public static void main(String[] words) throws Throwable {{ {body} }} }}\n"
    )
}
