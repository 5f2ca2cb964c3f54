//! Imports point one way. Cargo sees to that between crates, and Biome in the page. This does within a crate.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use syn::visit::{self, Visit};
use syn::{ItemMod, ItemUse, UseTree, Visibility};

type Name = Vec<String>;

/// What one file names.
#[derive(Default)]
struct Mentions {
    imports: Vec<Name>,
    /// Its `pub use` lines, which only pass a name on.
    exports: Vec<Name>,
}

fn flatten(tree: &UseTree, prefix: Name) -> Vec<Name> {
    let and = |ident: &syn::Ident| [prefix.clone(), vec![ident.to_string()]].concat();
    match tree {
        UseTree::Path(path) => flatten(&path.tree, and(&path.ident)),
        UseTree::Name(name) => vec![and(&name.ident)],
        UseTree::Rename(name) => vec![and(&name.ident)],
        UseTree::Glob(_) => vec![prefix],
        UseTree::Group(group) => group.items.iter().flat_map(|it| flatten(it, prefix.clone())).collect(),
    }
}

impl Visit<'_> for Mentions {
    fn visit_item_use(&mut self, item: &ItemUse) {
        let list =
            if matches!(item.vis, Visibility::Inherited) { &mut self.imports } else { &mut self.exports };
        list.extend(flatten(&item.tree, vec![]));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.imports.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    /// Only tests stand in inline modules.
    fn visit_item_mod(&mut self, _: &ItemMod) {}
}

/// A crate's files, by their module's path.
struct Modules(BTreeMap<Name, Mentions>);

impl Modules {
    fn read(&mut self, folder: &Path, parent: &[String]) {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let stem = path.file_stem().unwrap().to_str().unwrap();
            let own = if ["lib", "main", "mod"].contains(&stem) { None } else { Some(stem.to_string()) };
            let name: Name = parent.iter().cloned().chain(own).collect();
            if path.is_dir() {
                self.read(&path, &name);
            } else if path.extension().is_some_and(|it| it == "rs") {
                let file = syn::parse_file(&std::fs::read_to_string(&path).unwrap()).unwrap();
                self.0.entry(name).or_default().visit_file(&file);
            }
        }
    }

    /// The module that defines what `from` calls `name`, if it is in this crate.
    fn home(&self, from: &Name, name: &[String]) -> Option<Name> {
        let child = |module: &Name, part: &String| {
            Some([module.clone(), vec![part.clone()]].concat()).filter(|it| self.0.contains_key(it))
        };
        let mut module = match name[0].as_str() {
            "crate" => vec![],
            "super" => from[..from.len() - 1].to_vec(),
            _ => child(from, &name[0])?,
        };
        for part in &name[1..] {
            let passed_on = self.0[&module].exports.iter().find(|export| export.last() == Some(part));
            match (child(&module, part), passed_on) {
                (Some(inner), _) => module = inner,
                (None, Some(export)) => return self.home(&module, export),
                (None, None) => break,
            }
        }
        Some(module)
    }

    /// The modules that lie on a loop, or between two.
    fn tangled(&self) -> Vec<String> {
        let needs = |(name, mentions): (&Name, &Mentions)| {
            let homes = mentions.imports.iter().filter_map(|import| self.home(name, import));
            (name.clone(), homes.filter(|home| home != name).collect())
        };
        let mut left: BTreeMap<Name, BTreeSet<Name>> = self.0.iter().map(needs).collect();
        let is_loose = |left: &BTreeMap<Name, BTreeSet<Name>>, it: &Name| {
            left[it].iter().all(|need| !left.contains_key(need))
                || left.values().all(|needs| !needs.contains(it))
        };
        while let Some(leaf) = left.keys().find(|it| is_loose(&left, it)).cloned() {
            left.remove(&leaf);
        }
        left.keys().map(|name| name.join("::")).collect()
    }
}

#[test]
fn no_two_files_import_each_other_however_indirectly() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../crates");
    for folder in std::fs::read_dir(crates).unwrap().map(|entry| entry.unwrap().path()) {
        let mut modules = Modules(BTreeMap::new());
        modules.read(&folder.join("src"), &[]);
        assert_eq!(modules.tangled(), [""; 0], "{}", folder.display());
    }
}

#[test]
fn a_loop_through_a_passed_on_name_is_found() {
    let files = [("", "pub use a::A;"), ("a", "use crate::b::B;"), ("b", "fn f(_: crate::A) {}"), ("c", "")];
    let mut modules = Modules(BTreeMap::new());
    for (name, source) in files {
        let name = name.split_whitespace().map(String::from).collect();
        modules.0.entry(name).or_default().visit_file(&syn::parse_file(source).unwrap());
    }
    assert_eq!(modules.tangled(), ["a", "b"]);
}
