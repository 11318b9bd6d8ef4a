BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0004_palettes');
CREATE TABLE challenges (
	id VARCHAR NOT NULL, 
	code_size INTEGER NOT NULL, 
	nb_colors INTEGER NOT NULL, 
	max_attempts INTEGER, 
	allow_repeats BOOLEAN NOT NULL, 
	hard_mode BOOLEAN NOT NULL, 
	code VARCHAR NOT NULL, 
	chosen_by VARCHAR, 
	created_at BIGINT NOT NULL, palette TEXT, 
	CONSTRAINT pk_challenges PRIMARY KEY (id), 
	CONSTRAINT fk_challenges_chosen_by FOREIGN KEY(chosen_by) REFERENCES players (id) ON DELETE SET NULL
);
INSERT INTO "challenges" VALUES('8f8847fd77bd5a47b5493ebe0bd71457',4,6,3,1,0,'BFEB','c6234317799d4273e31f890088979837',1798224732144167,NULL);
INSERT INTO "challenges" VALUES('d95551be305f22436f2509e21d6dbc3a',2,1,NULL,1,0,'AA',NULL,1798224732152237,NULL);
INSERT INTO "challenges" VALUES('7d7783762e46ebbec23fb4fee94ac313',2,2,NULL,1,0,'AA','c6234317799d4273e31f890088979837',1798224732158877,'["\ud83d\udd34\ud83d\udfe2", ["red", "green"]]');
INSERT INTO "challenges" VALUES('a17eb8aef3b238e1d0c3dbbbb6a4b8ee',4,6,NULL,1,0,'CAFE',NULL,1798224732165469,NULL);
INSERT INTO "challenges" VALUES('daily-2026-01-01',4,6,10,1,0,'BADF',NULL,1798224732337321,NULL);
INSERT INTO "challenges" VALUES('daily-2026-12-25',4,6,10,1,0,'AFDF',NULL,1798224732345091,NULL);
CREATE TABLE "games" (
	number INTEGER NOT NULL, 
	id VARCHAR NOT NULL, 
	code_size INTEGER NOT NULL, 
	nb_colors INTEGER NOT NULL, 
	max_attempts INTEGER, 
	allow_repeats BOOLEAN NOT NULL, 
	hard_mode BOOLEAN NOT NULL, 
	code VARCHAR NOT NULL, 
	salt VARCHAR NOT NULL, 
	status VARCHAR NOT NULL, 
	attempts INTEGER NOT NULL, 
	hints_used INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	created_at BIGINT NOT NULL, 
	updated_at BIGINT NOT NULL, 
	watch_id VARCHAR NOT NULL, 
	player_id VARCHAR, 
	challenge_id VARCHAR, 
	code_chosen BOOLEAN NOT NULL, palette TEXT, 
	CONSTRAINT pk_games PRIMARY KEY (number), 
	CONSTRAINT ck_games_status CHECK (status IN ('in_progress', 'won', 'lost', 'resigned')), 
	CONSTRAINT ck_games_attempts CHECK (attempts BETWEEN 0 AND coalesce(max_attempts, 1000)), 
	CONSTRAINT uq_games_id UNIQUE (id), 
	CONSTRAINT uq_games_watch_id UNIQUE (watch_id), 
	CONSTRAINT fk_games_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE, 
	CONSTRAINT fk_games_challenge_id FOREIGN KEY(challenge_id) REFERENCES challenges (id)
);
INSERT INTO "games" VALUES(1,'8015c5faf167547b2c6bd96d2afd86b7',4,6,NULL,1,0,'BFEB','17f59616cd0737050cdf36e6f4ebe7fb','in_progress',1,1,3,1798224732181587,1798224732657446,'7cc2d25df47baf0dd02ccd6d6201d666',NULL,NULL,1,NULL);
INSERT INTO "games" VALUES(2,'60705c082356fac68dec2bd54b688428',4,6,10,1,0,'BFEB','f7e81686a45adec18619738306b9a2d2','won',2,0,3,1798224732200580,1798224732214569,'3514d9ee3638bf6fd090a2115efb7477',NULL,NULL,1,NULL);
INSERT INTO "games" VALUES(3,'47e5724803c7efc3bb63e07af99208e8',4,10,1,0,1,'JCAH','6125db3d0c14d40e1129c40bc3565abc','lost',1,0,2,1798224732221625,1798224732227618,'14621fe40d8d845293cd68a8d970d22d',NULL,NULL,1,NULL);
INSERT INTO "games" VALUES(4,'14caf3ec9c1d174e97842d0ebb6a8233',4,6,NULL,1,0,'BADA','a48a7f274d7e827dcb1fe630c8202360','resigned',0,0,2,1798224732233208,1798224732669370,'76e13d183bfe60ac71ca11ae09aa1654',NULL,NULL,0,NULL);
INSERT INTO "games" VALUES(5,'38ae0281b7df70e6829ff5646ad31132',5,8,NULL,1,0,'AAEGG','0b7d88acbbc883a2ada56099ba6c03d4','in_progress',1,1,3,1798224732239482,1798224732665356,'ee783645cb1f9e694c1482e9eeec3f77','c6234317799d4273e31f890088979837',NULL,0,NULL);
INSERT INTO "games" VALUES(6,'e8f00945e412d870840f52d0108cd668',1,1,NULL,1,0,'A','51ea4b97146d592e86385efb4eb08406','won',1,0,2,1798224732245587,1798224732251944,'e68240c9fee494e18c419ec4f6d81937','c6234317799d4273e31f890088979837',NULL,0,NULL);
INSERT INTO "games" VALUES(7,'c1b9e50e0bff644628a8fdf3d04da7ec',4,6,3,1,0,'BFEB','0bca9a78adb22c3fdfc3a73c33628bf5','won',1,0,2,1798224732258242,1798224732268083,'9a388858acbe5d9f4397aac3a642d2d6','c6234317799d4273e31f890088979837','8f8847fd77bd5a47b5493ebe0bd71457',1,NULL);
INSERT INTO "games" VALUES(8,'775507f957a7d31a0a7ed851c97600b0',4,6,3,1,0,'BFEB','29379fbb21028c38725408b5828e25dd','won',2,0,3,1798224732274271,1798224732288250,'2f7bbac83846bc98dc21744e368ad149','9de723cec00ab463c58c19f9782f0013','8f8847fd77bd5a47b5493ebe0bd71457',0,NULL);
INSERT INTO "games" VALUES(9,'98c867f1875546c9d53d74172f94d8c6',2,1,NULL,1,0,'AA','e3c56c768213257e174c6eff4bf90a20','won',1,0,2,1798224732295928,1798224732303456,'d31d427ad88a66cb9352d5f94650f37e','c6234317799d4273e31f890088979837','d95551be305f22436f2509e21d6dbc3a',0,NULL);
INSERT INTO "games" VALUES(10,'dedda4e811161c5f5ce9e179c63ce4c1',2,1,NULL,1,0,'AA','fbf784be131cfeab770304cc85f11a6c','won',1,0,2,1798224732309516,1798224732317482,'2d031e60b976a70444194d1777190749','9de723cec00ab463c58c19f9782f0013','d95551be305f22436f2509e21d6dbc3a',0,NULL);
INSERT INTO "games" VALUES(11,'734d60dbde530b0fe6f2e3277194aaaa',4,6,NULL,1,0,'CAFE','e7abcb8b70f0bb105ed52e2bfd65e69c','in_progress',1,0,2,1798224732323562,1798224732331200,'96289aadb4cb8788d9a03d8a2d6bf95b','9de723cec00ab463c58c19f9782f0013','a17eb8aef3b238e1d0c3dbbbb6a4b8ee',0,NULL);
INSERT INTO "games" VALUES(12,'cad0264d6e3ebdd5b9cf419f04394f94',4,6,10,1,0,'BADF','1b989db9ff61ce439e63bba1aafd5b75','in_progress',0,0,1,1798224732337321,1798224732337321,'df8a2fcd42b514367c2752fff21a120a','9de723cec00ab463c58c19f9782f0013','daily-2026-01-01',0,NULL);
INSERT INTO "games" VALUES(13,'ebe38785b0c852ae428eccd01dde9e82',4,6,10,1,0,'AFDF','d2f480558714ca589c34ff00c47f54ca','in_progress',0,0,1,1798224732345091,1798224732345091,'e995b9b42055f99b20903639d88deec1','c6234317799d4273e31f890088979837','daily-2026-12-25',0,NULL);
INSERT INTO "games" VALUES(14,'74630625b065c80d27428d477d6d8f9a',4,10,NULL,0,0,'JDBA','d363d50d76c50f74b18537c07519b886','in_progress',1,0,2,1798224732352846,1798224732359282,'b1a2ac75b4df303acc152a4c42f25b46',NULL,NULL,1,'["0123456789", null]');
INSERT INTO "games" VALUES(15,'b5eb393a3c15a9a1f10b2d1b51ca9171',2,2,NULL,1,0,'AA','7c0efba5bbdd364a172a3632998dfe3f','won',1,0,2,1798224732365239,1798224732373025,'638735591fc37b4b08f57f1986c3c130','9de723cec00ab463c58c19f9782f0013','7d7783762e46ebbec23fb4fee94ac313',0,'["\ud83d\udd34\ud83d\udfe2", ["red", "green"]]');
CREATE TABLE guesses (
	game_number INTEGER NOT NULL, 
	attempt INTEGER NOT NULL, 
	guess VARCHAR NOT NULL, 
	exact INTEGER NOT NULL, 
	misplaced INTEGER NOT NULL, 
	created_at BIGINT NOT NULL, 
	CONSTRAINT pk_guesses PRIMARY KEY (game_number, attempt), 
	CONSTRAINT ck_guesses_attempt CHECK (attempt BETWEEN 1 AND 1000), 
	CONSTRAINT fk_guesses_game_number FOREIGN KEY(game_number) REFERENCES games (number) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "guesses" VALUES(1,1,'ABCD',0,1,1798224732192818);
INSERT INTO "guesses" VALUES(2,1,'AABB',1,1,1798224732206691);
INSERT INTO "guesses" VALUES(2,2,'BFEB',4,0,1798224732214569);
INSERT INTO "guesses" VALUES(3,1,'ABCD',0,2,1798224732227618);
INSERT INTO "guesses" VALUES(5,1,'AAAAA',2,0,1798224732384579);
INSERT INTO "guesses" VALUES(6,1,'A',1,0,1798224732251944);
INSERT INTO "guesses" VALUES(7,1,'BFEB',4,0,1798224732268083);
INSERT INTO "guesses" VALUES(8,1,'ABCD',0,1,1798224732282256);
INSERT INTO "guesses" VALUES(8,2,'BFEB',4,0,1798224732288250);
INSERT INTO "guesses" VALUES(9,1,'AA',2,0,1798224732303456);
INSERT INTO "guesses" VALUES(10,1,'AA',2,0,1798224732317482);
INSERT INTO "guesses" VALUES(11,1,'AAAA',1,0,1798224732331200);
INSERT INTO "guesses" VALUES(14,1,'ABCD',0,3,1798224732359282);
INSERT INTO "guesses" VALUES(15,1,'AA',2,0,1798224732373025);
CREATE TABLE "kept_replies" (
	digest VARCHAR NOT NULL, 
	request_digest VARCHAR NOT NULL, 
	body TEXT NOT NULL, 
	created BOOLEAN NOT NULL, 
	game_id VARCHAR, 
	created_at BIGINT NOT NULL, 
	player_id VARCHAR, 
	CONSTRAINT pk_kept_replies PRIMARY KEY (digest), 
	CONSTRAINT fk_kept_replies_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE, 
	CONSTRAINT fk_kept_replies_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "kept_replies" VALUES('fea1984384fbdecc9a6717beeffa40a5','d7b8628383e5a3637cdfccfac323e835','{"code_size":4,"nb_colors":6,"colors":"ABCDEF","color_names":null,"max_attempts":3,"allow_repeats":true,"hard_mode":false,"id":"8f8847fd77bd5a47b5493ebe0bd71457"}',1,NULL,1798224732144167,'c6234317799d4273e31f890088979837');
INSERT INTO "kept_replies" VALUES('c6707da5c67f1b17593074b62c3e5959','c2dfc4ec16f32f5a4b4b17eb69e8ff5b','{"code_size":2,"nb_colors":1,"colors":"A","color_names":null,"max_attempts":null,"allow_repeats":true,"hard_mode":false,"id":"d95551be305f22436f2509e21d6dbc3a"}',1,NULL,1798224732152237,'c6234317799d4273e31f890088979837');
INSERT INTO "kept_replies" VALUES('1d1387fd3e013b8c94da87fd553c4a2e','85ddde432d3d4d1eac37d149f869b852','{"code_size":2,"nb_colors":2,"colors":"\ud83d\udd34\ud83d\udfe2","color_names":["red","green"],"max_attempts":null,"allow_repeats":true,"hard_mode":false,"id":"7d7783762e46ebbec23fb4fee94ac313"}',1,NULL,1798224732158877,'c6234317799d4273e31f890088979837');
INSERT INTO "kept_replies" VALUES('9aeb683d5e2e3f8684cc93565c02d520','6c3a98d9e29e80eca28668c608339c5d','{"id":"8015c5faf167547b2c6bd96d2afd86b7","code_size":4,"nb_colors":6,"colors":"ABCDEF","color_names":null,"max_attempts":null,"allow_repeats":true,"hard_mode":false,"status":"in_progress","attempts":0,"attempts_left":null,"code":null,"commitment":"af4d79ed6b5b01628a57696ac4ee6d25caec3e2b8beb2f274d9adc2d162841da","salt":null,"created_at":"2026-12-25T18:52:12.181587Z","finished_at":null,"hints_used":0,"player_id":null,"challenge":null,"watch_id":"7cc2d25df47baf0dd02ccd6d6201d666","share":null,"guesses":[]}',1,'8015c5faf167547b2c6bd96d2afd86b7',1798224732181587,NULL);
INSERT INTO "kept_replies" VALUES('76a511ef324eafc4c51ad03cc49c89c5','49772250a33c09c34ed3b315442702d7','{"attempt":1,"guess":"ABCD","exact":0,"misplaced":1,"created_at":"2026-12-25T18:52:12.192818Z","status":"in_progress","attempts_left":null,"code":null,"salt":null}',1,'8015c5faf167547b2c6bd96d2afd86b7',1798224732192818,NULL);
INSERT INTO "kept_replies" VALUES('3231addcb98ad344d5001d21630c8e4c','3bd3ddeb1faf03f930e095435c87e437','{"id":"60705c082356fac68dec2bd54b688428","code_size":4,"nb_colors":6,"colors":"ABCDEF","color_names":null,"max_attempts":10,"allow_repeats":true,"hard_mode":false,"status":"in_progress","attempts":0,"attempts_left":10,"code":null,"commitment":"ab2e2908385acc3e143a25193ea65c84cbe3793d53342ed6213b4be3563afafc","salt":null,"created_at":"2026-12-25T18:52:12.200580Z","finished_at":null,"hints_used":0,"player_id":null,"challenge":null,"watch_id":"3514d9ee3638bf6fd090a2115efb7477","share":null,"guesses":[]}',1,'60705c082356fac68dec2bd54b688428',1798224732200580,NULL);
INSERT INTO "kept_replies" VALUES('de9857b55c272dda0880af65c0ca8ade','845e00d2de84114f8ec86ca71c50edf5','{"attempt":1,"guess":"AABB","exact":1,"misplaced":1,"created_at":"2026-12-25T18:52:12.206691Z","status":"in_progress","attempts_left":9,"code":null,"salt":null}',1,'60705c082356fac68dec2bd54b688428',1798224732206691,NULL);
INSERT INTO "kept_replies" VALUES('29e48b45e5d0e995d766cef3edf66ed5','80f8d7ede6b7783d713002ab66895917','{"attempt":2,"guess":"BFEB","exact":4,"misplaced":0,"created_at":"2026-12-25T18:52:12.214569Z","status":"won","attempts_left":8,"code":"BFEB","salt":"f7e81686a45adec18619738306b9a2d2"}',1,'60705c082356fac68dec2bd54b688428',1798224732214569,NULL);
INSERT INTO "kept_replies" VALUES('8803b5f91958a77f93fca7df62e33f17','afd6350be77fe2ccd53391c284313f42','{"id":"47e5724803c7efc3bb63e07af99208e8","code_size":4,"nb_colors":10,"colors":"ABCDEFGHIJ","color_names":null,"max_attempts":1,"allow_repeats":false,"hard_mode":true,"status":"in_progress","attempts":0,"attempts_left":1,"code":null,"commitment":"7ac4c2af171105ca5ca635230aa9dbbac7751ff5b52adfbbccb0db56cf1b9d2d","salt":null,"created_at":"2026-12-25T18:52:12.221625Z","finished_at":null,"hints_used":0,"player_id":null,"challenge":null,"watch_id":"14621fe40d8d845293cd68a8d970d22d","share":null,"guesses":[]}',1,'47e5724803c7efc3bb63e07af99208e8',1798224732221625,NULL);
INSERT INTO "kept_replies" VALUES('51433601b3be56e7fc2faf72146a9e5b','49772250a33c09c34ed3b315442702d7','{"attempt":1,"guess":"ABCD","exact":0,"misplaced":2,"created_at":"2026-12-25T18:52:12.227618Z","status":"lost","attempts_left":0,"code":"JCAH","salt":"6125db3d0c14d40e1129c40bc3565abc"}',1,'47e5724803c7efc3bb63e07af99208e8',1798224732227618,NULL);
INSERT INTO "kept_replies" VALUES('72229d84554069ddbbc29b89ecde6837','633233258f0e47118f100942b4c90e4e','{"id":"14caf3ec9c1d174e97842d0ebb6a8233","code_size":4,"nb_colors":6,"colors":"ABCDEF","color_names":null,"max_attempts":null,"allow_repeats":true,"hard_mode":false,"status":"in_progress","attempts":0,"attempts_left":null,"code":null,"commitment":"9e2b35572ccfe636d65f353c1daff890389350f758ef04d370816e62627834ec","salt":null,"created_at":"2026-12-25T18:52:12.233208Z","finished_at":null,"hints_used":0,"player_id":null,"challenge":null,"watch_id":"76e13d183bfe60ac71ca11ae09aa1654","share":null,"guesses":[]}',1,'14caf3ec9c1d174e97842d0ebb6a8233',1798224732233208,NULL);
INSERT INTO "kept_replies" VALUES('6026f43e131f44560eb9f000e183f956','395e778d244d2f78b5557fac422d4799','{"id":"38ae0281b7df70e6829ff5646ad31132","code_size":5,"nb_colors":8,"colors":"ABCDEFGH","color_names":null,"max_attempts":null,"allow_repeats":true,"hard_mode":false,"status":"in_progress","attempts":0,"attempts_left":null,"code":null,"commitment":"2f16971169241692e5f00d470b2ae6bc8880e07c52de89988e4468a910646c43","salt":null,"created_at":"2026-12-25T18:52:12.239482Z","finished_at":null,"hints_used":0,"player_id":"c6234317799d4273e31f890088979837","challenge":null,"watch_id":"ee783645cb1f9e694c1482e9eeec3f77","share":null,"guesses":[]}',1,'38ae0281b7df70e6829ff5646ad31132',1798224732239482,'c6234317799d4273e31f890088979837');
INSERT INTO "kept_replies" VALUES('5b96656a984132e2e890550c16727e1d','7e74aac8eba6372c590aa3c9743b7b7e','{"id":"e8f00945e412d870840f52d0108cd668","code_size":1,"nb_colors":1,"colors":"A","color_names":null,"max_attempts":null,"allow_repeats":true,"hard_mode":false,"status":"in_progress","attempts":0,"attempts_left":null,"code":null,"commitment":"fd10d0e2fa9458de4ed356fe477a69d98364e5a4b7d4ab24f9def84a3903ea7c","salt":null,"created_at":"2026-12-25T18:52:12.245587Z","finished_at":null,"hints_used":0,"player_id":"c6234317799d4273e31f890088979837","challenge":null,"watch_id":"e68240c9fee494e18c419ec4f6d81937","share":null,"guesses":[]}',1,'e8f00945e412d870840f52d0108cd668',1798224732245587,'c6234317799d4273e31f890088979837');
INSERT INTO "kept_replies" VALUES('fdd53404c18732993bc4af8bc8438edd','341fe62887760c9b523ecb7cbbf01f62','{"attempt":1,"guess":"A","exact":1,"misplaced":0,"created_at":"2026-12-25T18:52:12.251944Z","status":"won","attempts_left":null,"code":"A","salt":"51ea4b97146d592e86385efb4eb08406"}',1,'e8f00945e412d870840f52d0108cd668',1798224732251944,NULL);
INSERT INTO "kept_replies" VALUES('84732bb2b0972d066b2ab95715a2f329','772b24244629a6d2d8639e58dea8866f','{"id":"c1b9e50e0bff644628a8fdf3d04da7ec","code_size":4,"nb_colors":6,"colors":"ABCDEF","color_names":null,"max_attempts":3,"allow_repeats":true,"hard_mode":false,"status":"in_progress","attempts":0,"attempts_left":3,"code":null,"commitment":"02a11a79ee8f1289b1b89cc4bdf203eeff796deda0263fa92bf1ac163d28d5ef","salt":null,"created_at":"2026-12-25T18:52:12.258242Z","finished_at":null,"hints_used":0,"player_id":"c6234317799d4273e31f890088979837","challenge":"8f8847fd77bd5a47b5493ebe0bd71457","watch_id":"9a388858acbe5d9f4397aac3a642d2d6","share":null,"guesses":[]}',1,'c1b9e50e0bff644628a8fdf3d04da7ec',1798224732258242,'c6234317799d4273e31f890088979837');
INSERT INTO "kept_replies" VALUES('221dc82705a62bc9b299e06f70b6688c','80f8d7ede6b7783d713002ab66895917','{"attempt":1,"guess":"BFEB","exact":4,"misplaced":0,"created_at":"2026-12-25T18:52:12.268083Z","status":"won","attempts_left":2,"code":"BFEB","salt":"0bca9a78adb22c3fdfc3a73c33628bf5"}',1,'c1b9e50e0bff644628a8fdf3d04da7ec',1798224732268083,NULL);
INSERT INTO "kept_replies" VALUES('14d4cd3434070bfe60d470a0b7e9067f','772b24244629a6d2d8639e58dea8866f','{"id":"775507f957a7d31a0a7ed851c97600b0","code_size":4,"nb_colors":6,"colors":"ABCDEF","color_names":null,"max_attempts":3,"allow_repeats":true,"hard_mode":false,"status":"in_progress","attempts":0,"attempts_left":3,"code":null,"commitment":"282af41771468d7cd22e8b256a25397d9c569b0639b724e22230a7b98c46d039","salt":null,"created_at":"2026-12-25T18:52:12.274271Z","finished_at":null,"hints_used":0,"player_id":"9de723cec00ab463c58c19f9782f0013","challenge":"8f8847fd77bd5a47b5493ebe0bd71457","watch_id":"2f7bbac83846bc98dc21744e368ad149","share":null,"guesses":[]}',1,'775507f957a7d31a0a7ed851c97600b0',1798224732274271,'9de723cec00ab463c58c19f9782f0013');
INSERT INTO "kept_replies" VALUES('8990e4bf5f45367e52568f9f6d50aa35','49772250a33c09c34ed3b315442702d7','{"attempt":1,"guess":"ABCD","exact":0,"misplaced":1,"created_at":"2026-12-25T18:52:12.282256Z","status":"in_progress","attempts_left":2,"code":null,"salt":null}',1,'775507f957a7d31a0a7ed851c97600b0',1798224732282256,NULL);
INSERT INTO "kept_replies" VALUES('430a44f2d726e255a0870824a0b85ad4','80f8d7ede6b7783d713002ab66895917','{"attempt":2,"guess":"BFEB","exact":4,"misplaced":0,"created_at":"2026-12-25T18:52:12.288250Z","status":"won","attempts_left":1,"code":"BFEB","salt":"29379fbb21028c38725408b5828e25dd"}',1,'775507f957a7d31a0a7ed851c97600b0',1798224732288250,NULL);
INSERT INTO "kept_replies" VALUES('b4ab8575cf6982c22a80f8456511b68e','1b7eecd9ca95e3d0ed47f807555c1e9a','{"id":"98c867f1875546c9d53d74172f94d8c6","code_size":2,"nb_colors":1,"colors":"A","color_names":null,"max_attempts":null,"allow_repeats":true,"hard_mode":false,"status":"in_progress","attempts":0,"attempts_left":null,"code":null,"commitment":"971f5c533658e433a279c5ef822afe21f3bc965470e0a4b048d7bad11c888128","salt":null,"created_at":"2026-12-25T18:52:12.295928Z","finished_at":null,"hints_used":0,"player_id":"c6234317799d4273e31f890088979837","challenge":"d95551be305f22436f2509e21d6dbc3a","watch_id":"d31d427ad88a66cb9352d5f94650f37e","share":null,"guesses":[]}',1,'98c867f1875546c9d53d74172f94d8c6',1798224732295928,'c6234317799d4273e31f890088979837');
INSERT INTO "kept_replies" VALUES('cf0884e61988cd61a11a6782ee5b0e2f','9b2ef1ca7d42e37f0b60bb2a67c7c23e','{"attempt":1,"guess":"AA","exact":2,"misplaced":0,"created_at":"2026-12-25T18:52:12.303456Z","status":"won","attempts_left":null,"code":"AA","salt":"e3c56c768213257e174c6eff4bf90a20"}',1,'98c867f1875546c9d53d74172f94d8c6',1798224732303456,NULL);
INSERT INTO "kept_replies" VALUES('7f2d8dfc1c3d19a11d4f14bec2867107','1b7eecd9ca95e3d0ed47f807555c1e9a','{"id":"dedda4e811161c5f5ce9e179c63ce4c1","code_size":2,"nb_colors":1,"colors":"A","color_names":null,"max_attempts":null,"allow_repeats":true,"hard_mode":false,"status":"in_progress","attempts":0,"attempts_left":null,"code":null,"commitment":"9958c17bc901127f3d359dce03e1d7bde744b8267d1b702141b58b4bf0ea9101","salt":null,"created_at":"2026-12-25T18:52:12.309516Z","finished_at":null,"hints_used":0,"player_id":"9de723cec00ab463c58c19f9782f0013","challenge":"d95551be305f22436f2509e21d6dbc3a","watch_id":"2d031e60b976a70444194d1777190749","share":null,"guesses":[]}',1,'dedda4e811161c5f5ce9e179c63ce4c1',1798224732309516,'9de723cec00ab463c58c19f9782f0013');
INSERT INTO "kept_replies" VALUES('6c378158ab87db8c80da4dc3d29488e9','9b2ef1ca7d42e37f0b60bb2a67c7c23e','{"attempt":1,"guess":"AA","exact":2,"misplaced":0,"created_at":"2026-12-25T18:52:12.317482Z","status":"won","attempts_left":null,"code":"AA","salt":"fbf784be131cfeab770304cc85f11a6c"}',1,'dedda4e811161c5f5ce9e179c63ce4c1',1798224732317482,NULL);
INSERT INTO "kept_replies" VALUES('d1ed01d2f7da05e3f06b2aeff5d64c5e','20c6a1f7cf74a7d1e66c999012c3122e','{"id":"734d60dbde530b0fe6f2e3277194aaaa","code_size":4,"nb_colors":6,"colors":"ABCDEF","color_names":null,"max_attempts":null,"allow_repeats":true,"hard_mode":false,"status":"in_progress","attempts":0,"attempts_left":null,"code":null,"commitment":"1f0007b086d5f67f77e2275a787ec89ef588183a74b28bd415a336ab07bed6a0","salt":null,"created_at":"2026-12-25T18:52:12.323562Z","finished_at":null,"hints_used":0,"player_id":"9de723cec00ab463c58c19f9782f0013","challenge":"a17eb8aef3b238e1d0c3dbbbb6a4b8ee","watch_id":"96289aadb4cb8788d9a03d8a2d6bf95b","share":null,"guesses":[]}',1,'734d60dbde530b0fe6f2e3277194aaaa',1798224732323562,'9de723cec00ab463c58c19f9782f0013');
INSERT INTO "kept_replies" VALUES('65cbca4c6232b78e52e8f8ae75fb7189','62ed74359a8a5946699725efb18b1299','{"attempt":1,"guess":"AAAA","exact":1,"misplaced":0,"created_at":"2026-12-25T18:52:12.331200Z","status":"in_progress","attempts_left":null,"code":null,"salt":null}',1,'734d60dbde530b0fe6f2e3277194aaaa',1798224732331200,NULL);
INSERT INTO "kept_replies" VALUES('3ff3eefee0b50a85b3f754c706371414','c0a16a478fc21827e407c133cb05662d','{"id":"cad0264d6e3ebdd5b9cf419f04394f94","code_size":4,"nb_colors":6,"colors":"ABCDEF","color_names":null,"max_attempts":10,"allow_repeats":true,"hard_mode":false,"status":"in_progress","attempts":0,"attempts_left":10,"code":null,"commitment":"2a220329691fd2dc135f6a8516713146256b87f1952b73a8a6dcd0c8f0acf357","salt":null,"created_at":"2026-12-25T18:52:12.337321Z","finished_at":null,"hints_used":0,"player_id":"9de723cec00ab463c58c19f9782f0013","challenge":"daily-2026-01-01","watch_id":"df8a2fcd42b514367c2752fff21a120a","share":null,"guesses":[]}',1,'cad0264d6e3ebdd5b9cf419f04394f94',1798224732337321,'9de723cec00ab463c58c19f9782f0013');
INSERT INTO "kept_replies" VALUES('216419c38d19d4c58eb4c2051197703e','0b24d076133d756ef3d311cb022a1f14','{"id":"ebe38785b0c852ae428eccd01dde9e82","code_size":4,"nb_colors":6,"colors":"ABCDEF","color_names":null,"max_attempts":10,"allow_repeats":true,"hard_mode":false,"status":"in_progress","attempts":0,"attempts_left":10,"code":null,"commitment":"60c040e2d85974f695b7365fec2651307e5fced8aa139cbd855778d3880307a9","salt":null,"created_at":"2026-12-25T18:52:12.345091Z","finished_at":null,"hints_used":0,"player_id":"c6234317799d4273e31f890088979837","challenge":"daily-2026-12-25","watch_id":"e995b9b42055f99b20903639d88deec1","share":null,"guesses":[]}',1,'ebe38785b0c852ae428eccd01dde9e82',1798224732345091,'c6234317799d4273e31f890088979837');
INSERT INTO "kept_replies" VALUES('b1a99bb4681a797c2a91ee23e8f259be','7f672df3f7c8537cacd30c2a0c2bcaf5','{"id":"74630625b065c80d27428d477d6d8f9a","code_size":4,"nb_colors":10,"colors":"0123456789","color_names":null,"max_attempts":null,"allow_repeats":false,"hard_mode":false,"status":"in_progress","attempts":0,"attempts_left":null,"code":null,"commitment":"e645a4af2d2ef3dec4d663948baadbb9686659f133889e8698deab4991312b1f","salt":null,"created_at":"2026-12-25T18:52:12.352846Z","finished_at":null,"hints_used":0,"player_id":null,"challenge":null,"watch_id":"b1a2ac75b4df303acc152a4c42f25b46","share":null,"guesses":[]}',1,'74630625b065c80d27428d477d6d8f9a',1798224732352846,NULL);
INSERT INTO "kept_replies" VALUES('bc95d253dfacea755f1ced8c0ba53aad','636ea6f2de4f11bb9c394d496afcb964','{"attempt":1,"guess":"0123","exact":0,"misplaced":3,"created_at":"2026-12-25T18:52:12.359282Z","status":"in_progress","attempts_left":null,"code":null,"salt":null}',1,'74630625b065c80d27428d477d6d8f9a',1798224732359282,NULL);
INSERT INTO "kept_replies" VALUES('dd3501b3115a9d53164ec6db0fb17c65','c325eeaa2a86d02f4bd286956683ed48','{"id":"b5eb393a3c15a9a1f10b2d1b51ca9171","code_size":2,"nb_colors":2,"colors":"\ud83d\udd34\ud83d\udfe2","color_names":["red","green"],"max_attempts":null,"allow_repeats":true,"hard_mode":false,"status":"in_progress","attempts":0,"attempts_left":null,"code":null,"commitment":"f8c8d9b64980c26d6675415d2d7e8c0618df27e9d8f4cd0f1c4390a54d347ac4","salt":null,"created_at":"2026-12-25T18:52:12.365239Z","finished_at":null,"hints_used":0,"player_id":"9de723cec00ab463c58c19f9782f0013","challenge":"7d7783762e46ebbec23fb4fee94ac313","watch_id":"638735591fc37b4b08f57f1986c3c130","share":null,"guesses":[]}',1,'b5eb393a3c15a9a1f10b2d1b51ca9171',1798224732365239,'9de723cec00ab463c58c19f9782f0013');
INSERT INTO "kept_replies" VALUES('3d2ac2e3d763d41d425bdcfaef71fb1f','7f0601666e52430964960cfb8e772d0e','{"attempt":1,"guess":"\ud83d\udd34\ud83d\udd34","exact":2,"misplaced":0,"created_at":"2026-12-25T18:52:12.373025Z","status":"won","attempts_left":null,"code":"\ud83d\udd34\ud83d\udd34","salt":"7c0efba5bbdd364a172a3632998dfe3f"}',1,'b5eb393a3c15a9a1f10b2d1b51ca9171',1798224732373025,NULL);
INSERT INTO "kept_replies" VALUES('1fe363542a0b592e8a72e49a6cb7015e','772b24244629a6d2d8639e58dea8866f','{"id":"775507f957a7d31a0a7ed851c97600b0","code_size":4,"nb_colors":6,"colors":"ABCDEF","color_names":null,"max_attempts":3,"allow_repeats":true,"hard_mode":false,"status":"won","attempts":2,"attempts_left":1,"code":"BFEB","commitment":"282af41771468d7cd22e8b256a25397d9c569b0639b724e22230a7b98c46d039","salt":"29379fbb21028c38725408b5828e25dd","created_at":"2026-12-25T18:52:12.274271Z","finished_at":"2026-12-25T18:52:12.288250Z","hints_used":0,"player_id":"9de723cec00ab463c58c19f9782f0013","challenge":"8f8847fd77bd5a47b5493ebe0bd71457","watch_id":"2f7bbac83846bc98dc21744e368ad149","share":"Mastermind 4\u00d76: won in 2/3\n\ud83d\udfe8\u2b1c\u2b1c\u2b1c\n\ud83d\udfe9\ud83d\udfe9\ud83d\udfe9\ud83d\udfe9","guesses":[{"attempt":1,"guess":"ABCD","exact":0,"misplaced":1,"created_at":"2026-12-25T18:52:12.282256Z"},{"attempt":2,"guess":"BFEB","exact":4,"misplaced":0,"created_at":"2026-12-25T18:52:12.288250Z"}]}',0,'775507f957a7d31a0a7ed851c97600b0',1798224732378460,'9de723cec00ab463c58c19f9782f0013');
INSERT INTO "kept_replies" VALUES('d96479cc886d23c2b73e394873134383','bb3a80e39776a0bc15788a4edc5d65e7','{"attempt":1,"guess":"AAAAA","exact":2,"misplaced":0,"created_at":"2026-12-25T18:52:12.384579Z","status":"in_progress","attempts_left":null,"code":null,"salt":null}',1,'38ae0281b7df70e6829ff5646ad31132',1798224732384579,NULL);
INSERT INTO "kept_replies" VALUES('c1ff3b19c162affded748a0884780806','dc937b59892604f5a86ac96936cd7ff0','{"guess":"BCEE","could_win":false,"remaining":152,"candidates":["BEBB","BEBE","BEBF","BEEB","BEEE","BEEF","BEFB","BEFE","BEFF","BFBB","BFBE","BFBF","BFEB","BFEE","BFEF","BFFB","BFFE","BFFF","CCEC","CCEE"],"strategy":"optimal","exhaustive":true}',0,'8015c5faf167547b2c6bd96d2afd86b7',1798224732657446,NULL);
INSERT INTO "kept_replies" VALUES('66275c325f48f52d12b25c15436d8b48','ab9192358281ca154a74304f364bf2c8','{"guess":"AABBB","could_win":true,"remaining":3430,"candidates":["AABBB","AABBC","AABBD","AABBE","AABBF","AABBG","AABBH","AABCB","AABCC","AABCD","AABCE","AABCF","AABCG","AABCH","AABDB","AABDC","AABDD","AABDE","AABDF","AABDG"],"strategy":"simple","exhaustive":true}',0,'38ae0281b7df70e6829ff5646ad31132',1798224732665356,NULL);
CREATE TABLE players (
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	token_hash VARCHAR NOT NULL, 
	created_at BIGINT NOT NULL, 
	CONSTRAINT pk_players PRIMARY KEY (id), 
	CONSTRAINT uq_players_token_hash UNIQUE (token_hash)
);
INSERT INTO "players" VALUES('c6234317799d4273e31f890088979837','Zoë 李','ff0b1c5d9b16d6299efa069282ae5fa0661b161968150d4d69c883935e37bfad',1798224732125731);
INSERT INTO "players" VALUES('9de723cec00ab463c58c19f9782f0013','Rival','e25cbb6ef4908190ce6a4c139dc9ed8a6ded36cda15ed49aaa80d700ed3b9a2d',1798224732132567);
CREATE TABLE winners (
	game_id VARCHAR NOT NULL, 
	challenge_id VARCHAR NOT NULL, 
	player_id VARCHAR NOT NULL, 
	attempts INTEGER NOT NULL, 
	milliseconds BIGINT NOT NULL, 
	won_at BIGINT NOT NULL, 
	CONSTRAINT pk_winners PRIMARY KEY (game_id), 
	CONSTRAINT fk_winners_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "winners" VALUES('775507f957a7d31a0a7ed851c97600b0','8f8847fd77bd5a47b5493ebe0bd71457','9de723cec00ab463c58c19f9782f0013',2,13,1798224732288250);
INSERT INTO "winners" VALUES('98c867f1875546c9d53d74172f94d8c6','d95551be305f22436f2509e21d6dbc3a','c6234317799d4273e31f890088979837',1,7,1798224732303456);
INSERT INTO "winners" VALUES('dedda4e811161c5f5ce9e179c63ce4c1','d95551be305f22436f2509e21d6dbc3a','9de723cec00ab463c58c19f9782f0013',1,7,1798224732317482);
INSERT INTO "winners" VALUES('b5eb393a3c15a9a1f10b2d1b51ca9171','7d7783762e46ebbec23fb4fee94ac313','9de723cec00ab463c58c19f9782f0013',1,7,1798224732373025);
CREATE INDEX ix_challenges_chosen_by ON challenges (chosen_by);
CREATE INDEX ix_games_created_at ON games (created_at);
CREATE INDEX ix_games_status_created_at ON games (status, created_at);
CREATE INDEX ix_games_player_id_created_at ON games (player_id, created_at) WHERE player_id IS NOT NULL;
CREATE INDEX ix_games_player_id_status_created_at ON games (player_id, status, created_at) WHERE player_id IS NOT NULL;
CREATE INDEX ix_games_challenge_id_created_at ON games (challenge_id, created_at) WHERE challenge_id IS NOT NULL;
CREATE UNIQUE INDEX ix_games_player_id_challenge_id ON games (player_id, challenge_id) WHERE challenge_id IS NOT NULL;
CREATE UNIQUE INDEX ix_winners_player_id_challenge_id ON winners (player_id, challenge_id);
CREATE INDEX ix_winners_ranking ON winners (challenge_id, attempts, milliseconds, won_at, player_id);
CREATE INDEX ix_kept_replies_created_at ON kept_replies (created_at);
CREATE INDEX ix_kept_replies_game_id ON kept_replies (game_id);
CREATE INDEX ix_kept_replies_player_id ON kept_replies (player_id) WHERE player_id IS NOT NULL;
COMMIT;
