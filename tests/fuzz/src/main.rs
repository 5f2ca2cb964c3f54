#![no_main]

static TARGET: std::sync::LazyLock<fn(&str)> =
    std::sync::LazyLock::new(|| fuzz::target(&std::env::var("FUZZ_TARGET").unwrap_or_default()));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| TARGET(&String::from_utf8_lossy(bytes)));
