//! TOML values that know their key and their place, so that every error can say where it is.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use toml::Spanned;
use toml::de::DeValue;
pub(crate) use zeddy_session::closest;

/// A fault in a scenario file.
#[derive(Debug)]
pub(crate) struct Problem {
    pub at: usize,
    pub message: String,
}

pub(crate) type Result<T> = std::result::Result<T, Problem>;

#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    /// An item of a list has the list's key.
    pub key: &'a str,
    pub at: usize,
    spanned: &'a Spanned<DeValue<'a>>,
    /// Where the text that was parsed begins in the file.
    offset: usize,
}

/// A table whose keys are all known.
pub(crate) struct Table<'a> {
    node: Node<'a>,
    pub entries: Vec<Node<'a>>,
}

impl<'a> Node<'a> {
    pub(crate) fn root(spanned: &'a Spanned<DeValue<'a>>, offset: usize) -> Self {
        Self {
            key: "",
            at: offset,
            offset,
            spanned,
        }
    }

    pub(crate) fn value(self) -> &'a DeValue<'a> {
        self.spanned.get_ref()
    }

    /// The same value, as if it stood under another key.
    pub(crate) fn with_key(self, key: &'a str) -> Self {
        Self { key, ..self }
    }

    pub(crate) fn span(self) -> Range<usize> {
        let span = self.spanned.span();
        self.offset + span.start..self.offset + span.end
    }

    pub(crate) fn problem(self, message: impl Display) -> Problem {
        Problem {
            at: self.at,
            message: message.to_string(),
        }
    }

    pub(crate) fn must_be(self, wanted: impl Display) -> Problem {
        let found = match self.value() {
            DeValue::String(text) => format!(
                "the string \"{}\"",
                text.chars().take(40).collect::<String>().escape_debug()
            ),
            DeValue::Integer(number) => number.to_string(),
            DeValue::Float(number) => number.to_string(),
            DeValue::Boolean(truth) => truth.to_string(),
            DeValue::Datetime(_) => "a date".into(),
            DeValue::Array(_) => "a list".into(),
            DeValue::Table(_) => "a table".into(),
        };
        self.problem(format!("`{}` must be {wanted}, not {found}", self.key))
    }

    pub(crate) fn string(self) -> Result<&'a str> {
        self.value()
            .as_str()
            .ok_or_else(|| self.must_be("a string in quotes"))
    }

    /// A string, or a whole number as its digits, since `reply = 5` can mean only one thing.
    pub(crate) fn word(self) -> Result<String> {
        self.as_integer().map_or_else(
            || self.string().map(Into::into),
            |number| Ok(number.to_string()),
        )
    }

    /// [`Self::word`], or a number with a fraction as the file spells it, so that no digit is lost.
    pub(crate) fn typed(self) -> Result<String> {
        match self
            .value()
            .as_float()
            .filter(|_| self.as_number().is_some())
        {
            Some(float) => Ok(float.as_str().to_uppercase()),
            None => self.word(),
        }
    }

    pub(crate) fn parse<T: FromStr<Err: Display>>(self) -> Result<T> {
        self.word()?.parse().map_err(|error| self.problem(error))
    }

    pub(crate) fn boolean(self) -> Result<bool> {
        self.value()
            .as_bool()
            .ok_or_else(|| self.must_be("true or false"))
    }

    pub(crate) fn as_integer(self) -> Option<i64> {
        let integer = self.value().as_integer()?;
        i64::from_str_radix(integer.as_str(), integer.radix()).ok()
    }

    pub(crate) fn as_number(self) -> Option<f64> {
        let float = self
            .value()
            .as_float()
            .and_then(|float| float.as_str().parse::<f64>().ok());
        float
            .filter(|float| float.is_finite())
            .or(self.as_integer().map(|integer| integer as f64))
    }

    pub(crate) fn integer<T>(self, range: RangeInclusive<T>) -> Result<T>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let number = self
            .as_integer()
            .and_then(|number| T::try_from(number).ok());
        let wanted = || format!("a whole number from {} to {}", range.start(), range.end());
        number
            .filter(|number| range.contains(number))
            .ok_or_else(|| self.must_be(wanted()))
    }

    /// The value that goes with this node's string.
    pub(crate) fn choice<T: Clone>(self, choices: &[(&str, T)]) -> Result<T> {
        let word = self.string()?;
        let choice = choices
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(word));
        choice.map(|(_, value)| value.clone()).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
            self.problem(format!(
                "`{}` can't be \"{word}\"; {}",
                self.key,
                advice(word, &names)
            ))
        })
    }

    /// Reads each item of a list. A value that is not in a list counts as a list of one.
    pub(crate) fn each<T>(self, read: impl FnMut(Self) -> Result<T>) -> Result<Vec<T>> {
        let item = |spanned: &'a Spanned<DeValue<'a>>| Self {
            at: self.offset + spanned.span().start,
            spanned,
            ..self
        };
        let items: Vec<_> = self
            .value()
            .as_array()
            .map_or(vec![self], |items| items.iter().map(item).collect());
        self.unless_empty(items)?.into_iter().map(read).collect()
    }

    /// A table's entries, whatever their keys, in the file's order.
    pub(crate) fn entries(self) -> Result<Vec<Self>> {
        let table = self
            .value()
            .as_table()
            .ok_or_else(|| self.must_be("a table, as in { KEY = VALUE }"))?;
        let nodes = table.iter().map(|(key, spanned)| Self {
            key: key.get_ref(),
            at: self.offset + key.span().start,
            spanned,
            ..self
        });
        let mut nodes: Vec<_> = nodes.collect();
        nodes.sort_by_key(|node| node.at);
        self.unless_empty(nodes)
    }

    pub(crate) fn table(self, known: &[&str]) -> Result<Table<'a>> {
        self.table_with(known, |_| None)
    }

    /// `misplaced` may say where an unknown key does belong.
    pub(crate) fn table_with(
        self,
        known: &[&str],
        misplaced: fn(&str) -> Option<String>,
    ) -> Result<Table<'a>> {
        let entries = self.entries()?;
        match entries.iter().find(|entry| !known.contains(&entry.key)) {
            Some(entry) => {
                let help = misplaced(entry.key).unwrap_or_else(|| advice(entry.key, known));
                Err(entry.problem(format!("unknown key `{}`; {help}", entry.key)))
            }
            None => Ok(Table {
                node: self,
                entries,
            }),
        }
    }

    /// An empty list or table would be a check that can't fail.
    fn unless_empty(self, nodes: Vec<Self>) -> Result<Vec<Self>> {
        if nodes.is_empty() {
            return Err(self.problem(format!(
                "`{}` is empty; fill it in or take it out",
                self.key
            )));
        }
        Ok(nodes)
    }
}

impl<'a> Table<'a> {
    pub(crate) fn get(&self, key: &str) -> Option<Node<'a>> {
        self.entries.iter().copied().find(|entry| entry.key == key)
    }

    pub(crate) fn read<T>(
        &self,
        key: &str,
        read: impl FnOnce(Node<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub(crate) fn require(&self, key: &str) -> Result<Node<'a>> {
        self.get(key).ok_or_else(|| {
            self.node
                .problem(format!("`{}` needs `{key}`", self.node.key))
        })
    }

    /// The entry for whichever of `keys` is there. `fix` is the advice if there are two.
    pub(crate) fn one_of(&self, keys: &[&str], fix: &str) -> Result<Option<Node<'a>>> {
        let mut found = self
            .entries
            .iter()
            .copied()
            .filter(|entry| keys.contains(&entry.key));
        match (found.next(), found.next()) {
            (Some(first), Some(second)) => Err(second.problem(format!(
                "`{}` can't go with `{}`; {fix}",
                second.key, first.key
            ))),
            (first, _) => Ok(first),
        }
    }
}

fn advice(word: &str, names: &[&str]) -> String {
    let is_abbreviation = |name: &&str| word.len() >= 3 && name.starts_with(word);
    match closest(word, names.iter().copied()).or(names.iter().copied().find(is_abbreviation)) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("use one of `{}`", names.join("`, `")),
    }
}
