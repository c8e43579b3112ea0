//! Searching the wiki.
