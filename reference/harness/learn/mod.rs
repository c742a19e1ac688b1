//! Learns to read an entry's own dialogue. `docs/judge.md` gives the method.
//!
//! The one idea: do not reproduce the text, but find where its facts stand. `replies` finds what to
//! type, and `record` plays rounds. `search` gives each slot the role under which the rules explain
//! the most values. `freeze` sees which words go with each suggestion and result, and makes the
//! reader that judges fresh rounds.

mod freeze;
mod record;
mod replies;
mod search;

use anyhow::Result;
use itertools::{Itertools, iproduct};

pub use self::freeze::Learnt;
use self::record::Recorder;
use self::replies::{Prober, yes_and_no};
use self::search::{Search, set_prices};
use super::entry::Entry;
use super::judge::{Failure, Halt, Verdict};
use super::read::page::{Notation, Page, Recording};
use super::read::roles::{Place, Roles};
use super::read::rounds::Launch;
use super::session::{Mode, Program, Stop};
use crate::game::{Aces, Action, Deal, DealerStays, Rules};
use crate::text::wording::{Key, Reading, Reply, Rounds, Wording};

const BLIND_LAUNCHES: usize = 72;
const RECORDED_ROUNDS: usize = 256;
const ROUNDS_A_LAUNCH: usize = 8;
const LAUNCHES_A_TRIAL: usize = 12;
/// How many pairs of replies get launches recorded, at most.
const MOST_PAIRS: usize = 4;

struct Learner<'a> {
    readings: Vec<Rules>,
    recorder: Recorder<'a>,
    notation: Notation,
    roles: Roles,
    blind: Vec<Recording>,
}

fn cannot_follow(reason: &str, text: &str) -> Halt {
    Failure::new(Verdict::CannotFollow, reason).in_round(1, text.into()).into()
}

fn priced_pages(notation: &Notation, recordings: &[Recording]) -> Vec<Vec<Page>> {
    let mut launches = recordings.iter().map(|it| notation.pages(it)).collect_vec();
    set_prices(&mut launches);
    launches
}

/// Records, learns and freezes, once each. `opening` is what a launch printed before it waited.
pub fn learn(entry: &Entry, program: &dyn Program, opening: &str) -> Result<Learnt, Halt> {
    let mut learner = Learner::find_the_moves(entry, program, opening)?;
    learner.find_how_it_goes_on()?;
    let Learner { readings, recorder, notation, roles, blind } = learner;
    let rounds = recorder.wording.rounds;
    let each = if rounds == Rounds::One { 1 } else { ROUNDS_A_LAUNCH };
    let recordings = recorder.seeing((&notation, &roles), RECORDED_ROUNDS / each, each, false)?;

    // Longer rounds can show a list where there seemed to be none.
    let whole = Notation::of(&[&blind[..], &recordings].concat());
    let launches = priced_pages(&whole, &recordings);
    let roles = Search::new(&launches, Some(rounds), &readings, roles).finish();
    freeze::freeze(entry, recorder, (whole, roles), &launches, &recordings)
}

/// Those that `--rules` leaves open, the narrowest first.
fn readings(entry: &Entry) -> Vec<Rules> {
    let all = iproduct!(
        [Deal::OneCard, Deal::TwoCards],
        [Aces::AlwaysEleven, Aces::OneOrEleven],
        [DealerStays::On18, DealerStays::OnAny17]
    );
    let rules = |(deal, aces, dealer_stays)| {
        let (aces, dealer_stays, deal) = (Some(aces), Some(dealer_stays), Some(deal));
        Reading { aces, dealer_stays, deal, ..Reading::default() }.of(Rules::STANDARD)
    };
    let is_open = |rules: &Rules| {
        entry.rules.is_none_or(|set| set.rules().dealer_only() == rules.dealer_only())
    };
    all.map(rules).filter(is_open).collect()
}

impl<'a> Learner<'a> {
    /// A pair of replies hits and stays if the rules can then explain most rounds.
    fn find_the_moves(
        entry: &Entry,
        program: &'a dyn Program,
        opening: &str,
    ) -> Result<Self, Halt> {
        let (mut prober, readings) =
            (Prober { program, tried: Default::default() }, readings(entry));
        let (mut recorded, mut crash, mut shown) = (Vec::new(), None, opening.to_owned());
        prober.with("h")?;
        for (differ_plainly, pair) in iproduct!([true, false], prober.pairs()) {
            if recorded.len() == MOST_PAIRS
                || recorded.contains(&pair)
                || !prober.could_be(&pair, differ_plainly)?
            {
                continue;
            }
            let stops = prober
                .with(&pair[1])?
                .iter()
                .filter_map(|(_, it)| Some(it.as_ref()?.stop))
                .collect_vec();
            let is_one = 2 * stops.iter().filter(|&&it| it == Stop::Waits).count() < stops.len();
            let mut wording = Wording::default();
            wording.set(Key::Reply(Reply::Move(Action::Hit)), pair[0][..].into());
            wording.set(Key::Reply(Reply::Move(Action::Stay)), pair[1][..].into());
            wording.rounds = if is_one { Rounds::One } else { Rounds::Pause };
            wording.ends_by_error = is_one && stops.iter().any(|stop| stop.is_an_error());
            let mode = Mode { errors_apart: wording.ends_by_error, ..Mode::default() };
            let recorder = Recorder { program, mode, wording };
            let blind = recorder.blind(BLIND_LAUNCHES)?;
            let (notation, rounds) = (Notation::of(&blind), is_one.then_some(Rounds::One));
            let launches = priced_pages(&notation, &blind);
            let roles = Search::from_nothing(&launches, rounds, &readings).roles;
            let (mut right, mut hit_and_went_on) = (0, 0);
            for launch in launches.iter().map(|pages| Launch::new(&roles, rounds, pages)) {
                let first = &launch.rounds(Place::default(), false)[0];
                right += usize::from(first.flaw.is_none());
                hit_and_went_on += usize::from(first.flaw.is_none() && first.moves.len() > 1);
            }
            if 2 * right >= launches.len() && hit_and_went_on > 1 {
                return Ok(Self { readings, recorder, notation, roles, blind });
            }
            // The other reply may be one that it cannot read, but this one has brought cards.
            let only_hits = |it: &&Recording| {
                it.len() > 2 && it.iter().all(|(_, it)| *it != Some(Reply::Move(Action::Stay)))
            };
            let has_died = |it: &&Recording| {
                it.last().is_some_and(|(it, _)| it.stop.is_an_error() && it.text.trim().is_empty())
            };
            crash = crash.or(blind
                .iter()
                .filter(only_hits)
                .find(has_died)
                .map(|it| recorder.crash(it)));
            if recorded.is_empty() {
                shown = recorder.text(&blind[1]);
            }
            recorded.push(pair);
        }
        let answers =
            prober.tried.values().flatten().filter_map(|(first, it)| Some((first, it.as_ref()?)));
        if let Some((first, second)) =
            answers.clone().next().filter(|_| answers.clone().all(|(_, it)| it.stop.is_an_error()))
        {
            crash = Some(
                Failure::of_stop(second)
                    .in_round(1, format!("{}(any reply)\n{}", first.text, second.text)),
            );
        }
        Err(match crash {
            Some(crash) => crash.into(),
            None if recorded.is_empty() => {
                cannot_follow("it found no reply that hits while another stays", &shown)
            }
            None => {
                cannot_follow("under no reading of the rules do enough rounds make sense", &shown)
            }
        })
    }

    /// Whether the recording ends at a choice, and whether a round after its first had a choice and
    /// was right.
    fn state(&self, recording: &Recording) -> (bool, bool) {
        let pages = self.notation.pages(recording);
        let launch = Launch::new(&self.roles, None, &pages);
        let rounds = launch.rounds(Place::default(), false);
        let has_played_on = rounds[1..].iter().any(|it| it.flaw.is_none() && !it.moves.is_empty());
        (rounds.last().is_some_and(|it| it.is_asking), has_played_on)
    }

    /// Makes `key` the first of `replies` that `works` in a good part of the launches that come to
    /// it, and returns how those ended.
    fn first_that<'b>(
        &mut self,
        key: Reply,
        replies: impl Iterator<Item = &'b String>,
        works: impl Fn(&Self, &Recording) -> bool,
    ) -> Result<Option<Vec<Stop>>> {
        for reply in replies.unique() {
            self.recorder.wording.set(Key::Reply(key), reply[..].into());
            let (rounds, leaves) = if key == Reply::No { (1, true) } else { (2, false) };
            let mut launches = self.recorder.seeing(
                (&self.notation, &self.roles),
                LAUNCHES_A_TRIAL,
                rounds,
                leaves,
            )?;
            launches.retain(|it| it.iter().any(|(_, reply)| *reply == Some(key)));
            if 3 * launches.iter().filter(|it| works(self, it)).count() > launches.len() {
                return Ok(Some(launches.iter().map(last_stop).collect()));
            }
        }
        Ok(None)
    }

    fn find_how_it_goes_on(&mut self) -> Result<(), Halt> {
        if self.recorder.wording.rounds == Rounds::One {
            let has_failed = self.blind.iter().map(last_stop).any(Stop::is_an_error);
            (self.recorder.mode.errors_apart, self.recorder.wording.ends_by_error) =
                (has_failed, has_failed);
            return Ok(());
        }
        let stays = self
            .blind
            .iter()
            .filter(|it| it.len() == 2 && it[0].1 == Some(Reply::Move(Action::Stay)));
        let (dealt_again, asked): (Vec<_>, Vec<_>) = stays.partition(|it| self.state(it).0);
        if dealt_again.len() >= asked.len() {
            self.recorder.wording.rounds = Rounds::Endless;
            return Ok(());
        }
        let prompt = asked[0][1].0.text.clone();
        let pairs = yes_and_no(&prompt, &self.recorder.wording);
        self.first_that(Reply::Yes, pairs.iter().map(|[yes, _]| yes), |learner, it| {
            learner.state(it).1
        })?
        .ok_or_else(|| cannot_follow("it found no reply that brings another round", &prompt))?;

        let (yes, offers_n) = (
            self.recorder.wording.reply(Reply::Yes).to_owned(),
            prompt.to_lowercase().contains("y/n"),
        );
        let noes = pairs.iter().sorted_by_key(|[its_yes, _]| *its_yes != yes).map(|[_, no]| no);
        let noes = noes.filter(|&no| *no != yes && (!offers_n || no.starts_with(['n', 'N'])));
        if let Some(stops) =
            self.first_that(Reply::No, noes, |_, it| matches!(last_stop(it), Stop::Exited(_)))?
        {
            self.recorder.wording.rounds = Rounds::Ask;
            self.recorder.wording.ends_by_error = stops.into_iter().any(Stop::is_an_error);
        } else if offers_n {
            let failure =
                Failure::new(Verdict::DidNotStop, "It asked y/n, but did not stop after n.");
            return Err(failure.in_round(1, prompt).into());
        }
        Ok(())
    }
}

fn last_stop(recording: &Recording) -> Stop {
    recording[recording.len() - 1].0.stop
}
