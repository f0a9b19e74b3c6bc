//! The `lifelab` command.

fn main() -> std::process::ExitCode {
    lifelab::main()
}
