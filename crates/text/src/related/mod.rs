//! Writing `related` links into a page, as its vault writes them.

pub mod list;
pub mod see_also;
mod style;
#[cfg(test)]
mod tests;

use self::list::ListFault;
pub use self::style::{LinkMarkup, LinkSpelling, LinkStyle, Sample};
use crate::{
    Edit, VaultPath, edit,
    page::{Link, LinkPlace, Page},
    resolve::Resolver,
};

/// The edits that add `targets`, each with its title, to the page's `related` and to its "See also" section.
/// What either already holds stays, and is not added to it again. A target that no link reaches is left out.
pub fn add(
    path: &VaultPath,
    text: &str,
    targets: &[(&VaultPath, &str)],
    style: &LinkStyle,
    resolver: &Resolver,
) -> Result<Vec<Edit>, ListFault> {
    let page = Page::parse(text);
    let missing = |spelling: LinkSpelling, is_there: &dyn Fn(&Link) -> bool| -> Vec<String> {
        let there = page.links.iter().filter(|link| is_there(link));
        let there: Vec<_> = there.filter_map(|link| resolver.resolve_link(path, link)).collect();
        let missing = targets.iter().filter(|(target, _)| !there.contains(target));
        missing.filter_map(|(target, title)| spelling.write(path, target, title, resolver)).collect()
    };

    let (list_style, spelling) = style.for_related((path, text, &page), resolver);
    let entries = missing(spelling, &|link| link.place == LinkPlace::Related);
    let mut replacements = list::append(text, &page, "related", &entries, list_style)?;
    if let Some(title) = &style.see_also {
        let section = see_also::find(&page, Some(title)).map_or(0..0, |heading| heading.section.clone());
        let items = missing(style.in_text, &|link| section.contains(&link.range.start));
        replacements.extend((!items.is_empty()).then(|| see_also::add(text, &page, title, &items)).flatten());
    }
    Ok(edit::replacing(text, replacements))
}
