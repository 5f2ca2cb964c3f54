//! Touches as text, in links, files and captions: `move food 1 to 120 340`.

use crate::Result;
use sim::space::{Point, SIZE};
use sim::{Handle, Model, Touch};
use source::shorten;

/// In one arrangement.
pub const MOST_TOUCHES: usize = 2000;

const FORMS: &str = "Write `add KIND at X Y`, `move KIND N to X Y`, `remove KIND N`, `interrupt KIND N`, `set KIND N DIAL to VALUE` or `paint FIELD at X Y to VALUE`.";

pub fn write(model: &Model, touch: &Touch) -> String {
    let noun = |kind: u8| model.about.kind(kind).one.to_lowercase();
    let name = |what: Handle| {
        format!("{}{} {}", if what.is_added { "added " } else { "" }, noun(what.kind), what.number)
    };
    match *touch {
        Touch::Add { kind, at } => format!("add {} at {} {}", noun(kind), at.x, at.y),
        Touch::Paint { field, at, value } => {
            format!("paint {} at {} {} to {value}", model.about.fields[usize::from(field)].name, at.x, at.y)
        }
        Touch::Move { what, to } => format!("move {} to {} {}", name(what), to.x, to.y),
        Touch::Remove { what } => format!("remove {}", name(what)),
        Touch::Interrupt { what } => format!("interrupt {}", name(what)),
        Touch::Set { what, dial, value } => {
            format!(
                "set {} {} to {value}",
                name(what),
                model.about.kind(what.kind).dials[usize::from(dial)].key
            )
        }
    }
}

/// One on each line, or between semicolons. A `#` begins a comment.
pub fn read_all(model: &Model, text: &str) -> Result<Vec<Touch>> {
    let lines = text.lines().flat_map(|line| line.split('#').next().unwrap_or("").split(';'));
    let parts: Vec<&str> = lines.filter(|part| !part.trim().is_empty()).collect();
    if parts.len() > MOST_TOUCHES {
        return Err(format!("{} touches are over the limit of 2,000 in an arrangement.", parts.len()));
    }
    parts.into_iter().map(|part| read(model, part)).collect()
}

pub fn read(model: &Model, text: &str) -> Result<Touch> {
    let plain = text.to_lowercase().replace(['(', ')'], " ").replace(", ", " ");
    let words: Vec<&str> = plain.split_whitespace().collect();
    let touch = parse(model, &words).and_then(|touch| check(model, &touch).map(|()| touch));
    touch.map_err(|fault| format!("The touch `{}` cannot be read. {fault}", shorten(text.trim())))
}

fn parse(model: &Model, words: &[&str]) -> Result<Touch> {
    let number =
        |word: &str| word.parse::<f64>().map_err(|_| format!("`{}` is not a number.", shorten(word)));
    let point = |x, y| Ok::<_, String>(Point::new(number(x)?, number(y)?));
    let (verb, is_added, noun, rest) = match words {
        ["paint", field, "at", x, y, "to", value] => {
            let field = find(model.about.fields.iter().map(|it| it.name.to_lowercase()), field, "field")?;
            return Ok(Touch::Paint { field, at: point(x, y)?, value: number(value)? });
        }
        [verb, "added", noun, rest @ ..] => (verb, true, noun, rest),
        [verb @ ("add" | "move" | "remove" | "interrupt" | "set"), noun, rest @ ..] => {
            (verb, false, noun, rest)
        }
        _ => return Err(FORMS.into()),
    };
    let kind = find(model.about.kinds().map(|kind| kind.one.to_lowercase()), noun, "kind")?;
    let handle = |word: &str| word.parse().map(|number| Handle { kind, number, is_added }).map_err(|_| FORMS);
    Ok(match (*verb, rest) {
        ("add", ["at", x, y]) => Touch::Add { kind, at: point(x, y)? },
        ("move", [which, "to", x, y]) => Touch::Move { what: handle(which)?, to: point(x, y)? },
        ("remove", [which]) => Touch::Remove { what: handle(which)? },
        ("interrupt", [which]) => Touch::Interrupt { what: handle(which)? },
        ("set", [which, dial, "to", value]) => {
            let dial =
                find(model.about.kind(kind).dials.iter().map(|it| it.key.to_lowercase()), dial, "dial")?;
            Touch::Set { what: handle(which)?, dial, value: number(value)? }
        }
        _ => return Err(FORMS.into()),
    })
}

fn find(names: impl Iterator<Item = String>, word: &str, sort: &str) -> Result<u8> {
    let names: Vec<String> = names.collect();
    let known = if names.is_empty() { "none".into() } else { names.join(", ") };
    let index = names.iter().position(|name| name == word).map(|index| index as u8);
    index.ok_or(format!("There is no {sort} `{}`. There are: {known}.", shorten(word)))
}

/// Whether it fits the board, and what its world declares.
pub fn check(model: &Model, touch: &Touch) -> Result<()> {
    let kind = |what: Handle| model.about.kind(what.kind);
    let within = |value: f64, [low, high]: [f64; 2], what: &str| {
        if (low..=high).contains(&value) {
            Ok(())
        } else {
            Err(format!("{what} must be from {low} to {high}."))
        }
    };
    match *touch {
        Touch::Paint { value, .. } | Touch::Set { value, .. } if !value.is_finite() => {
            Err("The value must be finite.".into())
        }
        Touch::Add { at, .. } | Touch::Move { to: at, .. } | Touch::Paint { at, .. } => {
            [at.x, at.y].into_iter().try_for_each(|value| within(value, [0.0, SIZE], "X and Y"))
        }
        // An edit to a world's text may narrow a range after a touch has been made.
        Touch::Set { .. } if model.rules.is_some() => Ok(()),
        Touch::Set { what, dial, value } => {
            let dial = &kind(what).dials[usize::from(dial)];
            within(value, dial.range, &format!("`{}`", dial.key))
        }
        Touch::Interrupt { what } if !kind(what).can_be_interrupted => {
            Err(format!("No {} can be interrupted.", kind(what).one.to_lowercase()))
        }
        Touch::Interrupt { .. } | Touch::Remove { .. } => Ok(()),
    }
}
