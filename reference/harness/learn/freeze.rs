//! Learns the words that go with the facts, and holds the recorded rounds to the result.

use foldhash::HashSet;
use itertools::Itertools;

use super::record::Recorder;
use crate::game::{Action, Rules, Seat, Shoe};
use crate::harness::entry::Entry;
use crate::harness::judge::{Failure, Halt, Verdict};
use crate::harness::read::legend::{Legend, Meaning, Passage};
use crate::harness::read::meaning::{Claim, claims, lean_to_hit};
use crate::harness::read::page::{Notation, Page, Recording};
use crate::harness::read::reader::{Column, Reader, meaning_of};
use crate::harness::read::replay::Flaw;
use crate::harness::read::roles::{Fact, Place, Role, Roles};
use crate::harness::read::rounds::{Launch, Round};
use crate::harness::read::tokens::SUIT_MARKS;
use crate::harness::session::Mode;
use crate::text::game::Game;
use crate::text::legend::{Texts, result_named};
use crate::text::visible::quoted;
use crate::text::wording::{Reading, TableKind};

const MOST_LINES_OF_CARDS: usize = 4;

pub struct Learnt {
    pub reader: Reader,
    pub mode: Mode,
    pub texts: Texts,
    pub hides_dealers_cards: bool,
    pub recordings: Vec<Recording>,
}

/// A recorded round, with the pages of its launch.
type Recorded<'a> = (&'a [Page], Round<'a>);

pub fn freeze(
    entry: &Entry,
    Recorder { mut wording, mode, .. }: Recorder,
    (notation, roles): (Notation, Roles),
    pages: &[Vec<Page>],
    recordings: &[Recording],
) -> Result<Learnt, Halt> {
    let Rules { aces, dealer_stays, deal, .. } = roles.rules;
    let (aces, dealer_stays, deal, table) =
        (Some(aces), Some(dealer_stays), Some(deal), Some(TableKind::Chart));
    wording.reading = Reading { aces, dealer_stays, deal, table, carries_shoe: false };
    let mut game =
        Game::new(Rules::STANDARD, Shoe::FIVE_DECKS, wording).map_err(anyhow::Error::from)?;
    if let Some(file) = &entry.table {
        game.table = file.written_over(game.table)?;
    }
    let launches =
        pages.iter().map(|it| Launch::new(&roles, Some(game.wording.rounds), it)).collect_vec();
    let rounds = launches.iter().flat_map(|it| {
        let rounds = it.rounds(Place::default(), true).into_iter();
        std::iter::repeat(it.pages).zip(rounds.take_while_inclusive(|round| round.flaw.is_none()))
    });
    let rounds: Vec<Recorded> = rounds.collect();
    let doubt = |reason: &str, (pages, round): &Recorded| {
        Halt::from(
            Failure::new(Verdict::CannotFollow, reason).in_round(1, round.text(pages, &game)),
        )
    };
    if let Some((reason, round)) = mistrust(&roles, &rounds) {
        return Err(doubt(&reason, round));
    }
    // Where a flaw follows on the same page, the cut before it may be wrong too.
    let is_sound = |at: usize| {
        let is_near = |(_, next): &Recorded| next.flaw.is_some() && next.start.token > 0;
        rounds[at].1.flaw.is_none() && !rounds.get(at + 1).is_some_and(is_near)
    };
    let right = (0..rounds.len()).filter(|&at| is_sound(at)).map(|at| &rounds[at]).collect_vec();
    let (choices, endings) =
        (|is_wide| choices(&game, &right, is_wide), |is_wide| endings(&game, &right, is_wide));
    let mut suggestions =
        Legend::learn(choices).ok_or_else(|| doubt("it cannot find the suggestion", &rounds[0]))?;
    let results = Legend::learn(endings);
    let has_all_three = |it: &Legend| it.clues.iter().unique_by(|it| it.meaning).count() == 3;
    let results = results.filter(|it| !mode.errors_apart || has_all_three(it)).ok_or_else(|| match mode.errors_apart {
        true => {
            let reason =
                "It ends by an error, so only standard output counts, and that does not tell a win, a tie and a loss apart.";
            Failure::new(Verdict::WrongOutput, reason)
                .in_round(1, right[0].1.text(right[0].0, &game))
                .into()
        }
        false => doubt("it cannot find the result", right[0]),
    })?;
    let text = |passage: &Passage| passage.page.text_of(passage.tokens.clone()).to_owned();
    let (choices, [last_lines, last_pages]) =
        (choices(suggestions.is_wide), [false, true].map(endings));

    // `Stay` is no word for a hit, however faithfully it stands for one.
    let [of_stay, of_hit] = [-1, 1].map(|meaning| {
        let leans =
            choices.iter().filter(|(_, it)| *it == meaning).map(|(it, _)| lean_to_hit(&text(it)));
        f64::from(leans.clone().sum::<i32>()) / leans.count() as f64
    });
    suggestions
        .clues
        .iter_mut()
        .filter(|_| of_hit < of_stay - 0.5)
        .for_each(|it| it.meaning = -it.meaning);

    let common = |samples: &[(Passage, Meaning)], least: usize| -> HashSet<Claim> {
        let in_sample =
            |(it, _): &(Passage, _)| text(it).lines().flat_map(claims).unique().collect_vec();
        samples
            .iter()
            .flat_map(in_sample)
            .counts()
            .into_iter()
            .filter(|(_, count)| *count >= least)
            .map(|(it, _)| it)
            .collect()
    };
    let first_pages =
        right.iter().filter(|(_, it)| it.start == Place::default() && !it.moves.is_empty());
    let first_pages = first_pages.map(|(pages, it)| (it.passage(pages, 0, true), 0)).collect_vec();
    let mut early_claims = common(&first_pages, 1);
    // A choice that has no suggestion may be a round that has ended too soon.
    let last_of_choices = self::choices(&game, &right, false).into_iter().zip(&choices);
    let suggested = last_of_choices.filter(|(_, (whole, _))| suggestions.read(whole).is_ok());
    early_claims.extend(common(&suggested.map(|(last, _)| last).collect_vec(), 1));
    early_claims.extend(common(&last_pages, last_lines.len() * 4 / 5));
    let idle_claims = common(&last_lines, last_lines.len() * 4 / 5);

    let codes = columns(&suggestions, &choices)
        .chain(columns(&results, if results.is_wide { &last_pages } else { &last_lines }))
        .collect();
    let said = |legend: &Legend, name: fn(Meaning) -> &'static str| {
        let clues = legend.clues.iter().sorted_by_key(|it| -it.meaning);
        clues.map(|it| (name(it.meaning).to_owned(), it.text.clone())).collect()
    };
    let is_early = |passage: &Passage| {
        let [own, other] = [&suggestions, &results].map(|it| it.tokens_in(passage).collect_vec());
        !other.is_empty()
            && own != other
            && !own.iter().all(|it| other.contains(it) && other.len() < 3)
    };
    let texts = Texts {
        cards: lines_of_cards(&right),
        suggestions: said(
            &suggestions,
            |it| if it == meaning_of(Action::Hit) { "hit" } else { "stay" },
        ),
        results: said(&results, result_named),
        has_early_results: 2 * choices.iter().filter(|(it, _)| is_early(it)).count()
            > choices.len(),
    };
    let slots =
        pages.iter().flatten().flat_map(|page| &page.fields).map(|field| field.slots[0]).collect();
    let (hides_dealers_cards, constants) = (roles.hides_draws, Default::default());
    let revised = last_pages.iter().filter(|(it, _)| matches!(results.read(it), Err(true))).count();
    let roles = roles.clone();
    let reader = Reader {
        game: game.clone(),
        notation,
        roles,
        suggestions,
        results,
        revises_results: 10 * revised > last_lines.len(),
        has_early_results: texts.has_early_results,
        slots,
        codes,
        early_claims,
        idle_claims,
        constants,
    };
    Ok(Learnt { reader, mode, texts, hides_dealers_cards, recordings: recordings.into() })
}

/// Why no flaw can be held against the entry, if the roles may be what is wrong.
fn mistrust<'a>(roles: &Roles, rounds: &'a [Recorded]) -> Option<(String, &'a Recorded<'a>)> {
    let is_odd = |(_, round): &&Recorded| {
        matches!(round.flaw, Some(Flaw::OutOfOrder(_) | Flaw::OddTotal(_)))
    };
    let flawed = rounds.iter().filter(|(_, round)| round.flaw.is_some());
    let slot = |(pages, _): &Recorded, fact: &Fact| {
        (pages[fact.at.page].fields[fact.field].slots[0], fact.role)
    };
    let uses = rounds
        .iter()
        .flat_map(|it| it.1.facts.iter().map(move |fact| (slot(it, fact), (it, fact))));
    let uses = uses.into_group_map().into_values();
    let mostly_wrong = uses.filter_map(|uses| {
        let wrong = uses.iter().filter(|((_, round), _)| {
            matches!(
                round.flaw,
                Some(Flaw::WrongTotal { .. } | Flaw::WrongCards(_) | Flaw::NoCard(_))
            )
        });
        let count = wrong.clone().count();
        wrong.copied().next().filter(|_| 4 * count > 3 * uses.len()).map(|it| (count, it))
    });
    if let Some((_, (round, fact))) =
        mostly_wrong.max_by_key(|(count, (_, fact))| (*count, fact.at))
    {
        let page = &round.0[fact.at.page];
        let line = page.text_of(page.fields[fact.field].line..page.tokens.len()).lines().next()?;
        return Some((
            format!("it cannot tell what each number stands for in {}", quoted(line)),
            round,
        ));
    }
    let is_often_odd = 4 * flawed.clone().filter(is_odd).count() >= flawed.clone().count();
    // Roles that go by a line's place can fit by chance, so they must fit far more rounds.
    let mut fields = rounds.iter().flat_map(|(pages, _)| *pages).flat_map(|page| &page.fields);
    let goes_by_place =
        fields.any(|it| it.slots[2..].iter().any(|it| roles.layouts.contains_key(it)));
    let is_most = if goes_by_place { 8 } else { 2 } * flawed.clone().count() > rounds.len();
    let round = flawed
        .clone()
        .next()
        .filter(|_| is_most)
        .or(flawed.clone().find(is_odd).filter(|_| is_often_odd))?;
    Some((
        if is_most {
            "under no reading of the rules do enough rounds make sense".into()
        } else {
            round.1.flaw?.to_string()
        },
        round,
    ))
}

fn choices<'a>(
    game: &Game,
    rounds: &[&'a Recorded<'a>],
    is_wide: bool,
) -> Vec<(Passage<'a>, Meaning)> {
    let mut samples = Vec::new();
    for (pages, round) in rounds {
        let all = round.player.ways.iter().flat_map(|way| round.choices(game.rules, way));
        let moves = all.map(|(page, decision)| (page, meaning_of(game.table.suggest(decision))));
        let moves = moves.unique().sorted().collect_vec();
        let certain =
            moves.chunk_by(|a, b| a.0 == b.0).filter_map(|it| it.iter().exactly_one().ok());
        samples
            .extend(certain.map(|&(page, meaning)| (round.passage(pages, page, is_wide), meaning)));
    }
    samples
}

fn endings<'a>(
    game: &Game,
    rounds: &[&'a Recorded<'a>],
    is_wide: bool,
) -> Vec<(Passage<'a>, Meaning)> {
    let sample = |(pages, round): &&'a Recorded<'a>| {
        let signs = round
            .player
            .ways
            .iter()
            .map(|way| game.rules.settle(way.hand, round.dealers_hand()).sign());
        Some((round.passage(pages, round.end.page, is_wide), signs.dedup().exactly_one().ok()?))
    };
    rounds.iter().filter(|(_, round)| !round.is_asking).filter_map(sample).collect()
}

/// Where the legend's clues have numbers in them.
fn columns(
    legend: &Legend,
    samples: &[(Passage, Meaning)],
) -> impl Iterator<Item = Column> + use<> {
    let mut columns = Vec::new();
    for (passage, _) in samples {
        for token in legend.tokens_in(passage) {
            let fields = passage.page.fields.iter();
            columns.extend(fields.filter_map(|it| {
                Some((it.slots[0], it.values.iter().position(|&at| at == token)?))
            }));
        }
    }
    columns.into_iter()
}

/// The commonest lines that have facts, each up to its last, with their roles in place of them.
fn lines_of_cards(rounds: &[&Recorded]) -> Vec<String> {
    let mut lines = Vec::new();
    for (pages, round) in rounds {
        let line_of = |fact: &Fact| (fact.at.page, pages[fact.at.page].fields[fact.field].line);
        for facts in round.facts.chunk_by(|a, b| line_of(a) == line_of(b)) {
            let (page, mut text) = (&pages[facts[0].at.page], String::new());
            let mut from = page.tokens[line_of(&facts[0]).1].bytes.start;
            for fact in facts {
                let seat = if fact.seat == Seat::Player { "player" } else { "dealer" };
                text += &page.text[from..page.tokens[fact.at.token].bytes.start];
                text += &match fact.role {
                    Role::Total(_) => format!("{{{seat}_total}}"),
                    Role::Hand(_) => format!("{{{seat}_hand}}"),
                    Role::Draws(_) => format!("{{{seat}_draws}}"),
                    Role::Upcard => "{upcard}".into(),
                    Role::Card(_) | Role::Word => format!("{{{seat}_card}}"),
                };
                from = page.tokens[fact.end - 1].bytes.end;
            }
            let closing = page.text[from..].chars().take_while(|&c| "])}'".contains(c));
            lines.push((
                facts.iter().map(|it| it.role).collect_vec(),
                (text + &closing.collect::<String>())
                    .replace(|c| SUIT_MARKS.contains(c), "")
                    .split_whitespace()
                    .join(" "),
            ));
        }
    }
    let counts = lines.iter().counts();
    let commonest = lines.iter().unique().sorted_by_key(|it| std::cmp::Reverse(counts[it]));
    commonest
        .unique_by(|(roles, _)| roles)
        .take(MOST_LINES_OF_CARDS)
        .map(|(_, it)| it.clone())
        .collect()
}
