"""The database's tables. A later version appends a script to MIGRATIONS, and never edits one."""

MIGRATIONS = [
    """
    CREATE TABLE codes (code TEXT PRIMARY KEY) WITHOUT ROWID;

    CREATE TABLE rooms (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        code TEXT NOT NULL UNIQUE REFERENCES codes ON DELETE CASCADE,
        made REAL NOT NULL,
        label TEXT NOT NULL DEFAULT '',
        activity TEXT NOT NULL,
        recording TEXT NOT NULL DEFAULT '',
        step INTEGER,
        shown INTEGER NOT NULL DEFAULT 0,
        welcoming INTEGER NOT NULL DEFAULT 1,
        put_away INTEGER NOT NULL DEFAULT 0,
        revision INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE places (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
        device TEXT,
        alias INTEGER NOT NULL,
        group_number INTEGER,
        removed INTEGER NOT NULL DEFAULT 0,
        seen REAL NOT NULL,
        UNIQUE (room, device),
        UNIQUE (room, alias)
    );
    CREATE TABLE entries (
        id INTEGER PRIMARY KEY,
        room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
        token TEXT,
        activity TEXT NOT NULL,
        group_number INTEGER NOT NULL,
        place INTEGER,
        changes TEXT NOT NULL,
        left_out INTEGER,
        undone INTEGER NOT NULL DEFAULT 0,
        made REAL NOT NULL,
        UNIQUE (room, token)
    );
    CREATE INDEX corrections ON entries (room, activity, id) WHERE place IS NULL AND NOT undone;
    CREATE TABLE counts (
        room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
        activity TEXT NOT NULL,
        group_number INTEGER NOT NULL,
        outcome TEXT NOT NULL,
        count INTEGER NOT NULL,
        PRIMARY KEY (room, activity, group_number, outcome)
    ) WITHOUT ROWID;
    CREATE TABLE left_out (
        room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
        activity TEXT NOT NULL,
        group_number INTEGER NOT NULL,
        PRIMARY KEY (room, activity, group_number)
    ) WITHOUT ROWID;
    CREATE TABLE work (
        place INTEGER NOT NULL REFERENCES places ON DELETE CASCADE,
        activity TEXT NOT NULL,
        parts TEXT NOT NULL,
        PRIMARY KEY (place, activity)
    ) WITHOUT ROWID;

    CREATE TABLE tables (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        code TEXT NOT NULL UNIQUE REFERENCES codes ON DELETE CASCADE,
        made REAL NOT NULL,
        maker TEXT NOT NULL,
        opening TEXT NOT NULL
    );
    CREATE TABLE seats (
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        device TEXT,
        vacant INTEGER NOT NULL,
        PRIMARY KEY (table_id, seat),
        UNIQUE (table_id, device)
    ) WITHOUT ROWID;
    CREATE TABLE events (
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        event TEXT NOT NULL,
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID;
    """,
    """
    CREATE TABLE paces (
        room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
        activity TEXT NOT NULL,
        recording TEXT NOT NULL,
        step INTEGER,
        PRIMARY KEY (room, activity)
    ) WITHOUT ROWID;
    ALTER TABLE places ADD COLUMN unconfirmed INTEGER NOT NULL DEFAULT 0;

    -- Schema 1 does not say whether a pupil tapped or typed, so any later entry of the group settles a correction.
    ALTER TABLE entries ADD COLUMN settled INTEGER NOT NULL DEFAULT 0;
    UPDATE entries SET settled = 1 WHERE place IS NULL AND left_out IS NULL AND NOT undone AND id < (
        SELECT max(id) FROM entries AS later WHERE later.place IS NOT NULL
        AND later.room = entries.room AND later.activity = entries.activity
        AND later.group_number = entries.group_number
    );
    """,
    """
    ALTER TABLE rooms ADD COLUMN question TEXT NOT NULL DEFAULT '';
    ALTER TABLE rooms ADD COLUMN revealed INTEGER NOT NULL DEFAULT 0;
    """,
]
