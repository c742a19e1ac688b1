//! Which words go with each suggestion, and with each result.

use std::ops::Range;

use foldhash::HashMap;
use itertools::Itertools;

use super::meaning::remark_at;
use super::page::Page;
use super::roles::Fact;
use super::tokens::{LINE_END, Symbol};

/// What stands for a card, a hand or a total, and for the end of a passage.
const FACT: Symbol = 1;
const END: Symbol = 2;
const LONGEST_CLUE: usize = 6;
/// A text that was seen less often than this could go with its meaning by chance.
const LEAST_SEEN: usize = 3;

/// A move or a result as a number: 1 for a hit or a win, -1 for a stay or a loss, 0 for a tie.
pub type Meaning = i8;

/// Some of a page, with its facts masked.
pub struct Passage<'a> {
    pub page: &'a Page,
    pub tokens: Range<usize>,
    symbols: Vec<Symbol>,
    /// The token that each symbol stands for, unless it is a mask or a line's end.
    sources: Vec<Option<usize>>,
    /// Whether a remark such as `You busted.` was left out. Its own words say what that means, and
    /// it must not make a wrong result beside it look like a text of its own.
    has_a_remark: bool,
}

/// A run of words and marks that has a meaning.
pub struct Clue {
    symbols: Vec<Symbol>,
    pub meaning: Meaning,
    /// As it is printed, with the words that always come around it.
    pub text: String,
    /// Whether its meaning hardly ever comes without it.
    is_usual: bool,
}

pub struct Legend {
    /// Whether its clues may stand above the line of the last fact.
    pub is_wide: bool,
    pub clues: Vec<Clue>,
}

impl<'a> Passage<'a> {
    /// `facts` are those of the page. Unless `is_wide`, it begins with the line of the last one, so
    /// that a line of state which is printed after each card counts only once.
    pub fn new(page: &'a Page, mut tokens: Range<usize>, facts: &[Fact], is_wide: bool) -> Self {
        if let Some(last) = facts.last().filter(|_| !is_wide) {
            tokens.start = tokens.start.max(page.fields[last.field].line);
        }
        let (mut symbols, mut sources) = (vec![LINE_END], vec![None]);
        let mut remark_ends = 0;
        for at in tokens.clone() {
            let words = page.tokens[at..tokens.end].iter().map(|it| &page.text[it.bytes.clone()]);
            remark_ends =
                remark_at(words).map_or(remark_ends, |length| remark_ends.max(at + length));
            let symbol = match facts.iter().find(|fact| fact.tokens().contains(&at)) {
                None if at < remark_ends => continue,
                Some(fact) if fact.at.token < at => continue,
                Some(_) => FACT,
                None => page.tokens[at].symbol,
            };
            symbols.push(symbol);
            sources.push((symbol > END).then_some(at));
        }
        symbols.push(END);
        Self { page, tokens, symbols, sources, has_a_remark: remark_ends > 0 }
    }

    /// Whether its last two lines with facts have as many words, and their facts in the same places.
    pub fn ends_in_two_lines_alike(&self) -> bool {
        let lines = self.symbols.rsplit(|&it| it == LINE_END).filter(|it| it.contains(&FACT));
        let mut forms = lines.map(|line| line.iter().map(|&it| it == FACT));
        forms.next_tuple().is_some_and(|(last, above)| last.eq(above))
    }

    /// Each run within a line that has no fact inside it, and all that follows the last fact's line
    /// if that has nothing but `usual` words, as where a result is left out.
    fn runs(&self, usual: &[Symbol]) -> impl Iterator<Item = Range<usize>> {
        let length = self.symbols.len();
        let from = move |start: usize| {
            let edge = (start + 1..length).find(|&at| self.symbols[at] <= END).unwrap_or(start);
            (start + 1..=(edge + 1).min(start + LONGEST_CLUE)).map(move |end| start..end)
        };
        let last_fact = self.symbols.iter().rposition(|&it| it == FACT).unwrap_or(0);
        let tail =
            (last_fact..length).find(|&at| self.symbols[at] == LINE_END).map(|at| at..length);
        let tail =
            tail.filter(|tail| self.symbols[tail.clone()].iter().all(|it| usual.contains(it)));
        // An empty result shows as a fact at the end of a line, or an empty line.
        let says_something = |run: &Range<usize>| {
            self.symbols[run.clone()].iter().any(|&it| it > END)
                || run.len() == 2 && self.symbols[run.end - 1] != FACT
        };
        (0..length).flat_map(from).filter(says_something).chain(tail)
    }

    fn tokens_of(&self, clue: &Clue) -> Option<impl Iterator<Item = usize>> {
        let start = self.symbols.windows(clue.symbols.len()).position(|run| run == clue.symbols)?;
        Some(self.sources.iter().skip(start).take(clue.symbols.len()).flatten().copied())
    }

    fn text_of(&self, run: Range<usize>) -> String {
        let tokens = self.sources.iter().take(run.end).skip(run.start).flatten().collect_vec();
        // What stands before a remark that was left out is no part of the text.
        let text = tokens.chunk_by(|a, b| **a + 1 == **b).last();
        let text = text.map_or("", |it| self.page.text_of(*it[0]..*it[it.len() - 1] + 1));
        let text = text.trim_start_matches([']', ')']).trim_matches([',', ' ']);
        text.strip_prefix("- ")
            .or(text.strip_prefix(". "))
            .or(text.strip_prefix(": "))
            .unwrap_or(text)
            .split_whitespace()
            .join(" ")
    }
}

impl Legend {
    /// `samples` gives the passages, narrow or wide, with what each should mean. `None` if nothing
    /// tells one meaning from another.
    pub fn learn<'a>(samples: impl Fn(bool) -> Vec<(Passage<'a>, Meaning)>) -> Option<Self> {
        let [narrow, wide] = [false, true].map(|is_wide| clues(&samples(is_wide)));
        // More text always explains a little more, by chance.
        let is_wide = 2 * wide.1 < narrow.1;
        let (clues, _) = if is_wide { wide } else { narrow };
        (!clues.iter().map(|clue| clue.meaning).all_equal()).then_some(Self { is_wide, clues })
    }

    pub fn tokens_in(&self, passage: &Passage) -> impl Iterator<Item = usize> {
        self.clues.iter().filter_map(|clue| passage.tokens_of(clue)).flatten()
    }

    /// The clue that gives the passage's meaning. The error says whether there were any at all.
    pub fn read(&self, passage: &Passage) -> Result<&Clue, bool> {
        let found = self.clues.iter().filter(|clue| passage.tokens_of(clue).is_some());
        let found = found.max_set_by_key(|clue| clue.is_usual);
        let first = found.first().ok_or(false)?;
        found.iter().all(|it| it.meaning == first.meaning).then_some(*first).ok_or(true)
    }
}

/// First the runs that always have one meaning, the commonest first. Samples that are then left have
/// a text that stands for two things, and it is given its usual meaning, so that the other is a
/// fault. Also returns how many those were.
fn clues(samples: &[(Passage, Meaning)]) -> (Vec<Clue>, usize) {
    let mut places = HashMap::<&[Symbol], Vec<(usize, Range<usize>)>>::default();
    let mut usual = samples.first().map_or(Vec::new(), |(it, _)| it.symbols.clone());
    usual.retain(|symbol| samples.iter().all(|(it, _)| it.symbols.contains(symbol)));
    for (index, (passage, _)) in samples.iter().enumerate() {
        for run in passage.runs(&usual) {
            let seen = places.entry(&passage.symbols[run.clone()]).or_default();
            seen.extend(seen.last().is_none_or(|(last, _)| *last != index).then_some((index, run)));
        }
    }
    let mut runs = places.into_iter().filter(|(_, seen)| seen.len() >= LEAST_SEEN).collect_vec();
    runs.sort_by_key(|(symbols, seen)| (symbols.len(), seen[0].0, seen[0].1.start));
    let (mut clues, mut is_read, mut misread) = (Vec::new(), vec![false; samples.len()], 0);
    for is_pure in [true, false] {
        misread = samples
            .iter()
            .zip(&is_read)
            .filter(|((it, _), is_read)| !it.has_a_remark && !**is_read)
            .count();
        loop {
            let gain = |&((_, seen), meaning): &(&(_, Vec<(usize, _)>), Meaning)| {
                let (mut new, mut wrong, mut is_needed) = (0_usize, 0, false);
                for &(index, _) in seen {
                    let (passage, is_right) = (&samples[index].0, samples[index].1 == meaning);
                    wrong += usize::from(!is_right);
                    new += usize::from(is_right && !is_read[index]);
                    is_needed |= is_right && !is_read[index] && !passage.has_a_remark;
                }
                if !is_needed || is_pure && wrong > 0 { 0 } else { new.saturating_sub(wrong) }
            };
            let best = runs.iter().cartesian_product([-1, 0, 1]).max_set_by_key(gain);
            let Some(&((symbols, seen), meaning)) = best.first() else { break };
            let of_meaning = samples.iter().filter(|(_, it)| *it == meaning).count();
            if gain(&best[0]) < LEAST_SEEN.max(if is_pure { 0 } else { of_meaning / 8 }) {
                break;
            }
            let texts = best
                .iter()
                .filter(|((_, its), _)| its.iter().map(|it| it.0).eq(seen.iter().map(|it| it.0)));
            let texts = texts.map(|((_, seen), _)| samples[seen[0].0].0.text_of(seen[0].1.clone()));
            let text = texts
                .max_by_key(|it| {
                    (["[", "(", ", ", ". ", "! ", "? "].map(|end| !it.contains(end)), it.len())
                })
                .unwrap_or_default();
            let is_usual = 10
                * seen.iter().filter(|(index, _)| samples[*index].1 == meaning).count()
                >= 9 * of_meaning;
            clues.push(Clue { symbols: symbols.to_vec(), meaning, text, is_usual });
            seen.iter().for_each(|(index, _)| is_read[*index] |= samples[*index].1 == meaning);
        }
    }
    (clues, misread)
}
