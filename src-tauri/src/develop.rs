//! Aids for working on the interface. A release build has none of them.

use std::{
    borrow::Cow,
    error::Error,
    path::{Path, PathBuf},
};

use tauri::{
    Assets, Context, Wry,
    utils::assets::{AssetKey, AssetsIter, CspHash},
};

pub const BINDINGS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/ui/src/api/bindings.ts");

/// Specta gives a type with an optional field two forms, and its plain name to their union. Here the plain name
/// is the form that the page sends, for a request, and otherwise the one that the core sends.
#[expect(clippy::disallowed_methods, reason = "a source file of this project")]
pub fn export_bindings(file: &Path) -> Result<(), Box<dyn Error>> {
    crate::commands::interface().export(specta_typescript::Typescript::default(), file)?;
    let one_form = |line: &str| {
        let name = line.strip_prefix("export type ").and_then(|rest| rest.split(' ').next());
        match name.filter(|name| line.ends_with(&format!("= {name}_Serialize | {name}_Deserialize;"))) {
            Some(name) if name.ends_with("Request") => format!("export type {name} = {name}_Deserialize;\n"),
            Some(name) => format!("export type {name} = {name}_Serialize;\n"),
            None => format!("{line}\n"),
        }
    };
    Ok(std::fs::write(file, std::fs::read_to_string(file)?.lines().map(one_form).collect::<String>())?)
}

/// Serves the folder that `BIB_UI_DIR` names in place of the embedded interface, under the same CSP,
/// so that a change there needs no Rust build.
pub fn with_interface_from_disk(mut context: Context) -> Context {
    if let Some(folder) = std::env::var_os("BIB_UI_DIR") {
        context.set_assets(Box::new(Folder(folder.into())));
    }
    context
}

struct Folder(PathBuf);

impl Assets<Wry> for Folder {
    fn get(&self, key: &AssetKey) -> Option<Cow<'_, [u8]>> {
        std::fs::read(self.0.join(key.as_ref().trim_start_matches('/'))).ok().map(Cow::Owned)
    }

    fn iter(&self) -> Box<AssetsIter<'_>> {
        Box::new(std::iter::empty())
    }

    fn csp_hashes(&self, _page: &AssetKey) -> Box<dyn Iterator<Item = CspHash<'_>> + '_> {
        Box::new(std::iter::empty())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_committed_bindings_are_current() {
        let folder = tempfile::tempdir().unwrap();
        let fresh = folder.path().join("bindings.ts");
        super::export_bindings(&fresh).unwrap();
        let read = |file: &std::path::Path| std::fs::read_to_string(file).unwrap().replace("\r\n", "\n");
        assert!(read(&fresh) == read(super::BINDINGS.as_ref()), "Stale: run `cargo run -- --bindings`.");
    }
}
