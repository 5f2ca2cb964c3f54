//! `animat check`: the problems in one plan, one species' behaviours, or a world.

use crate::args::{CheckArgs, Format, ScenarioArgs};
use crate::fault::OrFail;
use crate::{input, output};
use anyhow::{Result, bail, ensure};
use course::opening::{Opened, holds_behaviours, holds_world, place_text, recognise_file};
use report::table::Table;
use scenario::{Change, Scenario, TextName};
use serde_json::{Value, json};
use source::Diagnostic;
use std::process::ExitCode;

struct Findings {
    diagnostics: Vec<Diagnostic>,
    /// How many it has of each thing, in the singular.
    counts: Vec<(&'static str, usize)>,
    remark: String,
}

fn find_in_world(text: &str) -> Findings {
    let script::Analysis { diagnostics, outline, .. } = script::analyse_world(text.into(), &sim::LINK_KEYS);
    let (kinds, fields) = (&outline.world.kinds, &outline.world.shadings);
    let counts = vec![
        ("setting", outline.settings.len()),
        ("kind", kinds.len()),
        ("field", fields.len()),
        ("sense", kinds.iter().map(|it| it.senses.len()).sum()),
        ("action", kinds.iter().map(|it| it.actions.len()).sum()),
    ];
    Findings { diagnostics, counts, remark: String::new() }
}

fn find(args: &CheckArgs, name: &str, text: &str) -> Result<Findings> {
    match recognise_file(name, text) {
        Ok(Opened::Lesson) => bail!("{name} is a lesson. To check it, use `animat link {name}`."),
        Ok(Opened::Link(_)) => bail!("{name} holds a link. To check it, use `animat run {name}`."),
        Ok(Opened::Scenario) if scenario::file::read(text).is_ok() => {
            bail!("{name} is a scenario. To check it, use `animat run {name}`.")
        }
        _ => {}
    }
    if holds_world(name, text) {
        return Ok(find_in_world(text));
    }
    let load = |world: &String| {
        ScenarioArgs { scenario: world.clone(), behaviours: args.behaviours.clone(), ..Default::default() }
            .load()
    };
    let named = args.world.as_ref().map(load).transpose()?.map(|loaded| loaded.link.latest());
    if let Some(world) = &named {
        world.refuse_errors(TextName::World, &world.diagnostics(TextName::World)).or_fail()?;
        ensure!(!world.model.about.species.is_empty(), "That world has no species.");
    }
    let (home, text_name) = place_text(name, text, &named.clone().unwrap_or_default(), 0);
    let species =
        |scenario: &Scenario| text_name.species().filter(|_| scenario.model == home.model).unwrap_or(0);
    if !holds_behaviours(name, text) {
        // A plan cannot be judged by the names that broken behaviours happen to declare.
        if let Some(world) = &named {
            let species = species(world);
            world.refuse_errors(TextName::Behaviours(species), &world.check_behaviours(species)).or_fail()?;
        }
        let vocabulary = named.as_ref().map(|it| &it.model.repertoires[species(it)].vocabulary);
        let posh::CheckedPlan { diagnostics, counts, .. } = posh::analyse(text, vocabulary);
        let counts =
            vec![("drive", counts.drives), ("competence", counts.competences), ("pattern", counts.patterns)];
        let remark = if named.is_none() { " Add `--world` to check names too." } else { "" };
        return Ok(Findings { diagnostics, counts, remark: remark.into() });
    }
    // Types come from a world's senses, so behaviours are checked in the one that they fit best.
    let remark = if named.is_none() {
        format!(" Checked in the {} world.", home.model.about.name)
    } else {
        String::new()
    };
    let world = named.as_ref().unwrap_or(&home);
    let scenario = world.with([&Change::Text(TextName::Behaviours(species(world)), text.into())]);
    let outline = &scenario.model.repertoires[species(world)].behaviours.outline;
    let counts = vec![
        ("setting", outline.settings.len()),
        ("variable", outline.members.variables.len()),
        ("sense", outline.members.senses.len()),
        ("action", outline.members.actions.len()),
    ];
    Ok(Findings { diagnostics: scenario.check_behaviours(species(world)), counts, remark })
}

pub fn check(args: &CheckArgs, format: Format, status: &mut ExitCode) -> Result<String> {
    let (name, text) =
        (args.file.display().to_string(), scenario::plain_text(&input::read_source(&args.file)?));
    let Findings { diagnostics, counts, remark } = find(args, &name, &text)?;
    let errors = diagnostics.iter().filter(|it| it.is_error()).count();
    *status = ExitCode::from(u8::from(errors > 0));
    let mut table = Table::new(["severity", "line", "column", "message", "hint"]);
    for it in &diagnostics {
        let [line, column] =
            [it.span.start.line, it.span.start.column].map(|number| f64::from(number).into());
        let hint = it.hint.clone().map_or(report::table::Cell::Empty, Into::into);
        table.push([
            if it.is_error() { "error" } else { "warning" }.into(),
            line,
            column,
            it.message.as_str().into(),
            hint,
        ]);
    }
    Ok(match format {
        Format::Json => {
            let counts: Value = counts.iter().map(|(noun, count)| (format!("{noun}s"), *count)).collect();
            output::json(&json!({ "diagnostics": table.to_json(), "counts": counts }))
        }
        Format::Csv => table.to_csv(),
        Format::Text => {
            let [problems, counts] =
                [vec![("error", errors), ("warning", diagnostics.len() - errors)], counts].map(|counts| {
                    let counted =
                        |(noun, count)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
                    counts.into_iter().map(counted).collect::<Vec<_>>().join(", ")
                });
            format!("{}{problems}; {counts}.{remark}\n", output::diagnostics(&text, &name, &diagnostics))
        }
    })
}
