-- A ledger as format 1 left it, keys included. Later releases must go on reading it.
CREATE TABLE llm_contract_version (version BIGINT NOT NULL);
INSERT INTO llm_contract_version VALUES (1);
CREATE TABLE llm_contract_calls (call_key TEXT PRIMARY KEY, run BIGINT NOT NULL, scope TEXT NOT NULL,
    tool TEXT NOT NULL, arguments TEXT NOT NULL, started_at BIGINT NOT NULL, finished_at BIGINT, result TEXT);
CREATE INDEX llm_contract_calls_by_end ON llm_contract_calls (finished_at);
INSERT INTO llm_contract_calls VALUES ('c3b5fa1e2a40b61d0c2e3a2383c9c764463e018f5c01b8f59c26bfc962433392', 1, 'scope', 'refund',
    '{"refund":{"order":"ORD-1","cents":1}}', 1799170000000, 1799170000250,
    '{"status":"fallback","text":"done","data":{"id":7},"answered_by":"bank"}');
INSERT INTO llm_contract_calls VALUES ('4f24a614cd7a636ad22eaf0ada25365b06e22869f69d441eae749736448ab3fe', 2, 'scope', 'refund',
    '{"refund":{"order":"ORD-1","cents":2}}', 1799170000000, NULL,
    NULL);
