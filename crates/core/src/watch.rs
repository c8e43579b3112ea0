//! Noticing what other processes and editors change.
