//! Edits that add `related` links to a page.
