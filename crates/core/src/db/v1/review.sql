-- Where the vault was when it was last opened, so that a moved one can find its history.
CREATE TABLE vault (root TEXT NOT NULL) STRICT;

-- Whole texts by their BLAKE3 hash.
CREATE TABLE texts (hash TEXT PRIMARY KEY, text TEXT NOT NULL) STRICT;

CREATE TABLE proposals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    created_at INTEGER NOT NULL,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    -- waiting, applied, rejected, withdrawn or replaced
    state TEXT NOT NULL,
    decided_at INTEGER,
    rejection TEXT,
    -- JSON: the edits that the person left out when approving.
    left_out TEXT NOT NULL DEFAULT '[]',
    -- Once undone, a proposal is never applied automatically.
    undone INTEGER NOT NULL DEFAULT 0,
    -- JSON: what `bib` last showed, to which its approval is tied.
    seen TEXT NOT NULL,
    -- JSON: risk, flags and counts for the queue, with the hash of each file as it was then.
    digest TEXT NOT NULL,
    draft TEXT NOT NULL
) STRICT;
CREATE INDEX proposals_by_subject ON proposals (kind, subject);
CREATE INDEX proposals_by_state ON proposals (state, kind);

CREATE TABLE operations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    time INTEGER NOT NULL,
    -- The first operation of a bulk approval or live run; otherwise the operation itself.
    run INTEGER NOT NULL,
    kind TEXT NOT NULL,
    -- journalled, staged or done
    state TEXT NOT NULL,
    summary TEXT NOT NULL,
    proposal INTEGER REFERENCES proposals (id),
    left_out TEXT NOT NULL DEFAULT '[]',
    -- JSON: the operations that this one undoes.
    undoes TEXT NOT NULL DEFAULT '[]',
    undone_by INTEGER REFERENCES operations (id)
) STRICT;
CREATE INDEX operations_by_run ON operations (run);
CREATE INDEX operations_unsettled ON operations (id) WHERE state != 'done';

-- A null text means that the file does not exist.
CREATE TABLE operation_files (
    operation INTEGER NOT NULL REFERENCES operations (id) ON DELETE CASCADE,
    position INTEGER NOT NULL,
    path TEXT NOT NULL,
    before TEXT REFERENCES texts (hash),
    after TEXT REFERENCES texts (hash),
    -- How many folders were made for a new file. Undo removes them again if they are empty.
    new_folders INTEGER NOT NULL,
    PRIMARY KEY (operation, position)
) STRICT;
CREATE INDEX operation_files_by_path ON operation_files (path);
