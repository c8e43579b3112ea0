//! Reading one page: rendered or as text, with what links to it and what lies around it.

mod backlinks;
mod neighbourhood;
mod view;

use bib_text::{VaultPath, page::Page, render};
use serde::{Deserialize, Serialize};

pub use self::{
    backlinks::{Backlink, Backlinks, BacklinksRequest, backlinks},
    neighbourhood::{Neighbour, NeighbourLink, Neighbourhood, NeighbourhoodRequest, neighbourhood},
    view::{PageHeading, PageProperty, PageRequest, PageView, PropertyValue, view},
};
use crate::{
    Result, Vault,
    config::Config,
    model::secrets,
    vault::{PAGE_LIMIT_MB, read_at_most},
    wiki::{self, WikiError},
};

#[derive(Clone, Debug, Deserialize, specta::Type, schemars::JsonSchema)]
pub struct PageTextRequest {
    /// Its path, or its name as in a link.
    pub page: String,
    /// Only the section under this heading.
    #[serde(default)]
    pub section: Option<String>,
}

#[derive(Clone, Debug, Serialize, specta::Type, schemars::JsonSchema)]
pub struct PageText {
    pub page: VaultPath,
    pub title: String,
    /// Exactly as it is stored, so that edits can be anchored in it.
    pub text: String,
    /// The line at which `text` starts.
    pub line: u32,
    /// Those of the whole page.
    pub headings: Vec<PageHeading>,
}

pub fn text(vault: &Vault, request: PageTextRequest) -> Result<PageText> {
    let (wiki, config) = (wiki::load(vault)?, Config::of(vault)?);
    let mut paired = config.mirrors.iter().flat_map(|pair| [&pair.source, &pair.mirror]);
    let path = match paired.find(|path| path.as_str() == request.page && secrets::may_send(&config, path)) {
        Some(path) => path.clone(),
        None => wiki.pages()[wiki.named(&request.page)?].path.clone(),
    };
    let text = vault.read(&path)?;
    let page = Page::parse(&text);
    let (line, range) = match request.section {
        None => (1, 0..text.len()),
        Some(section) => {
            let missing = || WikiError::NoSuchSection { page: path.to_string(), section: section.clone() };
            page.heading(&section)
                .map(|heading| (heading.line, heading.section.clone()))
                .ok_or_else(missing)?
        }
    };
    let title = page.title().unwrap_or(path.stem()).to_owned();
    Ok(PageText { page: path, title, text: text[range].to_owned(), line, headings: PageHeading::all(&page) })
}

/// An image that a rendered page names in `data-file`.
pub struct PageImage {
    pub media_type: &'static str,
    pub bytes: Vec<u8>,
}

/// Show an SVG only through an `<img>`, where its scripts do not run.
pub fn image(vault: &Vault, path: &VaultPath) -> Result<PageImage> {
    let media_type = render::image_type(path).filter(|_| !path.is_hidden());
    let media_type = media_type.ok_or_else(|| WikiError::NotAnImage { path: path.to_string() })?;
    Ok(PageImage { media_type, bytes: read_at_most(&vault.locate(path)?, PAGE_LIMIT_MB)? })
}

/// Where a file is, for other programs.
#[derive(Clone, Debug, Serialize, specta::Type, schemars::JsonSchema)]
pub struct PageLocation {
    /// Its absolute path.
    pub file: String,
    pub obsidian_url: String,
    /// Whether the system's default program may be given it. A cloned vault can hold programs too, so any
    /// other file is only shown in its folder.
    pub safe_to_open: bool,
}

/// Also for a page that cannot be read, which is when an editor is most needed.
pub fn locate(vault: &Vault, path: &VaultPath) -> Result<PageLocation> {
    let file = vault.locate(path)?.display().to_string();
    let encoded: String = url::form_urlencoded::byte_serialize(file.as_bytes()).collect();
    let is_picture = render::image_type(path).is_some_and(|media_type| !media_type.ends_with("xml"));
    Ok(PageLocation {
        obsidian_url: format!("obsidian://open?path={}", encoded.replace('+', "%20")),
        file,
        safe_to_open: path.is_markdown() || is_picture || path.to_ascii_lowercase().ends_with(".pdf"),
    })
}
