//! `reference check FILE`, on entries as golfers write them.

use std::fs;

use crate::support::{Folder, assert_has, read, reference, run};

#[test]
fn a_source_file_is_run_by_its_extension_and_counted() {
    for file in ["tests/entries/standard.c", "tests/entries/extra.py"] {
        let report = reference(&format!("check --json --rounds 300 {file}"), "").json();
        assert_eq!(report["bytes"], read(file).len(), "{file}");
    }
}

#[test]
fn any_name_will_do_and_nothing_is_left_beside_the_file() {
    for (name, source) in [("-it's \"a\" $b.c", "plain.c"), ("my game.PY", "plain.py")] {
        let folder = Folder::with(&[(name, read(&format!("tests/answers/{source}")))]);
        let text =
            run(folder.command("check --rounds 20 --wording sample").arg(format!("./{name}")), "")
                .fine();
        assert_has(&text, &format!("{name}: "));
        assert_eq!(fs::read_dir(folder.file("")).unwrap().count(), 1);
    }
}

#[test]
fn a_command_runs_in_place_of_the_file_that_is_counted() {
    let folder = Folder::with(&[("a.k", "abc".into()), ("b.py", read("tests/answers/plain.py"))]);
    let text =
        folder.reference("check --rounds 20 --wording sample a.k -- python3 b.py", "").fine();
    assert_has(&text, "a.k: 3 bytes");
    folder.reference("check a.k", "").refused("add -- COMMAND");
}

#[test]
fn a_compiler_is_heard_only_when_it_fails() {
    let folder = Folder::with(&[("a.c", "main(){nonsense \x1b[2J}")]);
    let text = folder.reference("check a.c", "").failed();
    assert!(text.starts_with("did not compile") && text.contains("nonsense"), "{text}");
    assert!(!text.contains('\x1b'));
}

#[test]
fn a_missing_interpreter_is_named() {
    let folder = Folder::with(&[("a.rb", "1")]);
    run(folder.command("check a.rb").env("PATH", folder.file("")), "").refused("cannot find ruby");
}

#[test]
fn the_wording_beside_a_file_is_used() {
    assert_has(&reference("check --rounds 20 tests/entries/terse.py", "").fine(), "no fault in ");
}

#[test]
fn golfed_c_compiles_whatever_a_new_compiler_makes_of_it() {
    let loose = "f(){return;}g(int*p){long*q=p;return p;}";
    let folder = Folder::with(&[("a.c", loose.to_owned() + &read("tests/answers/plain.c"))]);
    folder.write(
        "a.c",
        folder.read("a.c").replacen("f(){", "ff(){", 1).replacen("g(int", "gg(int", 1),
    );
    assert_has(&folder.reference("check --rounds 20 a.c", "").fine(), "no fault in ");
}

#[test]
fn trouble_with_the_tools_is_never_the_entrys_verdict() {
    let folder = Folder::with(&[("a.rs", read("tests/answers/rand-remove.rs"))]);
    let check = |name: &str, value: &str| {
        let mut check = folder.command("check --rounds 20 a.rs");
        run(check.env("XDG_CACHE_HOME", folder.file("cache")).env(name, value), "")
    };
    check("RUSTFLAGS", "--no-such-flag").fine();
    folder.shell("find cache -name 'librand-*' -exec sh -c 'echo x >$0' {} ';'").fine();
    // Cargo's next layout of the build folder has no `deps/`.
    let mut renewing = folder.command("check --rounds 20 a.rs");
    renewing.envs([("RUSTC_BOOTSTRAP", "1"), ("CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT", "true")]);
    run(renewing.env("XDG_CACHE_HOME", folder.file("cache")), "").fine();
    check("RUSTC", "false").refused("rustc");
}
