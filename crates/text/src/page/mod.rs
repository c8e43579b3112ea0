//! A parsed page.
