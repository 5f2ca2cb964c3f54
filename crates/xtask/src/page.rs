//! Builds `dist/index.html`: Rust → wasm → typed glue → one file.

use anyhow::{Context, Result};
use std::path::PathBuf;
use wasm_bindgen_cli_support::Bindgen;
use xshell::{Shell, cmd};

const TARGET: &str = "wasm32-unknown-unknown";

pub fn build(shell: &Shell) -> Result<PathBuf> {
    install_node_packages(shell)?;
    if !shell.path_exists(cmd!(shell, "rustc --print target-libdir --target {TARGET}").quiet().read()?) {
        cmd!(shell, "rustup target add {TARGET}").run()?;
    }
    // Panic messages name source files, and the page must not give away its builder's home folder.
    let home = std::env::home_dir().unwrap_or_default();
    let flags = format!("--remap-path-prefix={}=~", home.display());
    cmd!(shell, "cargo build --locked --package wasm --profile web --target {TARGET}")
        .env("CARGO_ENCODED_RUSTFLAGS", flags)
        .run()?;
    Bindgen::new()
        .input_path(crate::folders::target_dir(shell).join(TARGET).join("web/wasm.wasm"))
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .reset_state_function(true)
        .remove_name_section(true)
        .generate(shell.current_dir().join("web/generated"))?;
    // Zopfli writes ordinary gzip, a few percent smaller than zlib does.
    let (wasm, mut gzipped) = (shell.read_binary_file("web/generated/wasm_bg.wasm")?, Vec::new());
    let effort = zopfli::Options { iteration_count: std::num::NonZeroU64::MIN, ..Default::default() };
    zopfli::compress(effort, zopfli::Format::Gzip, wasm.as_slice(), &mut gzipped)?;
    shell.write_file("web/generated/wasm_bg.wasm.gz", gzipped)?;
    cmd!(shell, "node web/bundle.js").run()?;
    Ok(shell.current_dir().join("dist/index.html"))
}

/// Runs `npm ci` unless this very lock file is installed already.
fn install_node_packages(shell: &Shell) -> Result<()> {
    const STAMP: &str = "node_modules/.installed-lock";
    let lock = shell.read_file("package-lock.json")?;
    if shell.read_file(STAMP).ok().as_ref() != Some(&lock) {
        let npm = which::which("npm").context("Building the page needs Node.js 20 or later, with npm")?;
        cmd!(shell, "{npm} ci --ignore-scripts --no-audit --no-fund").run()?;
        shell.write_file(STAMP, lock)?;
    }
    Ok(())
}
