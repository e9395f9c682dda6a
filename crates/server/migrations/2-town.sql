-- The shared town. {UNLOGGED} marks what PostgreSQL need not keep through a crash.

-- The number of the account's latest deal.
ALTER TABLE accounts ADD COLUMN deals BIGINT NOT NULL DEFAULT 0;
CREATE INDEX accounts_by_seen ON accounts (seen);

-- What trades, stakes and shared work do to a save. A save holds the number of the latest that it
-- has made, so its purse is the save together with the later rows here.
CREATE TABLE deals (
    account BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    number BIGINT NOT NULL,
    player TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (account, number)
);

-- Saves that began from a checkpoint or a replay. Their goods are copies, so they give none away.
CREATE TABLE copies (
    account BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    player TEXT NOT NULL,
    PRIMARY KEY (account, player)
);

-- Gold that is held until a match ends.
CREATE TABLE stakes (
    match_id BIGINT NOT NULL REFERENCES matches,
    account BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    player TEXT NOT NULL,
    gold BIGINT NOT NULL,
    PRIMARY KEY (match_id, account)
);

-- A 'table' or a 'party', as JSON. An account attends at most one of each kind.
CREATE TABLE meetings (
    id {ID},
    kind TEXT NOT NULL,
    changed BIGINT NOT NULL,
    body TEXT NOT NULL
);

CREATE TABLE attendees (
    account BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    kind TEXT NOT NULL,
    meeting BIGINT NOT NULL REFERENCES meetings ON DELETE CASCADE,
    PRIMARY KEY (account, kind)
);
CREATE INDEX attendees_by_meeting ON attendees (meeting);

-- 'friend' or 'ignore'. Two are friends when each has a row for the other.
CREATE TABLE relations (
    account BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    other BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    kind TEXT NOT NULL,
    PRIMARY KEY (account, other)
);
CREATE INDEX relations_by_other ON relations (other);

CREATE TABLE letters (
    id {ID},
    account BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    sender BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    day TEXT NOT NULL,
    chapter BIGINT NOT NULL,
    is_read BIGINT NOT NULL DEFAULT 0,
    body TEXT NOT NULL
);
CREATE INDEX letters_by_account ON letters (account);
CREATE INDEX letters_by_sender ON letters (sender);

-- Each reporter's latest complaint of an account. It outlives the reporter.
CREATE TABLE reports (
    account BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    reporter TEXT NOT NULL,
    made BIGINT NOT NULL,
    reason TEXT NOT NULL,
    lines TEXT NOT NULL,
    PRIMARY KEY (account, reporter)
);

-- The stage that each week's goal has reached. Weeks count from Monday, 29 December 1969.
CREATE TABLE weeks (
    week BIGINT PRIMARY KEY,
    stage BIGINT NOT NULL
);

-- What an account has added to a week's goal, in one login or one party's case.
CREATE TABLE shares (
    week BIGINT NOT NULL,
    account BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    source TEXT NOT NULL,
    points BIGINT NOT NULL,
    PRIMARY KEY (week, account, source)
);
CREATE INDEX shares_by_account ON shares (account);

-- The board's news. Rows of one time and text are one notice, with all of their names before it.
CREATE TABLE notices (
    id {ID},
    made BIGINT NOT NULL,
    account BIGINT REFERENCES accounts ON DELETE CASCADE,
    body TEXT NOT NULL
);
CREATE INDEX notices_by_account ON notices (account);

-- What all the nodes must have alike: the host key.
CREATE TABLE secrets (
    name TEXT PRIMARY KEY,
    body TEXT NOT NULL
);

-- Each node's lease, and who was on it as of the bulletin with this number.
CREATE {UNLOGGED} TABLE nodes (
    id BIGINT PRIMARY KEY,
    expires BIGINT NOT NULL,
    number BIGINT NOT NULL,
    roster TEXT NOT NULL
);

-- What has happened on a node. It has one writer, so its rows are committed in number order.
CREATE {UNLOGGED} TABLE bulletins (
    node BIGINT NOT NULL REFERENCES nodes ON DELETE CASCADE,
    number BIGINT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (node, number)
);
