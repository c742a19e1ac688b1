//! The `reference` command. `docs/code.md` is a map of the code.

mod cli;
mod coach;
mod play;
#[cfg(unix)]
mod post;

fn main() -> std::process::ExitCode {
    cli::run()
}
