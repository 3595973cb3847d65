PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE codes (code TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO "codes" VALUES('RRRRR');
INSERT INTO "codes" VALUES('TTTTT');
CREATE TABLE counts (
        room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
        activity TEXT NOT NULL,
        group_number INTEGER NOT NULL,
        outcome TEXT NOT NULL,
        count INTEGER NOT NULL,
        PRIMARY KEY (room, activity, group_number, outcome)
    ) WITHOUT ROWID;
INSERT INTO "counts" VALUES(1,'lesson-01',1,'dos',9);
INSERT INTO "counts" VALUES(1,'lesson-01',1,'top-up',8);
INSERT INTO "counts" VALUES(1,'lesson-01',2,'s',50);
INSERT INTO "counts" VALUES(1,'lesson-01',101,'on-edge',2);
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
        made REAL NOT NULL, settled INTEGER NOT NULL DEFAULT 0,
        UNIQUE (room, token)
    );
INSERT INTO "entries" VALUES(1,1,'t','lesson-01',1,1,'{"dos": 9}',NULL,0,1.79817187148412752149e+09,0);
INSERT INTO "entries" VALUES(2,1,NULL,'lesson-01',2,NULL,'{"s": 50}',NULL,0,1.79817187148422789576e+09,0);
INSERT INTO "entries" VALUES(3,1,NULL,'lesson-01',2,NULL,'{}',1,0,1.79817187148431873325e+09,0);
INSERT INTO "entries" VALUES(4,1,NULL,'lesson-01',101,NULL,'{"on-edge": 2}',NULL,0,1.79820567859256196015e+09,0);
INSERT INTO "entries" VALUES(5,1,NULL,'lesson-01',1,1,'{"top-up": 80}',NULL,0,1.79820567860568976403e+09,0);
INSERT INTO "entries" VALUES(6,1,NULL,'lesson-01',1,NULL,'{"top-up": -71}',NULL,0,1.79820567861769318581e+09,1);
INSERT INTO "entries" VALUES(7,1,NULL,'lesson-01',1,1,'{"top-up": -1}',NULL,0,1.79820567862153482432e+09,0);
CREATE TABLE events (
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        event TEXT NOT NULL,
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID;
INSERT INTO "events" VALUES(1,1,'["sit", 0]');
INSERT INTO "events" VALUES(1,2,'["sit", 1]');
INSERT INTO "events" VALUES(1,3,'["needs", 1, "slow"]');
INSERT INTO "events" VALUES(1,4,'["start"]');
INSERT INTO "events" VALUES(1,5,'["play", "dice 1 2 3"]');
INSERT INTO "events" VALUES(1,6,'["shown", 0]');
INSERT INTO "events" VALUES(1,7,'["report", 0, ["grelottine", 700]]');
INSERT INTO "events" VALUES(1,8,'["report", 1, null]');
INSERT INTO "events" VALUES(1,9,'["heard", [[0, "grelottine", 700]]]');
INSERT INTO "events" VALUES(1,10,'["play", "call 0"]');
CREATE TABLE left_out (
        room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
        activity TEXT NOT NULL,
        group_number INTEGER NOT NULL,
        PRIMARY KEY (room, activity, group_number)
    ) WITHOUT ROWID;
INSERT INTO "left_out" VALUES(1,'lesson-01',2);
CREATE TABLE paces (
        room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
        activity TEXT NOT NULL,
        recording TEXT NOT NULL,
        step INTEGER,
        PRIMARY KEY (room, activity)
    ) WITHOUT ROWID;
INSERT INTO "paces" VALUES(1,'lesson-01','caps',3);
CREATE TABLE places (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
        device TEXT,
        alias INTEGER NOT NULL,
        group_number INTEGER,
        removed INTEGER NOT NULL DEFAULT 0,
        seen REAL NOT NULL, unconfirmed INTEGER NOT NULL DEFAULT 0,
        UNIQUE (room, device),
        UNIQUE (room, alias)
    );
INSERT INTO "places" VALUES(1,1,'a',10,1,0,1.79817187148383879659e+09,1);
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
    , question TEXT NOT NULL DEFAULT '', revealed INTEGER NOT NULL DEFAULT 0);
INSERT INTO "rooms" VALUES(1,'RRRRR',1.79817187148344278333e+09,'5e B','lesson-01','caps',5,0,1,0,14,'trust',1);
CREATE TABLE seats (
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        device TEXT,
        vacant INTEGER NOT NULL,
        PRIMARY KEY (table_id, seat),
        UNIQUE (table_id, device)
    ) WITHOUT ROWID;
INSERT INTO "seats" VALUES(1,0,'a',0);
INSERT INTO "seats" VALUES(1,1,'b',0);
CREATE TABLE tables (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        code TEXT NOT NULL UNIQUE REFERENCES codes ON DELETE CASCADE,
        made REAL NOT NULL,
        maker TEXT NOT NULL,
        opening TEXT NOT NULL
    );
INSERT INTO "tables" VALUES(1,'TTTTT',1.79817187372362923621e+09,'a','{"format": 1, "game": "chouette", "options": {"players": 2, "target": 100, "negative": "exclude"}, "position": {"scores": [20, 20], "turn": 0}, "names": ["", ""], "seats": ["person", "person"], "mode": "screen", "timing": "normal", "window": 3, "pace": 0.6, "wording": "game", "seed": 1, "settled": 0, "table": {"owed": [0, 0], "fall": 0, "calling": false, "calls": [], "count": 0}, "undone": [], "actions": []}');
CREATE TABLE work (
        place INTEGER NOT NULL REFERENCES places ON DELETE CASCADE,
        activity TEXT NOT NULL,
        parts TEXT NOT NULL,
        PRIMARY KEY (place, activity)
    ) WITHOUT ROWID;
INSERT INTO "work" VALUES(1,'lesson-01','{"faces": {"hands": [0, 1, 0, 0], "locked": true}, "trust": {"picked": [0]}}');
CREATE INDEX corrections ON entries (room, activity, id) WHERE place IS NULL AND NOT undone;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('rooms',1);
INSERT INTO "sqlite_sequence" VALUES('places',1);
INSERT INTO "sqlite_sequence" VALUES('tables',1);
COMMIT;
