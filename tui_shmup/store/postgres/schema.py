"""The tables, as numbered migrations."""

from typing import Any

import psycopg

from tui_shmup.store.protocols import StoreError

_MIGRATION_LOCK = 0x73686D7570  # any number that all hosts agree on

# Hosts are upgraded one by one, so the release before a migration must go on working after it.
MIGRATIONS: tuple[str, ...] = (
    """
    CREATE TABLE players (fingerprint text PRIMARY KEY, name text NOT NULL, seen bigint NOT NULL);
    -- A removed name keeps its row here, so that nobody takes it again.
    CREATE TABLE names (likeness text PRIMARY KEY);
    CREATE TABLE bans (fingerprint text PRIMARY KEY);
    -- Tells each host whose own replays to delete.
    CREATE TABLE forgotten (number bigserial PRIMARY KEY, fingerprint text NOT NULL UNIQUE);
    -- Hosts poll this one number, and read the tables above only when it has changed.
    CREATE TABLE moderation (revision bigint NOT NULL);
    INSERT INTO moderation VALUES (0);
    CREATE FUNCTION count_moderation() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN UPDATE moderation SET revision = revision + 1; RETURN NULL; END';
    CREATE TRIGGER moderated AFTER INSERT OR DELETE ON bans EXECUTE FUNCTION count_moderation();
    CREATE TRIGGER moderated AFTER UPDATE OF name OR DELETE ON players EXECUTE FUNCTION count_moderation();

    CREATE TABLE entries (
        id bigserial PRIMARY KEY, run_id text NOT NULL UNIQUE,
        mode text NOT NULL, difficulty text NOT NULL, day text NOT NULL, level text NOT NULL, edition bigint NOT NULL,
        player text NOT NULL, name text NOT NULL, partner text NOT NULL, partner_name text NOT NULL,
        score bigint NOT NULL, ship text NOT NULL, stage bigint NOT NULL, cleared bigint NOT NULL,
        continues bigint NOT NULL, ticks bigint NOT NULL, saved bigint NOT NULL
    );
    CREATE INDEX entries_by_board ON entries (mode, difficulty, day, level, edition);
    CREATE TABLE replays (entry_id bigint PRIMARY KEY REFERENCES entries ON DELETE CASCADE, data bytea NOT NULL);
    ALTER TABLE replays ALTER data SET STORAGE EXTERNAL;  -- it is compressed already
    CREATE TABLE removed (run_id text PRIMARY KEY);

    -- Each piece updates its run's row, so the pages keep room for the new versions.
    CREATE TABLE runs (
        id text PRIMARY KEY, player text NOT NULL, writer text NOT NULL, played bigserial,
        mode text NOT NULL, difficulty text NOT NULL, day text NOT NULL, level text NOT NULL, edition bigint NOT NULL,
        stage bigint NOT NULL, score bigint NOT NULL, length bigint NOT NULL
    ) WITH (fillfactor = 50);
    CREATE INDEX runs_by_player ON runs (player);
    CREATE TABLE pieces (
        run_id text REFERENCES runs ON DELETE CASCADE, number bigint, data bytea NOT NULL, PRIMARY KEY (run_id, number)
    );
    ALTER TABLE pieces ALTER data SET STORAGE EXTERNAL;

    CREATE TABLE settings (player text PRIMARY KEY, text bytea NOT NULL);
    CREATE TABLE reached (player text, level text, boss text, phase bigint, PRIMARY KEY (player, level, boss, phase));
    CREATE TABLE attempts (
        player text, level text, boss text, phase bigint, run_id text, captured boolean NOT NULL,
        PRIMARY KEY (player, level, boss, phase, run_id)
    );

    CREATE TABLE hosts (id text PRIMARY KEY, seen timestamptz NOT NULL, listing bytea NOT NULL) WITH (fillfactor = 30);
    CREATE TABLE claims (
        kind text, key text, host text NOT NULL REFERENCES hosts ON DELETE CASCADE, PRIMARY KEY (kind, key)
    );
    CREATE INDEX claims_by_host ON claims (host);

    -- A digest of each thing that has been copied from SQLite.
    CREATE TABLE imported (digest bytea PRIMARY KEY);
    """,
)


def migrate(connection: psycopg.Connection[Any], name: str) -> None:
    """Apply the missing migrations in one transaction, for which other hosts wait. `name` is for messages.

    Raises StoreError if this release cannot use the database.
    """
    encoding = connection.info.parameter_status("server_encoding")
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise StoreError(f"{name}: its encoding is {encoding}; create it with `createdb --encoding UTF8`")
    with connection.transaction():
        connection.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
        version = _version(connection)
        if version > len(MIGRATIONS):
            problem = f"schema version {version} is newer than this release reads ({len(MIGRATIONS)})"
            raise StoreError(f"{name}: {problem}; upgrade tui-shmup")
        for number, migration in enumerate(MIGRATIONS[version:], start=version + 1):
            connection.execute(migration)
            connection.execute("INSERT INTO schema_migrations (version) VALUES (%s)", [number])


def _version(connection: psycopg.Connection[Any]) -> int:
    # CREATE TABLE IF NOT EXISTS would need the right to create tables at every start.
    if not connection.execute("SELECT WHERE to_regclass('schema_migrations') IS NOT NULL").rowcount:
        connection.execute("CREATE TABLE schema_migrations (version integer PRIMARY KEY, at timestamptz DEFAULT now())")
    return max((version for (version,) in connection.execute("SELECT version FROM schema_migrations")), default=0)
