BEGIN;

-- The limit on waiting posts is a table's own, and notices stand outside it.
ALTER TABLE outbox ADD COLUMN queue TEXT NOT NULL DEFAULT '';
UPDATE outbox SET queue = coalesce(json_extract(post, '$.topic'), 0) || ':'
    WHERE CASE WHEN json_valid(post) THEN json_extract(post, '$.is_notice') IS NULL END;
DROP INDEX outbox_by_chat;
CREATE INDEX outbox_by_chat ON outbox (chat, queue);

-- Updates that wait for Telegram to say who the chat's admins are.
CREATE TABLE look_ups (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    chat     INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    user     INTEGER NOT NULL,
    asked_at REAL NOT NULL,
    padding  BLOB NOT NULL DEFAULT (zeroblob(1024)),
    event    TEXT NOT NULL
);
CREATE INDEX look_ups_by_user ON look_ups (chat, user);

-- Channel posts whose comments we have met: a reply deep in a thread does not say what its root is.
CREATE TABLE threads (
    chat INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    post INTEGER NOT NULL,
    PRIMARY KEY (chat, post)
) WITHOUT ROWID;

-- /poryadok, and the user ids that an admin has removed. They hold while play goes on: see `barred_at`.
ALTER TABLE chats ADD COLUMN admins_only INTEGER NOT NULL DEFAULT 0;
ALTER TABLE chats ADD COLUMN barred TEXT NOT NULL DEFAULT '';
ALTER TABLE chats ADD COLUMN barred_at REAL NOT NULL DEFAULT 0;

-- The topics that each level was last played with.
ALTER TABLE chats ADD COLUMN topics TEXT NOT NULL DEFAULT '{}';

-- When the chat removed or blocked the bot; 0 while the bot is there.
ALTER TABLE chats ADD COLUMN removed_at REAL NOT NULL DEFAULT 0;

-- How many players faced a card when it was counted, and how many of them marked it.
ALTER TABLE card_tally ADD COLUMN answers INTEGER NOT NULL DEFAULT 0;
ALTER TABLE card_tally ADD COLUMN marks INTEGER NOT NULL DEFAULT 0;

-- A company's own phrases. Once dealt, the text lives only in its match, and the row says whose it was.
CREATE TABLE phrases (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    chat     INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    author   INTEGER NOT NULL,
    topics   TEXT NOT NULL,
    added_at REAL NOT NULL,
    dealt_in INTEGER REFERENCES matches ON DELETE CASCADE,
    padding  BLOB NOT NULL DEFAULT (zeroblob(1024)),
    text     TEXT NOT NULL
);
CREATE INDEX phrases_by_chat ON phrases (chat, dealt_in);
CREATE INDEX phrases_by_author ON phrases (author);
CREATE INDEX phrases_by_match ON phrases (dealt_in);

-- One-time links from a group into the private chat.
CREATE TABLE invitations (
    token     TEXT PRIMARY KEY,
    user      INTEGER NOT NULL,
    chat      INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    is_admin  INTEGER NOT NULL,
    issued_at REAL NOT NULL,
    UNIQUE (user, chat)
);

-- Where a person is writing phrases for, and those not yet added.
CREATE TABLE desks (
    user      INTEGER PRIMARY KEY,
    chat      INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    opened_at REAL NOT NULL,
    padding   BLOB NOT NULL DEFAULT (zeroblob(1024)),
    draft     TEXT NOT NULL
);
CREATE INDEX desks_by_chat ON desks (chat);

-- Whose name or id each match holds, so that forgetting a person reads only their own games.
CREATE TABLE people (
    user  INTEGER NOT NULL,
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    PRIMARY KEY (user, match)
) WITHOUT ROWID;
CREATE INDEX people_by_match ON people (match);
CREATE INDEX prompts_by_user ON prompts (user);
CREATE INDEX chats_with_bars ON chats (barred_at) WHERE barred != '';
CREATE TEMP VIEW readable AS SELECT id, iif(json_valid(state), state, '{}') AS state FROM matches;
INSERT OR IGNORE INTO people
    SELECT json_extract(value, '$.user'), readable.id FROM readable, json_each(state, '$.seats')
    UNION ALL SELECT json_extract(value, '$.by.id'), readable.id FROM readable, json_each(state, '$.changes')
    UNION ALL SELECT json_extract(value, '$.player.id'), readable.id FROM readable, json_each(state, '$.heroes')
    UNION ALL SELECT json_extract(state, '$.narrator.id'), id FROM readable;
DROP VIEW readable;

-- Hidden answers used to leave the phrases and their counts behind.
UPDATE matches SET state = json_replace(
    state,
    '$.card', json('{"id":"","text":""}'),
    '$.history', json((
        SELECT json_group_array(json(
            iif(json_extract(value, '$.swapped'), '{"card":"","text":"","swapped":true}', '{"card":"","text":""}')
        )) FROM json_each(state, '$.history')
    ))
) WHERE game = 'never' AND iif(json_valid(state), json_extract(state, '$.answers_hidden'), 0);

-- Messages still to be taken back in a chat that has been erased. Only ids, and only until that is done.
CREATE TABLE errands (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id    INTEGER NOT NULL, -- Telegram's
    kind       TEXT NOT NULL,
    shown_in   INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    due_at     REAL NOT NULL
);

-- SHA-256 of the webhook address that this database's bot registered; of two while it changes.
CREATE TABLE webhooks (digest TEXT PRIMARY KEY) WITHOUT ROWID;

-- Has a row while the database is encrypted: a known text, sealed with its key.
CREATE TABLE seal (
    only_row INTEGER PRIMARY KEY CHECK (only_row = 1),
    proof    BLOB NOT NULL
);

-- Unreadable values that were set aside, each with its table and rowid there.
CREATE TABLE damage (
    chat     INTEGER REFERENCES chats ON DELETE CASCADE,
    place    TEXT NOT NULL,
    found_at REAL NOT NULL,
    row      INTEGER NOT NULL,
    padding  BLOB NOT NULL DEFAULT (zeroblob(1024)),
    content  TEXT NOT NULL
);

-- The time that expiry last believed, and how far from it the system's clock has stood since when.
CREATE TABLE timeline (
    only_row      INTEGER PRIMARY KEY CHECK (only_row = 1),
    believed      REAL NOT NULL,
    jump          REAL NOT NULL,
    doubted_since REAL NOT NULL
);

PRAGMA user_version = 3;
COMMIT;
