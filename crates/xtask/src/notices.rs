//! The licence notices of the libraries in a build, gathered from the libraries' own files.

use anyhow::{Context, Result};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use xshell::{Shell, cmd};

const PREFACE: &str = "Animat Lab holds the libraries below, and parts of Rust's standard library, which is \
under the MIT licence, copyright The Rust Project Contributors.";

/// The libraries that each notice covers.
#[derive(Default)]
pub struct Notices(BTreeMap<String, BTreeSet<String>>);

impl Notices {
    /// Those of the crates that are linked into some packages, for a target.
    pub fn add_crates(&mut self, shell: &Shell, packages: &[&str], target: &str) -> Result<()> {
        let packages = packages.iter().map(|name| format!("--package={name}"));
        let tree = cmd!(
            shell,
            "cargo tree --locked {packages...} --target {target} --edges normal,no-proc-macro --prefix none"
        );
        let tree = tree.quiet().read()?;
        let linked: BTreeSet<Vec<&str>> =
            tree.lines().map(|line| line.split(' ').take(2).collect()).collect();
        let metadata = cmd!(shell, "cargo metadata --locked --format-version 1 --filter-platform {target}");
        let metadata: Value = serde_json::from_str(&metadata.quiet().read()?)?;
        for package in metadata["packages"].as_array().context("the metadata lists packages")? {
            let [name, version, licence, manifest] = ["name", "version", "license", "manifest_path"]
                .map(|key| package[key].as_str().unwrap_or_default());
            if package["source"].is_null() || !linked.contains(&vec![name, &format!("v{version}")]) {
                continue;
            }
            let mut files = licence_files(shell, &Path::new(manifest).with_file_name(""), licence)?;
            // Some packages hold only the path of a file that was left out.
            files.retain(|text| !text.starts_with("../"));
            if files.is_empty() {
                let authors = package["authors"].as_array().into_iter().flatten().filter_map(Value::as_str);
                let names: Vec<&str> = authors.filter_map(|it| it.split(" <").next()).collect();
                let owners = if names.is_empty() { "its authors".into() } else { names.join(", ") };
                files.push(format!("Copyright {owners}. Under the licence {licence}, whose terms are as for the other libraries here."));
            }
            self.add(&format!("{name} {version}"), files);
        }
        Ok(())
    }

    /// Those of the npm packages that are bundled, which are the ones not needed only for development.
    pub fn add_node_packages(&mut self, shell: &Shell) -> Result<()> {
        let lock: Value = serde_json::from_str(&shell.read_file("package-lock.json")?)?;
        for (folder, package) in lock["packages"].as_object().context("the lock file lists packages")? {
            if let Some(name) = folder.strip_prefix("node_modules/")
                && package["dev"] != true
            {
                let version = package["version"].as_str().unwrap_or_default();
                self.add(&format!("{name} {version}"), licence_files(shell, folder.as_ref(), "")?);
            }
        }
        Ok(())
    }

    fn add(&mut self, library: &str, notices: Vec<String>) {
        for notice in notices {
            self.0.entry(notice).or_default().insert(library.into());
        }
    }

    pub fn text(&self) -> String {
        let mut text = format!("{PREFACE}\n");
        for (notice, libraries) in &self.0 {
            let libraries = Vec::from_iter(libraries.iter().cloned()).join(", ");
            text += &format!("\n==== {libraries}\n\n{notice}\n");
        }
        text
    }
}

/// Where a library offers a choice of MIT or Apache, it is taken under MIT.
fn licence_files(shell: &Shell, folder: &Path, licence: &str) -> Result<Vec<String>> {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
    let mut files = shell.read_dir(folder)?;
    files.retain(|it| {
        it.is_file() && ["LICEN", "COPY", "NOTICE"].iter().any(|start| name(it).starts_with(start))
    });
    if licence.contains(['/', ' '])
        && !licence.contains("AND Apache")
        && files.iter().any(|it| name(it).contains("MIT"))
    {
        files.retain(|it| !name(it).contains("APACHE"));
    }
    files.iter().map(|file| Ok(shell.read_file(file)?.replace('\r', "").trim().into())).collect()
}
