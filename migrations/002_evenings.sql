BEGIN;

-- Results and posters are kept track of too, so that admissions in them can be taken back.
CREATE INDEX sent_posts_by_age ON sent_posts (sent_at);

PRAGMA user_version = 2;
COMMIT;
