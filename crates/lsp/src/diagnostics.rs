//! Errors, warnings and notes.

use lsp_types::{Diagnostic, DiagnosticSeverity, DiagnosticTag, NumberOrString};
use zeddy_basic::analysis::{Problem, Rule, Severity};

use crate::buffer::Buffer;

pub(crate) fn of_problem(buffer: &Buffer, problem: &Problem) -> Diagnostic {
    let is_unneeded = matches!(problem.rule, Rule::Unreachable | Rule::UnreadVariable);
    Diagnostic {
        range: buffer.range(&problem.diagnostic.span.clone().unwrap_or_default()),
        severity: Some(match problem.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Note => DiagnosticSeverity::INFORMATION,
        }),
        code: Some(NumberOrString::String(problem.rule.name().to_owned())),
        source: Some("zeddy".to_owned()),
        message: problem.diagnostic.message_and_help(),
        tags: is_unneeded.then(|| vec![DiagnosticTag::UNNECESSARY]),
        ..Diagnostic::default()
    }
}
