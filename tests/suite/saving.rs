//! `--save` and `--record` lose nothing.

use crate::support::{Folder, assert_has, read};

#[test]
fn a_file_that_is_not_empty_is_replaced_only_with_force() {
    let game = read("tests/transcripts/standard-won.txt");
    let kept = [
        ("m.py", read("tests/answers/plain.py")),
        ("numbers", "10\n7\n".into()),
        ("game.txt", game.clone()),
        ("more.md", format!("{game}Keep this.\n")),
    ];
    let folder = Folder::with(&kept);
    for (name, text) in kept {
        for line in [
            "check --wording sample --save {} -- python3 -m m",
            "answer --wording sample --save {} m.py",
            "play --record {}",
        ] {
            folder.reference(&line.replace("{}", name), "").refused("Add --force");
        }
        assert_eq!(folder.read(name), text);
    }
    for (old, flag) in [("", ""), (&game, "--force")] {
        folder.write("game", old);
        folder.reference(&format!("play --cards 2,3 --record game {flag}"), "").fine();
        assert_eq!(folder.read("game").lines().count(), 5, "{old}");
    }
    folder.reference("check --save - m.py", "").refused("--save -");
    folder.reference("play --record -", "").refused("--record -");
    assert!(!folder.file("-").exists());
}

#[test]
fn a_run_with_no_game_leaves_an_earlier_save_whole() {
    let game = read("tests/transcripts/standard-won.txt");
    let folder =
        Folder::with(&[("game", &game[..]), ("a.py", "import os; os._exit(1)"), ("a.c", "}")]);
    for (entry, said) in
        [("-- ./no-such-entry", "cannot start"), ("a.py", "crashed"), ("a.c", "did not compile")]
    {
        let ran = folder.reference(&format!("check --force --save game {entry}"), "");
        assert_has(&(ran.stdout + &ran.stderr), said);
        assert_eq!(folder.read("game"), game);
    }
    folder.write("a.py", read("tests/answers/plain.py"));
    folder.reference("check --rounds 30 --wording sample --force --save game a.py", "").fine();
    assert_has(&folder.reference("diff game", "").fine(), ": 30 rounds");
}
