BEGIN;

CREATE TABLE owner (
    only_row INTEGER PRIMARY KEY CHECK (only_row = 1),
    bot_id   INTEGER NOT NULL
);

CREATE TABLE chats (
    key         INTEGER PRIMARY KEY AUTOINCREMENT,
    telegram_id INTEGER NOT NULL UNIQUE,
    former_id   INTEGER UNIQUE, -- the id it had before it became a supergroup
    greeted     INTEGER NOT NULL DEFAULT 0,
    last_level  TEXT,
    active_at   REAL NOT NULL
);
CREATE INDEX chats_by_activity ON chats (active_at);

-- `padding` is one page long, so the names after it lie in overflow pages. SQLite zeroes those when a row
-- goes (secure_delete), but leaves stray copies of in-page bytes whenever it rebalances a table.
CREATE TABLE matches (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    chat       INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    topic      INTEGER NOT NULL, -- 0 for none
    game       TEXT NOT NULL,
    status     TEXT NOT NULL CHECK (status IN ('live', 'finished', 'dropped')),
    started_at REAL NOT NULL,
    touched_at REAL NOT NULL,

    -- The panel that the chat should see.
    revision   INTEGER NOT NULL,
    moved      INTEGER NOT NULL, -- from this revision on it belongs in a new message
    summoned   INTEGER NOT NULL, -- the same, asked for by a command, so in no hurry

    -- The panel that the chat does see.
    shown_revision INTEGER NOT NULL DEFAULT 0,
    shown_step     INTEGER NOT NULL DEFAULT -1,
    shown_in       INTEGER NOT NULL DEFAULT 0, -- Telegram's chat id
    message_id     INTEGER NOT NULL DEFAULT 0,
    sent_revision  INTEGER NOT NULL DEFAULT 0,
    sent_at        REAL NOT NULL DEFAULT 0,
    old_message_id INTEGER NOT NULL DEFAULT 0, -- a replaced panel, yet to be deleted

    version    INTEGER NOT NULL,
    padding    BLOB NOT NULL DEFAULT (zeroblob(1024)),
    state      TEXT NOT NULL
);
CREATE UNIQUE INDEX one_live_match ON matches (chat, topic, game) WHERE status = 'live';
CREATE INDEX matches_by_table ON matches (chat, topic, game);
CREATE INDEX matches_by_age ON matches (started_at);
CREATE INDEX owed_panels ON matches (chat)
    WHERE revision > shown_revision OR summoned > sent_revision OR old_message_id != 0;

CREATE TABLE discards (
    chat  INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    level TEXT NOT NULL,
    cards TEXT NOT NULL,
    PRIMARY KEY (chat, level)
);

CREATE TABLE card_tally (
    card    TEXT PRIMARY KEY,
    drawn   INTEGER NOT NULL,
    swapped INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE outbox (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    chat    INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    tag     TEXT NOT NULL,
    due_at  REAL NOT NULL,
    padding BLOB NOT NULL DEFAULT (zeroblob(1024)),
    post    TEXT NOT NULL
);
CREATE INDEX outbox_by_chat ON outbox (chat);

-- Posts that may have to be taken back, such as a prompt once it is answered.
CREATE TABLE sent_posts (
    chat       INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    tag        TEXT NOT NULL,
    shown_in   INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    sent_at    REAL NOT NULL
);
CREATE INDEX sent_posts_by_tag ON sent_posts (chat, tag);

CREATE TABLE prompts (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    match    INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    user     INTEGER NOT NULL,
    purpose  TEXT NOT NULL,
    question TEXT NOT NULL,
    asked_at REAL NOT NULL
);
CREATE INDEX prompts_by_match ON prompts (match);

CREATE TABLE seen_updates (
    id      INTEGER PRIMARY KEY,
    seen_at REAL NOT NULL
);
CREATE INDEX seen_updates_by_age ON seen_updates (seen_at);

PRAGMA user_version = 1;
COMMIT;
