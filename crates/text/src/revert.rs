//! Taking one change back out of a text.
