//! What changes the text: quick fixes, renaming and renumbering.

use lsp_types::{
    CodeAction, CodeActionKind, CodeActionOrCommand, CodeActionParams, Command, Position,
    PrepareRenameResponse, Uri, WorkspaceEdit,
};
use serde::Deserialize;
use serde_json::json;
use zeddy_basic::analysis::{self, Document, Edit, Numbering, Problem, RenameError, RenumberError};

use crate::buffer::Buffer;
use crate::diagnostics;

/// The command whose one argument is a [`Renumbering`].
pub(crate) const RENUMBER: &str = "zeddy.renumberLines";
pub(crate) const KINDS: [CodeActionKind; 3] = [
    CodeActionKind::QUICKFIX,
    CodeActionKind::SOURCE_FIX_ALL,
    CodeActionKind::SOURCE,
];

#[derive(Deserialize)]
pub(crate) struct Renumbering {
    pub uri: Uri,
    start: Option<u16>,
    step: Option<std::num::NonZeroU16>,
    #[serde(default)]
    labels: bool,
}

pub(crate) fn renumber(buffer: &Buffer, how: &Renumbering) -> Result<WorkspaceEdit, RenumberError> {
    let numbering = Numbering {
        start: how.start,
        step: how.step,
        labels: how.labels,
    };
    Ok(buffer.edit(analysis::renumber(&buffer.documents, numbering)?))
}

pub(crate) fn prepare_rename(buffer: &Buffer, position: Position) -> Option<PrepareRenameResponse> {
    let (document, offset) = buffer.at(position)?;
    let span = document.renamable(offset)?;
    Some(PrepareRenameResponse::Range(buffer.range(&span)))
}

pub(crate) fn rename(
    buffer: &Buffer,
    at: Position,
    name: &str,
) -> Result<WorkspaceEdit, RenameError> {
    let (document, offset) = buffer.at(at).ok_or(RenameError::NothingHere)?;
    Ok(buffer.edit(document.rename(offset, name)?))
}

pub(crate) fn code_actions(buffer: &Buffer, params: &CodeActionParams) -> Vec<CodeActionOrCommand> {
    let rows = params.range.start.line..=params.range.end.line;
    let is_here = |problem: &&Problem| {
        (problem.diagnostic.position).is_some_and(|(row, _)| rows.contains(&(row as u32 - 1)))
    };
    let here = buffer.problems.iter().filter(is_here);
    let mut actions: Vec<_> = here.flat_map(|it| quick_fixes(buffer, it)).collect();

    let certain = analysis::certain_fixes(&buffer.problems);
    if !certain.is_empty() {
        actions.push(CodeAction {
            title: "Make every certain fix".to_owned(),
            kind: Some(CodeActionKind::SOURCE_FIX_ALL),
            edit: Some(buffer.edit(certain)),
            ..CodeAction::default()
        });
    }
    let renumberings = [
        ("Renumber in tens", false),
        ("Replace line numbers with labels", true),
    ];
    for (title, labels) in renumberings
        .into_iter()
        .filter(|_| !buffer.documents.is_empty())
    {
        let arguments = vec![json!({ "uri": buffer.uri, "labels": labels })];
        actions.push(CodeAction {
            title: title.to_owned(),
            kind: Some(CodeActionKind::SOURCE),
            command: Some(Command::new(title.into(), RENUMBER.into(), Some(arguments))),
            ..CodeAction::default()
        });
    }
    if let Some(wanted) = &params.context.only {
        let is_under = |kind: &CodeActionKind| {
            wanted
                .iter()
                .any(|it| kind.as_str().starts_with(it.as_str()))
        };
        actions.retain(|action| action.kind.as_ref().is_some_and(is_under));
    }
    actions.into_iter().map(Into::into).collect()
}

fn quick_fixes(buffer: &Buffer, problem: &Problem) -> Vec<CodeAction> {
    let action = |title, edit, is_preferred| CodeAction {
        title,
        kind: Some(CodeActionKind::QUICKFIX),
        diagnostics: Some(vec![diagnostics::of_problem(buffer, problem)]),
        edit: Some(buffer.edit([edit])),
        is_preferred: Some(is_preferred),
        ..CodeAction::default()
    };
    let mut actions = Vec::new();
    for fix in problem.diagnostic.fix.iter() {
        let old = &buffer.text()[fix.span.clone()];
        actions.extend(fix.texts.iter().map(|new| {
            let title = match (old, new.trim()) {
                ("", new) => format!("Insert {new}"),
                (_, "") => format!("Delete {old}"),
                (_, new) => format!("Change {old} to {new}"),
            };
            action(title, Edit::new(fix.span.clone(), new), fix.is_certain)
        }));
    }
    let allow = |document: &Document| document.allow(problem);
    if let Some(edit) = buffer.documents.iter().find_map(allow) {
        let title = format!("Allow {} on this line", problem.rule.name());
        actions.push(action(title, edit, false));
    }
    actions
}
