//! The languages that an entry can be run in. `languages.toml` lists them.

use std::collections::HashMap;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde::Deserialize;

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    Interpreted,
    /// C or C++.
    C,
    Rust,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    pub name: String,
    pub kind: Kind,
    pub extensions: Vec<String>,
    pub command: Vec<String>,
    pub highlight: String,
    pub home: String,
    headings: Vec<(String, String)>,
    version: Option<Vec<String>>,
    pub(super) fork: Option<Vec<String>>,
    real_path: Option<Vec<String>>,
}

pub static LANGUAGES: LazyLock<Vec<Language>> = LazyLock::new(|| {
    let file: HashMap<String, Vec<Language>> =
        toml::from_str(include_str!("languages.toml")).expect("the file is well formed");
    file.into_values().flatten().collect()
});

impl Language {
    pub fn of(file: &Path) -> Option<&'static Self> {
        let extension = file.extension()?.to_str()?.to_lowercase();
        LANGUAGES.iter().find(|language| language.extensions.contains(&extension))
    }

    pub fn program(&self) -> &str {
        &self.command[0]
    }

    fn ask(&self, flags: &[String]) -> Option<String> {
        let output = Command::new(self.program()).args(flags).stdin(Stdio::null()).output().ok()?;
        Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    pub(super) fn real_program(&self) -> String {
        let path = self.real_path.as_ref().and_then(|flags| self.ask(flags));
        path.filter(|path| Path::new(path).is_file()).unwrap_or(self.program().into())
    }

    fn version_text(&self) -> Option<String> {
        self.ask(self.version.as_deref().unwrap_or(&["--version".into()]))
    }

    /// The version of the program here, such as `5.36.0`.
    pub fn version(&self) -> Option<String> {
        let printed = self.version_text()?;
        let mut numbers = printed.split(|c: char| !c.is_ascii_digit() && c != '.');
        numbers.find(|it| it.trim_matches('.').contains('.')).map(|it| it.trim_matches('.').into())
    }

    /// As the site names the program here, such as `C (gcc)`.
    pub fn heading(&self) -> &str {
        let printed =
            (!self.headings.is_empty()).then(|| self.version_text()).flatten().unwrap_or_default();
        self.headings.iter().find(|it| printed.contains(&it.0)).map_or(&self.name, |it| &it.1)
    }
}
