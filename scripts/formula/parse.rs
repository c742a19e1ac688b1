//! Reads a formula.

use anyhow::{Context, Result, bail, ensure};

use crate::formula::{Formula, MOST_NODES, Node};
use crate::language::{Language, Notation, Operator};

pub fn parse(text: &str, Notation { language, names }: &Notation) -> Result<Formula> {
    let mut parser = Parser { rest: text, language: *language, names, nodes: Vec::new() };
    let parsed = (|| {
        ensure!(text.matches('(').count() <= MOST_NODES, "it has too many brackets");
        parser.operation(0)?;
        ensure!(parser.rest.is_empty(), "expected an operator at {:?}", parser.rest);
        Formula::new(&parser.nodes).context("it is too long")
    })();
    parsed.with_context(|| format!("cannot read the formula {text:?}"))
}

struct Parser<'a> {
    rest: &'a str,
    language: Language,
    names: &'a [String],
    nodes: Vec<Node>,
}

impl Parser<'_> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    /// Reads as far as operators bind at least as tightly as `loosest`.
    fn operation(&mut self, loosest: u8) -> Result<()> {
        let (language, left) = (self.language, self.nodes.len());
        self.operand()?;
        // `<<` and `>>` come first, so that neither is read as a comparison.
        let symbols = Operator::ALL.map(|operator| (operator, language.symbol(operator)));
        let mut has_compared = false;
        while let Some((operator, symbol)) = (symbols.into_iter().chain([(Operator::Less, ">")]))
            .find(|&(it, symbol)| language.precedence(it) >= loosest && self.eat(symbol))
        {
            let compares = operator == Operator::Less;
            ensure!(!(compares && has_compared) || language == Language::C, "it compares twice");
            has_compared |= compares;
            let right = self.nodes.len();
            self.operation(language.precedence(operator) + 1)?;
            if symbol == ">" {
                self.nodes[left..].rotate_left(right - left);
            }
            self.nodes.push(Node::Operator(operator));
        }
        Ok(())
    }

    fn operand(&mut self) -> Result<()> {
        if self.eat("(") {
            // In Rust a comparison is no number, so none may stand in brackets.
            self.operation(u8::from(self.language == Language::Rust))?;
            ensure!(self.eat(")"), "expected ) at {:?}", self.rest);
            return Ok(());
        }
        let in_word = |c: char| c.is_alphanumeric() || "_[]".contains(c);
        let (word, rest) =
            self.rest.split_at(self.rest.find(|c| !in_word(c)).unwrap_or(self.rest.len()));
        self.nodes.push(match (self.names.iter().position(|name| name == word), word.parse()) {
            (Some(index), _) => Node::Variable(index as u8),
            (_, Ok(number)) => Node::Number(number),
            _ => bail!(
                "expected a number up to {} or one of {} at {:?}",
                u16::MAX,
                self.names.join(", "),
                self.rest
            ),
        });
        self.rest = rest;
        Ok(())
    }
}
