-- What a server with schema 1 stored, without its keys and its longer recordings. Never edit it.
BEGIN TRANSACTION;
CREATE TABLE _sqlx_migrations (
    version BIGINT PRIMARY KEY,
    description TEXT NOT NULL,
    installed_on TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP,
    success BOOLEAN NOT NULL,
    checksum BLOB NOT NULL,
    execution_time BIGINT NOT NULL
);
INSERT INTO "_sqlx_migrations" VALUES(1,'accounts and matches','2026-12-29 06:19:17',1,X'7F95D797B005B64EA22184EAB059854E91F2A330655525F0F67B29C4E54848A74CA572C614818BD0DF28402135A242B7',11046494);
CREATE TABLE accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    is_guest BIGINT NOT NULL,
    is_banned BIGINT NOT NULL DEFAULT 0,
    is_muted BIGINT NOT NULL DEFAULT 0,
    -- The number of the one login that may write.
    login BIGINT NOT NULL DEFAULT 0,
    seen BIGINT NOT NULL,
    rating DOUBLE PRECISION NOT NULL DEFAULT 1500,
    deviation DOUBLE PRECISION NOT NULL DEFAULT 350,
    volatility DOUBLE PRECISION NOT NULL DEFAULT 0.06,
    rated_matches BIGINT NOT NULL DEFAULT 0
);
INSERT INTO "accounts" VALUES(1,'ann',0,0,0,7,1798527342523,1.66231089256906011545e+03,2.9031896252204893471e+02,5.9999269596522408765e-02,1);
INSERT INTO "accounts" VALUES(2,'bob',0,0,0,4,1798527323429,1.33768910743093988454e+03,2.9031896252204893471e+02,5.9999269596522408765e-02,1);
CREATE TABLE checkpoints (
    account BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    player TEXT NOT NULL,
    decisions BIGINT NOT NULL,
    topic TEXT NOT NULL,
    progress TEXT NOT NULL,
    PRIMARY KEY (account, player, decisions)
);
CREATE TABLE documents (
    account BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    kind TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (account, kind)
);
INSERT INTO "documents" VALUES(1,'settings','{"name":"ann","theme":"dark","colours":null,"ascii":false,"reduced_motion":false,"text_speed":"fast","muted":true,"music":{"on":true,"volume":7},"effects":{"on":true,"volume":7},"keymap":{"layout":"qwerty","keys":{}},"avatar":"bombard","steering":"latched"}');
INSERT INTO "documents" VALUES(1,'unfinished','{"invaders":"1-7-2"}');
INSERT INTO "documents" VALUES(1,'cases','{"format":1,"open":[{"case":{"code":"N1-AAMVV","difficulty":"normal","world":"vindication","crime":"poisoned-horse","title":"The Courier''s Mare","opening":"The Castle''s one fast mare was to ride at dawn with a plea for help. At dawn she was down in the straw, poisoned. She may live, if the farrier learns what she ate; the groom, who is fourteen, will be whipped unless you learn who fed it to her.","place":{"id":"castle","name":"The Castle"},"picture":"castle","suspects":[{"id":"hynek","name":"Hynek","portrait":"hynek","room":0,"greeting":"Stand straight. Then ask.","pressed":"Made my report. Stands.","more":"Addition to report."},{"id":"pichler","name":"Pichler","portrait":"pichler","room":5,"greeting":"You are late.","pressed":"When two wheels will not mesh, one is badly cut. I know how I cut mine.","more":"There is a part left over."},{"id":"rivka","name":"Rivka","portrait":"rivka","room":4,"greeting":"When a thing goes wrong, they send to ask me. So. I am used to it.","pressed":"Two stories, and one is plated. Bite mine, if you like.","more":"There is something at the back of the shelf."},{"id":"wehlen","name":"Wehlen","portrait":"wehlen","room":3,"greeting":"You may approach. Slowly, and not from behind.","pressed":"I have been contradicted. How novel. I do not withdraw a word.","more":"I shall add one thing, and then you will go."},{"id":"vavra","name":"Vávra","portrait":"vavra","room":2,"greeting":"They let me out for one evening to play the fiddle, and look what comes of it.","pressed":"I have been called a liar by three bishops and a bank. I stand by it.","more":"A small repayment, a little late."}],"rooms":["Forge","Chapel","Lodge","Stable","Loft","Yard"],"hours":["eight","nine","ten","eleven","midnight"],"means":[{"id":"foxglove","name":"foxglove"},{"id":"yew-bough","name":"yew bough"},{"id":"ratsbane","name":"ratsbane"}],"traits":[{"id":"pipe","name":"clay pipe"},{"id":"lantern","name":"lantern"},{"id":"red-cloak","name":"red cloak"}],"puzzle":{"suspects":5,"hours":5,"rooms":[{"column":2,"row":0,"doors":8},{"column":0,"row":1,"doors":4},{"column":1,"row":1,"doors":26},{"column":2,"row":1,"doors":37},{"column":1,"row":2,"doors":36},{"column":2,"row":2,"doors":24}],"scene":3,"means":[5,0,2],"traits":[17,18,10],"clues":[{"fact":{"is":"count","room":2,"hour":2,"count":1},"by":0},{"fact":{"is":"at","who":0,"hour":3,"room":4},"by":0},{"fact":{"is":"glimpse","trait":2,"room":3,"hour":4},"by":0},{"fact":{"is":"at","who":1,"hour":3,"room":5},"by":0,"held_back":true},{"fact":{"is":"with","who":1,"whom":2,"hour":3},"by":1},{"fact":{"is":"count","room":4,"hour":3,"count":1},"by":1},{"fact":{"is":"count","room":2,"hour":4,"count":1},"by":1},{"fact":{"is":"count","room":5,"hour":4,"count":2},"by":1,"held_back":true},{"fact":{"is":"glimpse","trait":2,"room":2,"hour":2},"by":2},{"fact":{"is":"at","who":3,"hour":3,"room":3},"by":2},{"fact":{"is":"alone","who":2,"hour":3},"by":2},{"fact":{"is":"at","who":4,"hour":3,"room":3},"by":2,"held_back":true},{"fact":{"is":"with","who":3,"whom":2,"hour":0},"by":3},{"fact":{"is":"at","who":1,"hour":1,"room":2},"by":3},{"fact":{"is":"at","who":0,"hour":2,"room":4},"by":3},{"fact":{"is":"at","who":2,"hour":1,"room":3},"by":3,"held_back":true},{"fact":{"is":"not-at","who":3,"hour":1,"room":0},"by":4},{"fact":{"is":"count","room":5,"hour":2,"count":0},"by":4},{"fact":{"is":"count","room":0,"hour":2,"count":0},"by":4},{"fact":{"is":"at","who":1,"hour":4,"room":3},"by":4,"held_back":true},{"fact":{"is":"between","from":2,"to":4}},{"fact":{"is":"not-means","means":2}},{"fact":{"is":"glimpse","trait":2,"room":3,"hour":0}},{"fact":{"is":"glimpse","trait":1,"room":3,"hour":4}}],"contradiction":[4,10]},"texts":["Strength in the Lodge at ten: one person. Exactly.","Position at eleven: the Loft. Myself.","Someone in a red cloak. In the Stable. At midnight. No name.","Pichler. In the Yard. At eleven. Next.","At eleven I shared a room with Rivka, who breathes irregularly.","At eleven the Loft held exactly one person. I do not round.","The Lodge held one person at midnight, no more and no fewer.","At midnight the Yard held exactly two people.","Someone in a red cloak was in the Lodge at ten. No maker''s mark.","Wehlen was in the Stable at eleven. Sound goods; I guarantee it.","At eleven I was alone. So, a little peace.","At eleven, Vávra was in the Stable. You want it wrapped?","At eight I was in one room with Rivka. I bore it.","At nine, Pichler had gone to ground in the Lodge.","Hynek was in the Loft at ten. I can see a mouse at four hundred paces.","Rivka was in the Stable at nine.","Wehlen was not in the Forge at nine. So many people aren''t.","The Yard stood empty at ten. Such a waste of dry floor.","At ten the Forge was empty.","Pichler was in the Stable at midnight, and free to leave, the lucky creature.","The farrier judges by the sweat on the flanks. So it was done no earlier than ten and no later than midnight.","The seal on the ratsbane is whole. It was not used.","A chestnut seller has her pitch outside. At eight she noticed someone in a red cloak in the Stable.","The watchman''s note is stuck in the window frame. At midnight he saw someone with a lantern in the Stable."],"nothing":["A mouse watches you search, and seems to have expected this result. Nothing.","You tap the walls. They are walls.","You find a groschen. It is nailed down. There is nothing else.","You look under everything, and are now very dirty. Nothing.","Somebody has been hiding cheese here, but not since Christmas. Nothing more.","Dust, and a dead wasp. Nothing to the purpose."],"lock":{"room":2,"text":"The porter will not let you search here unless you can match up his spilt seals.","game":"memory","setup":{"attempts":12,"deck":"seals","pairs":6},"seed":3050910683},"night":{"answer":{"culprit":1,"hour":4,"means":0},"taken_at":3,"walks":[[5,4,4,4,2],[3,2,4,5,3],[0,3,3,0,0],[0,3,2,3,5],[0,0,3,3,5]]},"deed":"Pichler chopped the foxglove into the mare''s oats, and stood stroking her nose while she ate.","motive":"The courier''s bag also held a letter about Pichler''s debts. It only had to be a day late.","confession":"Correct. You took too long, but it is correct.","chapter":null},"room":4,"found":[12,13,14,20,22,23],"searched":8,"has_confronted":false,"round":null,"lock_tries":0,"is_forced":false,"marks":[],"hints":[],"slips":[],"accusations":[],"has_given_up":false,"latest":[]}],"closed":[]}');
INSERT INTO "documents" VALUES(1,'scores','{"format":1,"tables":{"invaders/standard/normal":[{"name":"ann","score":70,"date":"2026-12-29","replay":"1-7-1"}]}}');
CREATE TABLE keys (
    fingerprint TEXT PRIMARY KEY,
    account BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    added TEXT NOT NULL
);
CREATE TABLE link_codes (
    account BIGINT PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    selector TEXT NOT NULL UNIQUE,
    secret_hash TEXT NOT NULL,
    expires BIGINT NOT NULL,
    tries BIGINT NOT NULL DEFAULT 0
);
CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    day TEXT NOT NULL,
    -- The first line of its recording.
    header TEXT NOT NULL,
    moves BIGINT NOT NULL DEFAULT 0,
    -- Both are null while it is played. The winner is a seat, 0 or 1.
    ending TEXT,
    winner BIGINT
);
INSERT INTO "matches" VALUES(1,'2026-12-29','{"format":1,"seed":"5680655698436396359","game":"forest-wars","difficulty":"normal","mode":"two-players","setup":{"axes":2,"leaps":1,"level":"normal","lives":2,"players":2,"waits":4},"made":[{"revision":1,"setup":{"axes":2,"extra":{"axes":0,"leaps":0,"waits":0},"leaps":1,"level":"normal","lives":2,"players":2,"waits":4}},[364,26]]}
',244,'closed-in',1);
INSERT INTO "matches" VALUES(2,'2026-12-29','{"format":1,"seed":"2942112909239190994","game":"forest-wars","difficulty":"normal","mode":"two-players","setup":{"axes":2,"leaps":1,"level":"normal","lives":2,"players":2,"waits":4},"made":[{"revision":1,"setup":{"axes":2,"extra":{"axes":0,"leaps":0,"waits":0},"leaps":1,"level":"normal","lives":2,"players":2,"waits":4}},[150,268]]}
',3,NULL,NULL);
CREATE TABLE moves (
    match_id BIGINT NOT NULL REFERENCES matches,
    ply BIGINT NOT NULL,
    -- Its line of the recording, and the milliseconds left on each clock after it.
    line TEXT NOT NULL,
    clock_one BIGINT NOT NULL,
    clock_two BIGINT NOT NULL,
    PRIMARY KEY (match_id, ply)
);
INSERT INTO "moves" VALUES(1,1,'{"do":"play","move":{"move":{"step":"right"},"seat":"one"},"at":40565,"check":"6a586e50"}
',261434,300000);
INSERT INTO "moves" VALUES(1,2,'{"do":"play","move":{"move":{"step":"down"},"seat":"two"},"at":40674,"check":"792d9a85"}
',261434,301890);
INSERT INTO "moves" VALUES(1,3,'{"do":"play","move":{"move":{"step":"down"},"seat":"one"},"at":40711,"check":"d07b145c"}
',263396,301890);
INSERT INTO "moves" VALUES(1,4,'{"do":"play","move":{"move":{"step":"left"},"seat":"two"},"at":40851,"check":"e8fec0ce"}
',263396,303749);
INSERT INTO "moves" VALUES(1,5,'{"do":"play","move":{"move":{"step":"right"},"seat":"one"},"at":40880,"check":"cd62a926"}
',265366,303749);
INSERT INTO "moves" VALUES(1,6,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":40986,"check":"6fb598b8"}
',265366,305642);
INSERT INTO "moves" VALUES(1,7,'{"do":"play","move":{"move":{"step":"down"},"seat":"one"},"at":41022,"check":"bb05e527"}
',267329,305642);
INSERT INTO "moves" VALUES(1,8,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":41154,"check":"f960759c"}
',267329,307509);
INSERT INTO "moves" VALUES(1,9,'{"do":"play","move":{"move":{"step":"down"},"seat":"one"},"at":41307,"check":"4be19926"}
',269175,307509);
INSERT INTO "moves" VALUES(1,10,'{"do":"play","move":{"move":{"step":"right"},"seat":"two"},"at":41437,"check":"7d4ac172"}
',269175,309378);
INSERT INTO "moves" VALUES(1,11,'{"do":"play","move":{"move":{"step":"down"},"seat":"one"},"at":41501,"check":"fd922701"}
',271110,309378);
INSERT INTO "moves" VALUES(1,12,'{"do":"play","move":{"move":{"step":"right"},"seat":"two"},"at":41575,"check":"4b7fe33e"}
',271110,311303);
INSERT INTO "moves" VALUES(1,13,'{"do":"play","move":{"move":{"step":"down"},"seat":"one"},"at":41598,"check":"bd83c2b3"}
',273086,311303);
INSERT INTO "moves" VALUES(1,14,'{"do":"play","move":{"move":{"step":"right"},"seat":"two"},"at":41710,"check":"98968b6c"}
',273086,313190);
INSERT INTO "moves" VALUES(1,15,'{"do":"play","move":{"move":{"step":"down"},"seat":"one"},"at":41741,"check":"aac82121"}
',275054,313190);
INSERT INTO "moves" VALUES(1,16,'{"do":"play","move":{"move":{"step":"down"},"seat":"two"},"at":41843,"check":"796b66f3"}
',275054,315087);
INSERT INTO "moves" VALUES(1,17,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":42023,"check":"401622d5"}
',276873,315087);
INSERT INTO "moves" VALUES(1,18,'{"do":"play","move":{"move":{"step":"left"},"seat":"two"},"at":42143,"check":"521a3fa3"}
',276873,316966);
INSERT INTO "moves" VALUES(1,19,'{"do":"play","move":{"move":{"step":"up"},"seat":"one"},"at":42169,"check":"be71b57a"}
',278846,316966);
INSERT INTO "moves" VALUES(1,20,'{"do":"play","move":{"move":{"step":"down"},"seat":"two"},"at":47289,"check":"903e9f12"}
',278846,313845);
INSERT INTO "moves" VALUES(1,21,'{"do":"play","move":{"move":{"step":"up"},"seat":"one"},"at":47324,"check":"777d60f9"}
',280810,313845);
INSERT INTO "moves" VALUES(1,22,'{"do":"play","move":{"move":{"step":"right"},"seat":"two"},"at":47488,"check":"47a5e54c"}
',280810,315680);
INSERT INTO "moves" VALUES(1,23,'{"do":"play","move":{"move":{"step":"up"},"seat":"one"},"at":47585,"check":"1225deed"}
',282712,315680);
INSERT INTO "moves" VALUES(1,24,'{"do":"play","move":{"move":{"step":"right"},"seat":"two"},"at":47775,"check":"9da74f26"}
',282712,317489);
INSERT INTO "moves" VALUES(1,25,'{"do":"play","move":{"move":{"step":"up"},"seat":"one"},"at":48032,"check":"64450f60"}
',284454,317489);
INSERT INTO "moves" VALUES(1,26,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":48235,"check":"78b2145f"}
',284454,319285);
INSERT INTO "moves" VALUES(1,27,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":48290,"check":"6459166f"}
',286398,319285);
INSERT INTO "moves" VALUES(1,28,'{"do":"play","move":{"move":{"step":"right"},"seat":"two"},"at":48486,"check":"47917417"}
',286398,321088);
INSERT INTO "moves" VALUES(1,29,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":48522,"check":"6342ddb3"}
',288361,321088);
INSERT INTO "moves" VALUES(1,30,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":48667,"check":"44a31e81"}
',288361,322942);
INSERT INTO "moves" VALUES(1,31,'{"do":"play","move":{"move":{"step":"up"},"seat":"one"},"at":48702,"check":"97bd7c42"}
',290325,322942);
INSERT INTO "moves" VALUES(1,32,'{"do":"play","move":{"move":{"step":"left"},"seat":"two"},"at":48845,"check":"27d9f4ef"}
',290325,324798);
INSERT INTO "moves" VALUES(1,33,'{"do":"play","move":{"move":{"step":"right"},"seat":"one"},"at":48872,"check":"18a1546c"}
',292297,324798);
INSERT INTO "moves" VALUES(1,34,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":49014,"check":"52712c59"}
',292297,326655);
INSERT INTO "moves" VALUES(1,35,'{"do":"play","move":{"move":{"step":"down"},"seat":"one"},"at":49046,"check":"67c9ce8c"}
',294264,326655);
INSERT INTO "moves" VALUES(1,36,'{"do":"play","move":{"move":{"step":"left"},"seat":"two"},"at":49214,"check":"d2be488c"}
',294264,328486);
INSERT INTO "moves" VALUES(1,37,'{"do":"play","move":{"move":{"step":"down"},"seat":"one"},"at":49242,"check":"3c3e1769"}
',296235,328486);
INSERT INTO "moves" VALUES(1,38,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":49412,"check":"d3a28712"}
',296235,330315);
INSERT INTO "moves" VALUES(1,39,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":49463,"check":"e4666168"}
',298183,330315);
INSERT INTO "moves" VALUES(1,40,'{"do":"play","move":{"move":{"step":"left"},"seat":"two"},"at":49720,"check":"0b93c03d"}
',298183,332057);
INSERT INTO "moves" VALUES(1,41,'{"do":"play","move":{"move":{"step":"down"},"seat":"one"},"at":50002,"check":"ec806b93"}
',299900,332057);
INSERT INTO "moves" VALUES(1,42,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":50159,"check":"c8bcbca4"}
',299900,333899);
INSERT INTO "moves" VALUES(1,43,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":50220,"check":"42651fd8"}
',301838,333899);
INSERT INTO "moves" VALUES(1,44,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":50380,"check":"bbbfdee8"}
',301838,335738);
INSERT INTO "moves" VALUES(1,45,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":50419,"check":"648378d3"}
',303798,335738);
INSERT INTO "moves" VALUES(1,46,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":50575,"check":"b8f5c78e"}
',303798,337581);
INSERT INTO "moves" VALUES(1,47,'{"do":"play","move":{"move":{"step":"up"},"seat":"one"},"at":50616,"check":"a1e691ee"}
',305756,337581);
INSERT INTO "moves" VALUES(1,48,'{"do":"play","move":{"move":{"step":"right"},"seat":"two"},"at":50860,"check":"7f545239"}
',305756,339336);
INSERT INTO "moves" VALUES(1,49,'{"do":"play","move":{"move":{"step":"right"},"seat":"one"},"at":50909,"check":"f24fa9d3"}
',307706,339336);
INSERT INTO "moves" VALUES(1,50,'{"do":"play","move":{"move":{"step":"right"},"seat":"two"},"at":51074,"check":"81d6b2cf"}
',307706,341170);
INSERT INTO "moves" VALUES(1,51,'{"do":"play","move":{"move":{"step":"up"},"seat":"one"},"at":51156,"check":"603c1d3d"}
',309623,341170);
INSERT INTO "moves" VALUES(1,52,'{"do":"play","move":{"move":{"step":"right"},"seat":"two"},"at":51290,"check":"3b535451"}
',309623,343035);
INSERT INTO "moves" VALUES(1,53,'{"do":"play","move":{"move":{"step":"right"},"seat":"one"},"at":51324,"check":"fc09d0bb"}
',311588,343035);
INSERT INTO "moves" VALUES(1,54,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":51467,"check":"7a6715b1"}
',311588,344891);
INSERT INTO "moves" VALUES(1,55,'{"do":"play","move":{"move":{"step":"up"},"seat":"one"},"at":51518,"check":"96586dc8"}
',313536,344891);
INSERT INTO "moves" VALUES(1,56,'{"do":"play","move":{"move":{"step":"left"},"seat":"two"},"at":51644,"check":"0af6c51f"}
',313536,346764);
INSERT INTO "moves" VALUES(1,57,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":51677,"check":"a20cc98b"}
',315502,346764);
INSERT INTO "moves" VALUES(1,58,'{"do":"play","move":{"move":{"step":"left"},"seat":"two"},"at":51824,"check":"e91ff605"}
',315502,348616);
INSERT INTO "moves" VALUES(1,59,'{"do":"play","move":{"move":{"step":"up"},"seat":"one"},"at":52004,"check":"9cf40e75"}
',317321,348616);
INSERT INTO "moves" VALUES(1,60,'{"do":"play","move":{"move":{"step":"left"},"seat":"two"},"at":52175,"check":"7b2eb93c"}
',317321,350444);
INSERT INTO "moves" VALUES(1,61,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":52206,"check":"ae0abc73"}
',319289,350444);
INSERT INTO "moves" VALUES(1,62,'{"do":"play","move":{"move":{"step":"left"},"seat":"two"},"at":52370,"check":"5075508e"}
',319289,352279);
INSERT INTO "moves" VALUES(1,63,'{"do":"play","move":{"move":{"step":"down"},"seat":"one"},"at":52395,"check":"1d335dbf"}
',321263,352279);
INSERT INTO "moves" VALUES(1,64,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":52537,"check":"e90d31c9"}
',321263,354136);
INSERT INTO "moves" VALUES(1,65,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":52756,"check":"983fe38f"}
',323043,354136);
INSERT INTO "moves" VALUES(1,66,'{"do":"play","move":{"move":{"step":"left"},"seat":"two"},"at":52923,"check":"0d650786"}
',323043,355968);
INSERT INTO "moves" VALUES(1,67,'{"do":"play","move":{"move":{"step":"down"},"seat":"one"},"at":52966,"check":"831c2908"}
',324999,355968);
INSERT INTO "moves" VALUES(1,68,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":53100,"check":"be380c1c"}
',324999,357833);
INSERT INTO "moves" VALUES(1,69,'{"do":"play","move":{"move":{"step":"down"},"seat":"one"},"at":53146,"check":"a8e4d38b"}
',326952,357833);
INSERT INTO "moves" VALUES(1,70,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":53306,"check":"8ed4710d"}
',326952,359672);
INSERT INTO "moves" VALUES(1,71,'{"do":"play","move":{"move":{"step":"down"},"seat":"one"},"at":53355,"check":"d4c31d44"}
',328902,359672);
INSERT INTO "moves" VALUES(1,72,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":53475,"check":"858b8986"}
',328902,361551);
INSERT INTO "moves" VALUES(1,73,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":53532,"check":"66a87086"}
',330844,361551);
INSERT INTO "moves" VALUES(1,74,'{"do":"play","move":{"move":{"step":"right"},"seat":"two"},"at":53719,"check":"a18d68bd"}
',330844,363363);
INSERT INTO "moves" VALUES(1,75,'{"do":"play","move":{"move":{"step":"down"},"seat":"one"},"at":53946,"check":"511863b2"}
',332616,363363);
INSERT INTO "moves" VALUES(1,76,'{"do":"play","move":{"move":{"step":"down"},"seat":"two"},"at":54108,"check":"0e6e58d3"}
',332616,365200);
INSERT INTO "moves" VALUES(1,77,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":54325,"check":"c98cad59"}
',334398,365200);
INSERT INTO "moves" VALUES(1,78,'{"do":"play","move":{"move":{"step":"down"},"seat":"two"},"at":54492,"check":"ea9d348b"}
',334398,367032);
INSERT INTO "moves" VALUES(1,79,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":54550,"check":"00797739"}
',336339,367032);
INSERT INTO "moves" VALUES(1,80,'{"do":"play","move":{"move":{"step":"right"},"seat":"two"},"at":54659,"check":"9f0e0aed"}
',336339,368922);
INSERT INTO "moves" VALUES(1,81,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":54695,"check":"fa7a0fcc"}
',338302,368922);
INSERT INTO "moves" VALUES(1,82,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":54856,"check":"396af9fe"}
',338302,370760);
INSERT INTO "moves" VALUES(1,83,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":54899,"check":"f94cc901"}
',340258,370760);
INSERT INTO "moves" VALUES(1,84,'{"do":"play","move":{"move":{"step":"right"},"seat":"two"},"at":55038,"check":"74ece78a"}
',340258,372620);
INSERT INTO "moves" VALUES(1,85,'{"do":"play","move":{"move":{"step":"down"},"seat":"one"},"at":55072,"check":"d9a6ffe3"}
',342223,372620);
INSERT INTO "moves" VALUES(1,86,'{"do":"play","move":{"move":{"step":"right"},"seat":"two"},"at":55211,"check":"5c3b56b9"}
',342223,374480);
INSERT INTO "moves" VALUES(1,87,'{"do":"play","move":{"move":{"step":"right"},"seat":"one"},"at":55246,"check":"1cf35ab4"}
',344187,374480);
INSERT INTO "moves" VALUES(1,88,'{"do":"play","move":{"move":{"step":"right"},"seat":"two"},"at":55404,"check":"436c0a05"}
',344187,376321);
INSERT INTO "moves" VALUES(1,89,'{"do":"play","move":{"move":{"step":"right"},"seat":"one"},"at":55611,"check":"78c80e17"}
',345979,376321);
INSERT INTO "moves" VALUES(1,90,'{"do":"play","move":{"move":{"step":"down"},"seat":"two"},"at":55729,"check":"440e6607"}
',345979,378202);
INSERT INTO "moves" VALUES(1,91,'{"do":"play","move":{"move":{"step":"down"},"seat":"one"},"at":55781,"check":"673c669a"}
',347926,378202);
INSERT INTO "moves" VALUES(1,92,'{"do":"play","move":{"move":{"step":"right"},"seat":"two"},"at":55907,"check":"b6eb8cd8"}
',347926,380075);
INSERT INTO "moves" VALUES(1,93,'{"do":"play","move":{"move":{"step":"down"},"seat":"one"},"at":56124,"check":"8e417c8f"}
',349708,380075);
INSERT INTO "moves" VALUES(1,94,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":56284,"check":"9687fde3"}
',349708,381914);
INSERT INTO "moves" VALUES(1,95,'{"do":"play","move":{"move":{"step":"down"},"seat":"one"},"at":56323,"check":"b68364c0"}
',351668,381914);
INSERT INTO "moves" VALUES(1,96,'{"do":"play","move":{"move":{"step":"right"},"seat":"two"},"at":56416,"check":"eb63f8cd"}
',351668,383820);
INSERT INTO "moves" VALUES(1,97,'{"do":"play","move":{"move":{"step":"down"},"seat":"one"},"at":56457,"check":"e7fe3b27"}
',353626,383820);
INSERT INTO "moves" VALUES(1,98,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":56615,"check":"69e52196"}
',353626,385661);
INSERT INTO "moves" VALUES(1,99,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":56637,"check":"12888d20"}
',355603,385661);
INSERT INTO "moves" VALUES(1,100,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":56804,"check":"0aabb967"}
',355603,387493);
INSERT INTO "moves" VALUES(1,101,'{"do":"play","move":{"move":{"step":"up"},"seat":"one"},"at":56846,"check":"01334608"}
',357560,387493);
INSERT INTO "moves" VALUES(1,102,'{"do":"play","move":{"move":{"step":"left"},"seat":"two"},"at":56950,"check":"e75bbd4d"}
',357560,389388);
INSERT INTO "moves" VALUES(1,103,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":56987,"check":"ce5d27c8"}
',359522,389388);
INSERT INTO "moves" VALUES(1,104,'{"do":"play","move":{"move":{"step":"left"},"seat":"two"},"at":57164,"check":"d536944d"}
',359522,391210);
INSERT INTO "moves" VALUES(1,105,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":57208,"check":"8d3cd976"}
',361477,391210);
INSERT INTO "moves" VALUES(1,106,'{"do":"play","move":{"move":{"step":"down"},"seat":"two"},"at":57375,"check":"6a7f0ac4"}
',361477,393042);
INSERT INTO "moves" VALUES(1,107,'{"do":"play","move":{"move":{"step":"down"},"seat":"one"},"at":57435,"check":"6fc7b86f"}
',363416,393042);
INSERT INTO "moves" VALUES(1,108,'{"do":"play","move":{"move":{"step":"right"},"seat":"two"},"at":57601,"check":"2ce77418"}
',363416,394875);
INSERT INTO "moves" VALUES(1,109,'{"do":"play","move":{"move":{"step":"down"},"seat":"one"},"at":57628,"check":"82af199e"}
',365388,394875);
INSERT INTO "moves" VALUES(1,110,'{"do":"play","move":{"move":{"step":"down"},"seat":"two"},"at":57780,"check":"2f54dffa"}
',365388,396722);
INSERT INTO "moves" VALUES(1,111,'{"do":"play","move":{"move":{"step":"right"},"seat":"one"},"at":57830,"check":"aca93203"}
',367337,396722);
INSERT INTO "moves" VALUES(1,112,'{"do":"play","move":{"move":{"step":"left"},"seat":"two"},"at":57960,"check":"6115c0e3"}
',367337,398591);
INSERT INTO "moves" VALUES(1,113,'{"do":"play","move":{"move":{"step":"right"},"seat":"one"},"at":58020,"check":"a9cc2e33"}
',369276,398591);
INSERT INTO "moves" VALUES(1,114,'{"do":"play","move":{"move":{"step":"down"},"seat":"two"},"at":58185,"check":"b30d8994"}
',369276,400425);
INSERT INTO "moves" VALUES(1,115,'{"do":"play","move":{"move":{"step":"right"},"seat":"one"},"at":58243,"check":"6275a104"}
',371217,400425);
INSERT INTO "moves" VALUES(1,116,'{"do":"play","move":{"move":{"step":"right"},"seat":"two"},"at":58454,"check":"ec3728af"}
',371217,402213);
INSERT INTO "moves" VALUES(1,117,'{"do":"play","move":{"move":{"step":"right"},"seat":"one"},"at":58577,"check":"a6c8d67d"}
',373093,402213);
INSERT INTO "moves" VALUES(1,118,'{"do":"play","move":{"move":{"step":"right"},"seat":"two"},"at":58686,"check":"3ee59c72"}
',373093,404103);
INSERT INTO "moves" VALUES(1,119,'{"do":"play","move":{"move":{"step":"down"},"seat":"one"},"at":58849,"check":"4638f950"}
',374929,404103);
INSERT INTO "moves" VALUES(1,120,'{"do":"play","move":{"move":{"step":"down"},"seat":"two"},"at":59026,"check":"a5b60fba"}
',374929,405925);
INSERT INTO "moves" VALUES(1,121,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":59222,"check":"74a1d7a9"}
',376732,405925);
INSERT INTO "moves" VALUES(1,122,'{"do":"play","move":{"move":{"step":"left"},"seat":"two"},"at":59398,"check":"53116f76"}
',376732,407748);
INSERT INTO "moves" VALUES(1,123,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":59434,"check":"4dd8a836"}
',378695,407748);
INSERT INTO "moves" VALUES(1,124,'{"do":"play","move":{"move":{"step":"down"},"seat":"two"},"at":59579,"check":"9c94fa4e"}
',378695,409602);
INSERT INTO "moves" VALUES(1,125,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":59600,"check":"c2e8f793"}
',380673,409602);
INSERT INTO "moves" VALUES(1,126,'{"do":"play","move":{"move":{"step":"left"},"seat":"two"},"at":59743,"check":"6bec53d1"}
',380673,411458);
INSERT INTO "moves" VALUES(1,127,'{"do":"play","move":{"move":{"step":"down"},"seat":"one"},"at":59776,"check":"381bb26d"}
',382639,411458);
INSERT INTO "moves" VALUES(1,128,'{"do":"play","move":{"move":{"step":"down"},"seat":"two"},"at":59938,"check":"277188a3"}
',382639,413295);
INSERT INTO "moves" VALUES(1,129,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":59962,"check":"da2d7ad1"}
',384614,413295);
INSERT INTO "moves" VALUES(1,130,'{"do":"play","move":{"move":{"step":"right"},"seat":"two"},"at":60127,"check":"6428d063"}
',384614,415129);
INSERT INTO "moves" VALUES(1,131,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":60167,"check":"fe2281e9"}
',386573,415129);
INSERT INTO "moves" VALUES(1,132,'{"do":"play","move":{"move":{"step":"down"},"seat":"two"},"at":60310,"check":"18816954"}
',386573,416985);
INSERT INTO "moves" VALUES(1,133,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":60343,"check":"81526e41"}
',388539,416985);
INSERT INTO "moves" VALUES(1,134,'{"do":"play","move":{"move":{"step":"right"},"seat":"two"},"at":60511,"check":"b11faba1"}
',388539,418816);
INSERT INTO "moves" VALUES(1,135,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":60688,"check":"f7e2e0fc"}
',390361,418816);
INSERT INTO "moves" VALUES(1,136,'{"do":"play","move":{"move":{"step":"down"},"seat":"two"},"at":60836,"check":"7e502b4a"}
',390361,420667);
INSERT INTO "moves" VALUES(1,137,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":60876,"check":"b9eb2b1d"}
',392320,420667);
INSERT INTO "moves" VALUES(1,138,'{"do":"play","move":{"move":{"step":"right"},"seat":"two"},"at":61007,"check":"58725dde"}
',392320,422535);
INSERT INTO "moves" VALUES(1,139,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":61049,"check":"1b9cd0e2"}
',394277,422535);
INSERT INTO "moves" VALUES(1,140,'{"do":"play","move":{"move":{"step":"right"},"seat":"two"},"at":61201,"check":"94787ba8"}
',394277,424382);
INSERT INTO "moves" VALUES(1,141,'{"do":"play","move":{"move":{"step":"up"},"seat":"one"},"at":61237,"check":"84af4de9"}
',396240,424382);
INSERT INTO "moves" VALUES(1,142,'{"do":"play","move":{"move":{"step":"down"},"seat":"two"},"at":61394,"check":"679fe850"}
',396240,426224);
INSERT INTO "moves" VALUES(1,143,'{"do":"play","move":{"move":{"step":"right"},"seat":"one"},"at":61446,"check":"1fba21c7"}
',398187,426224);
INSERT INTO "moves" VALUES(1,144,'{"do":"play","move":{"move":{"step":"down"},"seat":"two"},"at":61591,"check":"66eb3fb2"}
',398187,428078);
INSERT INTO "moves" VALUES(1,145,'{"do":"play","move":{"move":{"step":"up"},"seat":"one"},"at":61707,"check":"a8d697b4"}
',400070,428078);
INSERT INTO "moves" VALUES(1,146,'{"do":"play","move":{"move":{"step":"right"},"seat":"two"},"at":61843,"check":"7cf98360"}
',400070,429941);
INSERT INTO "moves" VALUES(1,147,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":62040,"check":"5dafb22f"}
',401872,429941);
INSERT INTO "moves" VALUES(1,148,'{"do":"play","move":{"move":{"step":"down"},"seat":"two"},"at":62180,"check":"d9400d5a"}
',401872,431800);
INSERT INTO "moves" VALUES(1,149,'{"do":"play","move":{"move":{"step":"up"},"seat":"one"},"at":62215,"check":"e7cedd01"}
',403836,431800);
INSERT INTO "moves" VALUES(1,150,'{"do":"play","move":{"move":{"step":"left"},"seat":"two"},"at":62398,"check":"af28ec74"}
',403836,433616);
INSERT INTO "moves" VALUES(1,151,'{"do":"play","move":{"move":{"step":"up"},"seat":"one"},"at":62439,"check":"6d62764e"}
',405794,433616);
INSERT INTO "moves" VALUES(1,152,'{"do":"play","move":{"move":{"step":"left"},"seat":"two"},"at":62568,"check":"7b727b8d"}
',405794,435486);
INSERT INTO "moves" VALUES(1,153,'{"do":"play","move":{"move":{"step":"right"},"seat":"one"},"at":62605,"check":"b41f1be0"}
',407756,435486);
INSERT INTO "moves" VALUES(1,154,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":62737,"check":"ee2a09f2"}
',407756,437353);
INSERT INTO "moves" VALUES(1,155,'{"do":"play","move":{"move":{"step":"down"},"seat":"one"},"at":62904,"check":"50a78c3b"}
',409588,437353);
INSERT INTO "moves" VALUES(1,156,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":63055,"check":"172d47c2"}
',409588,439201);
INSERT INTO "moves" VALUES(1,157,'{"do":"play","move":{"move":{"step":"right"},"seat":"one"},"at":63109,"check":"b4b22fea"}
',411533,439201);
INSERT INTO "moves" VALUES(1,158,'{"do":"play","move":{"move":{"step":"left"},"seat":"two"},"at":63244,"check":"0aec1b06"}
',411533,441065);
INSERT INTO "moves" VALUES(1,159,'{"do":"play","move":{"move":{"step":"down"},"seat":"one"},"at":63277,"check":"027bc1b6"}
',413499,441065);
INSERT INTO "moves" VALUES(1,160,'{"do":"play","move":{"move":{"step":"down"},"seat":"two"},"at":63436,"check":"1177760a"}
',413499,442905);
INSERT INTO "moves" VALUES(1,161,'{"do":"play","move":{"move":{"step":"down"},"seat":"one"},"at":63461,"check":"103c7844"}
',415473,442905);
INSERT INTO "moves" VALUES(1,162,'{"do":"play","move":{"move":{"step":"down"},"seat":"two"},"at":63627,"check":"6b0236c0"}
',415473,444738);
INSERT INTO "moves" VALUES(1,163,'{"do":"play","move":{"move":{"step":"right"},"seat":"one"},"at":63692,"check":"5d2ddc3d"}
',417407,444738);
INSERT INTO "moves" VALUES(1,164,'{"do":"play","move":{"move":{"step":"left"},"seat":"two"},"at":63780,"check":"1d08c40a"}
',417407,446649);
INSERT INTO "moves" VALUES(1,165,'{"do":"play","move":{"move":{"step":"right"},"seat":"one"},"at":63837,"check":"8d6ed7b8"}
',419349,446649);
INSERT INTO "moves" VALUES(1,166,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":63958,"check":"187df612"}
',419349,448527);
INSERT INTO "moves" VALUES(1,167,'{"do":"play","move":{"move":{"step":"up"},"seat":"one"},"at":63988,"check":"077f75a9"}
',421318,448527);
INSERT INTO "moves" VALUES(1,168,'{"do":"play","move":{"move":{"step":"left"},"seat":"two"},"at":64139,"check":"d79d9b2b"}
',421318,450375);
INSERT INTO "moves" VALUES(1,169,'{"do":"play","move":{"move":{"step":"up"},"seat":"one"},"at":64182,"check":"d3a58161"}
',423274,450375);
INSERT INTO "moves" VALUES(1,170,'{"do":"play","move":{"move":{"step":"left"},"seat":"two"},"at":64307,"check":"98cfc983"}
',423274,452249);
INSERT INTO "moves" VALUES(1,171,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":64352,"check":"bbb97b0e"}
',425228,452249);
INSERT INTO "moves" VALUES(1,172,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":64472,"check":"3f028e5b"}
',425228,454128);
INSERT INTO "moves" VALUES(1,173,'{"do":"play","move":{"move":{"step":"up"},"seat":"one"},"at":64522,"check":"1de43f6a"}
',427177,454128);
INSERT INTO "moves" VALUES(1,174,'{"do":"play","move":{"move":{"step":"right"},"seat":"two"},"at":64749,"check":"59b5ff39"}
',427177,455900);
INSERT INTO "moves" VALUES(1,175,'{"do":"play","move":{"move":{"step":"right"},"seat":"one"},"at":64788,"check":"b36fdfad"}
',429137,455900);
INSERT INTO "moves" VALUES(1,176,'{"do":"play","move":{"move":{"step":"right"},"seat":"two"},"at":64998,"check":"d9b1a38a"}
',429137,457689);
INSERT INTO "moves" VALUES(1,177,'{"do":"play","move":{"move":{"step":"up"},"seat":"one"},"at":65043,"check":"4f737692"}
',431091,457689);
INSERT INTO "moves" VALUES(1,178,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":65060,"check":"4a7cae90"}
',431091,459671);
INSERT INTO "moves" VALUES(1,179,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":65295,"check":"71f7cfde"}
',432855,459671);
INSERT INTO "moves" VALUES(1,180,'{"do":"play","move":{"move":{"step":"left"},"seat":"two"},"at":65504,"check":"315f6592"}
',432855,461461);
INSERT INTO "moves" VALUES(1,181,'{"do":"play","move":{"move":{"step":"up"},"seat":"one"},"at":65544,"check":"d424e0a7"}
',434814,461461);
INSERT INTO "moves" VALUES(1,182,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":65694,"check":"02c6b761"}
',434814,463310);
INSERT INTO "moves" VALUES(1,183,'{"do":"play","move":{"move":{"step":"up"},"seat":"one"},"at":65769,"check":"bd2b6fba"}
',436738,463310);
INSERT INTO "moves" VALUES(1,184,'{"do":"play","move":{"move":{"step":"left"},"seat":"two"},"at":65957,"check":"8d1e40e0"}
',436738,465121);
INSERT INTO "moves" VALUES(1,185,'{"do":"play","move":{"move":{"step":"up"},"seat":"one"},"at":66143,"check":"50ebfde3"}
',438551,465121);
INSERT INTO "moves" VALUES(1,186,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":66259,"check":"6bf21ef7"}
',438551,467004);
INSERT INTO "moves" VALUES(1,187,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":66490,"check":"3c8589b4"}
',440319,467004);
INSERT INTO "moves" VALUES(1,188,'{"do":"play","move":{"move":{"step":"left"},"seat":"two"},"at":66704,"check":"2307b7c3"}
',440319,468789);
INSERT INTO "moves" VALUES(1,189,'{"do":"play","move":{"move":{"step":"up"},"seat":"one"},"at":66738,"check":"0bf688e8"}
',442284,468789);
INSERT INTO "moves" VALUES(1,190,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":66747,"check":"1ac0c5ca"}
',442284,470779);
INSERT INTO "moves" VALUES(1,191,'{"do":"play","move":{"move":{"step":"right"},"seat":"one"},"at":66887,"check":"830c1a8c"}
',444143,470779);
INSERT INTO "moves" VALUES(1,192,'{"do":"play","move":{"move":{"step":"right"},"seat":"two"},"at":67041,"check":"ae582a4b"}
',444143,472624);
INSERT INTO "moves" VALUES(1,193,'{"do":"play","move":{"move":{"step":"right"},"seat":"one"},"at":67093,"check":"aa385843"}
',446090,472624);
INSERT INTO "moves" VALUES(1,194,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":67233,"check":"28639935"}
',446090,474483);
INSERT INTO "moves" VALUES(1,195,'{"do":"play","move":{"move":{"step":"up"},"seat":"one"},"at":67283,"check":"9d749285"}
',448039,474483);
INSERT INTO "moves" VALUES(1,196,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":67427,"check":"4c87b803"}
',448039,476338);
INSERT INTO "moves" VALUES(1,197,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":67457,"check":"cfadce37"}
',450008,476338);
INSERT INTO "moves" VALUES(1,198,'{"do":"play","move":{"move":{"step":"left"},"seat":"two"},"at":67623,"check":"36b5f2f4"}
',450008,478171);
INSERT INTO "moves" VALUES(1,199,'{"do":"play","move":{"move":{"step":"up"},"seat":"one"},"at":67695,"check":"3a00a06f"}
',451935,478171);
INSERT INTO "moves" VALUES(1,200,'{"do":"play","move":{"move":{"step":"down"},"seat":"two"},"at":67820,"check":"196855e8"}
',451935,480045);
INSERT INTO "moves" VALUES(1,201,'{"do":"play","move":{"move":{"step":"right"},"seat":"one"},"at":67866,"check":"bf707ed2"}
',453888,480045);
INSERT INTO "moves" VALUES(1,202,'{"do":"play","move":{"move":{"step":"left"},"seat":"two"},"at":68102,"check":"df863148"}
',453888,481808);
INSERT INTO "moves" VALUES(1,203,'{"do":"play","move":{"move":{"step":"up"},"seat":"one"},"at":68314,"check":"ebdfda75"}
',455675,481808);
INSERT INTO "moves" VALUES(1,204,'{"do":"play","move":{"move":{"step":"down"},"seat":"two"},"at":68465,"check":"42a6cf88"}
',455675,483656);
INSERT INTO "moves" VALUES(1,205,'{"do":"play","move":{"move":{"step":"up"},"seat":"one"},"at":68505,"check":"339b1310"}
',457634,483656);
INSERT INTO "moves" VALUES(1,206,'{"do":"play","move":{"move":{"step":"left"},"seat":"two"},"at":68629,"check":"5174e582"}
',457634,485531);
INSERT INTO "moves" VALUES(1,207,'{"do":"play","move":{"move":{"step":"right"},"seat":"one"},"at":68742,"check":"98747deb"}
',459520,485531);
INSERT INTO "moves" VALUES(1,208,'{"do":"play","move":{"move":{"step":"down"},"seat":"two"},"at":68874,"check":"bd8c0ed2"}
',459520,487398);
INSERT INTO "moves" VALUES(1,209,'{"do":"play","move":{"move":{"step":"right"},"seat":"one"},"at":68950,"check":"a0ce0cd2"}
',461443,487398);
INSERT INTO "moves" VALUES(1,210,'{"do":"play","move":{"move":{"step":"left"},"seat":"two"},"at":69089,"check":"c741e7b6"}
',461443,489258);
INSERT INTO "moves" VALUES(1,211,'{"do":"play","move":{"move":{"step":"right"},"seat":"one"},"at":69136,"check":"15ac503a"}
',463395,489258);
INSERT INTO "moves" VALUES(1,212,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":69326,"check":"2fe5953c"}
',463395,491067);
INSERT INTO "moves" VALUES(1,213,'{"do":"play","move":{"move":{"step":"right"},"seat":"one"},"at":69408,"check":"74179bd1"}
',465312,491067);
INSERT INTO "moves" VALUES(1,214,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":69552,"check":"3b167c02"}
',465312,492922);
INSERT INTO "moves" VALUES(1,215,'{"do":"play","move":{"move":{"step":"down"},"seat":"one"},"at":69655,"check":"cb1b706b"}
',467208,492922);
INSERT INTO "moves" VALUES(1,216,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":69757,"check":"3660de1a"}
',467208,494819);
INSERT INTO "moves" VALUES(1,217,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":69824,"check":"96ee7b94"}
',469140,494819);
INSERT INTO "moves" VALUES(1,218,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":69979,"check":"3f55dcb1"}
',469140,496663);
INSERT INTO "moves" VALUES(1,219,'{"do":"play","move":{"move":{"step":"down"},"seat":"one"},"at":70137,"check":"3c5e49b8"}
',470981,496663);
INSERT INTO "moves" VALUES(1,220,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":70257,"check":"004f505b"}
',470981,498542);
INSERT INTO "moves" VALUES(1,221,'{"do":"play","move":{"move":{"step":"right"},"seat":"one"},"at":70309,"check":"b0948eb4"}
',472928,498542);
INSERT INTO "moves" VALUES(1,222,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":70455,"check":"058bf78d"}
',472928,500395);
INSERT INTO "moves" VALUES(1,223,'{"do":"play","move":{"move":{"step":"right"},"seat":"one"},"at":70501,"check":"3cd2854a"}
',474881,500395);
INSERT INTO "moves" VALUES(1,224,'{"do":"play","move":{"move":{"step":"right"},"seat":"two"},"at":70652,"check":"70ad50a8"}
',474881,502243);
INSERT INTO "moves" VALUES(1,225,'{"do":"play","move":{"move":{"step":"up"},"seat":"one"},"at":70693,"check":"caa060b1"}
',476839,502243);
INSERT INTO "moves" VALUES(1,226,'{"do":"play","move":{"move":{"step":"down"},"seat":"two"},"at":70797,"check":"25154253"}
',476839,504138);
INSERT INTO "moves" VALUES(1,227,'{"do":"play","move":{"move":{"step":"up"},"seat":"one"},"at":70823,"check":"22cf7eb5"}
',478812,504138);
INSERT INTO "moves" VALUES(1,228,'{"do":"play","move":{"move":{"step":"down"},"seat":"two"},"at":70956,"check":"643d403e"}
',478812,506004);
INSERT INTO "moves" VALUES(1,229,'{"do":"play","move":{"move":{"step":"right"},"seat":"one"},"at":70984,"check":"1925da53"}
',480783,506004);
INSERT INTO "moves" VALUES(1,230,'{"do":"play","move":{"move":{"step":"down"},"seat":"two"},"at":71159,"check":"a33eee1a"}
',480783,507828);
INSERT INTO "moves" VALUES(1,231,'{"do":"play","move":{"move":{"step":"down"},"seat":"one"},"at":71351,"check":"af0ef03d"}
',482590,507828);
INSERT INTO "moves" VALUES(1,232,'{"do":"play","move":{"move":{"step":"right"},"seat":"two"},"at":71477,"check":"b950242c"}
',482590,509701);
INSERT INTO "moves" VALUES(1,233,'{"do":"play","move":{"move":{"step":"down"},"seat":"one"},"at":71527,"check":"e8877e90"}
',484539,509701);
INSERT INTO "moves" VALUES(1,234,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":71650,"check":"17913529"}
',484539,511577);
INSERT INTO "moves" VALUES(1,235,'{"do":"play","move":{"move":{"step":"down"},"seat":"one"},"at":71671,"check":"152650b4"}
',486517,511577);
INSERT INTO "moves" VALUES(1,236,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":71824,"check":"aa236d22"}
',486517,513423);
INSERT INTO "moves" VALUES(1,237,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":71863,"check":"c7b3578c"}
',488477,513423);
INSERT INTO "moves" VALUES(1,238,'{"do":"play","move":{"move":{"step":"right"},"seat":"two"},"at":72009,"check":"60ef684d"}
',488477,515276);
INSERT INTO "moves" VALUES(1,239,'{"do":"play","move":{"move":{"step":"left"},"seat":"one"},"at":72042,"check":"b65842fb"}
',490443,515276);
INSERT INTO "moves" VALUES(1,240,'{"do":"play","move":{"move":{"step":"down"},"seat":"two"},"at":72206,"check":"80ddec33"}
',490443,517111);
INSERT INTO "moves" VALUES(1,241,'{"do":"play","move":{"move":{"step":"down"},"seat":"one"},"at":72250,"check":"e28bf79e"}
',492398,517111);
INSERT INTO "moves" VALUES(1,242,'{"do":"play","move":{"move":{"step":"right"},"seat":"two"},"at":72419,"check":"142ac356"}
',492398,518941);
INSERT INTO "moves" VALUES(1,243,'{"do":"play","move":{"move":{"step":"right"},"seat":"one"},"at":72448,"check":"a9f3cfb9"}
',494368,518941);
INSERT INTO "moves" VALUES(1,244,'{"do":"play","move":{"move":{"step":"up"},"seat":"two"},"at":72625,"check":"1228f2e4"}
',494368,520763);
INSERT INTO "moves" VALUES(2,1,'{"do":"play","move":{"move":"wait","seat":"one"},"at":1448,"check":"81cc5462"}
',300551,300000);
INSERT INTO "moves" VALUES(2,2,'{"do":"play","move":{"move":"wait","seat":"two"},"at":1960,"check":"8532d723"}
',300551,301487);
INSERT INTO "moves" VALUES(2,3,'{"do":"play","move":{"move":"wait","seat":"one"},"at":2476,"check":"28206454"}
',302034,301487);
CREATE TABLE name_forms (
    form TEXT PRIMARY KEY,
    account BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE
);
INSERT INTO "name_forms" VALUES('ann',1);
INSERT INTO "name_forms" VALUES('bob',2);
CREATE TABLE orders (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    account BIGINT,
    announcement TEXT
);
CREATE TABLE rankings (
    board TEXT NOT NULL,
    period TEXT NOT NULL,
    account BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    score BIGINT NOT NULL,
    merit BIGINT NOT NULL,
    day TEXT NOT NULL,
    entered BIGINT NOT NULL,
    recording TEXT NOT NULL,
    PRIMARY KEY (board, period, account)
);
INSERT INTO "rankings" VALUES('invaders/standard/normal','day',1,70,70,'2026-12-29',1798527342524,'1-7-1');
INSERT INTO "rankings" VALUES('invaders/standard/normal','all',1,70,70,'2026-12-29',1798527342524,'1-7-1');
CREATE TABLE recording_parts (
    recording TEXT NOT NULL REFERENCES recordings ON DELETE CASCADE,
    position BIGINT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (recording, position)
);
INSERT INTO "recording_parts" VALUES('1-7-1',2476,'{"do":"concede","at":10898,"check":"12331ad1"}
');
CREATE TABLE recordings (
    id TEXT PRIMARY KEY,
    account BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    label TEXT NOT NULL,
    began BIGINT NOT NULL,
    world TEXT REFERENCES worlds,
    opening TEXT NOT NULL
);
INSERT INTO "recordings" VALUES('1-7-1',1,'invaders',1798527342195,NULL,'{"format":1,"seed":"212724526939027274","game":"invaders","difficulty":"normal","mode":"standard","setup":{"bomb_speed":5,"boss_after":1020,"boss_gap":120,"boss_hits":2,"boss_points":50,"boss_speed":3,"boss_when_left":6,"bullet_speed":18,"enemy_points":10,"extra_life_at":1500,"fire_rate":100,"firebomb_gap":45,"lightning_gap":[40,130],"lives":2,"march_ticks":12,"mode":"standard","reloads":[[0,72],[200,48],[1000,33],[2000,24],[3000,21]],"respite":60,"row_points":[10,10,20,20,30],"saucer_every":1536,"saucer_points":[100,50,50,100,150,100,100,50,300,100,100,100,50,150,100],"shot_boost":0,"wave_drops":[24,40,48,48,48,56,56,56],"waves":1},"made":[{"revision":1,"setup":{"bomb_speed":5,"boss_after":1020,"boss_gap":120,"boss_hits":2,"boss_points":50,"boss_speed":3,"boss_when_left":6,"bullet_speed":18,"enemy_points":10,"extra_life_at":1500,"fire_rate":100,"firebomb_gap":45,"lightning_gap":[40,130],"lives":2,"march_ticks":12,"mode":"standard","reloads":[[0,72],[200,48],[1000,33],[2000,24],[3000,21]],"respite":60,"row_points":[10,10,20,20,30],"saucer_every":1536,"saucer_points":[100,50,50,100,150,100,100,50,300,100,100,100,50,150,100],"shot_boost":0,"wave_drops":[24,40,48,48,48,56,56,56],"waves":1}}]}
{"do":"tick","count":60,"at":2201,"check":"3ba81eb6"}
{"do":"tick","count":60,"at":3201,"check":"34646db4"}
{"do":"tick","count":60,"at":4201,"check":"2f3deff5"}
{"do":"tick","count":60,"at":5201,"check":"2ff7bf7e"}
{"do":"tick","count":21,"at":5558,"check":"73e6b954"}
{"do":"play","move":"fire","at":5558,"check":"dfc28646"}
{"do":"tick","count":31,"at":6074,"check":"2147dc28"}
{"do":"play","move":"fire","at":6074,"check":"93074836"}
{"do":"tick","count":30,"at":6574,"check":"ed787152"}
{"do":"play","move":"fire","at":6583,"check":"79debeee"}
{"do":"tick","count":31,"at":7099,"check":"7f199d3a"}
{"do":"play","move":"fire","at":7099,"check":"bccf2234"}
{"do":"tick","count":60,"at":8099,"check":"610ef6e9"}
{"do":"tick","count":3,"at":8149,"check":"c0e92617"}
{"do":"play","move":"fire","at":8149,"check":"016a3975"}
{"do":"tick","count":30,"at":8649,"check":"2eaf62bc"}
{"do":"play","move":"fire","at":8650,"check":"d5501daf"}
{"do":"tick","count":31,"at":9166,"check":"28254b05"}
{"do":"play","move":"fire","at":9166,"check":"fcae4b1b"}
{"do":"tick","count":31,"at":9682,"check":"f1f9c4d1"}
{"do":"play","move":"fire","at":9682,"check":"048aab0b"}
{"do":"tick","count":62,"at":10715,"check":"4fb22068"}
{"do":"tick","count":11,"at":10898,"check":"12331ad1"}
');
INSERT INTO "recordings" VALUES('1-7-2',1,'invaders',1798527342196,NULL,'{"format":1,"seed":"14583698719378051201","game":"invaders","difficulty":"normal","mode":"standard","setup":{"bomb_speed":5,"boss_after":1020,"boss_gap":120,"boss_hits":2,"boss_points":50,"boss_speed":3,"boss_when_left":6,"bullet_speed":18,"enemy_points":10,"extra_life_at":1500,"fire_rate":100,"firebomb_gap":45,"lightning_gap":[40,130],"lives":2,"march_ticks":12,"mode":"standard","reloads":[[0,72],[200,48],[1000,33],[2000,24],[3000,21]],"respite":60,"row_points":[10,10,20,20,30],"saucer_every":1536,"saucer_points":[100,50,50,100,150,100,100,50,300,100,100,100,50,150,100],"shot_boost":0,"wave_drops":[24,40,48,48,48,56,56,56],"waves":1},"made":[{"revision":1,"setup":{"bomb_speed":5,"boss_after":1020,"boss_gap":120,"boss_hits":2,"boss_points":50,"boss_speed":3,"boss_when_left":6,"bullet_speed":18,"enemy_points":10,"extra_life_at":1500,"fire_rate":100,"firebomb_gap":45,"lightning_gap":[40,130],"lives":2,"march_ticks":12,"mode":"standard","reloads":[[0,72],[200,48],[1000,33],[2000,24],[3000,21]],"respite":60,"row_points":[10,10,20,20,30],"saucer_every":1536,"saucer_points":[100,50,50,100,150,100,100,50,300,100,100,100,50,150,100],"shot_boost":0,"wave_drops":[24,40,48,48,48,56,56,56],"waves":1}}]}
');
CREATE TABLE saves (
    account BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    player TEXT NOT NULL,
    saved BIGINT NOT NULL,
    progress TEXT NOT NULL,
    PRIMARY KEY (account, player)
);
INSERT INTO "saves" VALUES(1,'ann',1798527298319,'{"format":1,"player":"ann","world":"vindication","location":"cell","quests":{"the-letter-lock":"active"},"endings":[],"revision":2,"casebook":{"style":"detective","testimony":[],"solved":[],"seen":[],"refuted":[],"drafts":{},"strain":{},"hints":{},"grid":{}},"gold":5,"xp":0,"trained":{},"items":{},"equipped":{},"steps":{},"setbacks":{},"choices":{},"tracked":"the-letter-lock","visited":["cell"],"topics":[],"achievements":[],"tallies":{},"travel":{"met":[],"last":null,"pending":false},"errand":null,"today":"2026-12-29","dailies":[],"bout":{"for":{"quest":"the-letter-lock"},"easier":false,"date":"2026-12-29","round":{"revision":1,"effects":[],"dice":{"seed":"5675701087530601643","uses":{"generator":1}},"ticks":0,"game":{"lockpick":{"setup":{"digits":3,"attempts":10,"par":5},"code":[7,7,5],"guesses":[[1,2,3]]}}}},"dice":{"seed":"14834224457467110718","uses":{"round":1}},"log":[{"text":"Prague, 1611. Someone opened a gate to the enemy with a false key. You, a clockmaker''s journeyman, hang for it on Friday. But they have shut you in with a lock, and you know locks."},{"text":"Three dials, Nuremberg work. Try any number, and listen: the lock will tell you how near you came."}]}');
CREATE TABLE seats (
    match_id BIGINT NOT NULL REFERENCES matches,
    seat BIGINT NOT NULL,
    account BIGINT REFERENCES accounts ON DELETE SET NULL,
    name TEXT NOT NULL,
    -- As the match began; null for a guest.
    rating BIGINT,
    is_provisional BIGINT NOT NULL,
    rating_change BIGINT,
    PRIMARY KEY (match_id, seat)
);
INSERT INTO "seats" VALUES(1,0,2,'bob',1500,1,-162);
INSERT INTO "seats" VALUES(1,1,1,'ann',1500,1,162);
INSERT INTO "seats" VALUES(2,0,1,'ann',1662,1,NULL);
INSERT INTO "seats" VALUES(2,1,2,'bob',1338,1,NULL);
CREATE TABLE worlds (
    hash TEXT PRIMARY KEY,
    body TEXT NOT NULL
);
CREATE INDEX ladder ON accounts (rating) WHERE rated_matches > 0;
CREATE INDEX name_forms_by_account ON name_forms (account);
CREATE INDEX keys_by_account ON keys (account);
CREATE INDEX recordings_by_account ON recordings (account, began);
CREATE INDEX rankings_by_merit ON rankings (board, period, merit);
CREATE INDEX rankings_by_recording ON rankings (recording);
CREATE INDEX rankings_by_account ON rankings (account);
CREATE INDEX unfinished_matches ON matches (id) WHERE ending IS NULL;
CREATE INDEX seats_by_account ON seats (account, match_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('accounts',5);
INSERT INTO "sqlite_sequence" VALUES('matches',2);
COMMIT;
