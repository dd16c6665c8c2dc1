//! The text of a saved web page. A full HTML parser would lose the source positions that errors
//! point at, and would take the `<B` of an unescaped `IF A<B THEN` for a tag.

use std::collections::HashSet;

use super::passage::Passage;
use super::rows;
use crate::diagnostic::Findings;

/// Elements whose start or end begins a new line.
const BLOCKS: &str = "address article aside blockquote body br center dd details div dl dt \
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr html li main nav ol p pre section \
    summary table tbody textarea tr ul";
/// Elements whose contents are not shown.
const HIDDEN: [&str; 6] = ["script", "style", "title", "template", "svg", "noscript"];
/// Other elements that have no end tag, as old pages spell them.
const EMPTY: [&str; 5] = ["IMG", "META", "LINK", "INPUT", "TD"];
/// Text that begins with one of these is a page, or a part of one.
const OPENINGS: [&str; 3] = ["<!doctype", "<!--", "<?xml"];

/// The page's visible text, or only its preformatted parts if the listing is in those. With it
/// is the offset of each such part. None if the source is not HTML.
pub(crate) fn listing_text(source: &str, findings: &mut Findings) -> Option<(Passage, Vec<usize>)> {
    if !is_html(source) {
        return None;
    }
    let Page {
        visible,
        preformatted,
        has_other_text,
        pre_starts,
        ..
    } = Page::read(source);
    if !preformatted.text.lines().any(rows::is_surely_basic) {
        return Some((visible, Vec::new()));
    }
    if has_other_text {
        findings.file_note("this is a web page: the text outside <pre> was skipped".to_owned());
    }
    Some((preformatted, pre_starts))
}

/// Whether the source opens like a page, or has a line that begins or ends with a layout tag.
fn is_html(source: &str) -> bool {
    let opens_with = |opening: &str| starts_with_ignoring_case(source.trim_start(), opening);
    let is_layout = |text| tag_at(text).is_some_and(|tag| is_block(tag.name));
    let ends_in_break = |line: &str| {
        ["<br>", "<br/>", "<br />"]
            .iter()
            .any(|tag| line.ends_with(tag))
    };
    // Markdown may have tags too, and keeps its listing in a fence.
    opens_with(OPENINGS[0])
        || !["\n```", " ```"].iter().any(|fence| source.contains(fence))
            && (OPENINGS.into_iter().any(opens_with)
                || source
                    .lines()
                    .map(str::trim)
                    .any(|line| is_layout(line) || ends_in_break(line)))
}

fn is_block(name: &str) -> bool {
    BLOCKS
        .split(' ')
        .any(|block| block.eq_ignore_ascii_case(name))
}

#[derive(Default)]
struct Page {
    visible: Passage,
    preformatted: Passage,
    pre_starts: Vec<usize>,
    in_pre: bool,
    has_other_text: bool,
}

impl Page {
    fn read(source: &str) -> Self {
        let ends = source
            .split("</")
            .skip(1)
            .filter_map(|rest| rest.split_once('>'));
        let closed: HashSet<&str> = ends.map(|(name, _)| name).collect();
        // Capitals in angle brackets are BASIC, unless the page shows them to be an element.
        let is_element = |tag: &Tag| {
            tag.name.starts_with(char::is_lowercase)
                || is_block(tag.name)
                || closed.contains(tag.name)
                || EMPTY.contains(&tag.name)
        };
        let mut page = Self::default();
        let mut at = 0;
        while at < source.len() {
            let rest = &source[at..];
            at += if rest.starts_with("<!--") {
                length_through(rest, "-->")
            } else if rest.starts_with("<!") || rest.starts_with("<?") {
                length_through(rest, ">")
            } else if let Some(tag) = tag_at(rest).filter(is_element) {
                page.obey(&tag, rest, at)
            } else if let Some(entity) = entity_at(rest) {
                page.push(&decoded(entity), at);
                entity.len()
            } else {
                let first = rest.ceil_char_boundary(1);
                let length = rest[first..]
                    .find(['<', '&'])
                    .map_or(rest.len(), |end| first + end);
                page.push(&rest[..length], at);
                length
            };
        }
        page
    }

    /// Acts on the tag that begins `rest`, and gives the length to skip.
    fn obey(&mut self, tag: &Tag, rest: &str, at: usize) -> usize {
        let name = tag.name.to_ascii_lowercase();
        if HIDDEN.contains(&&*name) && !tag.closes && !rest[..tag.length].ends_with("/>") {
            let closing = format!("</{name}");
            let mut starts = rest.match_indices("</").map(|(start, _)| start);
            let end = starts.find(|&start| starts_with_ignoring_case(&rest[start..], &closing));
            return end.unwrap_or(rest.len());
        }
        if is_block(&name) {
            self.push("\n", at);
        } else if name == "td" && !tag.closes {
            self.push(" ", at);
        }
        if name == "pre" {
            self.in_pre = !tag.closes;
            self.pre_starts.extend(self.in_pre.then_some(at));
        }
        tag.length
    }

    fn push(&mut self, text: &str, at: usize) {
        self.visible.push(text, at);
        if self.in_pre {
            self.preformatted.push(text, at);
        } else {
            self.has_other_text |= !text.trim().is_empty();
        }
    }
}

struct Tag<'a> {
    name: &'a str,
    closes: bool,
    length: usize,
}

fn tag_at(text: &str) -> Option<Tag<'_>> {
    let inside = text.strip_prefix('<')?;
    let (closes, inside) = inside
        .strip_prefix('/')
        .map_or((false, inside), |rest| (true, rest));
    let name_end = inside.find(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != ':')?;
    let (name, rest) = inside.split_at(name_end);
    if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
        return None;
    }
    let attributes = &rest[..attributes_length(rest)?];
    let is_bare = matches!(attributes.trim(), "" | "/");
    let has_value = ["=\"", "='"].iter().any(|start| attributes.contains(start))
        || starts_with_ignoring_case(attributes, " href=");
    let is_basic = attributes.to_ascii_uppercase().contains(" THEN ")
        && !attributes.ends_with(['"', '\''])
        || name.len() == 1 && !has_value;
    let is_tag = is_bare || attributes.starts_with(char::is_whitespace) && !is_basic;
    let length = text.len() - rest.len() + attributes.len() + 1;
    is_tag.then_some(Tag {
        name,
        closes,
        length,
    })
}

/// The length up to the `>` that ends a tag. None if another tag or a line of BASIC starts first.
fn attributes_length(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut quote = None;
    for (at, &byte) in bytes.iter().enumerate() {
        match (quote, byte) {
            (None, b'>') => return Some(at),
            (_, b'<') if quote.is_none() || bytes[at - 1] == b'\n' => return None,
            (None, b'\n') if bytes.get(at + 1).is_some_and(u8::is_ascii_digit) => return None,
            (None, b'"' | b'\'') if bytes[..at].ends_with(b"=") => quote = Some(byte),
            (Some(open), _) if byte == open => quote = None,
            _ => {}
        }
    }
    None
}

#[cfg(not(target_family = "wasm"))]
fn decoded(entity: &str) -> String {
    html_escape::decode_html_entities(entity).into()
}

/// In a web page, only the names that a listing may use: HTML's whole table is a large download.
#[cfg(target_family = "wasm")]
fn decoded(entity: &str) -> String {
    const NAMES: &str = "quot amp lt gt apos nbsp pound ldquo rdquo lsquo rsquo ndash mdash minus \
        times divide le ge ne pi uarr block uhblk lhblk blk12 copy hellip ensp emsp";
    const CHARACTERS: &str = "\"&<>'\u{A0}£“”‘’–—−×÷≤≥≠π↑█▀▄▒©…\u{2002}\u{2003}";
    let name = &entity[1..entity.len() - 1];
    let number = match name.strip_prefix("#x").or(name.strip_prefix("#X")) {
        Some(digits) => u32::from_str_radix(digits, 16).ok(),
        None => name.strip_prefix('#').and_then(|it| it.parse().ok()),
    };
    let mut named = NAMES.split(' ').zip(CHARACTERS.chars());
    let character = number.and_then(char::from_u32);
    (character.or_else(|| Some(named.find(|it| it.0 == name)?.1)))
        .map_or(entity.into(), String::from)
}

fn entity_at(text: &str) -> Option<&str> {
    let name = text.strip_prefix('&')?;
    let length = name
        .bytes()
        .take_while(|b| b.is_ascii_alphanumeric() || *b == b'#')
        .count();
    name[length..].starts_with(';').then(|| &text[..length + 2])
}

fn length_through(text: &str, end: &str) -> usize {
    text.find(end).map_or(text.len(), |at| at + end.len())
}

fn starts_with_ignoring_case(text: &str, start: &str) -> bool {
    text.get(..start.len())
        .is_some_and(|found| found.eq_ignore_ascii_case(start))
}
