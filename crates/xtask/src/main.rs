//! `cargo xtask`: each command does all its own set-up, on a machine that has only Rust and Node.

mod browser;
mod folders;
mod fuzz;
mod notices;
mod page;
mod serve;

use anyhow::{Result, bail};
use folders::target_dir;
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

const RELEASE: &str = "08a7e1f";
const USAGE: &str = "usage: cargo xtask COMMAND

  serve [PORT]   build dist/index.html and serve it on loopback
  build          build dist/index.html
  test           run linters, type checks, Rust tests and browser tests
  bench [NAME]   measure speed and memory against their targets
  fuzz TARGET    fuzz plan, behaviours, world, link, touches, scenario, lesson or class for ten minutes
  docs           rewrite the generated parts of the docs
  package        make an archive of the page, the binary and the instructor's guide";

fn main() -> Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("xtask is in crates/"));
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>().as_slice() {
        ["build"] => page::build(&shell).map(drop),
        ["serve"] => serve::serve(&page::build(&shell)?, None),
        ["serve", port] => serve::serve(&page::build(&shell)?, Some(port.parse()?)),
        ["test"] => test(&shell),
        ["bench", names @ ..] => bench(&shell, names),
        ["fuzz", target] => fuzz::fuzz(&shell, target, 600),
        ["docs"] => {
            Ok(cmd!(shell, "cargo test --package animat --test docs").env("UPDATE_DOCS", "1").run()?)
        }
        ["package"] => package(&shell, page::build(&shell)?),
        _ => bail!(USAGE),
    }
}

/// Also tells the browser tests and the benchmarks where the binary is.
fn build_binary(shell: &Shell) -> Result<PathBuf> {
    cmd!(shell, "cargo build --release --locked --bin animat").run()?;
    let binary = target_dir(shell).join("release").join(format!("animat{}", std::env::consts::EXE_SUFFIX));
    shell.set_var("ANIMAT", &binary);
    Ok(binary)
}

fn test(shell: &Shell) -> Result<()> {
    // Tests run in their own crate's folder, where a relative path would miss.
    if let Some(corpus) = shell.var_os("POSH_CORPUS") {
        shell.set_var("POSH_CORPUS", std::path::absolute(corpus)?);
    }
    if cmd!(shell, "cargo clippy --version")
        .quiet()
        .output()
        .and(cmd!(shell, "cargo fmt --version").quiet().output())
        .is_err()
    {
        cmd!(shell, "rustup component add clippy rustfmt").run()?;
    }
    let page = page::build(shell)?;
    let npx = which::which("npx")?;
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --workspace --all-targets --locked -- --deny warnings").run()?;
    cmd!(shell, "{npx} biome ci --error-on-warnings").run()?;
    cmd!(shell, "{npx} tsc").run()?;
    cmd!(shell, "cargo test --workspace --exclude wasm* --exclude xtask --exclude fuzz --locked").run()?;
    package(shell, page)?;
    browser::find_or_install(shell)?;
    Ok(cmd!(shell, "{npx} playwright test").run()?)
}

fn bench(shell: &Shell, names: &[&str]) -> Result<()> {
    page::build(shell)?;
    build_binary(shell)?;
    browser::find_or_install(shell)?;
    let programs = target_dir(shell).join("baseline");
    shell.create_dir(&programs)?;
    for world in ["foraging", "colony", "moths"] {
        cmd!(shell, "rustc -O --edition 2021 tests/baseline/{world}.rs --out-dir {programs}").run()?;
    }
    if names.is_empty() || names.contains(&"page") {
        build_release(shell, &programs.join("release"))?;
    }
    Ok(cmd!(shell, "node tests/bench/main.js {names...}").env("BASELINES", programs).run()?)
}

/// The page as it was last released, to compare with.
fn build_release(shell: &Shell, folder: &Path) -> Result<()> {
    if !shell.path_exists(folder.join("dist/index.html")) {
        let archive = shell.create_dir(folder)?.join("source.tar");
        cmd!(shell, "git archive {RELEASE} --output {archive}").run()?;
        let _inside = shell.push_dir(folder);
        cmd!(shell, "tar -xf {archive}").run()?;
        cmd!(shell, "cargo xtask build").env_remove("CARGO_TARGET_DIR").run()?;
    }
    Ok(())
}

/// Also tells the browser tests where the archive is.
fn package(shell: &Shell, page: PathBuf) -> Result<()> {
    let binary = build_binary(shell)?;
    let name = format!(
        "animat-lab-{}-{}-{}",
        env!("CARGO_PKG_VERSION"),
        std::env::consts::OS,
        std::env::consts::ARCH
    );
    let (staging, archive) = (target_dir(shell).join("package"), format!("dist/{name}.tar.gz"));
    shell.remove_path(&staging)?;
    let folder = shell.create_dir(staging.join(&name))?;
    let docs = shell.create_dir(folder.join("docs"))?;
    for file in [page, binary] {
        shell.copy_file(file, &folder)?;
    }
    let mut notices = page::notices(shell)?;
    notices.add_crates(shell, &["animat"], &cmd!(shell, "rustc --print host-tuple").quiet().read()?)?;
    shell.write_file(folder.join("THIRD-PARTY-NOTICES.txt"), notices.text())?;
    // The instructor's guide links to the other pages.
    for file in shell.read_dir("docs")? {
        shell.copy_file(file, &docs)?;
    }
    cmd!(shell, "tar -czf {archive} -C {staging} {name}").run()?;
    println!("Wrote {archive}");
    shell.set_var("ARCHIVE", archive);
    Ok(())
}
