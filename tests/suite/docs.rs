//! What the README, the docs and the help say is so.

use std::fs;
use std::path::PathBuf;

use blackjack::harness::entry::OURS;

use crate::support::{assert_has, path, read, reference};

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(path("docs")).unwrap().map(|file| file.unwrap().path());
    let pages = docs.filter(|file| file.extension().is_some_and(|it| it == "md"));
    let with_text = |page: PathBuf| (page.clone(), fs::read_to_string(page).unwrap());
    pages.chain([path("README.md")]).map(with_text).collect()
}

/// Each piece of `text` that stands between `start` and `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start).skip(1).map(|rest| rest.split_once(end).unwrap().0).collect()
}

#[test]
fn the_byte_counts_are_true() {
    let readme = read("README.md");
    assert_has(&readme, &format!("**{} bytes**", read("golf/main.rs").len()));
    for file in OURS.map(|entry| format!("golf/{}.rs", entry.stem)) {
        assert_has(&readme, &format!("({file}) | {} |", read(&file).len()));
    }
}

#[test]
fn the_readme_shows_the_entry_itself() {
    let (readme, entry) = (read("README.md"), read("golf/main.rs"));
    assert_eq!(between(&readme, "```rust\n", "\n```"), [&entry]);
    assert_has(&readme, &format!("golf/main.rs: {} bytes", entry.len()));
}

#[test]
fn the_coach_says_what_the_readme_shows() {
    let shown = reference("play --rules casino --coach --cards T,7,6,T", "s\n").fine();
    assert_has(&shown, &between(&read("README.md"), "```text\n", "```")[0].replace("\ns\n", "\n"));
}

#[test]
fn the_chart_is_the_one_that_its_command_draws() {
    assert_eq!(read("docs/chart.svg"), reference("chart --rules extra --format svg", "").fine());
}

#[test]
fn the_table_of_edges_is_true() {
    for rules in OURS.map(|entry| entry.rules) {
        let edge = reference(&format!("edge --json --rules {rules}"), "").json();
        let [table, perfect] = ["table", "perfect"].map(|key| edge[key].as_f64().unwrap());
        let row = format!("| `{rules}` | {table:+.12} | {perfect:+.12} |");
        assert_has(&read("docs/analysis.md"), &row);
    }
}

#[test]
fn each_example_prints_what_it_shows() {
    let pages = pages();
    let blocks = pages.iter().flat_map(|(_, text)| between(text, "```console\n", "```"));
    let examples: Vec<&str> = blocks.flat_map(|block| block.split("$ ").skip(1)).collect();
    assert!(!examples.is_empty());
    for example in examples {
        let (line, shown) = example.split_once('\n').unwrap();
        let (echo, arguments) = line.split_once("reference ").unwrap();
        let input = echo.split('\'').nth(1).unwrap_or_default();
        let ran = reference(arguments, input);
        assert_eq!((ran.status, ran.stderr + &ran.stdout), (Some(0), shown.to_owned()), "{line}");
    }
}

#[test]
fn each_link_leads_to_a_file_and_the_readme_to_each_page() {
    let readme = read("README.md");
    for (page, text) in pages() {
        for link in between(&text, "](", ")").into_iter().filter(|link| !link.contains("://")) {
            let file = link.split('#').next().unwrap();
            assert!(page.with_file_name(file).is_file(), "{page:?} links to {link}");
        }
        if text != readme {
            assert_has(&readme, &format!("(docs/{})", page.file_name().unwrap().display()));
        }
    }
}

#[test]
fn the_help_of_each_command_has_an_example() {
    for name in ["play", "diff", "check", "answer", "solve", "advise", "chart", "edge"] {
        let help = reference(&format!("{name} --help"), "").fine();
        assert_eq!(help.lines().find(|line| line.len() > 80), None);
        assert_has(help.split_once("\nExamples:\n").unwrap().1, &format!("reference {name}"));
    }
}
