-- Times are milliseconds since 1970. A call is unsettled while its result is null.
CREATE TABLE llm_contract_calls (
    call_key TEXT PRIMARY KEY,
    run BIGINT NOT NULL,
    scope TEXT NOT NULL,
    tool TEXT NOT NULL,
    arguments TEXT NOT NULL,
    started_at BIGINT NOT NULL,
    finished_at BIGINT,
    result TEXT
);
CREATE INDEX llm_contract_calls_by_end ON llm_contract_calls (finished_at);
