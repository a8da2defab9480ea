//! What each file of a crate uses, outside its comments and tests.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow};
use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// A module's path from the root of its crate, which is empty.
pub(super) type Module = Vec<String>;

#[derive(Default)]
pub(super) struct Crate {
    files: BTreeMap<Module, File>,
    /// Where each macro is defined. It is imported from the root all the same.
    macros: BTreeMap<String, Module>,
}

#[derive(Default)]
struct File {
    /// In the order in which they are declared.
    children: Vec<String>,
    paths: Vec<Vec<String>>,
}

impl Crate {
    pub(super) fn read(folder: &Path) -> Result<Self> {
        Self::from_files(&|module| {
            let stem = folder.join(if module.is_empty() { "lib".into() } else { module.join("/") });
            let text = fs::read_to_string(stem.with_extension("rs"));
            Ok(text.or_else(|_| fs::read_to_string(stem.join("mod.rs")))?)
        })
    }

    pub(super) fn from_files(text_of: &dyn Fn(&Module) -> Result<String>) -> Result<Self> {
        let (mut whole, mut unread) = (Self::default(), vec![Module::new()]);
        while let Some(module) = unread.pop() {
            let tokens =
                text_of(&module)?.parse().map_err(|cause| anyhow!("{module:?}: {cause}"))?;
            let (mut file, mut macros) = (File::default(), Vec::new());
            file.scan(tokens, &[], 0, &mut macros);
            whole.macros.extend(macros.into_iter().map(|name| (name, module.clone())));
            unread.extend(file.children.iter().map(|child| joined(&module, child)));
            whole.files.insert(module, file);
        }
        Ok(whole)
    }

    pub(super) fn modules(&self) -> impl Iterator<Item = &Module> {
        self.files.keys()
    }

    /// The modules of the root, in the order in which it declares them.
    pub(super) fn parts(&self) -> &[String] {
        &self.files[&Module::new()].children
    }

    /// The first word of each path in a file. The crates that it uses are among them.
    pub(super) fn roots_named_by(&self, module: &Module) -> impl Iterator<Item = &String> {
        self.files[module].paths.iter().map(|path| &path[0])
    }

    /// The other files of the crate that a file uses.
    pub(super) fn used_by(&self, module: &Module) -> BTreeSet<&Module> {
        let used = self.files[module].paths.iter().filter_map(|path| self.resolve(module, path));
        used.filter(|used| *used != module).collect()
    }

    fn resolve(&self, from: &Module, path: &[String]) -> Option<&Module> {
        if let [root, name] = path
            && root == "crate"
            && let Some(home) = self.macros.get(name)
        {
            return Some(home);
        }
        let mut module = from.clone();
        for word in path {
            match word.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                _ if self.files[&module].children.contains(word) => module.push(word.clone()),
                _ => break,
            }
        }
        self.files.get_key_value(&module).map(|(module, _)| module)
    }
}

impl File {
    /// `prefix` is the path before the braces of a `use`, and `depth` the number of inline modules around.
    fn scan(
        &mut self,
        tokens: TokenStream,
        prefix: &[String],
        depth: usize,
        macros: &mut Vec<String>,
    ) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let word = |at: usize| tokens.get(at).map(TokenTree::to_string).unwrap_or_default();
        let (mut path, mut is_test) = (prefix.to_vec(), false);
        for (at, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(group) if is_test => {
                    is_test = group.delimiter() != Delimiter::Brace
                }
                _ if is_test => is_test = word(at) != ";",
                TokenTree::Group(group) => {
                    is_test = ["[cfg (test)", "[cfg (all (test"]
                        .iter()
                        .any(|it| word(at).starts_with(it));
                    let is_module = at > 1 && word(at - 2) == "mod";
                    self.scan(group.stream(), &path, depth + usize::from(is_module), macros);
                    path = prefix.to_vec();
                }
                TokenTree::Ident(name) if name == "mod" && word(at + 2) == ";" => {
                    self.children.push(word(at + 1));
                }
                TokenTree::Ident(name) if name == "macro_rules" => macros.push(word(at + 2)),
                // A macro's `$crate` is a path for its callers.
                TokenTree::Ident(_) if at > 0 && word(at - 1) == "$" => {}
                TokenTree::Ident(name) if word(at + 1) == ":" && word(at + 2) == ":" => {
                    path.push(name.to_string());
                }
                TokenTree::Punct(mark) if ":,".contains(mark.as_char()) => {}
                _ => {
                    if !path.is_empty() {
                        let within = path.iter_mut().take(depth).take_while(|it| *it == "super");
                        within.for_each(|word| *word = "self".to_owned());
                        self.paths.push(joined(&path, &word(at)));
                    }
                    path = prefix.to_vec();
                }
            }
        }
    }
}

fn joined(path: &[String], last: &str) -> Vec<String> {
    path.iter().map(String::as_str).chain([last]).map(str::to_owned).collect()
}

/// A crate of these files, each named by its module's path.
#[cfg(test)]
pub(super) fn sample(files: &[(&str, &str)]) -> Crate {
    let files = BTreeMap::from_iter(files.iter().copied());
    Crate::from_files(&|module| Ok(files[module.join("::").as_str()].to_owned())).unwrap()
}
