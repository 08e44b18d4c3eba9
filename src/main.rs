//! The `boardfuzz` command.

fn main() -> std::process::ExitCode {
    boardfuzz::__command_line()
}
