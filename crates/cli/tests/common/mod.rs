#![allow(dead_code)]

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub struct Outcome {
    pub code: i32,
    pub out: String,
    pub err: String,
}

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Where commands run.
pub fn folder() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR"))
}

pub fn scratch(name: &str, content: impl AsRef<[u8]>) -> String {
    std::fs::write(folder().join(name), content).unwrap();
    name.into()
}

pub fn animat(words: &str) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_animat"));
    let output =
        command.args(words.split_whitespace()).current_dir(folder()).stdin(Stdio::null()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

pub fn json(words: &str) -> serde_json::Value {
    let outcome = animat(&format!("{words} --format json"));
    assert_eq!(outcome.code, 0, "{words}: {}", outcome.err);
    serde_json::from_str(&outcome.out).unwrap()
}
