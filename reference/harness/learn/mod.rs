//! Learns to read an entry's own dialogue. `docs/judge.md` gives the method.
//!
//! The one idea: do not reproduce the text, but find where its facts stand. `search` gives each slot
//! the role under which `replay` explains the most values by the rules. `legend` then sees which
//! words go with each suggestion and result. That is frozen as a `Reader`, which judges fresh rounds.

mod freeze;
mod legend;
mod meaning;
mod page;
mod reader;
mod record;
mod replay;
mod replies;
mod roles;
mod rounds;
mod search;
mod tokens;

use anyhow::Result;
use itertools::{Itertools, iproduct};

pub use self::freeze::Learnt;
use self::page::{Notation, Page, Recording};
use self::record::Recorder;
use self::replies::{Prober, yes_and_no};
use self::roles::{Place, Roles};
use self::rounds::Launch;
use self::search::{Search, set_prices};
use super::entry::Entry;
use super::judge::{Failure, Halt, Verdict};
use super::session::{Mode, Output, Program, Stop};
use crate::game::{Aces, Action, Deal, DealerStays, Rules};
use crate::text::wording::{Key, Reading, Reply, Rounds, Wording};

const BLIND_LAUNCHES: usize = 72;
const RECORDED_ROUNDS: usize = 256;
const ROUNDS_A_LAUNCH: usize = 8;
const LAUNCHES_A_TRIAL: usize = 6;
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
    let search = if whole == notation {
        Search::new(&launches, Some(rounds), &readings, roles)
    } else {
        Search::from_nothing(&launches, Some(rounds), &readings)
    };
    let roles = search.finish();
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
            if std::env::var("DBG").is_ok() {
                for pages in launches.iter().take(12) {
                    let l = Launch::new(&roles, rounds, pages);
                    eprintln!(
                        "--- {:?} {:?} {:?}",
                        pair,
                        roles.rules.first_cards(),
                        pages.iter().map(|p| (&p.text, p.reply)).collect_vec()
                    );
                    for r in l.rounds(Place::default(), false) {
                        eprintln!(
                            "   {}.{}..{}.{} ask={} {:?} {} {:?}",
                            r.start.page,
                            r.start.token,
                            r.end.page,
                            r.end.token,
                            r.is_asking,
                            r.flaw,
                            r.cost,
                            r.facts.iter().map(|f| f.role).collect_vec()
                        );
                    }
                }
            } //DBG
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
                cannot_follow("under no reading of the rules do most rounds make sense", &shown)
            }
        })
    }

    fn find_how_it_goes_on(&mut self) -> Result<(), Halt> {
        let Self { recorder, notation, roles, blind, .. } = self;
        if recorder.wording.rounds == Rounds::One {
            let has_failed = blind.iter().flatten().any(|(output, _)| output.stop.is_an_error());
            (recorder.mode.errors_apart, recorder.wording.ends_by_error) = (has_failed, has_failed);
            return Ok(());
        }
        // How many rounds a launch has, if all but the last are right, and whether that asks for a move.
        let count = |recording: &Recording, rounds| {
            let pages = notation.pages(recording);
            let launch = Launch::new(roles, rounds, &pages);
            let rounds = launch.rounds(Place::default(), false);
            let asked = rounds
                .iter()
                .filter(|it| it.flaw.is_none() && (it.is_asking || !it.moves.is_empty()));
            (asked.count(), rounds.last().is_some_and(|it| it.is_asking))
        };
        let stays =
            blind.iter().filter(|it| it.len() == 2 && it[0].1 == Some(Reply::Move(Action::Stay)));
        let (dealt_again, asked): (Vec<_>, Vec<_>) = stays.partition(|it| count(it, None).1);
        let Some(prompt) =
            asked.first().filter(|_| asked.len() > dealt_again.len()).map(|it| &it[1].0.text)
        else {
            recorder.wording.rounds = Rounds::Endless;
            return Ok(());
        };
        let moves = [Action::Hit, Action::Stay]
            .map(|it| recorder.wording.reply(Reply::Move(it)).to_owned());
        let pairs = yes_and_no(prompt, &moves);
        let mut first_that =
            |key: Reply, replies: &[&String], rounds, works: &dyn Fn(&Recording) -> bool| {
                for reply in replies.iter().unique() {
                    recorder.wording.set(Key::Reply(key), reply[..].into());
                    let mut launches = recorder.seeing(
                        (notation, roles),
                        2 * LAUNCHES_A_TRIAL,
                        rounds,
                        key == Reply::No,
                    )?;
                    launches.retain(|it| it.iter().any(|(_, reply)| *reply == Some(key)));
                    if std::env::var("DBG").is_ok() {
                        eprintln!(
                            "TRY {reply:?} {:?}",
                            launches
                                .iter()
                                .map(|it| (
                                    works(it),
                                    it.iter().map(|(o, r)| (&o.text, r)).collect_vec()
                                ))
                                .collect_vec()
                        );
                    } //DBG
                    if 2 * launches.iter().filter(|it| works(it)).count() > launches.len() {
                        return Ok(Some((reply.to_string(), launches)));
                    }
                }
                anyhow::Ok(None)
            };
        let plays_on = |it: &Recording| {
            count(it, Some(Rounds::Pause)).0 > 1
                || it.iter().skip_while(|it| it.1 != Some(Reply::Yes)).count() > 2
                    && count(it, Some(Rounds::Pause)).0 == 0
        };
        let (yes, _) =
            first_that(Reply::Yes, &pairs.iter().map(|[yes, _]| yes).collect_vec(), 2, &plays_on)?
                .ok_or_else(|| {
                    cannot_follow("it found no reply that brings another round", prompt)
                })?;
        let noes = pairs
            .iter()
            .sorted_by_key(|[its_yes, _]| *its_yes != yes)
            .map(|[_, no]| no)
            .filter(|&no| *no != yes);
        let offers_n = prompt.to_lowercase().contains("y/n");
        let noes = noes.filter(|no| !offers_n || no.to_lowercase().starts_with('n')).collect_vec();
        let last = |it: &Recording| it.last().map(|(output, _)| output.stop);
        match first_that(Reply::No, &noes, 1, &|it| matches!(last(it), Some(Stop::Exited(_))))? {
            Some((_, launches)) => {
                recorder.wording.rounds = Rounds::Ask;
                recorder.wording.ends_by_error =
                    launches.iter().filter_map(last).any(Stop::is_an_error);
            }
            None if offers_n => {
                let failure =
                    Failure::new(Verdict::DidNotStop, "It asked y/n, but did not stop after n.");
                return Err(failure.in_round(1, prompt.clone()).into());
            }
            None => {}
        }
        Ok(())
    }
}

impl Recorder<'_> {
    /// As a terminal showed it.
    fn text(&self, recording: &Recording) -> String {
        let turn = |(Output { text, error, .. }, reply): &(Output, Option<Reply>)| {
            format!(
                "{text}{error}{}",
                reply.map_or(String::new(), |it| format!("{}\n", self.wording.reply(it)))
            )
        };
        recording.iter().map(turn).collect()
    }

    fn crash(&self, recording: &Recording) -> Failure {
        Failure::of_stop(&recording[recording.len() - 1].0).in_round(1, self.text(recording))
    }
}
