//! The loop, the protocol's stages, and which function answers which message.

use std::collections::HashMap;
use std::io::{self, BufRead, Write};

use lsp_server::{ErrorCode, Message, Notification, Request, Response, ResponseError};
use lsp_types::notification::{self, Notification as _};
use lsp_types::request::{self, Request as _};
use lsp_types::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::buffer::{Buffer, Surroundings};
use crate::{actions, completion, diagnostics, hover, navigation, tokens, transport};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The editor asked it to shut down first.
    Orderly,
    Abrupt,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    New,
    Serving,
    ShutDown,
}

/// Serves one editor, until it says `exit` or closes the input.
pub fn serve(
    mut input: impl BufRead,
    mut output: impl Write,
    surroundings: Surroundings,
) -> io::Result<Ending> {
    let mut server = Server {
        stage: Stage::New,
        buffers: HashMap::new(),
        surroundings,
        outbox: Vec::new(),
        requests_sent: 0,
    };
    while let Some(message) = transport::read(&mut input)? {
        match message {
            Err(malformed) => malformed.answer(&mut output)?,
            Ok(Message::Notification(it)) if it.method == notification::Exit::METHOD => break,
            Ok(Message::Notification(notification)) => server.heed(notification),
            Ok(Message::Request(Request { id, method, params })) => {
                let response_result = server.answer(&method, params);
                let response = Response {
                    id,
                    response_result,
                };
                server.outbox.push(response.into());
            }
            Ok(Message::Response(_)) => {}
        }
        for message in server.outbox.drain(..) {
            message.write(&mut output)?;
        }
    }
    Ok(match server.stage {
        Stage::ShutDown => Ending::Orderly,
        _ => Ending::Abrupt,
    })
}

fn capabilities() -> ServerCapabilities {
    ServerCapabilities {
        text_document_sync: Some(TextDocumentSyncKind::FULL.into()),
        hover_provider: Some(true.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some(completion::TRIGGERS.map(String::from).into()),
            ..CompletionOptions::default()
        }),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_highlight_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        code_action_provider: Some(CodeActionProviderCapability::Options(CodeActionOptions {
            code_action_kinds: Some(actions::KINDS.into()),
            ..CodeActionOptions::default()
        })),
        rename_provider: Some(OneOf::Right(RenameOptions {
            prepare_provider: Some(true),
            work_done_progress_options: WorkDoneProgressOptions::default(),
        })),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: vec![actions::RENUMBER.to_owned()],
            ..ExecuteCommandOptions::default()
        }),
        semantic_tokens_provider: Some(Into::into(SemanticTokensOptions {
            legend: tokens::legend(),
            full: Some(SemanticTokensFullOptions::Bool(true)),
            ..SemanticTokensOptions::default()
        })),
        ..ServerCapabilities::default()
    }
}

type Answer<T = Value> = Result<T, ResponseError>;

fn error(code: ErrorCode, message: impl ToString) -> ResponseError {
    ResponseError {
        code: code as i32,
        message: message.to_string(),
        data: None,
    }
}

fn parse<T: DeserializeOwned>(params: Value) -> Answer<T> {
    serde_json::from_value(params).map_err(|problem| error(ErrorCode::InvalidParams, problem))
}

/// The result of what the user asked for, or the reason that it cannot be done.
fn unless_refused<T>(result: Result<T, impl ToString>) -> Answer<T> {
    result.map_err(|reason| error(ErrorCode::RequestFailed, reason))
}

struct Server<'a> {
    stage: Stage,
    /// By the text of their URIs.
    buffers: HashMap<String, Buffer>,
    surroundings: Surroundings<'a>,
    outbox: Vec<Message>,
    requests_sent: i32,
}

impl Server<'_> {
    fn answer(&mut self, method: &str, params: Value) -> Answer {
        match (self.stage, method) {
            (Stage::New, request::Initialize::METHOD) => {
                self.stage = Stage::Serving;
                let info = json!({ "name": "zeddy", "version": env!("CARGO_PKG_VERSION") });
                Ok(json!({ "capabilities": capabilities(), "serverInfo": info }))
            }
            (Stage::New, _) => Err(error(
                ErrorCode::ServerNotInitialized,
                "send initialize first",
            )),
            (Stage::ShutDown, _) => Err(error(ErrorCode::InvalidRequest, "zeddy has shut down")),
            (_, request::Initialize::METHOD) => Err(error(
                ErrorCode::InvalidRequest,
                "initialize was sent already",
            )),
            (_, request::Shutdown::METHOD) => {
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            (_, request::ExecuteCommand::METHOD) => self.execute(parse(params)?),
            _ => self.answer_about_text(method, params),
        }
    }

    fn answer_about_text(&self, method: &str, params: Value) -> Answer {
        use request::*;
        match method {
            HoverRequest::METHOD => self.at_position(params, hover::hover),
            Completion::METHOD => self.at_position(params, completion::items),
            GotoDefinition::METHOD => self.at_position(params, navigation::definitions),
            DocumentHighlightRequest::METHOD => self.at_position(params, navigation::highlights),
            PrepareRenameRequest::METHOD => self.at_position(params, actions::prepare_rename),
            References::METHOD => {
                let ReferenceParams {
                    text_document_position: at,
                    context,
                    ..
                } = parse(params)?;
                let buffer = self.buffer(&at.text_document.uri)?;
                Ok(json!(navigation::references(
                    buffer,
                    at.position,
                    context.include_declaration
                )))
            }
            Rename::METHOD => {
                let RenameParams {
                    text_document_position: at,
                    new_name,
                    ..
                } = parse(params)?;
                let buffer = self.buffer(&at.text_document.uri)?;
                Ok(json!(unless_refused(actions::rename(
                    buffer,
                    at.position,
                    &new_name
                ))?))
            }
            CodeActionRequest::METHOD => {
                let params: CodeActionParams = parse(params)?;
                let buffer = self.buffer(&params.text_document.uri)?;
                Ok(json!(actions::code_actions(buffer, &params)))
            }
            DocumentSymbolRequest::METHOD => self.of_whole_text(params, navigation::outline),
            SemanticTokensFullRequest::METHOD => self.of_whole_text(params, tokens::tokens),
            _ => Err(error(
                ErrorCode::MethodNotFound,
                format!("zeddy has no {method}"),
            )),
        }
    }

    fn buffer(&self, uri: &Uri) -> Answer<&Buffer> {
        let not_open = || {
            error(
                ErrorCode::InvalidParams,
                format!("{} is not open", uri.as_str()),
            )
        };
        self.buffers.get(uri.as_str()).ok_or_else(not_open)
    }

    fn at_position<T: Serialize>(&self, params: Value, ask: fn(&Buffer, Position) -> T) -> Answer {
        let at: TextDocumentPositionParams = parse(params)?;
        Ok(json!(ask(self.buffer(&at.text_document.uri)?, at.position)))
    }

    fn of_whole_text<T: Serialize>(&self, mut params: Value, ask: fn(&Buffer) -> T) -> Answer {
        let identifier = params.get_mut("textDocument").map(Value::take);
        let text: TextDocumentIdentifier = parse(identifier.unwrap_or_default())?;
        Ok(json!(ask(self.buffer(&text.uri)?)))
    }

    fn execute(&mut self, mut params: ExecuteCommandParams) -> Answer {
        if params.command != actions::RENUMBER {
            let problem = format!("zeddy has no command {}", params.command);
            return Err(error(ErrorCode::InvalidParams, problem));
        }
        let how: actions::Renumbering = parse(params.arguments.pop().unwrap_or_default())?;
        let params = ApplyWorkspaceEditParams {
            label: Some("Renumber".to_owned()),
            edit: unless_refused(actions::renumber(self.buffer(&how.uri)?, &how))?,
        };
        self.requests_sent += 1;
        let method = request::ApplyWorkspaceEdit::METHOD.to_owned();
        (self.outbox).push(Request::new(self.requests_sent.into(), method, params).into());
        Ok(Value::Null)
    }

    /// A notification has no answer, so one that is malformed is only logged.
    fn heed(&mut self, Notification { method, params }: Notification) {
        use notification::{DidChangeTextDocument, DidCloseTextDocument, DidOpenTextDocument};
        let heeded = match &*method {
            _ if self.stage != Stage::Serving => Ok(()),
            DidOpenTextDocument::METHOD => parse(params).map(|it: DidOpenTextDocumentParams| {
                let text = it.text_document;
                self.update(text.uri, text.version, &text.text);
            }),
            DidChangeTextDocument::METHOD => {
                parse(params).map(|it: DidChangeTextDocumentParams| {
                    if let Some(whole) = it.content_changes.iter().rfind(|it| it.range.is_none()) {
                        self.update(it.text_document.uri, it.text_document.version, &whole.text);
                    }
                })
            }
            DidCloseTextDocument::METHOD => parse(params).map(|it: DidCloseTextDocumentParams| {
                self.buffers.remove(it.text_document.uri.as_str());
                self.publish(it.text_document.uri, Vec::new(), None);
            }),
            _ => Ok(()),
        };
        if let Err(problem) = heeded {
            self.notify::<notification::LogMessage>(LogMessageParams {
                typ: MessageType::ERROR,
                message: format!("{method}: {}", problem.message),
            });
        }
    }

    fn update(&mut self, uri: Uri, version: i32, text: &str) {
        let buffer = Buffer::new(uri.clone(), text, self.surroundings);
        let problems = buffer.problems.iter();
        let diagnostics = problems
            .map(|it| diagnostics::of_problem(&buffer, it))
            .collect();
        self.buffers.insert(uri.as_str().to_owned(), buffer);
        self.publish(uri, diagnostics, Some(version));
    }

    fn publish(&mut self, uri: Uri, diagnostics: Vec<Diagnostic>, version: Option<i32>) {
        let params = PublishDiagnosticsParams::new(uri, diagnostics, version);
        self.notify::<notification::PublishDiagnostics>(params);
    }

    fn notify<N: notification::Notification>(&mut self, params: N::Params) {
        (self.outbox).push(Notification::new(N::METHOD.to_owned(), params).into());
    }
}
