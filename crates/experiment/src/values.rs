//! The values of one setting in a sweep, read from `0,50,100` or `0..100 step 10`.

use scenario::Result;
use sim::Setting;
use sim::settings::parse_number;
use source::shorten;

const MOST_LEVELS: usize = 1000;
const RANGE_SIGNS: [&str; 4] = ["...", "..", "…", " to "];

pub fn read(key: &str, values: &str, setting: &Setting) -> Result<Vec<f64>> {
    if let Some(doubt) = doubtful_comma(values, setting.is_whole) {
        return Err(format!(
            "In the values of `{key}`, `{}` could be one number or two. Write decimals with a point and thousands \
             with nothing, or put `;` between the values.",
            shorten(doubt)
        ));
    }
    let mut numbers = Vec::new();
    for item in items(values) {
        numbers.extend(expand(key, item, setting)?);
        if numbers.len() > MOST_LEVELS {
            return Err(too_many(key, numbers.len() as f64));
        }
    }
    if numbers.is_empty() {
        return Err(format!(
            "The list of values for `{key}` is empty. Write some, as in `0, 50, 100` or `0..100 step 10`."
        ));
    }
    match (1..numbers.len()).find(|&index| numbers[..index].contains(&numbers[index])) {
        Some(index) => Err(format!(
            "`{key}` lists {} twice. Write decimals with a point: commas separate values.",
            setting.show(numbers[index])
        )),
        None => Ok(numbers),
    }
}

/// A comma between digits separates values in `0,50,100`. Beside spaces or in a range it may be part of a number.
fn doubtful_comma(values: &str, is_whole: bool) -> Option<&str> {
    let values = values.trim().trim_end_matches(',');
    if values.contains(';') || !(values.contains(char::is_whitespace) || is_range(values)) {
        return None;
    }
    let could_be_one = |word: &&str| match word.split(',').skip(1).collect::<Vec<_>>()[..] {
        [] => false,
        [_] if !is_whole => true,
        ref groups => groups.iter().all(|group| group.len() == 3),
    };
    values
        .split(|c: char| !c.is_ascii_digit() && c != ',')
        .map(|word| word.trim_matches(','))
        .find(could_be_one)
}

fn is_range(text: &str) -> bool {
    RANGE_SIGNS.iter().any(|sign| text.contains(sign))
}

fn too_many(key: &str, count: f64) -> String {
    format!(
        "`{key}` has {} values or more, which is over the limit of 1,000.",
        report::number::for_people(count)
    )
}

/// With semicolons between the values, a comma is a decimal comma.
fn items(values: &str) -> Vec<&str> {
    let items = values.split(if values.contains(';') { ';' } else { ',' }).map(str::trim);
    let by_spaces = |item: &&str| !is_range(item) && !item.contains(':');
    let split =
        items.flat_map(|item| if by_spaces(&item) { item.split_whitespace().collect() } else { vec![item] });
    split.collect()
}

/// One value, or a range. Without a step of its own, that includes both its ends.
fn expand(key: &str, item: &str, setting: &Setting) -> Result<Vec<f64>> {
    if item.len() > 1 && item.starts_with('0') && item.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!(
            "`{key}` lists `{item}`. Commas separate values, so write thousands without one."
        ));
    }
    let Some((from, rest)) = RANGE_SIGNS.into_iter().find_map(|sign| item.split_once(sign)) else {
        return setting.parse(key, item).map(|value| vec![value]).map_err(|fault| {
            if item.contains([':', '-', '–']) {
                format!("{fault} A range is written `0..100 step 10`.")
            } else {
                fault
            }
        });
    };
    let (to, step) = ["step", " by ", ":"]
        .into_iter()
        .find_map(|word| rest.split_once(word))
        .map_or((rest, None), |(to, step)| (to, Some(step)));
    let (from, to) = (setting.parse(key, from)?, setting.parse(key, to.trim_start_matches('='))?);
    if from > to {
        return Err(format!(
            "The range `{}` for `{key}` runs backwards. Put the smaller number first.",
            shorten(item)
        ));
    }
    let is_step_ours = step.is_none();
    let step = match step {
        Some(text) => parse_number(text.trim(), false)?.filter(|&step| step > 0.0),
        None if setting.is_whole => Some(whole_step(from, to)),
        None => Some(if to > from { (to - from) / 10.0 } else { 1.0 }),
    };
    let step = step.ok_or_else(|| format!("The step of `{}` must be a number above zero.", shorten(item)))?;
    let steps = ((to - from) / step + 1e-9).floor();
    if steps >= MOST_LEVELS as f64 {
        return Err(too_many(key, steps + 1.0));
    }
    // Rounded, so that 0.1 × 3 is 0.3.
    let value = |index: usize| setting.parse(key, &format!("{:.11e}", (from + step * index as f64).min(to)));
    let mut numbers = (0..=steps as usize).map(value).collect::<Result<Vec<_>>>()?;
    if is_step_ours && setting.is_whole && numbers.last() != Some(&to) {
        numbers.push(to);
    }
    Ok(numbers)
}

fn whole_step(from: f64, to: f64) -> f64 {
    ((to - from) / 10.0).ceil().max(1.0)
}

/// A factor from a link of version 1, written so that it has the values that it had there.
pub fn upgrade(vary: &str) -> String {
    let Some((key, values)) = vary.split_once('=') else { return vary.into() };
    // Every comma separated values, even where it now asks what was meant.
    let is_doubtful = doubtful_comma(values, false).is_some();
    let values = if is_doubtful { values.replace(", ", ",").replace(',', "; ") } else { values.into() };
    // A range of whole numbers ended with its last full step. That version had only the two studies.
    let setting = sim::worlds().take(2).find_map(|model| scenario::find_setting(model, key.trim()).ok());
    let with_step =
        |item: &str| match setting.as_ref().filter(|it| it.is_whole).map(|it| read_ends(key, item, it)) {
            Some(Ok([from, to])) if (to - from) % whole_step(from, to) != 0.0 => {
                format!("{item}:{}", whole_step(from, to))
            }
            _ => item.into(),
        };
    let separator = if values.contains(';') { ";" } else { "," };
    format!("{key}={}", values.split(separator).map(with_step).collect::<Vec<_>>().join(separator))
}

/// The two ends of a range with no step, such as a search takes.
pub fn read_ends(key: &str, text: &str, setting: &Setting) -> Result<[f64; 2]> {
    let ends = RANGE_SIGNS.into_iter().find_map(|sign| text.split_once(sign));
    let Some((from, to)) = ends.filter(|(_, to)| !to.contains(':') && !to.contains("step")) else {
        return Err(format!(
            "A search needs only the two ends of `{key}`, as in `0..100`, not `{}`.",
            shorten(text)
        ));
    };
    match [setting.parse(key, from)?, setting.parse(key, to.trim_start_matches('='))?] {
        [from, to] if from < to => Ok([from, to]),
        _ => Err(format!(
            "The range `{}` for `{key}` must run from a smaller number to a larger.",
            shorten(text)
        )),
    }
}
