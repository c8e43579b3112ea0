-- Versions of each mirror's source, since git may never have seen the one that the lock names.
CREATE TABLE source_versions (
    id INTEGER PRIMARY KEY,
    source TEXT NOT NULL,
    blob TEXT NOT NULL,
    text TEXT NOT NULL REFERENCES texts (hash),
    UNIQUE (blob, source)
) STRICT;
CREATE INDEX source_versions_by_source ON source_versions (source, id);
