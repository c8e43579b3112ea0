CREATE TABLE bib_wiki_log (
    id INTEGER PRIMARY KEY,
    time INTEGER NOT NULL,
    operation TEXT NOT NULL,
    actor TEXT NOT NULL,
    summary TEXT NOT NULL,
    tokens_used INTEGER NOT NULL,
    -- Null unless the operation is `ingest`.
    category TEXT,
    -- The three are null unless our own calls stand behind the row.
    input_tokens INTEGER,
    output_tokens INTEGER,
    cost_usd REAL,
    commit_id TEXT,
    sample INTEGER NOT NULL DEFAULT 0,
    -- The number of the import that brought the row.
    import INTEGER,
    -- Tokens that came without a cost. The two free categories count none.
    estimated_tokens INTEGER NOT NULL AS (
        iif(cost_usd IS NULL AND category IS NOT 'skip_pre_llm' AND category IS NOT 'reconcile', tokens_used, 0)
    ),
    -- Whole numbers, so that removing a row from a sum leaves no rounding error behind.
    nano_usd INTEGER NOT NULL AS (CAST(round(coalesce(cost_usd, 0) * 1e9) AS INTEGER))
) STRICT;
CREATE INDEX bib_wiki_log_by_time ON bib_wiki_log (time, category);
CREATE INDEX bib_wiki_log_samples ON bib_wiki_log (time) WHERE sample;
CREATE UNIQUE INDEX bib_wiki_log_by_commit ON bib_wiki_log (commit_id) WHERE commit_id IS NOT NULL;

-- The `ingest` rows, summed by hour since 1970. Days would tie the sums to one time zone.
-- Rows of the log are added and removed, never updated.
CREATE TABLE log_hours (
    category TEXT NOT NULL,
    hour INTEGER NOT NULL,
    count INTEGER NOT NULL,
    samples INTEGER NOT NULL,
    estimated_tokens INTEGER NOT NULL,
    input_tokens INTEGER NOT NULL,
    output_tokens INTEGER NOT NULL,
    nano_usd INTEGER NOT NULL,
    PRIMARY KEY (category, hour)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER log_row_added AFTER INSERT ON bib_wiki_log WHEN new.category IS NOT NULL BEGIN
    INSERT INTO log_hours VALUES (
        new.category, new.time / 3600000, 1, new.sample, new.estimated_tokens,
        coalesce(new.input_tokens, 0), coalesce(new.output_tokens, 0), new.nano_usd
    ) ON CONFLICT DO UPDATE SET
        count = count + 1,
        samples = samples + excluded.samples,
        estimated_tokens = estimated_tokens + excluded.estimated_tokens,
        input_tokens = input_tokens + excluded.input_tokens,
        output_tokens = output_tokens + excluded.output_tokens,
        nano_usd = nano_usd + excluded.nano_usd;
END;

CREATE TRIGGER log_row_removed AFTER DELETE ON bib_wiki_log WHEN old.category IS NOT NULL BEGIN
    UPDATE log_hours SET
        count = count - 1,
        samples = samples - old.sample,
        estimated_tokens = estimated_tokens - old.estimated_tokens,
        input_tokens = input_tokens - coalesce(old.input_tokens, 0),
        output_tokens = output_tokens - coalesce(old.output_tokens, 0),
        nano_usd = nano_usd - old.nano_usd
    WHERE category = old.category AND hour = old.time / 3600000;
END;
