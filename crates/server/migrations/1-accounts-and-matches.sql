-- One schema for SQLite and PostgreSQL. {ID} becomes each one's key that counts up and never
-- repeats. Truth values are 0 or 1, times are Unix milliseconds, and days are ISO dates in UTC.

CREATE TABLE accounts (
    id {ID},
    name TEXT NOT NULL,
    is_guest BIGINT NOT NULL,
    is_banned BIGINT NOT NULL DEFAULT 0,
    is_muted BIGINT NOT NULL DEFAULT 0,
    -- The number of the one login that may write.
    login BIGINT NOT NULL DEFAULT 0,
    seen BIGINT NOT NULL,
    rating DOUBLE PRECISION NOT NULL DEFAULT 1500,
    deviation DOUBLE PRECISION NOT NULL DEFAULT 350,
    volatility DOUBLE PRECISION NOT NULL DEFAULT 0.06,
    rated_matches BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX ladder ON accounts (rating) WHERE rated_matches > 0;

-- Each form in which a name can be mistaken for another.
CREATE TABLE name_forms (
    form TEXT PRIMARY KEY,
    account BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE
);
CREATE INDEX name_forms_by_account ON name_forms (account);

CREATE TABLE keys (
    fingerprint TEXT PRIMARY KEY,
    account BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    added TEXT NOT NULL
);
CREATE INDEX keys_by_account ON keys (account);

CREATE TABLE link_codes (
    account BIGINT PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    selector TEXT NOT NULL UNIQUE,
    secret_hash TEXT NOT NULL,
    expires BIGINT NOT NULL,
    tries BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE saves (
    account BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    player TEXT NOT NULL,
    saved BIGINT NOT NULL,
    progress TEXT NOT NULL,
    PRIMARY KEY (account, player)
);

CREATE TABLE checkpoints (
    account BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    player TEXT NOT NULL,
    decisions BIGINT NOT NULL,
    topic TEXT NOT NULL,
    progress TEXT NOT NULL,
    PRIMARY KEY (account, player, decisions)
);

-- Settings, top fives, the log of cases and unfinished rounds, as JSON.
CREATE TABLE documents (
    account BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    kind TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (account, kind)
);

-- An adventure's recording carries its whole world, which is stored once for all of them.
CREATE TABLE worlds (
    hash TEXT PRIMARY KEY,
    body TEXT NOT NULL
);

-- A recording's text is its opening, then its world, then its parts.
CREATE TABLE recordings (
    id TEXT PRIMARY KEY,
    account BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    label TEXT NOT NULL,
    began BIGINT NOT NULL,
    world TEXT REFERENCES worlds,
    opening TEXT NOT NULL
);
CREATE INDEX recordings_by_account ON recordings (account, began);

CREATE TABLE recording_parts (
    recording TEXT NOT NULL REFERENCES recordings ON DELETE CASCADE,
    position BIGINT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (recording, position)
);

-- Each account's best on a board, for the period 'day' and for 'all'. More merit is better.
CREATE TABLE rankings (
    board TEXT NOT NULL,
    period TEXT NOT NULL,
    account BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    score BIGINT NOT NULL,
    merit BIGINT NOT NULL,
    day TEXT NOT NULL,
    entered BIGINT NOT NULL,
    recording TEXT NOT NULL,
    PRIMARY KEY (board, period, account)
);
CREATE INDEX rankings_by_merit ON rankings (board, period, merit);
CREATE INDEX rankings_by_recording ON rankings (recording);
CREATE INDEX rankings_by_account ON rankings (account);

CREATE TABLE matches (
    id {ID},
    day TEXT NOT NULL,
    -- The first line of its recording.
    header TEXT NOT NULL,
    moves BIGINT NOT NULL DEFAULT 0,
    -- Both are null while it is played. The winner is a seat, 0 or 1.
    ending TEXT,
    winner BIGINT
);
CREATE INDEX unfinished_matches ON matches (id) WHERE ending IS NULL;

CREATE TABLE seats (
    match_id BIGINT NOT NULL REFERENCES matches,
    seat BIGINT NOT NULL,
    account BIGINT REFERENCES accounts ON DELETE SET NULL,
    name TEXT NOT NULL,
    -- As the match began; null for a guest.
    rating BIGINT,
    is_provisional BIGINT NOT NULL,
    rating_change BIGINT,
    PRIMARY KEY (match_id, seat)
);
CREATE INDEX seats_by_account ON seats (account, match_id);

CREATE TABLE moves (
    match_id BIGINT NOT NULL REFERENCES matches,
    ply BIGINT NOT NULL,
    -- Its line of the recording, and the milliseconds left on each clock after it.
    line TEXT NOT NULL,
    clock_one BIGINT NOT NULL,
    clock_two BIGINT NOT NULL,
    PRIMARY KEY (match_id, ply)
);

-- What the operator's subcommands have for a running server: an announcement, or an account to
-- look at again.
CREATE TABLE orders (
    id {ID},
    account BIGINT,
    announcement TEXT
);
