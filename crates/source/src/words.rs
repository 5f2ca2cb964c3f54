//! Users' words and limits, as they stand in messages.

/// Cuts what a user wrote to a length that fits in a message.
pub fn shorten(text: &str) -> String {
    text.char_indices().nth(40).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}

/// With one space between words.
pub fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Refuses `what` if it is longer than `most` bytes, and says how long it is.
pub fn check_size(what: &str, bytes: usize, most: usize) -> Result<(), String> {
    const MB: usize = 1024 * 1024;
    if bytes <= most {
        return Ok(());
    }
    let (unit, name) = if most < MB { (1024, "kB") } else { (MB, "MB") };
    // Rounded up, so that it never reads the same as the limit.
    let size = if unit == MB {
        (bytes as f64 / MB as f64 * 100.0).ceil() / 100.0
    } else {
        bytes.div_ceil(unit) as f64
    };
    Err(format!("{what} is {size} {name}, over the limit of {} {name}.", most / unit))
}
