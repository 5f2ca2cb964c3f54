//! What is printed, for people and for programs.

use crate::args::Format;
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anyhow::{Context, Result, ensure};
use report::csv::in_memory;
use report::table::Table;
use report::{Block, Report, Stream};
use same_file::Handle;
use source::Diagnostic;
use std::fs::File;
use std::io::{BufWriter, IsTerminal, Write};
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
    in_memory(|out| rows(&table.stream(), format, out))
}

pub fn rows(rows: &Stream, format: Format, out: &mut dyn Write) -> std::io::Result<()> {
    match format {
        Format::Text => rows.write_text(out),
        Format::Json => rows.write_json(out),
        Format::Csv => rows.write_csv(out),
    }
}

pub fn print(write: impl FnOnce(&mut dyn Write) -> std::io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    write(&mut out)?;
    Ok(out.flush()?)
}

/// Unlike `eprint!`, it does not panic where nobody is listening.
pub fn warn(text: &str) {
    _ = std::io::stderr().write_all(text.as_bytes());
}

/// For a line that may hold a user's words.
pub fn warn_line(text: &str) {
    warn(&format!("{}\n", text.replace(char::is_control, " ")));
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

/// A file that a command may write. The only way to write one is through its checks.
pub struct Destination<'a>(&'a Path);

impl<'a> Destination<'a> {
    /// Refuses any of `inputs`, under whatever name, before work begins. `-` is standard input.
    pub fn new(flag: &str, path: &'a Path, inputs: &[&str]) -> Result<Self> {
        let name = path.display();
        ensure!(
            path.parent().is_none_or(|it| it == "" || it.is_dir()),
            "The folder of {name} does not exist."
        );
        // Only a plain file can be lost, and opening a pipe would wait for its other end.
        let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        if let Some(existing) = open(path) {
            let mut read = inputs
                .iter()
                .filter_map(|&it| if it == "-" { Handle::stdin().ok() } else { open(it.as_ref()) });
            ensure!(
                read.all(|input| input != existing),
                "`{flag} {name}` would overwrite a file that this command reads. Choose another name."
            );
        }
        Ok(Self(path))
    }

    pub fn write(&self, text: &str) -> Result<()> {
        self.write_with(|out| Ok(out.write_all(text.as_bytes())?))
    }

    /// `-` is standard output.
    pub fn write_with(&self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        if self.is_standard_output() {
            return write(&mut std::io::stdout().lock());
        }
        let name = self.0.display();
        let mut file = File::create(self.0).with_context(|| format!("Cannot write {name}"))?;
        write(&mut file).with_context(|| format!("{name} is not whole"))
    }

    /// Neither need exist yet.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let place = |path: &Path| {
            (path.with_file_name(".").canonicalize().ok(), path.file_name().map(ToOwned::to_owned))
        };
        place(self.0) == place(other.0) || same_file::is_same_file(self.0, other.0).unwrap_or(false)
    }

    pub fn is_standard_output(&self) -> bool {
        self.0 == "-"
    }
}
