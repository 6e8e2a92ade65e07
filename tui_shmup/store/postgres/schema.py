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
    -- Hosts follow this one number, and read the tables above only when it has changed.
    CREATE TABLE moderation (revision bigint NOT NULL);
    INSERT INTO moderation VALUES (0);
    CREATE FUNCTION count_moderation() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        UPDATE moderation SET revision = revision + 1;
        NOTIFY moderation;
        RETURN NULL;
    END $$;
    CREATE TRIGGER moderated AFTER INSERT OR DELETE ON bans EXECUTE FUNCTION count_moderation();
    CREATE TRIGGER moderated AFTER UPDATE OF name OR DELETE ON players EXECUTE FUNCTION count_moderation();

    CREATE TABLE entries (
        id bigserial PRIMARY KEY, run_id text NOT NULL UNIQUE,
        mode text NOT NULL, difficulty text NOT NULL, day text NOT NULL, level text NOT NULL, edition bigint NOT NULL,
        player text NOT NULL, name text NOT NULL, partner text NOT NULL, partner_name text NOT NULL,
        score bigint NOT NULL, ship text NOT NULL, stage bigint NOT NULL, cleared bigint NOT NULL,
        continues bigint NOT NULL, ticks bigint NOT NULL, saved bigint NOT NULL
    );
    CREATE INDEX entries_by_board ON entries (mode, difficulty, day, level, edition, score DESC, id);
    CREATE TABLE replays (entry_id bigint PRIMARY KEY REFERENCES entries ON DELETE CASCADE, data bytea NOT NULL);
    ALTER TABLE replays ALTER data SET STORAGE EXTERNAL;  -- it is compressed already
    CREATE TABLE removed (run_id text PRIMARY KEY);

    -- `ScoreStore.enter`. It runs in the server so that the boards' lock is never held while a host is waited for.
    CREATE FUNCTION enter_score(
        figures jsonb, writer text, replay bytea, places bigint, places_each bigint, most_entries bigint
    ) RETURNS void LANGUAGE plpgsql AS $$
    DECLARE
        offer entries := jsonb_populate_record(NULL::entries, figures);
        written_id bigint;
        excess bigint;
    BEGIN
        PERFORM lock_boards();
        IF EXISTS (SELECT FROM removed WHERE run_id = offer.run_id) OR is_stale(offer.run_id, writer, offer.saved) THEN
            RETURN;
        END IF;
        offer.id := nextval('entries_id_seq');
        INSERT INTO entries SELECT offer.* ON CONFLICT (run_id) DO UPDATE
            SET (score, stage, cleared, continues, ticks, saved)
                = (offer.score, offer.stage, offer.cleared, offer.continues, offer.ticks, offer.saved)
            WHERE (entries.score, entries.ticks) < (offer.score, offer.ticks)
            RETURNING id INTO written_id;
        DELETE FROM entries WHERE id = ANY(ARRAY(
            SELECT id FROM entries
            WHERE (mode, difficulty, day, level, edition, player)
                = (offer.mode, offer.difficulty, offer.day, offer.level, offer.edition, offer.player)
            ORDER BY score DESC, id OFFSET places_each
        ));
        DELETE FROM entries WHERE id = ANY(ARRAY(
            SELECT id FROM entries
            WHERE (mode, difficulty, day, level, edition)
                = (offer.mode, offer.difficulty, offer.day, offer.level, offer.edition)
            ORDER BY score DESC, id OFFSET places
        ));
        excess := (SELECT count(*) FROM entries) - most_entries;
        IF excess > 0 THEN  -- past days' daily runs go first, and then the lowest places of any board
            DELETE FROM entries WHERE id = ANY(ARRAY(
                SELECT id FROM (
                    SELECT mode, difficulty, day, level, edition, count(*) AS size, max(day) OVER () AS latest_day
                    FROM entries GROUP BY mode, difficulty, day, level, edition
                ) AS board, LATERAL (
                    SELECT id, size + 1 - row_number() OVER (ORDER BY score, id DESC) AS place FROM entries
                    WHERE (mode, difficulty, day, level, edition)
                        = (board.mode, board.difficulty, board.day, board.level, board.edition)
                    ORDER BY score, id DESC LIMIT excess
                ) AS lowest
                ORDER BY CASE day WHEN '' THEN latest_day ELSE day END, place DESC, id LIMIT excess
            ));
        END IF;
        INSERT INTO replays SELECT id, replay FROM entries WHERE id = written_id
            ON CONFLICT (entry_id) DO UPDATE SET data = excluded.data;
    END $$;

    -- Keeps other writers out until the transaction ends, since one entry can displace another on any board.
    CREATE FUNCTION lock_boards() RETURNS void LANGUAGE sql
        AS $$ SELECT pg_advisory_xact_lock('entries'::regclass::oid::bigint) $$;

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
    -- Each game that another has taken a run over from, and when, in Unix time. A row outlasts its run.
    CREATE TABLE former_writers (run_id text, writer text, since bigint NOT NULL, PRIMARY KEY (run_id, writer));
    -- Whether a game made a result after it had lost the run.
    CREATE FUNCTION is_stale(run text, game text, made bigint) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
    BEGIN
        RETURN EXISTS (SELECT FROM former_writers WHERE run_id = run AND writer = game AND since <= made);
    END $$;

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
