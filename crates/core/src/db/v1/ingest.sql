-- Every commit that ingest has met, oldest first. Merges are not among them.
CREATE TABLE ingest_commits (
    id INTEGER PRIMARY KEY,
    commit_id TEXT NOT NULL UNIQUE,
    -- The repository's root. Empty for the one that holds the vault, which moves with it.
    repository TEXT NOT NULL,
    subject TEXT NOT NULL,
    author TEXT NOT NULL,
    committed_at INTEGER NOT NULL,
    -- When it got its verdict, as in the log, or else when it was met.
    time INTEGER NOT NULL,
    -- A category of the log, or pending.
    category TEXT NOT NULL DEFAULT 'pending',
    rule TEXT,
    -- triage or writing: what it waits for while it is pending.
    stage TEXT NOT NULL DEFAULT 'triage',
    reason TEXT,
    topic TEXT,
    same_as TEXT,
    forced INTEGER NOT NULL DEFAULT 0,
    -- JSON: the author of a verdict that no rule gave.
    decided_by TEXT,
    -- JSON: its product files that are new, and those whose change another commit brought.
    files TEXT NOT NULL,
    seen TEXT NOT NULL,
    lines INTEGER NOT NULL,
    -- The hash of the settings that let it pass.
    rules TEXT NOT NULL,
    -- The call that it was last put in, and the newest proposal that this call could see. With them, a run
    -- that was killed asks the very same question again, and so finds the stored reply.
    batch INTEGER,
    horizon INTEGER,
    -- How many calls failed on it. Each halves the next.
    attempts INTEGER NOT NULL DEFAULT 0,
    -- JSON: why the last call failed, and which parts of the last reply were dropped.
    failure TEXT,
    dropped TEXT NOT NULL DEFAULT '[]'
) STRICT;
CREATE INDEX ingest_commits_by_category ON ingest_commits (category, id);
CREATE INDEX ingest_commits_by_time ON ingest_commits (time);

CREATE TABLE ingest_calls (
    commit_row INTEGER NOT NULL REFERENCES ingest_commits (id),
    call INTEGER NOT NULL REFERENCES calls (id),
    -- The call's cost is split evenly: this commit is number `place`, from 0, of so many.
    place INTEGER NOT NULL,
    shared_by INTEGER NOT NULL,
    logged INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (commit_row, call)
) STRICT, WITHOUT ROWID;

CREATE TABLE ingest_proposals (
    commit_row INTEGER NOT NULL REFERENCES ingest_commits (id),
    proposal INTEGER NOT NULL REFERENCES proposals (id),
    PRIMARY KEY (commit_row, proposal)
) STRICT, WITHOUT ROWID;

-- The changes to single files that commits made, by which a rewritten commit is recognised.
CREATE TABLE ingest_keys (
    key TEXT NOT NULL,
    commit_id TEXT NOT NULL,
    -- 0 if another commit had brought it before.
    is_original INTEGER NOT NULL,
    PRIMARY KEY (key, commit_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE ingest_positions (
    repository TEXT PRIMARY KEY,
    -- JSON
    position TEXT NOT NULL
) STRICT;

-- The latest rename or deletion of each path.
CREATE TABLE ingest_moves (
    repository TEXT NOT NULL,
    old_path TEXT NOT NULL,
    new_path TEXT,
    commit_id TEXT NOT NULL,
    PRIMARY KEY (repository, old_path)
) STRICT, WITHOUT ROWID;
