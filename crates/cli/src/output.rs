//! What is printed, for people and for programs.

use crate::args::Format;
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anyhow::{Context, Result};
use lab::experiment::{Block, Report};
use lab::table::Table;
use posh::Diagnostic;
use std::io::IsTerminal;
use std::path::Path;

/// Each with its source line and its hint.
pub fn diagnostics(text: &str, origin: &str, diagnostics: &[Diagnostic]) -> String {
    let is_colourful = std::io::stdout().is_terminal()
        && std::io::stderr().is_terminal()
        && std::env::var_os("NO_COLOR").is_none();
    let renderer = if is_colourful { Renderer::styled() } else { Renderer::plain() };
    let render = |diagnostic: &Diagnostic| {
        let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
        let snippet = Snippet::source(text)
            .path(origin)
            .annotation(AnnotationKind::Primary.span(diagnostic.span.bytes()));
        let hint = diagnostic.hint.as_ref().map(|hint| Level::HELP.message(hint));
        renderer.render(&[level.primary_title(&diagnostic.message).element(snippet).elements(hint)]) + "\n\n"
    };
    diagnostics.iter().map(render).collect()
}

pub fn json(value: &serde_json::Value) -> String {
    format!("{value:#}\n")
}

pub fn table(table: &Table, format: Format) -> String {
    match format {
        Format::Text => table.to_text(),
        Format::Json => json(&table.to_json()),
        Format::Csv => table.to_csv(),
    }
}

/// Plain text that is also Markdown.
pub fn report(report: &Report) -> String {
    let blocks = report.iter().filter_map(|block| match block {
        Block::Heading(text) => Some(format!("### {text}\n")),
        Block::Text(text) => Some(format!("{}\n", text.replace(char::is_control, " "))),
        Block::Table(table) => Some(table.to_text()),
        Block::Figure(_) => None,
    });
    blocks.collect::<Vec<_>>().join("\n")
}

pub fn write_file(path: &Path, text: &str) -> Result<()> {
    std::fs::write(path, text).with_context(|| format!("Cannot write {}", path.display()))
}
