//! Keywords, variables, labels and graphics to choose from.

use lsp_types::{CompletionItem, CompletionItemKind, Documentation, Position, TextEdit};
use zeddy_basic::analysis::{self, Offer};

use crate::buffer::Buffer;

/// What begins a graphic's escape, and a label.
pub(crate) const TRIGGERS: [&str; 2] = ["\\", "@"];

pub(crate) fn items(buffer: &Buffer, position: Position) -> Vec<CompletionItem> {
    let offset = buffer.offset(position);
    let before = &buffer.text()[buffer.offset(Position::new(position.line, 0))..offset];
    let completion = analysis::completions(buffer.at(position).map(|it| it.0), before);
    let range = buffer.range(&(offset - completion.typed..offset));
    let item = |(index, (text, offer)): (usize, (String, Offer))| {
        let mut item = CompletionItem {
            label: text.clone(),
            text_edit: Some(TextEdit::new(range, text).into()),
            ..CompletionItem::default()
        };
        item.kind = Some(match offer {
            Offer::Keyword(help) => {
                item.detail = Some(help.usage.to_owned());
                item.documentation = Some(Documentation::String(help.meaning.to_owned()));
                CompletionItemKind::KEYWORD
            }
            Offer::Graphic(code, marks) => {
                item.detail = Some(format!("\\{marks}  CHR$ {code}"));
                item.filter_text = Some(format!("\\{marks}"));
                item.sort_text = Some(format!("{index:02}"));
                CompletionItemKind::CONSTANT
            }
            Offer::Variable => CompletionItemKind::VARIABLE,
            Offer::Label => CompletionItemKind::REFERENCE,
            Offer::Rule => CompletionItemKind::ENUM_MEMBER,
        });
        item
    };
    completion
        .offers
        .into_iter()
        .enumerate()
        .map(item)
        .collect()
}
