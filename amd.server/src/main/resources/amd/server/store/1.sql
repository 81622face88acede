-- Times are milliseconds since 1970. A seq is the microsecond at which a scan arrived, made unique.

-- A scan's uploaded files. The row lives as long as they do.
CREATE TABLE job (
  seq INTEGER PRIMARY KEY,
  submitter TEXT NOT NULL,
  input TEXT NOT NULL,
  sha256 TEXT NOT NULL,
  parts TEXT NOT NULL, -- JSON: the name and hash of the file, and then of each recording
  full INTEGER NOT NULL,
  explained INTEGER NOT NULL,
  cacheable INTEGER NOT NULL,
  reference TEXT,
  starts INTEGER NOT NULL DEFAULT 0,
  done INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX job_pending ON job (seq) WHERE NOT done;

-- A scan that has ended. Its report lies apart, so that a search reads little.
CREATE TABLE scan (
  seq INTEGER PRIMARY KEY,
  finished INTEGER NOT NULL,
  submitter TEXT NOT NULL,
  file TEXT NOT NULL,
  input TEXT NOT NULL,
  sha256 TEXT,
  package TEXT,
  verdict TEXT NOT NULL,
  score REAL,
  pipeline TEXT NOT NULL
) STRICT;
CREATE INDEX scan_sha256 ON scan (sha256);
CREATE INDEX scan_package ON scan (package);
CREATE INDEX scan_verdict ON scan (verdict);

CREATE TABLE report (
  seq INTEGER PRIMARY KEY REFERENCES scan ON DELETE CASCADE,
  reasons TEXT NOT NULL,
  problem_code TEXT,
  problem TEXT,
  json TEXT NOT NULL
) STRICT;

-- What a listener has not yet received.
CREATE TABLE outbox (
  seq INTEGER NOT NULL REFERENCES scan ON DELETE CASCADE,
  listener TEXT NOT NULL,
  due INTEGER NOT NULL,
  PRIMARY KEY (seq, listener)
) STRICT, WITHOUT ROWID;
CREATE INDEX outbox_due ON outbox (listener, due);

CREATE TABLE review (
  seq INTEGER PRIMARY KEY REFERENCES scan ON DELETE CASCADE,
  sha256 TEXT NOT NULL UNIQUE,
  reason TEXT NOT NULL
) STRICT;

CREATE TABLE label (
  position INTEGER PRIMARY KEY,
  sha256 TEXT NOT NULL UNIQUE,
  malware INTEGER NOT NULL,
  analyst TEXT NOT NULL,
  time INTEGER NOT NULL,
  note TEXT,
  reason TEXT, -- why the app was in the review queue, if it was
  facts_due INTEGER NOT NULL
) STRICT;
CREATE INDEX label_due ON label (sha256) WHERE facts_due;

CREATE TABLE facts (
  sha256 TEXT PRIMARY KEY REFERENCES label (sha256) ON DELETE CASCADE,
  json TEXT NOT NULL
) STRICT;

CREATE TABLE token (
  name TEXT PRIMARY KEY,
  role TEXT NOT NULL,
  created INTEGER NOT NULL,
  hash TEXT UNIQUE -- null once it is revoked, since its name stays in the history and the audit log
) STRICT;

CREATE TABLE audit (
  position INTEGER PRIMARY KEY,
  time INTEGER NOT NULL,
  actor TEXT NOT NULL,
  topic TEXT NOT NULL,
  subject TEXT NOT NULL,
  detail TEXT NOT NULL
) STRICT;

CREATE TABLE memory (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
