//! Finds a Chromium for the browser tests, or installs one.

use anyhow::{Context, Result};
use std::path::PathBuf;
use xshell::{Shell, cmd};

const NAMES: [&str; 6] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
];

fn find(shell: &Shell) -> Option<PathBuf> {
    shell
        .var_os("CHROMIUM")
        .map(PathBuf::from)
        .or_else(|| NAMES.iter().find_map(|name| which::which(name).ok()))
}

/// Sets `CHROMIUM`, unless Playwright is to use its own download.
pub fn find_or_install(shell: &Shell) -> Result<()> {
    if find(shell).is_none() && install_with_apt(shell).is_err() {
        let npx = which::which("npx")?;
        cmd!(shell, "{npx} playwright install chromium")
            .run()
            .context("No Chromium: install one, or set CHROMIUM to its path")?;
    }
    if let Some(path) = find(shell) {
        shell.set_var("CHROMIUM", path);
    }
    Ok(())
}

/// Only as root, so that running the tests never asks for a password.
fn install_with_apt(shell: &Shell) -> Result<()> {
    anyhow::ensure!(cmd!(shell, "id -u").quiet().read()? == "0");
    cmd!(shell, "apt-get update -qq").run()?;
    Ok(cmd!(shell, "apt-get install -y -qq chromium").env("DEBIAN_FRONTEND", "noninteractive").run()?)
}
