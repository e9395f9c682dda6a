fn main() -> std::process::ExitCode {
    vindication::run(std::env::args_os())
}
