//! `settings.toml`: reading it, and changing it without losing what the user wrote there.

use std::path::{Path, PathBuf};

use bib_text::lines;
use serde::{Deserialize, de::IntoDeserializer};
use toml_edit::{DocumentMut, Item, TableLike};

use super::{Settings, SettingsError, VaultSettings};
use crate::{Error, Home, Result, own_files, vault::VaultError};

const FORMAT: u32 = 1;
const LIMIT_MB: u64 = 1;

pub(crate) fn path(home: &Home) -> PathBuf {
    home.config.join("settings.toml")
}

/// The settings, and the text that holds them.
pub(super) fn read(home: &Home) -> Result<(Settings, String)> {
    let path = path(home);
    let text = match own_files::read_text(&path, LIMIT_MB) {
        Err(Error::Vault(VaultError::FileMissing { .. })) => String::new(),
        text => text?,
    };
    Ok((parse(&path, &text)?, text))
}

fn parse(path: &Path, text: &str) -> Result<Settings> {
    let path = path.display().to_string();
    let invalid = |error: toml::de::Error| SettingsError::SettingsInvalid {
        path: path.clone(),
        line: lines::number_at(text, error.span().map_or(0, |span| span.start.min(text.len()))),
        cause: error.message().trim_end_matches('.').to_owned(),
    };
    let mut table = toml::de::DeTable::parse(text).map_err(invalid)?;
    // The format comes first, since a newer file may well hold keys that are unknown here.
    if let Some(format) = table.get_mut().remove("format") {
        let found = u32::deserialize(format.into_deserializer()).map_err(invalid)?;
        if found > FORMAT {
            return Err(SettingsError::SettingsNewer { path, found }.into());
        }
    }
    Ok(Settings::deserialize(toml::de::Deserializer::from(table)).map_err(invalid)?)
}

pub(super) fn update<T>(home: &Home, change: impl FnOnce(&mut Settings) -> Result<T>) -> Result<T> {
    let path = path(home);
    let _turn = own_files::Lock::wait(&path.with_extension("lock"))?;
    let (before, text) = read(home)?;
    let mut settings = before.clone();
    let answer = change(&mut settings)?;
    settings.vaults.retain(|_, vault| *vault != VaultSettings::default());
    if settings != before {
        let text = rewritten(&text, &settings).map_err(|error| SettingsError::SettingsInvalid {
            path: path.display().to_string(),
            line: 1,
            cause: error.to_string(),
        })?;
        parse(&path, &text)?;
        // Dotfile managers link this file, and a rename onto the link would cut it.
        own_files::save(&dunce::canonicalize(&path).unwrap_or(path), text.as_bytes())?;
    }
    Ok(answer)
}

fn rewritten(text: &str, settings: &Settings) -> Result<String, Box<dyn std::error::Error>> {
    let mut document: DocumentMut = text.parse()?;
    let wanted: DocumentMut = format!("format = {FORMAT}\n{}", toml::to_string(settings)?).parse()?;
    follow(document.as_table_mut(), wanted.as_table());
    Ok(lines::with_ending(&document.to_string(), lines::ending(text)).to_string())
}

/// Gives `table` the values of `wanted`, while its own order and comments stay.
fn follow(table: &mut dyn TableLike, wanted: &dyn TableLike) {
    let gone: Vec<String> =
        table.iter().map(|(key, _)| key.to_owned()).filter(|key| !wanted.contains_key(key)).collect();
    gone.iter().for_each(|key| _ = table.remove(key));
    for (key, new) in wanted.iter() {
        match (new.as_table_like(), table.get_mut(key)) {
            (Some(new), None) if new.is_empty() => {}
            (Some(new), _) => {
                let mut fresh = toml_edit::Table::new();
                fresh.set_implicit(true);
                if !table.contains_key(key) {
                    table.insert(key, Item::Table(fresh));
                }
                if let Some(old) = table.get_mut(key).and_then(Item::as_table_like_mut) {
                    follow(old, new);
                }
            }
            (None, Some(Item::Value(old))) => {
                let decor = old.decor().clone();
                old.clone_from(new.as_value().unwrap_or(&old.clone()));
                *old.decor_mut() = decor;
            }
            (None, _) => _ = table.insert(key, new.clone()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::Provider;

    fn home_with(text: &str) -> (tempfile::TempDir, Home) {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        own_files::save(&path(&home), text.as_bytes()).unwrap();
        (folder, home)
    }

    fn go_live(home: &Home, root: &str) -> Result<()> {
        Settings::update(home, |settings| {
            settings.vault_mut(Path::new(root)).live = true;
            Ok(())
        })
    }

    #[test]
    fn a_change_keeps_comments_and_line_endings() {
        let (_folder, home) = home_with("\u{feff}# Mine\r\nprovider = \"openai\" # local\r\n");
        go_live(&home, "/wiki").unwrap();
        let (settings, text) = read(&home).unwrap();
        assert!(text.starts_with("# Mine\r\nprovider = \"openai\" # local\r\nformat = 1\r\n"), "{text}");
        assert_eq!(settings.provider, Provider::Openai);
        assert!(settings.vault(Path::new("/wiki")).live);
        assert!(!settings.vault(Path::new("/other")).live);
    }

    #[test]
    fn a_file_that_cannot_be_understood_is_named_and_left_alone() {
        for (text, said) in [
            ("format = 2\nnovelty = true\n", "newer Bibliotecario (format 2)"),
            ("provider = \"none\"\nmodle = 1\n", "line 2: unknown field `modle`"),
            ("[vaults.\"/w\".caps]\nday = nan\n", "line 2: \"NaN\" is not an amount"),
            ("[vaults.\"/w\".caps]\nday = -1\n", "line 2: \"-1\" is not an amount"),
            ("provider = \n", "line 1"),
        ] {
            let (_folder, home) = home_with(text);
            let error = go_live(&home, "/wiki").unwrap_err().to_string();
            assert!(error.contains(said), "{error}");
            assert_eq!(std::fs::read_to_string(path(&home)).unwrap(), text);
        }
    }

    #[test]
    fn changes_made_at_once_are_all_kept() {
        let (_folder, home) = home_with("");
        let roots = ["/a", "/b", "/c", "/d", "/e", "/f"];
        std::thread::scope(|scope| {
            for root in roots {
                let home = &home;
                scope.spawn(move || go_live(home, root).unwrap());
            }
        });
        assert_eq!(Settings::load(&home).unwrap().vaults.len(), roots.len());
    }

    #[test]
    fn a_vault_typed_with_a_final_slash_keeps_its_caps() {
        let (_folder, home) = home_with("[vaults.\"/wiki/\".caps]\nday = 0\n");
        go_live(&home, "/wiki").unwrap();
        let vault = Settings::load(&home).unwrap().vault(Path::new("/wiki"));
        assert_eq!((vault.caps.day, vault.live), (0.0, true));
    }

    #[test]
    fn a_moved_vault_keeps_its_settings() {
        let mut settings = Settings::default();
        settings.vault_mut(Path::new("/old")).repositories = vec!["/old/code".into(), "/elsewhere".into()];
        settings.move_vault(Path::new("/old"), Path::new("/new"));
        assert_eq!(
            settings.vault(Path::new("/new")).repositories,
            ["/new/code", "/elsewhere"].map(PathBuf::from)
        );
        assert_eq!(settings.vault(Path::new("/old")), VaultSettings::default());
    }
}
