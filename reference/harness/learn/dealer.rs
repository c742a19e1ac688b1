//! The end of a round: the dealer's draws and the result.
//!
//! When the dealer plays, the text is a *head*, then a text for each draw, and then the result.

use itertools::{Itertools, iproduct};

use super::player::{After, Ending};
use super::slots::{Case, Form, Hands, Seen, Typing, Typist, form};
use super::syntax::{Shape, Token, by_count, length_of_lines, most_common, shape, values};
use crate::game::{Outcome, Rules, Seat};
use crate::text::wording::{CardList, Key, Placeholder, Template};

/// One guess at how the dealer's part is laid out.
#[derive(Clone, Default)]
pub struct Layout<'a> {
    /// How many tokens the head has, after a stay and after a card that makes 21.
    heads: [usize; 2],
    /// Whether the head shows the dealer's second card.
    head_deals: bool,
    /// `None` if the draws have no text.
    draw: Option<Draw<'a>>,
    last_draw: LastDraw,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Draw<'a> {
    pattern: Shape<'a>,
    /// Whether its words may differ from one draw to the next.
    is_loose: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum LastDraw {
    #[default]
    LikeTheOthers,
    /// Only the result shows it.
    Silent,
    /// The same, where the result begins as a draw's text does.
    InTheResult,
}

impl<'a> Draw<'a> {
    fn pattern(tokens: &[Token<'a>], is_loose: bool) -> Shape<'a> {
        tokens.iter().map(|token| if is_loose { token.skeleton() } else { token.shape() }).collect()
    }

    fn begins(&self, tokens: &[Token]) -> bool {
        tokens
            .get(..self.pattern.len())
            .is_some_and(|it| Draw::pattern(it, self.is_loose) == self.pattern)
    }

    /// Each piece that has a value and comes twice in a row: of some whole lines, or of a few tokens.
    fn repeated_in(tokens: &[Token<'a>]) -> Vec<Self> {
        let line_ends = (0..tokens.len())
            .map(|lines| length_of_lines(tokens, lines))
            .take(16)
            .dedup()
            .collect_vec();
        let of_lines = (1..=6)
            .map(|lines| line_ends.windows(lines + 1).map(|it| it[0]..it[lines]).collect_vec());
        let within_a_line = (2..=16)
            .map(|length| (0..tokens.len().min(40)).map(|at| at..at + length).collect_vec());
        let pieces = iproduct!([false, true], of_lines.chain(within_a_line).enumerate());
        let first_repeated =
            |(is_loose, (index, ranges)): (bool, (usize, Vec<std::ops::Range<usize>>))| {
                ranges.into_iter().find_map(|range| {
                    let piece = tokens.get(range.clone())?;
                    let draw = Self { pattern: Self::pattern(piece, is_loose), is_loose };
                    let is_whole = index < 6 || !draw.pattern.contains(&"\n");
                    (is_whole
                        && values(piece).next().is_some()
                        && draw.begins(&tokens[range.end..]))
                    .then_some(draw)
                })
            };
        pieces.filter_map(first_repeated).collect()
    }
}

impl<'a> Layout<'a> {
    /// The plainest first.
    pub fn candidates(endings: &[Ending<'a>]) -> Vec<Self> {
        let texts = |after| endings.iter().filter(move |it| it.0 == after).map(|it| it.1.tokens);
        let draws = by_count(texts(After::Stay).flat_map(Draw::repeated_in));
        let draws =
            draws.into_iter().filter(|it| 6 * it.1 > texts(After::Stay).count()).map(|it| it.0);
        let mut layouts = Vec::new();
        for draw in draws.sorted_by_key(|draw| draw.is_loose).take(8) {
            let [after_stay, after_21] = [After::Stay, After::Hit].map(|after| {
                let starts =
                    texts(after).filter_map(|it| (0..it.len()).find(|&at| draw.begins(&it[at..])));
                let start = most_common(starts).unwrap_or(0);
                [start, start + draw.pattern.len()]
            });
            let last_draws = [LastDraw::LikeTheOthers, LastDraw::InTheResult, LastDraw::Silent];
            for (stay, of_21, last_draw, head_deals) in
                iproduct!(after_stay, after_21, last_draws, [false, true])
            {
                let layout =
                    Self { heads: [stay, of_21], head_deals, draw: Some(draw.clone()), last_draw };
                layouts.extend((stay > 0 || !head_deals).then_some(layout));
            }
        }
        let lines_in = |after| {
            (0..3).map(move |lines| most_common(texts(after).map(|it| length_of_lines(it, lines))))
        };
        // Most hits that end a round are busts, which have no head. Those that make 21 are longer.
        let longest =
            texts(After::Hit).max_by_key(|it| it.iter().filter(|it| it.text == "\n").count());
        let of_21 = (0..3).map(|lines| length_of_lines(longest.unwrap_or_default(), lines));
        let heads = iproduct!(lines_in(After::Stay).flatten(), of_21).unique();
        layouts.extend(heads.map(|heads| Self { heads: heads.into(), ..Self::default() }));
        layouts
    }

    /// The head, the draws and the result.
    fn split(&self, after: After, tokens: &'a [Token<'a>]) -> Option<Pieces<'a>> {
        let (head, rest) =
            tokens.split_at_checked(self.heads[usize::from(after != After::Stay)])?;
        let Some(draw) = &self.draw else {
            return Some(Pieces { head, draws: Vec::new(), result: rest });
        };
        let mut draws =
            rest.chunks(draw.pattern.len()).take_while(|it| draw.begins(it)).collect_vec();
        if self.last_draw == LastDraw::InTheResult {
            draws.pop()?;
        }
        Some(Pieces { head, result: &rest[draws.len() * draw.pattern.len()..], draws })
    }
}

struct Pieces<'a> {
    head: &'a [Token<'a>],
    draws: Vec<&'a [Token<'a>]>,
    result: &'a [Token<'a>],
}

/// An ending in which the dealer may play, as far as it has been explained.
struct Play<'a> {
    /// Which of the endings it is.
    index: usize,
    after: After,
    pieces: Pieces<'a>,
    ways: Vec<Hands>,
    texts: Seen,
}

fn drawn(rules: Rules, ways: &[Hands]) -> Vec<Hands> {
    ways.iter()
        .filter(|way| way.dealer_draws(rules))
        .flat_map(|way| way.dealt(Seat::Dealer))
        .collect()
}

/// For a dealer whose draws have no text: one way to each last total, and each hand that is listed.
fn finished(rules: Rules, ways: &[Hands], listed: &[CardList]) -> Vec<Hands> {
    let Some(first) = ways.first() else { return Vec::new() };
    let (mut open, mut hands) = (vec![first.clone()], Vec::new());
    while !open.is_empty() {
        let score =
            |way: &Hands| (rules.hand(&way.dealer).total(), rules.hand(&way.dealer).is_soft());
        open = drawn(rules, &open).into_iter().unique_by(score).collect();
        hands.extend(
            open.iter()
                .map(|way| way.dealer.clone())
                .filter(|it| !rules.dealer_hits(rules.hand(it))),
        );
    }
    let is_played_out = |hand: &&CardList| {
        hand.starts_with(&first.dealer)
            && (1..=hand.len())
                .all(|count| rules.dealer_hits(rules.hand(&hand[..count])) == (count < hand.len()))
    };
    let hands = hands
        .iter()
        .unique_by(|it| rules.hand(it).total())
        .chain(listed.iter().filter(is_played_out));
    iproduct!(hands.collect_vec(), ways)
        .map(|(dealer, way)| Hands { dealer: dealer.clone(), ..way.clone() })
        .collect()
}

/// The texts of all the endings that `layout` explains.
pub fn texts<'a>(typist: Typist, layout: &Layout<'a>, endings: &[Ending<'a>]) -> Option<Seen> {
    let (rules, dealers) = (typist.rules, Typist { seat: Seat::Dealer, ..typist });
    let play = |(index, (after, case)): (usize, &Ending<'a>)| {
        let ways = case.ways.iter().filter(|way| way.dealer_draws(rules)).cloned().collect_vec();
        let pieces = layout.split(*after, case.tokens).filter(|_| !ways.is_empty())?;
        Some(Play { index, after: *after, pieces, ways, texts: Vec::new() })
    };
    let mut plays = endings.iter().enumerate().filter_map(play).collect_vec();

    for (after, key) in [(After::Stay, Key::Stayed), (After::Hit, Key::Reached21)] {
        let (key, typist) =
            if layout.head_deals { (Key::DealerSecondCard, dealers) } else { (key, typist) };
        let mut own = plays.iter_mut().filter(|play| play.after == after).collect_vec();
        own.iter_mut()
            .filter(|_| layout.head_deals)
            .for_each(|play| play.ways = drawn(rules, &play.ways));
        let cases =
            own.iter().map(|play| Case { tokens: play.pieces.head, ways: play.ways.clone() });
        // Most hits that could have made 21 are busts, which must not outvote those that did.
        let has_21 = |case: &Case| {
            values(case.tokens).next().is_none() || values(case.tokens).contains(&"21")
        };
        let (sure, unsure): (Vec<_>, _) =
            cases.partition(|case| after == After::Stay || has_21(case));
        let typing = typist.typing(if sure.is_empty() { &unsure } else { &sure }, &[]);
        own.into_iter().for_each(|play| play.take(typist, key, play.pieces.head, &typing));
    }
    if layout.draw.is_some() {
        let first_draw = |play: &Play<'a>| {
            Some(Case { tokens: play.pieces.draws.first()?, ways: drawn(rules, &play.ways) })
        };
        let typing = dealers.typing(
            &plays.iter().filter(|it| it.after == After::Stay).filter_map(first_draw).collect_vec(),
            &[],
        );
        let shows_the_card = |it: &Template| it.holds(&Placeholder::showing(Seat::Dealer));
        typing.iter().flatten().find(|it| shows_the_card(it))?;
        for play in &mut plays {
            for draw in play.pieces.draws.clone() {
                play.ways = drawn(rules, &play.ways);
                play.take(dealers, Key::Card(Seat::Dealer), draw, &typing);
            }
        }
    }
    for Play { ways, pieces, texts, .. } in &mut plays {
        if layout.draw.is_none() {
            *ways = finished(
                rules,
                ways,
                &ways
                    .first()
                    .map_or(Vec::new(), |it| typist.listed_hands(pieces.result, &it.dealer)),
            );
        } else if layout.last_draw != LastDraw::LikeTheOthers {
            *ways = drawn(rules, ways);
            texts.push((Key::LastCard(Seat::Dealer), Form::new()));
        }
        ways.retain(|way| !way.dealer_draws(rules));
    }
    plays.retain(|play| !play.ways.is_empty());
    results(typist, plays, endings)
}

impl<'a> Play<'a> {
    fn take(&mut self, typist: Typist, key: Key, tokens: &'a [Token<'a>], typing: &Typing) {
        self.ways = typist.apply(typing, Case { tokens, ways: std::mem::take(&mut self.ways) });
        self.texts.push((key, form(tokens, typing)));
    }
}

/// The typing of each shape of result, from the commonest down.
#[derive(Default)]
struct ResultTypings<'a>(Vec<(Shape<'a>, Typing)>);

impl<'a> ResultTypings<'a> {
    /// A rare shape takes hints from a common one with as many slots.
    fn learn(&mut self, typist: Typist, cases: &[Case<'a>]) {
        for (wanted, _) in by_count(cases.iter().map(|case| shape(case.tokens))) {
            let alike =
                cases.iter().filter(|case| shape(case.tokens) == wanted).cloned().collect_vec();
            let typing = typist.typing(&alike, self.of(alike[0].tokens).map_or(&[], |hints| hints));
            self.0.retain(|known| known.0 != wanted);
            self.0.push((wanted, typing));
        }
    }

    fn of(&self, tokens: &[Token]) -> Option<&Typing> {
        let same_shape = self
            .0
            .iter()
            .find(|known| known.0.iter().copied().eq(tokens.iter().map(|it| it.shape())));
        // A result that runs on into the next round's blackjack has slots too, but no meanings.
        let meanings =
            |typing: &Typing| typing.iter().flatten().filter(|it| it.has_values()).count();
        let same_slots =
            self.0.iter().rev().filter(|known| known.1.len() == values(tokens).count());
        same_shape.or_else(|| same_slots.max_by_key(|known| meanings(&known.1))).map(|it| &it.1)
    }

    /// `None` unless the text and what came before it leave just one outcome.
    fn text(&self, typist: Typist, case: Case<'a>) -> Option<(Key, Form)> {
        let (tokens, typing) = (case.tokens, self.of(case.tokens)?);
        let outcomes = typist
            .apply(typing, case)
            .iter()
            .map(|way| way.outcome(typist.rules))
            .unique()
            .collect_vec();
        // Two cards that are not shown may also be two aces that bust, but that is far rarer.
        let outcome = match outcomes[..] {
            [outcome] => outcome,
            [Outcome::Blackjack, Outcome::Busted] | [Outcome::Busted, Outcome::Blackjack] => {
                Outcome::Blackjack
            }
            _ => return None,
        };
        Some((Key::Result { outcome, doubled: false }, form(tokens, typing)))
    }
}

/// Only after a stay is it certain that the dealer plays, so those results are learnt first.
fn results<'a>(typist: Typist, plays: Vec<Play<'a>>, endings: &[Ending<'a>]) -> Option<Seen> {
    let case = |play: &Play<'a>| Case { tokens: play.pieces.result, ways: play.ways.clone() };
    let (mut typings, mut texts, mut explained) =
        (ResultTypings::default(), Vec::new(), Vec::new());
    typings.learn(
        typist,
        &plays.iter().filter(|play| play.after == After::Stay).map(case).collect_vec(),
    );
    for play in plays {
        if let Some(result) = typings.text(typist, case(&play)) {
            explained.push(play.index);
            texts.extend(play.texts.into_iter().chain([result]));
        }
    }
    let stays = endings.iter().filter(|it| it.0 == After::Stay).count();
    (2 * explained.len() > stays).then_some(())?;

    let rest = endings
        .iter()
        .enumerate()
        .filter(|(index, it)| it.0 != After::Stay && !explained.contains(index));
    let without_dealer = rest.map(|(_, (_, case))| {
        let ways = case.ways.iter().filter(|way| !way.dealer_draws(typist.rules));
        Case { ways: ways.cloned().collect(), tokens: case.tokens }
    });
    let cases = without_dealer.filter(|case| !case.ways.is_empty()).collect_vec();
    typings.learn(typist, &cases);
    texts.extend(cases.into_iter().filter_map(|case| typings.text(typist, case)));
    Some(texts)
}
