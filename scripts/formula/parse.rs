//! Reads a formula.

use anyhow::{Context, Result, bail, ensure};

use crate::formula::{Formula, MOST_NODES, Node, Operator};

pub fn parse(text: &str, names: &[String]) -> Result<Formula> {
    let mut parser = Parser { rest: text, names, nodes: Vec::new() };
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
        self.operand()?;
        let operators = || Operator::ARITHMETIC.into_iter().chain([Operator::Less]);
        while let Some(operator) = operators()
            .find(|operator| operator.precedence() >= loosest && self.eat(operator.symbol()))
        {
            self.operation(operator.precedence() + 1)?;
            self.nodes.push(Node::Operator(operator));
        }
        Ok(())
    }

    fn operand(&mut self) -> Result<()> {
        if self.eat("(") {
            self.operation(Operator::Or.precedence())?;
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
