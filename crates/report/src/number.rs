//! Numbers as people read them.

/// About four significant digits, with thousands separated.
pub fn for_people(number: f64) -> String {
    let size = number.abs();
    if let Some(text) = small_whole(number) {
        return text;
    }
    if size > 0.0 && size < 1e-4 || (1e15..f64::INFINITY).contains(&size) {
        return format!("{number:.1e}").replace('-', "−");
    }
    separated(&format!("{number:.0$}", usual_decimals(size)))
}

/// Every digit that it was given with. The noise of arithmetic, as in 0.1 × 3, is dropped.
pub fn in_full(number: f64) -> String {
    small_whole(number)
        .unwrap_or_else(|| separated(&format!("{number:.13e}").parse().unwrap_or(number).to_string()))
}

/// Most cells of a long table hold one, and it needs no rounding.
fn small_whole(number: f64) -> Option<String> {
    let whole = number as u16;
    (f64::from(whole) == number && whole < 1000).then(|| whole.to_string())
}

/// With a plus sign if it is above zero.
pub fn signed(difference: f64) -> String {
    format!("{}{}", if difference > 0.0 { "+" } else { "" }, for_people(difference))
}

/// "1.5 to 2.5", with enough decimals to tell the ends apart.
pub fn interval(centre: f64, margin: f64) -> String {
    let needed = (0..12).find(|&decimals| margin * 10u64.pow(decimals) as f64 >= 1.0).unwrap_or(12) as usize;
    let show = |end: f64| {
        if needed > usual_decimals(end.abs()) {
            separated(&format!("{end:.needed$}"))
        } else {
            for_people(end)
        }
    };
    format!("{} to {}", show(centre - margin), show(centre + margin))
}

/// A whole percentage that claims neither none nor all unless that is so.
pub fn percent(share: f64) -> String {
    match (share * 100.0).round() {
        0.0 if share > 0.0 => "<1%".into(),
        100.0 if share < 1.0 => ">99%".into(),
        whole => format!("{whole}%"),
    }
}

fn usual_decimals(size: f64) -> usize {
    let decimals = [100.0, 10.0, 1.0, 0.1].iter().position(|&least| size >= least).unwrap_or(4);
    decimals.max(usize::from(size < 1000.0))
}

fn separated(digits: &str) -> String {
    let size = digits.trim_start_matches('-');
    let (whole, fraction) = size.split_once('.').unwrap_or((size, ""));
    let groups: Vec<_> = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    let fraction = fraction.trim_end_matches('0');
    let is_negative = size != digits && (whole != "0" || !fraction.is_empty());
    let (sign, point) = (if is_negative { "−" } else { "" }, if fraction.is_empty() { "" } else { "." });
    format!("{sign}{}{point}{fraction}", groups.join(","))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_rounded_for_people() {
        let shown = [0.0, 5.0, 2091.46, -12.345, 478.26, 0.66666, 0.01234, 3e-9, 1e6].map(for_people);
        assert_eq!(shown, ["0", "5", "2,091", "−12.3", "478.3", "0.667", "0.0123", "3.0e−9", "1,000,000"]);
    }

    #[test]
    fn what_differs_is_not_shown_alike() {
        assert_eq!([1.005, 0.1 * 3.0, 5000.25].map(in_full), ["1.005", "0.3", "5,000.25"]);
        assert_eq!(
            [interval(2091.0, 0.04), interval(2091.0, 40.0)],
            ["2,090.96 to 2,091.04", "2,051 to 2,131"]
        );
        assert_eq!([0.0, 0.001, 0.26, 0.999, 1.0].map(percent), ["0%", "<1%", "26%", ">99%", "100%"]);
    }
}
