//! The command line: the only code that reads or writes files.

pub fn main() -> std::process::ExitCode {
    std::process::ExitCode::SUCCESS
}
