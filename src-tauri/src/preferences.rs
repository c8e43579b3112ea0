//! What only the window remembers: its looks, and the vaults that it opened.

use std::{path::PathBuf, sync::Arc};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use tauri::{AppHandle, Manager, Wry};
use tauri_plugin_store::{Store, StoreExt};

use crate::{
    desk::Desk,
    failure::{Answer, Failure, WindowError, off_thread},
};

const RECENT_VAULTS: usize = 8;

#[derive(Default, Serialize, Deserialize, specta::Type)]
pub struct Preferences {
    theme: ThemeChoice,
    language: LanguageChoice,
    diff_layout: DiffLayout,
}

#[derive(Default, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
enum ThemeChoice {
    #[default]
    System,
    Light,
    Dark,
}

#[derive(Default, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
enum LanguageChoice {
    #[default]
    System,
    En,
    Es,
}

#[derive(Default, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
enum DiffLayout {
    #[default]
    Split,
    Unified,
}

#[derive(Serialize, specta::Type)]
pub struct RecentVault {
    root: PathBuf,
    name: String,
    exists: bool,
}

fn failed(error: impl ToString) -> Failure {
    WindowError::PreferencesFailed { cause: error.to_string() }.into()
}

fn store(app: &AppHandle) -> Answer<Arc<Store<Wry>>> {
    app.store_builder(app.state::<Desk>().home.config.join("window.json"))
        .disable_auto_save()
        .build()
        .map_err(failed)
}

/// A value that cannot be read is the default: none of these is worth stopping the window for.
fn get<T: DeserializeOwned + Default>(app: &AppHandle, key: &str) -> Answer<T> {
    Ok(store(app)?.get(key).and_then(|value| serde_json::from_value(value).ok()).unwrap_or_default())
}

fn set(app: &AppHandle, key: &str, value: impl Serialize) -> Answer<()> {
    let store = store(app)?;
    store.set(key, serde_json::to_value(value).map_err(failed)?);
    store.save().map_err(failed)
}

fn recent_without(app: &AppHandle, root: &str) -> Answer<Vec<String>> {
    Ok(get::<Vec<String>>(app, "recent")?.into_iter().filter(|other| other != root).collect())
}

pub fn last_vault(app: &AppHandle) -> Answer<Option<PathBuf>> {
    get(app, "open")
}

pub fn remember_vault(app: &AppHandle, open: Option<&str>) -> Answer<()> {
    if let Some(root) = open {
        let mut recent = recent_without(app, root)?;
        recent.insert(0, root.to_owned());
        recent.truncate(RECENT_VAULTS);
        set(app, "recent", recent)?;
    }
    set(app, "open", open)
}

#[tauri::command]
#[specta::specta]
pub async fn preferences(app: AppHandle) -> Answer<Preferences> {
    off_thread(move || get(&app, "preferences")).await
}

#[tauri::command]
#[specta::specta]
pub async fn set_preferences(app: AppHandle, preferences: Preferences) -> Answer<()> {
    off_thread(move || set(&app, "preferences", preferences)).await
}

#[tauri::command]
#[specta::specta]
pub async fn recent_vaults(app: AppHandle) -> Answer<Vec<RecentVault>> {
    let describe = |root: PathBuf| RecentVault {
        name: root.file_name().unwrap_or(root.as_os_str()).display().to_string(),
        exists: root.is_dir(),
        root,
    };
    off_thread(move || Ok(get::<Vec<PathBuf>>(&app, "recent")?.into_iter().map(describe).collect())).await
}

/// Takes a vault off the list. Its folder and its history stay.
#[tauri::command]
#[specta::specta]
pub async fn forget_vault(app: AppHandle, root: String) -> Answer<()> {
    off_thread(move || set(&app, "recent", recent_without(&app, &root)?)).await
}
