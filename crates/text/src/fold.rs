//! Folding case and accents, and splitting text into words.
