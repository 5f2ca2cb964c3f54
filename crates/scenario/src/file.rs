//! Scenario files: TOML with the same keys as a link, and texts as they are.

use crate::change::reading_order;
use crate::{Change, FIRST_VERSION, Key, NEWEST_VERSION, Result, Scenario, check_version, plain_text};
use toml::{Table, Value};

const MAX_FILE_BYTES: usize = 2 * 1024 * 1024;

pub fn read(text: &str) -> Result<Scenario> {
    match parse_toml::<Table>(text, 0)? {
        table if table.is_empty() => {
            Err("The scenario file is empty. It needs at least `world = \"foraging\"`.".into())
        }
        table => from_table(&table),
    }
}

pub fn write(scenario: &Scenario) -> String {
    let changes = scenario.changes();
    let is_new = |change: &Change| change.key().is_behaviours() || change.key() == Key::Arrangement;
    let version = if changes.iter().any(is_new) || scenario.model.rules.is_some() {
        NEWEST_VERSION
    } else {
        FIRST_VERSION
    };
    let mut file = format!("v = {version}\nworld = \"{}\"\n", scenario.model.about.name);
    for change in changes {
        let (key, text) = scenario.written(&change);
        let is_number =
            matches!(change, Change::Seed(_) | Change::Setting(..)) && text.parse::<f64>().is_ok();
        let value = if is_number { text } else { Value::from(text).to_string() };
        // Unquoted, `ants.mate.priority` would make a table of the setting `ants`.
        file += &if key.contains('.') || !key.is_ascii() {
            format!("\"{key}\" = {value}\n")
        } else {
            format!("{key} = {value}\n")
        };
    }
    file
}

/// `lines_before` is how far into its file the text begins.
pub fn parse_toml<T: serde::de::DeserializeOwned>(text: &str, lines_before: usize) -> Result<T> {
    source::check_size("The file", text.len(), MAX_FILE_BYTES)?;
    let text = plain_text(text);
    toml::from_str(&text).map_err(|error| {
        let before = text.get(..error.span().map_or(0, |span| span.start)).unwrap_or("");
        let line = before.matches('\n').count();
        let written = text.lines().nth(line).unwrap_or("").trim();
        let advice = match written
            .chars()
            .find(|c| matches!(c, '“' | '”' | '‘' | '’' | '\u{a0}' | '\u{200b}' | '–' | '−'))
        {
            Some(c) => format!(
                " The character U+{:04X} often comes from a word processor: retype the line.",
                u32::from(c)
            ),
            None if written
                .split_once(',')
                .is_some_and(|(left, _)| left.ends_with(|c: char| c.is_ascii_digit())) =>
            {
                " Write decimals with a point.".into()
            }
            None => String::new(),
        };
        let cause = error.message().trim_end();
        format!("Line {}, `{}`: {cause}.{advice}", lines_before + line + 1, source::shorten(written))
    })
}

pub fn from_table(table: &Table) -> Result<Scenario> {
    let mut pairs = Vec::new();
    flatten("", table, &mut pairs)?;
    pairs.sort_by_key(|(key, _)| reading_order(key));
    let value_of =
        |wanted: &str| pairs.iter().find(|(key, _)| key == wanted).map(|(_, value)| value.as_str());
    value_of("v").map(|version| check_version(version, "file")).transpose()?;
    let unnamed = if value_of("rules").is_some() { Scenario::blank } else { Scenario::default };
    let mut scenario = value_of("world").map_or_else(|| Ok(unnamed()), Scenario::named)?;
    for (key, value) in pairs.iter().filter(|(key, _)| key != "v" && key != "world") {
        if value_of(key) != Some(value) {
            return Err(format!("`{key}` is given twice, with different values."));
        }
        source::check_size(&format!("`{}`", source::shorten(key)), value.len(), source::MAX_KEPT_BYTES)?;
        scenario.set(key, value)?;
    }
    Ok(scenario)
}

/// `[groom]` with `latch = 20` becomes `groom.latch`. A `[settings]` table adds no prefix.
fn flatten(prefix: &str, table: &Table, pairs: &mut Vec<(String, String)>) -> Result<()> {
    for (key, value) in table {
        let key = format!("{prefix}{}", key.to_lowercase());
        match value {
            Value::Table(inner) if key == "settings" => flatten("", inner, pairs)?,
            Value::Table(inner) => flatten(&format!("{key}."), inner, pairs)?,
            Value::String(text) => pairs.push((key, text.clone())),
            Value::Array(lines) if key == "arrangement" && lines.iter().all(Value::is_str) => {
                pairs.push((key, lines.iter().filter_map(Value::as_str).collect::<Vec<_>>().join("\n")))
            }
            Value::Integer(number) => pairs.push((key, number.to_string())),
            Value::Float(number) => pairs.push((key, number.to_string())),
            other => {
                return Err(format!("`{key}` must be a number or text, not a TOML {}.", other.type_str()));
            }
        }
    }
    Ok(())
}
