//! Builds `dist/index.html`: Rust → wasm → typed glue → one file.

use crate::notices::Notices;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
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
    let hidden_home = format!("--remap-path-prefix={}=~", home.display());
    // Every supported browser has SIMD, and it changes no result. A build for size would leave the fields' loops without.
    let flags = [&hidden_home, "-Ctarget-feature=+simd128", "-Cpasses=loop-vectorize"].join("\x1f");
    cmd!(shell, "cargo build --locked --package wasm --package wasm-files --profile web --target {TARGET}")
        .env("CARGO_ENCODED_RUSTFLAGS", flags)
        .run()?;
    let built = crate::folders::target_dir(shell).join(TARGET).join("web");
    let generated = shell.current_dir().join("web/generated");
    std::thread::scope(|scope| {
        let files = scope.spawn(|| bind(&built.join("wasm_files.wasm"), &generated, "files"));
        bind(&built.join("wasm.wasm"), &generated, "wasm").and(files.join().expect("binding does not panic"))
    })?;
    shell.write_file(generated.join("notices.txt"), notices(shell)?.text())?;
    cmd!(shell, "node web/bundle.js").run()?;
    Ok(shell.current_dir().join("dist/index.html"))
}

pub fn notices(shell: &Shell) -> Result<Notices> {
    let mut notices = Notices::default();
    notices.add_crates(shell, &["wasm", "wasm-files"], TARGET)?;
    notices.add_node_packages(shell)?;
    Ok(notices)
}

/// Writes a module's typed glue, and the module gzipped.
fn bind(module: &Path, folder: &Path, name: &str) -> Result<()> {
    Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .reset_state_function(true)
        .remove_name_section(true)
        .generate(folder)?;
    // Zopfli writes ordinary gzip, a few percent smaller than zlib does.
    let effort = zopfli::Options { iteration_count: std::num::NonZeroU64::MIN, ..Default::default() };
    let (wasm, mut gzipped) = (std::fs::read(folder.join(format!("{name}_bg.wasm")))?, Vec::new());
    zopfli::compress(effort, zopfli::Format::Gzip, wasm.as_slice(), &mut gzipped)?;
    Ok(std::fs::write(folder.join(format!("{name}_bg.wasm.gz")), gzipped)?)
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
