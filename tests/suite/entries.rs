//! What holds for every entry, beyond the transcripts.

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use proc_macro2::{TokenStream, TokenTree};

use blackjack::harness::entry::{OURS, Ours};
use blackjack::harness::rig::{Census, Rig, Script};

use crate::support::{assert_has, binary, game, read, reference};

const AGAIN: &str = "Another round? [y/n]: ";
/// Only a fault meets it.
const PATIENCE: Duration = Duration::from_secs(30);

#[test]
fn a_scripted_game_reaches_every_cell_and_agrees_with_the_reference() {
    let rig = Rig::new().unwrap();
    for (entry, cells) in OURS.into_iter().zip([290, 190, 640, 190]) {
        let game = game(entry);
        let script = Script::thorough(&game);
        rig.build(&entry.path(), &[]).unwrap();
        let played = Census::take(&rig, &game).and_then(|it| it.deal(&game, &script).play(&rig));
        played.unwrap_or_else(|error| panic!("golf/{}.rs:\n{error}", entry.stem));
        assert_eq!((script.coverage.seen(), script.coverage.cells()), (cells, cells));
    }
}

/// A real process on pipes, where nothing flushes a prompt for it.
struct Live {
    child: Child,
    bytes: Receiver<u8>,
    shown: String,
}

impl Live {
    fn start(mut command: Command) -> Self {
        let (screen, writer) = std::io::pipe().unwrap();
        command.stdin(Stdio::piped()).stdout(writer.try_clone().unwrap()).stderr(writer);
        let (sender, bytes) = channel();
        let mut screen = std::io::BufReader::new(screen).bytes().map_while(Result::ok);
        std::thread::spawn(move || screen.try_for_each(|byte| sender.send(byte)));
        Self { child: command.spawn().unwrap(), bytes, shown: String::new() }
    }

    fn wait_for(&mut self, prompt: &str) {
        while !self.shown.ends_with(prompt) {
            let byte = self.bytes.recv_timeout(PATIENCE);
            self.shown
                .push(byte.unwrap_or_else(|_| panic!("no prompt in:\n{}", self.shown)).into());
        }
    }

    fn reply(&mut self, line: &str) {
        self.child.stdin.as_mut().unwrap().write_all(line.as_bytes()).unwrap();
        self.shown += line;
    }

    /// A first card is never 21, so staying on it is always the whole round.
    fn stay(&mut self) {
        self.wait_for("[h]it\n");
        self.reply("s\n");
        self.wait_for(AGAIN);
    }

    fn ends(&self) -> bool {
        let next = || self.bytes.recv_timeout(PATIENCE).err();
        std::iter::repeat_with(next).take(100_000).flatten().next()
            == Some(RecvTimeoutError::Disconnected)
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The judge tests the prompts of an entry that has its own words.
fn in_the_default_wording() -> impl Iterator<Item = Ours> {
    OURS.into_iter().filter(|entry| entry.wording().is_none())
}

fn with_its_twin(entry: Ours) -> [Command; 2] {
    [Command::new(binary(entry)), crate::support::command(&format!("play --rules {}", entry.rules))]
}

#[test]
fn each_prompt_is_shown_before_the_wait() {
    for entry in in_the_default_wording() {
        for mut game in with_its_twin(entry).map(Live::start) {
            for reply in ["y\n", "y\n", "n\n"] {
                game.stay();
                game.reply(reply);
            }
            assert_eq!(game.bytes.recv_timeout(PATIENCE), Err(RecvTimeoutError::Disconnected));
            assert!(game.child.wait().unwrap().success());
            let diff = reference(&format!("diff --rules {}", entry.rules), &game.shown);
            assert_has(&diff.fine(), "3 rounds");
        }
    }
}

#[test]
fn the_end_of_input_ends_the_game_at_either_prompt() {
    for (entry, after_a_round) in itertools::iproduct!(in_the_default_wording(), [false, true]) {
        for mut game in with_its_twin(entry).map(Live::start) {
            if after_a_round {
                game.stay();
            }
            drop(game.child.stdin.take());
            assert!(game.ends(), "golf/{}.rs or its twin ran on", entry.stem);
        }
    }
}

/// Comments and spaces fall away.
fn tokens(stream: TokenStream) -> Vec<String> {
    let token = |tree: TokenTree| match tree {
        TokenTree::Group(group) => {
            let delimiter = format!("{:?}", group.delimiter());
            [vec![delimiter.clone()], tokens(group.stream()), vec![delimiter]].concat()
        }
        other => vec![other.to_string()],
    };
    stream.into_iter().flat_map(token).collect()
}

#[test]
fn the_commented_copy_has_the_same_tokens_and_builds() {
    let rig = Rig::new().unwrap();
    for entry in OURS {
        let copy = format!("golf/explained/{}.rs", entry.stem);
        let [golfed, explained] = [&format!("golf/{}.rs", entry.stem), &copy]
            .map(|path| tokens(read(path).parse().unwrap()));
        let same = golfed.iter().zip(&explained).take_while(|(a, b)| a == b).count();
        let [golfed, explained] =
            [golfed, explained].map(|it| it[same..it.len().min(same + 12)].join(" "));
        assert_eq!(golfed, explained, "{copy} differs from token {} on", same + 1);

        // The comparison reads `<<` as two marks, so it would pass `< <`.
        rig.build(&crate::support::path(&copy), &["--emit=metadata"]).unwrap();
    }
}
