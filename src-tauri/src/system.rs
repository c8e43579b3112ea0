//! The system's own dialogs, and handing a page or a link to another program.

use std::ffi::OsStr;

use base64::prelude::*;
use bib_core::pages;
use bib_text::VaultPath;
use tauri::{State, Url, Window, Wry};
use tauri_plugin_dialog::{DialogExt, FileDialogBuilder, FilePath};

use crate::{
    desk::Desk,
    failure::{Answer, WindowError, off_thread},
};

/// The chosen path, or `None` if the person cancelled.
async fn choose(
    window: Window,
    title: String,
    show: impl FnOnce(FileDialogBuilder<Wry>) -> Option<FilePath> + Send + 'static,
) -> Answer<Option<String>> {
    let dialog = window.dialog().file().set_parent(&window).set_title(title);
    off_thread(move || Ok(show(dialog).map(|path| path.simplified().to_string()))).await
}

#[tauri::command]
#[specta::specta]
pub async fn choose_folder(window: Window, title: String) -> Answer<Option<String>> {
    choose(window, title, FileDialogBuilder::blocking_pick_folder).await
}

#[tauri::command]
#[specta::specta]
pub async fn choose_file(window: Window, title: String) -> Answer<Option<String>> {
    choose(window, title, FileDialogBuilder::blocking_pick_file).await
}

#[tauri::command]
#[specta::specta]
pub async fn choose_save_path(window: Window, title: String, name: String) -> Answer<Option<String>> {
    choose(window, title, |dialog| dialog.set_file_name(name).blocking_save_file()).await
}

/// Opens a page, a picture or a PDF in its default program. Any other file of a cloned vault could be a program.
#[tauri::command]
#[specta::specta]
pub async fn open_in_editor(desk: State<'_, Desk>, page: VaultPath) -> Answer<()> {
    let location = pages::locate(&*desk.vault()?, &page)?;
    if !location.safe_to_open {
        return Err(WindowError::NotOpened { target: page.to_string() }.into());
    }
    off_thread(move || hand_over(location.file)).await
}

#[tauri::command]
#[specta::specta]
pub async fn open_in_obsidian(desk: State<'_, Desk>, page: VaultPath) -> Answer<()> {
    let location = pages::locate(&*desk.vault()?, &page)?;
    off_thread(move || hand_over(location.obsidian_url)).await
}

/// The only way that the CSP lets a vault's picture into the page.
pub fn data_url(image: pages::PageImage) -> String {
    format!("data:{};base64,{}", image.media_type, BASE64_STANDARD.encode(image.bytes))
}

#[tauri::command]
#[specta::specta]
pub async fn open_in_browser(url: String) -> Answer<()> {
    let link = web_link(&url).ok_or(WindowError::NotOpened { target: url })?;
    off_thread(move || hand_over(link.as_str())).await
}

fn web_link(url: &str) -> Option<Url> {
    Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https" | "mailto"))
}

fn hand_over(target: impl AsRef<OsStr>) -> Answer<()> {
    open::that_detached(&target).map_err(|error| {
        WindowError::CannotOpen { target: target.as_ref().display().to_string(), cause: error.to_string() }
            .into()
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_web_and_mail_links_leave_the_window() {
        for url in ["https://example.com/a?b#c", "HTTP://example.com", "mailto:wiki@example.com"] {
            assert!(super::web_link(url).is_some(), "{url}");
        }
        for url in ["file:///notes/run.sh", "javascript:void(0)", "smb://example.com/x", "--help", "run.exe"]
        {
            assert!(super::web_link(url).is_none(), "{url}");
        }
    }
}
