//! Which file a link points at.
