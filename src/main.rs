fn main() -> std::process::ExitCode {
    ich::main()
}
