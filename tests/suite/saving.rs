//! `--save` and `--record` lose nothing.

use crate::support::{Folder, assert_has, read};

#[test]
fn only_an_empty_file_or_a_saved_game_is_replaced_without_force() {
    let game = read("tests/transcripts/standard-won.txt");
    let kept = [
        ("m.py", read("tests/answers/plain.py")),
        ("words.toml", "again = '?'".into()),
        ("replies", "s\nn\n".into()),
        ("notes.md", format!("Keep this.\n{game}")),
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
    let crashed = read("tests/captures/crash-traceback.txt");
    let casino = folder.reference("play --rules casino", "s\n").fine();
    for (old, flag) in [("", ""), (&game, ""), (&crashed, ""), (&casino, ""), ("notes", "--force")]
    {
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
    for entry in ["-- ./no-such-entry", "a.py", "a.c"] {
        assert_ne!(folder.reference(&format!("check --save game {entry}"), "").status, Some(0));
        assert_eq!(folder.read("game"), game);
    }
    folder.write("a.py", read("tests/answers/plain.py"));
    folder.reference("check --rounds 30 --wording sample --save game a.py", "").fine();
    assert_has(&folder.reference("diff game", "").fine(), ": 30 rounds");
}
