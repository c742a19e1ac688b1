//! Compiles a Rust entry. `rand` is built once, and kept in the user's cache folder.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use etcetera::BaseStrategy;
use itertools::Itertools;
use serde_json::Value;

use crate::harness::launch::Guard;
use crate::text::visible::{escaped_lines, path_name};

/// The version that an entry gets, which is the one that ours are written for.
pub const RAND_VERSION: &str = "0.10";

/// Whether the source names the crate, and not just a word such as `operand`.
pub fn uses_rand(source: &[u8]) -> bool {
    let source = String::from_utf8_lossy(source);
    source.match_indices("rand").any(|(at, name)| {
        let (before, after) = (&source[..at], &source[at + name.len()..]);
        let in_a_name = |c: char| c.is_alphanumeric() || c == '_';
        let is_imported = ["use", "extern crate"].iter().any(|it| before.trim_end().ends_with(it));
        !before.ends_with(in_a_name)
            && !after.starts_with(in_a_name)
            && (after.trim_start().starts_with("::") || is_imported)
    })
}

/// What to do with a `rand` that has been built before.
#[derive(Clone, Copy, PartialEq)]
pub enum Cache {
    Keep,
    Renew,
}

/// What `rustc` prints for a flag. `RUSTC` or a `rust-toolchain.toml` may choose which one that is.
fn ask_rustc(flag: &str) -> Result<String> {
    let said = rustc().arg(flag).output().context("cannot start rustc")?;
    let error = escaped_lines(&String::from_utf8_lossy(&said.stderr));
    ensure!(said.status.success(), "rustc {flag} failed:\n{error}");
    Ok(String::from_utf8_lossy(&said.stdout).trim().to_owned())
}

fn rustc() -> Command {
    Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()))
}

/// `rustc` as `cargo run` would start it in a new package: a debug build, in the latest edition.
/// With `rand`, it sets `version` to that of the crate.
pub fn compiler(
    rand: Option<Cache>,
    version: &mut Option<String>,
    guard: &Guard,
) -> Result<Command> {
    let mut rustc = rustc();
    rustc.args(["--edition=2024", "--crate-name=entry", "-Awarnings"]);
    if let Some(cache) = rand {
        // Cargo does not promise where it puts anything, but its messages name every file.
        for artifact in build_rand(cache, guard)? {
            let is_rand = artifact["target"]["name"] == "rand";
            for file in
                artifact["filenames"].as_array().into_iter().flatten().filter_map(Value::as_str)
            {
                rustc.arg(format!("-Ldependency={}", Path::new(file).with_file_name("").display()));
                rustc.args(is_rand.then(|| format!("--extern=rand={file}")));
            }
            if let Some(id) = artifact["package_id"].as_str().filter(|_| is_rand) {
                *version = id.rsplit('@').next().map(String::from);
            }
        }
    }
    Ok(rustc)
}

/// A library suits only the compiler that made it, so each compiler has a folder of its own, and
/// cargo is held to that compiler and to no flags, whatever its settings say.
/// Returns Cargo's message on each library.
fn build_rand(cache: Cache, guard: &Guard) -> Result<Vec<Value>> {
    which::which("cargo").context("cannot find cargo, which Rust needs for rand")?;
    let version = ask_rustc("--version")?.replace(|c: char| !c.is_alphanumeric(), "-");
    let (sysroot, host) = (ask_rustc("--print=sysroot")?, ask_rustc("--print=host-tuple")?);
    let home = etcetera::choose_base_strategy().context("no home folder")?.cache_dir();
    let folder = home.join(env!("CARGO_PKG_NAME")).join(format!("rand-{RAND_VERSION}-{version}"));
    if cache == Cache::Renew {
        fs::remove_dir_all(&folder)
            .with_context(|| format!("cannot clear {}", path_name(&folder)))?;
    }
    write_package(&folder).with_context(|| format!("cannot write in {}", path_name(&folder)))?;
    let build = |flags: &[&str]| {
        let mut cargo = Command::new("cargo");
        cargo.args(["build", "--message-format=json", "--target-dir=target", "--target", &host]);
        cargo
            .env("RUSTC", Path::new(&sysroot).join("bin/rustc"))
            .env("CARGO_ENCODED_RUSTFLAGS", "");
        guard.run(cargo.args(flags).current_dir(&folder))
    };
    // Whoever has installed this program has downloaded the crate already.
    let mut built = build(&["--offline"])?;
    if !built.status.success() {
        built = build(&[])?;
    }
    if !built.status.success() && cache == Cache::Keep {
        return build_rand(Cache::Renew, guard);
    }
    let said = escaped_lines(&String::from_utf8_lossy(&built.stderr));
    ensure!(built.status.success(), "cargo could not build rand:\n{said}");
    let messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<Value>();
    let is_a_library = |it: &Value| {
        it["reason"] == "compiler-artifact" && it["target"]["kind"][0] != "custom-build"
    };
    Ok(messages.filter_ok(is_a_library).try_collect()?)
}

fn write_package(folder: &Path) -> Result<()> {
    let manifest = format!(
        "[package]\nname = \"entry\"\nedition = \"2024\"\n\n[lib]\npath = \"lib.rs\"\n\n\
         [dependencies]\nrand = \"{RAND_VERSION}\"\n\n\
         [profile.dev]\nopt-level = 1\ndebug = false\n\n[workspace]\n"
    );
    fs::create_dir_all(folder)?;
    for (name, text) in [("lib.rs", ""), ("Cargo.toml", &manifest)] {
        // Another run may be reading it, so it is put in place whole.
        if !fs::read(folder.join(name)).is_ok_and(|old| old == text.as_bytes()) {
            let new = tempfile::NamedTempFile::new_in(folder)?;
            fs::write(&new, text)?;
            new.persist(folder.join(name))?;
        }
    }
    Ok(())
}
