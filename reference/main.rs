//! The `reference` command. Imports go one way: the library ← `text` ← `harness` ← `cli`.

mod cli;
mod harness;
mod text;

fn main() -> std::process::ExitCode {
    cli::run()
}
