SET check_function_bodies = false;
CREATE FUNCTION public.count_moderation() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
    BEGIN
        UPDATE moderation SET revision = revision + 1;
        NOTIFY moderation;
        RETURN NULL;
    END $$;
CREATE FUNCTION public.enter_score(figures jsonb, writer text, replay bytea, places bigint, places_each bigint, most_entries bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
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
CREATE FUNCTION public.is_stale(run text, game text, made bigint) RETURNS boolean
    LANGUAGE plpgsql STABLE
    AS $$
    BEGIN
        RETURN EXISTS (SELECT FROM former_writers WHERE run_id = run AND writer = game AND since <= made);
    END $$;
CREATE FUNCTION public.lock_boards() RETURNS void
    LANGUAGE sql
    AS $$ SELECT pg_advisory_xact_lock('entries'::regclass::oid::bigint) $$;
CREATE TABLE public.attempts (
    player text NOT NULL,
    level text NOT NULL,
    boss text NOT NULL,
    phase bigint NOT NULL,
    run_id text NOT NULL,
    captured boolean NOT NULL
);
CREATE TABLE public.bans (
    fingerprint text NOT NULL
);
CREATE TABLE public.claims (
    kind text NOT NULL,
    key text NOT NULL,
    host text NOT NULL
);
CREATE TABLE public.entries (
    id bigint NOT NULL,
    run_id text NOT NULL,
    mode text NOT NULL,
    difficulty text NOT NULL,
    day text NOT NULL,
    level text NOT NULL,
    edition bigint NOT NULL,
    player text NOT NULL,
    name text NOT NULL,
    partner text NOT NULL,
    partner_name text NOT NULL,
    score bigint NOT NULL,
    ship text NOT NULL,
    stage bigint NOT NULL,
    cleared bigint NOT NULL,
    continues bigint NOT NULL,
    ticks bigint NOT NULL,
    saved bigint NOT NULL
);
CREATE SEQUENCE public.entries_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.entries_id_seq OWNED BY public.entries.id;
CREATE TABLE public.forgotten (
    number bigint NOT NULL,
    fingerprint text NOT NULL
);
CREATE SEQUENCE public.forgotten_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.forgotten_number_seq OWNED BY public.forgotten.number;
CREATE TABLE public.former_writers (
    run_id text NOT NULL,
    writer text NOT NULL,
    since bigint NOT NULL
);
CREATE TABLE public.hosts (
    id text NOT NULL,
    seen timestamp with time zone NOT NULL,
    listing bytea NOT NULL
)
WITH (fillfactor='30');
CREATE TABLE public.imported (
    digest bytea NOT NULL
);
CREATE TABLE public.moderation (
    revision bigint NOT NULL
);
CREATE TABLE public.names (
    likeness text NOT NULL
);
CREATE TABLE public.pieces (
    run_id text NOT NULL,
    number bigint NOT NULL,
    data bytea NOT NULL
);
ALTER TABLE ONLY public.pieces ALTER COLUMN data SET STORAGE EXTERNAL;
CREATE TABLE public.players (
    fingerprint text NOT NULL,
    name text NOT NULL,
    seen bigint NOT NULL
);
CREATE TABLE public.reached (
    player text NOT NULL,
    level text NOT NULL,
    boss text NOT NULL,
    phase bigint NOT NULL
);
CREATE TABLE public.removed (
    run_id text NOT NULL
);
CREATE TABLE public.replays (
    entry_id bigint NOT NULL,
    data bytea NOT NULL
);
ALTER TABLE ONLY public.replays ALTER COLUMN data SET STORAGE EXTERNAL;
CREATE TABLE public.runs (
    id text NOT NULL,
    player text NOT NULL,
    writer text NOT NULL,
    played bigint NOT NULL,
    mode text NOT NULL,
    difficulty text NOT NULL,
    day text NOT NULL,
    level text NOT NULL,
    edition bigint NOT NULL,
    stage bigint NOT NULL,
    score bigint NOT NULL,
    length bigint NOT NULL
)
WITH (fillfactor='50');
CREATE SEQUENCE public.runs_played_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.runs_played_seq OWNED BY public.runs.played;
CREATE TABLE public.schema_migrations (
    version integer NOT NULL,
    at timestamp with time zone DEFAULT now()
);
CREATE TABLE public.settings (
    player text NOT NULL,
    text bytea NOT NULL
);
ALTER TABLE ONLY public.entries ALTER COLUMN id SET DEFAULT nextval('public.entries_id_seq'::regclass);
ALTER TABLE ONLY public.forgotten ALTER COLUMN number SET DEFAULT nextval('public.forgotten_number_seq'::regclass);
ALTER TABLE ONLY public.runs ALTER COLUMN played SET DEFAULT nextval('public.runs_played_seq'::regclass);
INSERT INTO public.attempts VALUES ('SHA256:AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA', 'one', 'The Eye', 1, '1', true);
INSERT INTO public.bans VALUES ('SHA256:CCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCC');
INSERT INTO public.entries VALUES (1, '1', 'coop', 'normal', '', '', 2, 'SHA256:AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA', 'ace', 'SHA256:BBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBB', 'bee', 100, 'kestrel', 1, 0, 0, 40, 1798581684);
INSERT INTO public.moderation VALUES (1);
INSERT INTO public.names VALUES ('ace');
INSERT INTO public.names VALUES ('bee');
INSERT INTO public.pieces VALUES ('0179859274768844237146c35c1f0414', 0, '\x789ced5acd6e1b371096d343807d8ac59e1d43ff960f3d1468da6b81f4660802b53bab65c5251724d7b25af85020418a9edcf60582d6abd8690f3df7d44302e4158abe4cc92157b21ad8090218159a8520884bce0ce79b19ce27edeabb0bbd2c6095014940ae522173a2f756b2e4139afc15b63b8747a3c151f7b07f381c8dfafd6eefb0d31fc6bd41dc49dbfd4ebf9a0a22932717b948e032267941e88cbf48689ad2b8647ab9e2d620fb2521cb6715831360cf9e43423515fc5e254b06eade4a693203f5e3a5e070a045ce2ef542e0a04aa911787ca568e2565eddffc339187e1c760246962095197e13469ce4a022333e8ebec0f9683f8c1e6542dbcf871cf2254e14740ed1d88c62c198b18a1ac7ff1234eb5b569cd2383c0b48ac05ee78ecb7b4fa51b1162d24a4648a9373505a02b3b344e336edfdf0c1d058d9b7fefab9073d9cdc38242387c799b486dcf646622a4e51a7b31f76d04c9490dc446e22f824165c1be7bcb29bb7174746ca780144c144014bad6c46512e254c4178169e8d038b04b7320e842a138b284840c59216364f76e513c6423215a50ed7320751e0e0fa0cd480dd554199a8dd510540527b9393d34921160e5c0f61dc087d938398ca9821a2f6c100954cbd329d79156314cd21da5c9c604c12204ec023c510e653af326544a1837e847e941ca7ba28bc0052085ee391e22b8835754e44ca178cfd549302a489aec901a21c3a5019658904d4b7d53293e46ba803120be9c0bc0ffe438bbe94dad7c3268f688c111ec37f99846e93840d2e6b89a6a069eef53ab88e9ebbe59bcfbd47777d5717131bdb5ade34541153bdac3b4caf7d6b6bb02e9ad5194ddfbaffba695e7760f846da1d9e3a969db68b262ce13dec776e29abd1f64683761b4b49292fa6a9f665f16506e1c325b6cc22338d4fd5d95f37eccfdd21c1d66c6233bf5681be3daf451f69226f92b46d7b4124a77c86de5bdc5ccbfa009a645b1748a936b9b7af4065b44012b94e12cea571106784721fd94013c6963e8ea6894b1f620b3d2bdc853f500872602eb8a81b7cd7e6229809c23c2b400a8e765c7ace820539819acdae95e8369161ad6cb158bb26b15aa7b7ad014bd856188c2dcbfc063c3174ae3c93ffdd30f9dd31f967e698d82671338f7b8986c57792401a16df8124342cdeb0f807c4e2efa463cb4e8ab2580b281bc2c0537b8d78fd0bfed5fdd70dcddf1dcddb43f22940710bcfd7220dd1ef24c73444bf03496888be21fa0f88e8dfede77a7d33df4c6a5942b0be3ddf70faddde84cf4c158985baed1ebc1769387d27e9a4e1f41d4842c3e90da7379cfe164eff35a552e9093e807f8cff03a8705c519ec0696b25cd6196c9f7fe41fd556ee232b1cfe4d7df05dc13fa6fd7d72f5b95025d164f2e94e9757b6ffe11a0c2c8ff5061acab9848b97c5a6149b5aa39654cb57ece8af30a3be37985613dbfb2e787f212d4472fa6265d134cd09e7555ea3f2b4de3b9eaae282f4aad5ebede6bb5f6fe0fefcb58e439e189c59f818158e6eabcca899cabf315f0c494fc4fbf1f916977d01e4d076977348c61983cb7df83ccd22666ad7f00c9a6deb2');
INSERT INTO public.pieces VALUES ('0179859274768844237146c35c1f0414', 1, '\x789c6b5f52525990bab4243339bb18421a2dcbcc2b282d293e72829181817138e095c919a9408f95e6164fdc609c986464949a9c9c6a6998926a9a68b83437b128bb78c2b2d4bc94ccbcf4c91bcc8d0c8c8d4d0c4c8dcc2d4c0d2c0c52529617e4245602a55626e7e79564e695a616330000a8b42c0e');
INSERT INTO public.players VALUES ('SHA256:AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA', 'ace', 1798592749);
INSERT INTO public.players VALUES ('SHA256:BBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBB', 'bee', 1798592749);
INSERT INTO public.reached VALUES ('SHA256:AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA', 'one', 'The Eye', 1);
INSERT INTO public.replays VALUES (1, '\x7475692d73686d7570207265706c617920310a789ced56bd4e1c3110863491f60952aeb64a01e8960302458a14286d24d2a1d3c9e79dbd75ce6baf6c2fc726a2a048938a24af903d20551e8106298f157becbd1f2288449306dd49fe9b19cff7cd7866cf67da9031e8af5f5a5573d0cfae4bc2c430671caea4802d234bdeba953e9faf6f9fffcea52a89895fc769c449034adbe9a73811a4049dd8f971f20ef7938d38392aa471e3a180b2c18d8a4d2019d819959cb30c50e3f88ea03d5fb1e29506f15944a89178e371b8d2e927d55cb4529093116e4e401b05dced1283d7f436e2cd3d6b65c3f91bf636fbb8b97048251e8f37e90cf9ebadc4489ea24eba11a76826c94869191c4a31a45218eb5c50f6fb6e7160a5ac1740340c35f0dcc9160ce572c235c467f1d9207248f0aa82702ea73a8932d054b1ca3029dcc11bce633292b5893b91ad24f26003ff1d5cbfaa18979d33ba02c83a5f4a723aace4d443eb23887b812f224099a21cf1f4b67651a900c24d1154ac513487584b79828c6440bc40c0890496a3a032e244a38361867ed402b7b651780aa492a2c3a3e407a0867927121dd2c58d7a5881b2dcda0820ca3d0faa603c5380fa2e57c68a7c848e102a9507f318fcaf1cfa5a99900d8b28a2314e0485ff1984eda7202c70394b2c07c3caa097e2397aee8fef7ff501ddf2ad9e13c76d277f025c52669aaebef47b0f1606e7a23d1db3fc9ff7cf4be6b2037b7f85dde3e9b84c7b9e4d68e011f6d307d26a7ff5a2dd5e0f5349eb2066980969f1be80f8b0c1825915b6ece92efaf372fdd63f122ccc969bc9520686e23c173d3244dd27e98af69428c1c418bd77b88551dd03b4c1762e905a2f62ef7e912e58852d64b945789706112d6c0f0ccc46c696da26f0684bb80a143be845e517e14121c85dbb10b22befdb2e16d158121e7a02e4e09b8e0fcf59342527d0f5b2a5145d6d63982b2b3dacd7b5b04ea7bfaa010dac2aec0e5c8fa1a4ac081b3b7046d510b51a4c5d7dfea16d615afb99b13c67b4e6a69909d7e0798b347dbb0c1cb548504b8952cd4d6b3f1c94b9690da313fd72c644551b7dbbfee2d9dadabafd3f0d77862b2acb92884c5f5cd3022c6775a92fda92a889be9881c86c067fff9541babf971e1cec504877f6b7fbd9a5fbacb1477f00430c9a96');
INSERT INTO public.runs VALUES ('0179859274768844237146c35c1f0414', 'SHA256:AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA', 'w', 2, 'campaign', 'normal', '', '', 2, 1, 100, 2);
INSERT INTO public.schema_migrations VALUES (1, '2026-12-30 01:05:49.744777+00');
INSERT INTO public.settings VALUES ('SHA256:AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA', '\x63616c6d203d20747275650a');
SELECT pg_catalog.setval('public.entries_id_seq', 1, true);
SELECT pg_catalog.setval('public.forgotten_number_seq', 1, false);
SELECT pg_catalog.setval('public.runs_played_seq', 2, true);
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (player, level, boss, phase, run_id);
ALTER TABLE ONLY public.bans
    ADD CONSTRAINT bans_pkey PRIMARY KEY (fingerprint);
ALTER TABLE ONLY public.claims
    ADD CONSTRAINT claims_pkey PRIMARY KEY (kind, key);
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_run_id_key UNIQUE (run_id);
ALTER TABLE ONLY public.forgotten
    ADD CONSTRAINT forgotten_fingerprint_key UNIQUE (fingerprint);
ALTER TABLE ONLY public.forgotten
    ADD CONSTRAINT forgotten_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.former_writers
    ADD CONSTRAINT former_writers_pkey PRIMARY KEY (run_id, writer);
ALTER TABLE ONLY public.hosts
    ADD CONSTRAINT hosts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.imported
    ADD CONSTRAINT imported_pkey PRIMARY KEY (digest);
ALTER TABLE ONLY public.names
    ADD CONSTRAINT names_pkey PRIMARY KEY (likeness);
ALTER TABLE ONLY public.pieces
    ADD CONSTRAINT pieces_pkey PRIMARY KEY (run_id, number);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_pkey PRIMARY KEY (fingerprint);
ALTER TABLE ONLY public.reached
    ADD CONSTRAINT reached_pkey PRIMARY KEY (player, level, boss, phase);
ALTER TABLE ONLY public.removed
    ADD CONSTRAINT removed_pkey PRIMARY KEY (run_id);
ALTER TABLE ONLY public.replays
    ADD CONSTRAINT replays_pkey PRIMARY KEY (entry_id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.schema_migrations
    ADD CONSTRAINT schema_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.settings
    ADD CONSTRAINT settings_pkey PRIMARY KEY (player);
CREATE INDEX claims_by_host ON public.claims USING btree (host);
CREATE INDEX entries_by_board ON public.entries USING btree (mode, difficulty, day, level, edition, score DESC, id);
CREATE INDEX runs_by_player ON public.runs USING btree (player);
CREATE TRIGGER moderated AFTER INSERT OR DELETE ON public.bans FOR EACH STATEMENT EXECUTE FUNCTION public.count_moderation();
CREATE TRIGGER moderated AFTER DELETE OR UPDATE OF name ON public.players FOR EACH STATEMENT EXECUTE FUNCTION public.count_moderation();
ALTER TABLE ONLY public.claims
    ADD CONSTRAINT claims_host_fkey FOREIGN KEY (host) REFERENCES public.hosts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.pieces
    ADD CONSTRAINT pieces_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.replays
    ADD CONSTRAINT replays_entry_id_fkey FOREIGN KEY (entry_id) REFERENCES public.entries(id) ON DELETE CASCADE;
