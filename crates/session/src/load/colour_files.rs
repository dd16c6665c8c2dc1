//! The files that give a program colour (.col) or other characters (.chr), from beside its tape.

use std::path::{Path, PathBuf};

use roxmltree::{Document, Node};
use zeddy_addons::{Addon, Fitted, QS_CHARACTERS, Selection};
use zeddy_machine::{Input, Machine};

use crate::files::Files;

/// Eight rows for each of 128 characters.
const TABLE_SIZE: usize = 1024;
const BLACK_ON_WHITE: u8 = 0xF0;
const WHITE: u8 = 0x0F;
/// Several times what the XML for a whole table takes.
const MAX_BYTES: u64 = 2 << 20;
/// The parser follows nesting by recursion. A table's is five deep.
const DEEPEST_NESTING: i32 = 100;

const MARKUP: &str =
    "it is a web page or other markup; if it was downloaded, fetch the file itself";

type Table = [u8; TABLE_SIZE];

/// What the files beside a program hold, as far as the options allow their add-ons.
#[derive(Default)]
pub(crate) struct ColourFiles {
    /// With the border's.
    colours: Option<(Table, u8)>,
    shapes: Option<Table>,
    pub addons: Fitted,
    pub notices: Vec<String>,
}

impl ColourFiles {
    pub(super) fn beside(files: &Files, program: Option<&Path>, selection: Selection) -> Self {
        let mut found = Self::default();
        let find = |extension, addon| {
            let may_fit = selection.automatic || selection.fitted.has(addon);
            Some((
                beside(files, program.filter(|_| may_fit)?, extension)?,
                addon,
            ))
        };
        found.colours = find("col", Addon::Chroma).and_then(|it| found.read(files, it, colours));
        found.shapes =
            find("chr", Addon::QsCharacters).and_then(|it| found.read(files, it, shapes));
        found
    }

    /// The machine must have [`Self::addons`].
    pub(super) fn load(&self, machine: &mut Machine) {
        if let Some((colours, border)) = &self.colours {
            machine.colour_by_code(colours, *border);
        }
        if let Some(shapes) = self.shapes {
            let (address, bytes) = (QS_CHARACTERS.start, shapes.to_vec());
            machine.apply(Input::Poke { address, bytes });
        }
    }

    fn read<T>(
        &mut self,
        files: &Files,
        (path, addon): (PathBuf, Addon),
        parse: fn(&[u8]) -> Result<T, String>,
    ) -> Option<T> {
        let bytes = match files.read(&path, MAX_BYTES + 1) {
            Ok(bytes) if bytes.len() as u64 > MAX_BYTES => Err("it is far too long".to_owned()),
            bytes => bytes.map_err(|error| error.to_string()),
        };
        let contents = bytes.and_then(|bytes| parse(&bytes));
        let (path, title, name) = (files.name_of(&path), addon.title(), addon.name());
        self.notices.push(match &contents {
            Ok(_) => format!("fitted {title} ({name}) for {path}"),
            Err(problem) => format!("{path} is not used: {problem}"),
        });
        if contents.is_ok() {
            self.addons = self.addons.with(addon);
        }
        contents.ok()
    }
}

fn shapes(bytes: &[u8]) -> Result<Table, String> {
    if is_markup(bytes) {
        return Err(MARKUP.into());
    }
    let size = bytes.len();
    Table::try_from(bytes).map_err(|_| format!("it has {size} bytes, not {TABLE_SIZE}"))
}

fn beside(files: &Files, program: &Path, extension: &str) -> Option<PathBuf> {
    let names = [extension.to_owned(), extension.to_ascii_uppercase()];
    let mut paths = names.into_iter().map(|it| program.with_extension(it));
    paths.find(|path| files.is_file(path))
}

/// Any bytes at all make a table, `<` among them, but no table spells a tag.
fn is_markup(bytes: &[u8]) -> bool {
    let text = zeddy_basic::text::decode(bytes).to_ascii_lowercase();
    let has_end_tag = |(start, _)| {
        let name = text[start..].split_once('>').map_or("", |it| &it.0[2..]);
        !name.is_empty() && text.contains(&format!("<{name}"))
    };
    let starts = ["<?xml", "<!doctype", "<!--", "<html", "<colourisation"];
    starts.iter().any(|it| text.contains(it))
        || text.trim().starts_with('<') && text.trim().ends_with("/>")
        || text.rmatch_indices("</").take(1).any(has_end_tag)
}

/// The table of colours, and the border's.
fn colours(bytes: &[u8]) -> Result<(Table, u8), String> {
    let text = zeddy_basic::text::decode(bytes);
    if is_markup(bytes) {
        return match text.contains("<colourisation") {
            true => colours_from_xml(&text),
            false => Err(MARKUP.into()),
        };
    }
    match bytes.split_first_chunk() {
        Some((table, [])) => Ok((*table, WHITE)),
        Some((table, [border])) => Ok((*table, *border)),
        _ => Err(format!(
            "it is neither Chroma's XML, nor {TABLE_SIZE} colours and perhaps a border"
        )),
    }
}

fn colours_from_xml(text: &str) -> Result<(Table, u8), String> {
    let step = |tag: &str| match tag.split_once('>').map_or(tag, |(inside, _)| inside) {
        tag if tag.starts_with('/') => -1,
        tag if tag.ends_with('/') || tag.starts_with(['?', '!']) => 0,
        _ => 1,
    };
    let mut depth = 0;
    for tag in text.split('<').skip(1) {
        depth = (depth + step(tag)).max(0);
        if depth > DEEPEST_NESTING {
            return Err("its elements are nested too deeply".into());
        }
    }
    let document = Document::parse(text.trim_start()).map_err(|error| error.to_string())?;
    let root = document.root_element();
    check_elements(root)?;
    let mut table = [BLACK_ON_WHITE; TABLE_SIZE];
    for entry in children(root, "entry") {
        let first = number(entry, entry.attribute("code"), 0, 191)?;
        let count = number(entry, entry.attribute("quantity"), 1, 256)?;
        for line in children(entry, "line") {
            let row = number(line, line.attribute("index"), 0, 7)?;
            let both = colour(line, "paper", WHITE)? << 4 | colour(line, "ink", 0)?;
            for code in first..first + count {
                // The inverse characters follow the others, and have codes from 128 as well.
                let character = if code < 128 { code } else { code - 64 };
                if let Some(cell) = table.get_mut(character * 8 + row) {
                    *cell = both;
                }
            }
        }
    }
    Ok((table, colour(root, "border", WHITE)?))
}

/// What is left out has a default, so a file of other elements would pass for black on white.
fn check_elements(root: Node) -> Result<(), String> {
    let lines = children(root, "entry").flat_map(|entry| children(entry, "line"));
    let mut colours = lines.flat_map(|line| children(line, "ink").chain(children(line, "paper")));
    let is_given = |node: Node| {
        let has = |name| node.has_attribute(name) || children(node, name).next().is_some();
        has("colour") || has("bright")
    };
    let mut elements = root.children().filter(Node::is_element).peekable();
    let is_only_border =
        elements.peek().is_some() && elements.all(|it| it.has_tag_name("border") && is_given(it));
    match root.has_tag_name("colourisation") && (is_only_border || colours.any(is_given)) {
        true => Ok(()),
        false => Err("its XML gives no colour in Chroma's way, which is <colourisation>, <entry>, <line>, <ink> or <paper>, and <colour>".into()),
    }
}

fn children<'a>(node: Node<'a, 'a>, name: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children()
        .filter(move |child| child.has_tag_name(name))
}

/// The colour in the child called `name`.
fn colour(node: Node, name: &str, default: u8) -> Result<u8, String> {
    let Some(node) = children(node, name).next() else {
        return Ok(default);
    };
    let part = |name, max| {
        let text = children(node, name).next().and_then(|child| child.text());
        number(node, text.or(node.attribute(name)), 0, max)
    };
    Ok((part("colour", 7)? + 8 * part("bright", 1)?) as u8)
}

fn number(node: Node, text: Option<&str>, default: usize, max: usize) -> Result<usize, String> {
    let Some(text) = text.map(str::trim) else {
        return Ok(default);
    };
    let number = text.parse().ok().filter(|&number| number <= max);
    number.ok_or_else(|| {
        let line = node.document().text_pos_at(node.range().start).row;
        format!("line {line} has {text:?}, where a number from 0 to {max} should be")
    })
}
