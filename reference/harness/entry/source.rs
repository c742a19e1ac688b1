//! An entry's source file, and how it becomes a command that the judge can run.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use tempfile::TempDir;

use super::language::{Kind, LANGUAGES, Language};
use super::rust::{self, Cache, uses_rand};
use crate::harness::launch::{Guard, clock};
use crate::text::numbers::counted;
use crate::text::visible::{escaped_lines, path_name};

const MOST_BYTES: u64 = 1 << 20;

#[derive(Clone)]
pub struct SourceFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub language: Option<&'static Language>,
}

#[derive(Default)]
pub struct Runnable {
    pub command: Vec<OsString>,
    /// What starts an interpreter that can fork it.
    pub fork: Option<Vec<OsString>>,
    /// Whether the clock that the judge can set is linked in.
    pub has_our_clock: bool,
    /// The version of `rand` that it was built with.
    pub rand: Option<String>,
    /// Where a compiled program is, for as long as it is needed.
    pub(super) _folder: Option<TempDir>,
}

pub enum Prepared {
    Runs(Runnable),
    /// With what the compiler said.
    DidNotCompile(String),
}

impl SourceFile {
    pub fn read(path: &Path) -> Result<Self> {
        let read = || -> Result<Vec<u8>> {
            ensure!(fs::metadata(path)?.is_file(), "not a file");
            let mut source = Vec::new();
            File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut source)?;
            ensure!(source.len() as u64 <= MOST_BYTES, "an entry has at most {MOST_BYTES} bytes");
            Ok(source)
        };
        let source = read().with_context(|| path_name(path))?;
        Ok(Self { path: path.to_owned(), bytes: source, language: Language::of(path) })
    }

    /// Compiles it, if its language needs that.
    pub fn prepare(&self, guard: &Guard) -> Result<Prepared> {
        let language = self.language.with_context(|| {
            let known = LANGUAGES.iter().map(|it| format!(".{}", it.extensions[0])).join(" ");
            let name = path_name(&self.path);
            format!("{name}: its extension is none of {known}, so add -- COMMAND to run it")
        })?;
        let (program, name) = (language.program(), &language.name);
        which::which(program).ok().with_context(|| {
            format!("cannot find {program}, which {name} needs: install it, or add -- COMMAND")
        })?;
        // A name such as `-x.py` must not be taken for a flag.
        let path = Path::new(".").join(&self.path);
        if language.kind == Kind::Interpreted {
            let real = language.real_program();
            let command = |flags: &[String]| {
                let words = [&real].into_iter().chain(flags).map(OsString::from);
                words.chain([path.clone().into()]).collect()
            };
            let (command, fork) =
                (command(&language.command[1..]), language.fork.as_deref().map(command));
            return Ok(Prepared::Runs(Runnable { command, fork, ..Runnable::default() }));
        }
        let folder = TempDir::new().context("cannot make a folder to compile in")?;
        let compiled = folder.path().join("entry");
        let with_rand = language.kind == Kind::Rust && uses_rand(&self.bytes);
        let (mut rand, clock) = (None, clock::write_source(folder.path())?);
        let mut compile = |source: &Path, cache: Cache| -> Result<Result<(), String>> {
            let mut compiler = match language.kind {
                Kind::Rust => rust::compiler(with_rand.then_some(cache), &mut rand, guard)?,
                _ => Command::new(program),
            };
            compiler.args(&language.command[1..]).arg(source).arg("-o").arg(&compiled);
            if language.kind == Kind::C {
                compiler.args(["-lm", "-x", "c"]).arg(&clock);
            }
            let output = guard.run(&mut compiler)?;
            let said = escaped_lines(&String::from_utf8_lossy(&output.stderr));
            Ok(if output.status.success() { Ok(()) } else { Err(said) })
        };
        if let Err(said) = compile(&path, Cache::Keep)? {
            // The entry is to blame only if the same tools can compile a program that is right.
            let probe = folder.path().join("probe").with_extension(&language.extensions[0]);
            let main = if language.kind == Kind::C { "int main(){}" } else { "fn main(){}" };
            fs::write(&probe, if with_rand { "fn main(){rand::random::<u8>();}" } else { main })?;
            if compile(&probe, Cache::Keep)?.is_ok() {
                return Ok(Prepared::DidNotCompile(said));
            } else if let Err(said) = compile(&probe, Cache::Renew)? {
                bail!("{program} cannot compile even an empty program:\n{said}");
            } else if let Err(said) = compile(&path, Cache::Keep)? {
                return Ok(Prepared::DidNotCompile(said));
            }
        }
        let (command, has_our_clock) = (vec![compiled.into()], language.kind == Kind::C);
        Ok(Prepared::Runs(Runnable {
            command,
            fork: None,
            has_our_clock,
            rand,
            _folder: Some(folder),
        }))
    }

    /// Bytes that an editor may have added, and characters that cannot be seen.
    pub fn waste(&self) -> Vec<String> {
        let source = &self.bytes;
        let crlfs = source.windows(2).filter(|pair| pair == b"\r\n").count() as u64;
        let is_utf_16 = source.starts_with(b"\xff\xfe") || source.starts_with(b"\xfe\xff");
        let text = str::from_utf8(source).unwrap_or_default().trim_start_matches('\u{feff}');
        let is_unseen = |c: &char| !c.is_ascii() && c.escape_debug().len() > 1;
        let unseen = text
            .chars()
            .filter(is_unseen)
            .unique()
            .map(|c| format!("U+{:04X}", c as u32))
            .join(", ");
        let findings = [
            (
                !unseen.is_empty(),
                format!("has characters that cannot be seen, which a copy may lose: {unseen}"),
            ),
            (source.ends_with(b"\n"), "has a final newline, which costs a byte".into()),
            (crlfs > 0, format!("has CRLF line ends, which cost {}", counted(crlfs, "byte"))),
            (
                source.starts_with(b"\xef\xbb\xbf"),
                "has a byte-order mark, which costs 3 bytes".into(),
            ),
            (is_utf_16, "is saved as UTF-16, which doubles its bytes".into()),
        ];
        findings.into_iter().filter_map(|(is_so, finding)| is_so.then_some(finding)).collect()
    }
}
