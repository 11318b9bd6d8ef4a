BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003_players');
CREATE TABLE challenges (
	id VARCHAR NOT NULL, 
	code_size INTEGER NOT NULL, 
	nb_colors INTEGER NOT NULL, 
	max_attempts INTEGER, 
	allow_repeats BOOLEAN NOT NULL, 
	hard_mode BOOLEAN NOT NULL, 
	code VARCHAR NOT NULL, 
	chosen_by VARCHAR, 
	created_at BIGINT NOT NULL, 
	CONSTRAINT pk_challenges PRIMARY KEY (id), 
	CONSTRAINT fk_challenges_chosen_by FOREIGN KEY(chosen_by) REFERENCES players (id) ON DELETE SET NULL
);
INSERT INTO "challenges" VALUES('b195fd9a6159e8b5ca861827261fd4ef',4,6,3,1,0,'BFEB','025913ad206e2987a55827ff5c9c694d',1798213999889307);
INSERT INTO "challenges" VALUES('fa1f5c0ff3da5cc5be9fddca26cb9080',2,1,NULL,1,0,'AA',NULL,1798213999900662);
INSERT INTO "challenges" VALUES('528f5a15b99c31eb7ff503b56e4ef57d',4,6,NULL,1,0,'CAFE',NULL,1798213999908849);
INSERT INTO "challenges" VALUES('daily-2026-01-01',4,6,10,1,0,'EAAE',NULL,1798214000078613);
INSERT INTO "challenges" VALUES('daily-2026-12-25',4,6,10,1,0,'BCCF',NULL,1798214000085132);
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
	code_chosen BOOLEAN NOT NULL, 
	CONSTRAINT pk_games PRIMARY KEY (number), 
	CONSTRAINT ck_games_status CHECK (status IN ('in_progress', 'won', 'lost', 'resigned')), 
	CONSTRAINT uq_games_id UNIQUE (id), 
	CONSTRAINT ck_games_attempts CHECK (attempts BETWEEN 0 AND coalesce(max_attempts, 1000)), 
	CONSTRAINT uq_games_watch_id UNIQUE (watch_id), 
	CONSTRAINT fk_games_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE, 
	CONSTRAINT fk_games_challenge_id FOREIGN KEY(challenge_id) REFERENCES challenges (id)
);
INSERT INTO "games" VALUES(1,'1d3bcdb70991465bd38c0b61d7aa0b2c',4,6,NULL,1,0,'BFEB','14e36c2cc2821ea72ab4127e0ea63d39','in_progress',1,1,3,1798213999929977,1798214000561333,'e55ba0be41196d630a556447552bbedc',NULL,NULL,1);
INSERT INTO "games" VALUES(2,'d64bd71871f1572a0feccf874b1e7419',4,6,10,1,0,'BFEB','cea65a0ebfeb5c002c827aed097da7fe','won',2,0,3,1798213999952491,1798213999967939,'4ce215983994f375b31274de5a1cafb8',NULL,NULL,1);
INSERT INTO "games" VALUES(3,'8905c541b4c83727f42bb12a9a746b30',4,10,1,0,1,'JCAH','8e7701d7f03a2b883900ffa66550357f','lost',1,0,2,1798213999975391,1798213999982790,'dd9591f4006d85fb562de2fc0054da71',NULL,NULL,1);
INSERT INTO "games" VALUES(4,'17c04b98867d346cd45b1ccb75a555d7',4,6,NULL,1,0,'FADF','805e62ff0695b48dc123a487183a1560','resigned',0,0,2,1798213999988974,1798214000575923,'7d631f6b64ff4cd8a42b16a26915a0fd',NULL,NULL,0);
INSERT INTO "games" VALUES(5,'94fa348c180937107e07514238124b02',5,8,NULL,1,0,'DHFEH','b349e3fe957d246e925644851d006f52','in_progress',0,1,2,1798213999998199,1798214000570711,'7ed1778a847e0f0f43c5273b5e3fa287','025913ad206e2987a55827ff5c9c694d',NULL,0);
INSERT INTO "games" VALUES(6,'cc03f6cfa43a07d567f4e43de144b248',1,1,NULL,1,0,'A','8d0fc49d2f1d7be187953bfea2bfc4b2','won',1,0,2,1798214000003484,1798214000008064,'c896156b3da676431bde10540adb5013','025913ad206e2987a55827ff5c9c694d',NULL,0);
INSERT INTO "games" VALUES(7,'490f2a749e5cb12fc6201788eceb66a8',4,6,3,1,0,'BFEB','45efb14061416082289b991e769e71e7','won',1,0,2,1798214000015893,1798214000021214,'65e8df287b32d4de98586329fad08767','025913ad206e2987a55827ff5c9c694d','b195fd9a6159e8b5ca861827261fd4ef',1);
INSERT INTO "games" VALUES(8,'6c8fb7b005deb6db7d921abddcb34e6b',4,6,3,1,0,'BFEB','acb5326ecef2da4f746572b2628baad6','won',2,0,3,1798214000026485,1798214000036719,'43dfa874c08ab1913fb0a925829dca33','c24cbb9b3bf9a8d72212404e1b89e985','b195fd9a6159e8b5ca861827261fd4ef',0);
INSERT INTO "games" VALUES(9,'bca48a11eb8e82c319ffbd0cc60a1bce',2,1,NULL,1,0,'AA','464cbb286380ea0fd4bc61f1050a3f46','won',1,0,2,1798214000043486,1798214000048506,'47c68c608916cf50470523484adff828','025913ad206e2987a55827ff5c9c694d','fa1f5c0ff3da5cc5be9fddca26cb9080',0);
INSERT INTO "games" VALUES(10,'8632da73d45f24b04b19602d9a955174',2,1,NULL,1,0,'AA','55c9235f3a630ec69d3c29ce77b77462','won',1,0,2,1798214000054564,1798214000059795,'68baeee372e966ce7460375708f69acf','c24cbb9b3bf9a8d72212404e1b89e985','fa1f5c0ff3da5cc5be9fddca26cb9080',0);
INSERT INTO "games" VALUES(11,'c57b24f1cca4f9e419fc4dbadfd25663',4,6,NULL,1,0,'CAFE','519aa57368079f81b7ba2fdeec2238fa','in_progress',1,0,2,1798214000065750,1798214000071889,'af7093085a69208851327e96ea92a502','c24cbb9b3bf9a8d72212404e1b89e985','528f5a15b99c31eb7ff503b56e4ef57d',0);
INSERT INTO "games" VALUES(12,'f5f3225582ae96950de40a813824b23d',4,6,10,1,0,'EAAE','d2176cc754a67a8411cf1459462bd263','in_progress',0,0,1,1798214000079264,1798214000079264,'672d3ab7b42c0f002494ea9e2ccd7942','c24cbb9b3bf9a8d72212404e1b89e985','daily-2026-01-01',0);
INSERT INTO "games" VALUES(13,'9ef806ab4d859d820f3f9972aeb2184b',4,6,10,1,0,'BCCF','890e1a11285b7382daa0faaff4710fa7','in_progress',0,0,1,1798214000085844,1798214000085844,'074a4e044e91afccaf6450cb84402502','025913ad206e2987a55827ff5c9c694d','daily-2026-12-25',0);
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
INSERT INTO "guesses" VALUES(1,1,'ABCD',0,1,1798213999943820);
INSERT INTO "guesses" VALUES(2,1,'AABB',1,1,1798213999959632);
INSERT INTO "guesses" VALUES(2,2,'BFEB',4,0,1798213999967939);
INSERT INTO "guesses" VALUES(3,1,'ABCD',0,2,1798213999982790);
INSERT INTO "guesses" VALUES(6,1,'A',1,0,1798214000008064);
INSERT INTO "guesses" VALUES(7,1,'BFEB',4,0,1798214000021214);
INSERT INTO "guesses" VALUES(8,1,'ABCD',0,1,1798214000032054);
INSERT INTO "guesses" VALUES(8,2,'BFEB',4,0,1798214000036719);
INSERT INTO "guesses" VALUES(9,1,'AA',2,0,1798214000048506);
INSERT INTO "guesses" VALUES(10,1,'AA',2,0,1798214000059795);
INSERT INTO "guesses" VALUES(11,1,'AAAA',1,0,1798214000071889);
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
INSERT INTO "kept_replies" VALUES('a2536d98c5fcc593933cdd1509bca271','d7b8628383e5a3637cdfccfac323e835','{"code_size":4,"nb_colors":6,"colors":"ABCDEF","max_attempts":3,"allow_repeats":true,"hard_mode":false,"id":"b195fd9a6159e8b5ca861827261fd4ef"}',1,NULL,1798213999891244,'025913ad206e2987a55827ff5c9c694d');
INSERT INTO "kept_replies" VALUES('96bfb1c5f81f926a04469eed724dc74a','c2dfc4ec16f32f5a4b4b17eb69e8ff5b','{"code_size":2,"nb_colors":1,"colors":"A","max_attempts":null,"allow_repeats":true,"hard_mode":false,"id":"fa1f5c0ff3da5cc5be9fddca26cb9080"}',1,NULL,1798213999901087,'025913ad206e2987a55827ff5c9c694d');
INSERT INTO "kept_replies" VALUES('3779768f534c7d11e567a12b5d11d96e','6c3a98d9e29e80eca28668c608339c5d','{"id":"1d3bcdb70991465bd38c0b61d7aa0b2c","code_size":4,"nb_colors":6,"colors":"ABCDEF","max_attempts":null,"allow_repeats":true,"hard_mode":false,"status":"in_progress","attempts":0,"attempts_left":null,"code":null,"commitment":"1ca8c63324a97c42c515f252ff8f7e23fd2eb7b067555716effbbf7211838ebc","salt":null,"created_at":"2026-12-25T15:53:19.929977Z","finished_at":null,"hints_used":0,"player_id":null,"challenge":null,"watch_id":"e55ba0be41196d630a556447552bbedc","share":null,"guesses":[]}',1,'1d3bcdb70991465bd38c0b61d7aa0b2c',1798213999931509,NULL);
INSERT INTO "kept_replies" VALUES('5b23debcac911d9c362c2d2ec33c1906','49772250a33c09c34ed3b315442702d7','{"attempt":1,"guess":"ABCD","exact":0,"misplaced":1,"created_at":"2026-12-25T15:53:19.943820Z","status":"in_progress","attempts_left":null,"code":null,"salt":null}',1,'1d3bcdb70991465bd38c0b61d7aa0b2c',1798213999943951,NULL);
INSERT INTO "kept_replies" VALUES('9a1f77a11accfa59035b9a86f30242f7','3bd3ddeb1faf03f930e095435c87e437','{"id":"d64bd71871f1572a0feccf874b1e7419","code_size":4,"nb_colors":6,"colors":"ABCDEF","max_attempts":10,"allow_repeats":true,"hard_mode":false,"status":"in_progress","attempts":0,"attempts_left":10,"code":null,"commitment":"03d51e2c9c17f6cf0b4b1a9ffe5faa3eddc20abb113fde34a893dbc8fcaf4f9e","salt":null,"created_at":"2026-12-25T15:53:19.952491Z","finished_at":null,"hints_used":0,"player_id":null,"challenge":null,"watch_id":"4ce215983994f375b31274de5a1cafb8","share":null,"guesses":[]}',1,'d64bd71871f1572a0feccf874b1e7419',1798213999952713,NULL);
INSERT INTO "kept_replies" VALUES('1d6ed361195eefda40434781b6a29336','845e00d2de84114f8ec86ca71c50edf5','{"attempt":1,"guess":"AABB","exact":1,"misplaced":1,"created_at":"2026-12-25T15:53:19.959632Z","status":"in_progress","attempts_left":9,"code":null,"salt":null}',1,'d64bd71871f1572a0feccf874b1e7419',1798213999959806,NULL);
INSERT INTO "kept_replies" VALUES('b9cf4868040d68f3a70b2645024ac79c','80f8d7ede6b7783d713002ab66895917','{"attempt":2,"guess":"BFEB","exact":4,"misplaced":0,"created_at":"2026-12-25T15:53:19.967939Z","status":"won","attempts_left":8,"code":"BFEB","salt":"cea65a0ebfeb5c002c827aed097da7fe"}',1,'d64bd71871f1572a0feccf874b1e7419',1798213999968086,NULL);
INSERT INTO "kept_replies" VALUES('bd6127fb191463569e21e793238e9a44','afd6350be77fe2ccd53391c284313f42','{"id":"8905c541b4c83727f42bb12a9a746b30","code_size":4,"nb_colors":10,"colors":"ABCDEFGHIJ","max_attempts":1,"allow_repeats":false,"hard_mode":true,"status":"in_progress","attempts":0,"attempts_left":1,"code":null,"commitment":"4120819a6d08d7702bd4c0e4e4e301c78a43ffd93bd033ee26dd885d216f6aec","salt":null,"created_at":"2026-12-25T15:53:19.975391Z","finished_at":null,"hints_used":0,"player_id":null,"challenge":null,"watch_id":"dd9591f4006d85fb562de2fc0054da71","share":null,"guesses":[]}',1,'8905c541b4c83727f42bb12a9a746b30',1798213999975676,NULL);
INSERT INTO "kept_replies" VALUES('460eef5ecaa08b5f9f48f89c51381a28','49772250a33c09c34ed3b315442702d7','{"attempt":1,"guess":"ABCD","exact":0,"misplaced":2,"created_at":"2026-12-25T15:53:19.982790Z","status":"lost","attempts_left":0,"code":"JCAH","salt":"8e7701d7f03a2b883900ffa66550357f"}',1,'8905c541b4c83727f42bb12a9a746b30',1798213999982923,NULL);
INSERT INTO "kept_replies" VALUES('17967737de5c79e7ed91795f9d28c227','633233258f0e47118f100942b4c90e4e','{"id":"17c04b98867d346cd45b1ccb75a555d7","code_size":4,"nb_colors":6,"colors":"ABCDEF","max_attempts":null,"allow_repeats":true,"hard_mode":false,"status":"in_progress","attempts":0,"attempts_left":null,"code":null,"commitment":"017f017cf1e6ed7e4abab55a8cf32a31470201472e789ed3419c761b902c5386","salt":null,"created_at":"2026-12-25T15:53:19.988974Z","finished_at":null,"hints_used":0,"player_id":null,"challenge":null,"watch_id":"7d631f6b64ff4cd8a42b16a26915a0fd","share":null,"guesses":[]}',1,'17c04b98867d346cd45b1ccb75a555d7',1798213999989223,NULL);
INSERT INTO "kept_replies" VALUES('5b94d62efc114b31f0b5097223f41ecb','395e778d244d2f78b5557fac422d4799','{"id":"94fa348c180937107e07514238124b02","code_size":5,"nb_colors":8,"colors":"ABCDEFGH","max_attempts":null,"allow_repeats":true,"hard_mode":false,"status":"in_progress","attempts":0,"attempts_left":null,"code":null,"commitment":"f7043c17d26fa708ce0ed7fdeec286122b38c2ce079d2f93b8a529f0000f1924","salt":null,"created_at":"2026-12-25T15:53:19.998199Z","finished_at":null,"hints_used":0,"player_id":"025913ad206e2987a55827ff5c9c694d","challenge":null,"watch_id":"7ed1778a847e0f0f43c5273b5e3fa287","share":null,"guesses":[]}',1,'94fa348c180937107e07514238124b02',1798213999998394,'025913ad206e2987a55827ff5c9c694d');
INSERT INTO "kept_replies" VALUES('ea683127e7b6ab94a9862410275e1993','7e74aac8eba6372c590aa3c9743b7b7e','{"id":"cc03f6cfa43a07d567f4e43de144b248","code_size":1,"nb_colors":1,"colors":"A","max_attempts":null,"allow_repeats":true,"hard_mode":false,"status":"in_progress","attempts":0,"attempts_left":null,"code":null,"commitment":"a1ca944287a2f67ec289105274f53b537de63fa86457837574b3ec217ba165f0","salt":null,"created_at":"2026-12-25T15:53:20.003484Z","finished_at":null,"hints_used":0,"player_id":"025913ad206e2987a55827ff5c9c694d","challenge":null,"watch_id":"c896156b3da676431bde10540adb5013","share":null,"guesses":[]}',1,'cc03f6cfa43a07d567f4e43de144b248',1798214000003611,'025913ad206e2987a55827ff5c9c694d');
INSERT INTO "kept_replies" VALUES('4c3d1600c5d403db363a38ed8b223ab1','341fe62887760c9b523ecb7cbbf01f62','{"attempt":1,"guess":"A","exact":1,"misplaced":0,"created_at":"2026-12-25T15:53:20.008064Z","status":"won","attempts_left":null,"code":"A","salt":"8d0fc49d2f1d7be187953bfea2bfc4b2"}',1,'cc03f6cfa43a07d567f4e43de144b248',1798214000008144,NULL);
INSERT INTO "kept_replies" VALUES('66336230f43fd233c7c61a57d7327c54','0e232938b5da01b107b5f589e909654c','{"id":"490f2a749e5cb12fc6201788eceb66a8","code_size":4,"nb_colors":6,"colors":"ABCDEF","max_attempts":3,"allow_repeats":true,"hard_mode":false,"status":"in_progress","attempts":0,"attempts_left":3,"code":null,"commitment":"3c990e1aaec0a493162d1542b01b8ecd99bd50a9320e5c3c80397f596f4f202b","salt":null,"created_at":"2026-12-25T15:53:20.015893Z","finished_at":null,"hints_used":0,"player_id":"025913ad206e2987a55827ff5c9c694d","challenge":"b195fd9a6159e8b5ca861827261fd4ef","watch_id":"65e8df287b32d4de98586329fad08767","share":null,"guesses":[]}',1,'490f2a749e5cb12fc6201788eceb66a8',1798214000016049,'025913ad206e2987a55827ff5c9c694d');
INSERT INTO "kept_replies" VALUES('551e1287b1ff81828378461439688a50','80f8d7ede6b7783d713002ab66895917','{"attempt":1,"guess":"BFEB","exact":4,"misplaced":0,"created_at":"2026-12-25T15:53:20.021214Z","status":"won","attempts_left":2,"code":"BFEB","salt":"45efb14061416082289b991e769e71e7"}',1,'490f2a749e5cb12fc6201788eceb66a8',1798214000021299,NULL);
INSERT INTO "kept_replies" VALUES('f0005ae4ad9df95b4ac59f1d73e86aab','0e232938b5da01b107b5f589e909654c','{"id":"6c8fb7b005deb6db7d921abddcb34e6b","code_size":4,"nb_colors":6,"colors":"ABCDEF","max_attempts":3,"allow_repeats":true,"hard_mode":false,"status":"in_progress","attempts":0,"attempts_left":3,"code":null,"commitment":"537c44d6cd461acf739eb11449d120794287c4544693b80d89ba816784baeb02","salt":null,"created_at":"2026-12-25T15:53:20.026485Z","finished_at":null,"hints_used":0,"player_id":"c24cbb9b3bf9a8d72212404e1b89e985","challenge":"b195fd9a6159e8b5ca861827261fd4ef","watch_id":"43dfa874c08ab1913fb0a925829dca33","share":null,"guesses":[]}',1,'6c8fb7b005deb6db7d921abddcb34e6b',1798214000026648,'c24cbb9b3bf9a8d72212404e1b89e985');
INSERT INTO "kept_replies" VALUES('20f72ca2dbe26365917b9deb28db74e7','49772250a33c09c34ed3b315442702d7','{"attempt":1,"guess":"ABCD","exact":0,"misplaced":1,"created_at":"2026-12-25T15:53:20.032054Z","status":"in_progress","attempts_left":2,"code":null,"salt":null}',1,'6c8fb7b005deb6db7d921abddcb34e6b',1798214000032135,NULL);
INSERT INTO "kept_replies" VALUES('4bf24cacbe3a1a6ae31eaab09f0ba0ee','80f8d7ede6b7783d713002ab66895917','{"attempt":2,"guess":"BFEB","exact":4,"misplaced":0,"created_at":"2026-12-25T15:53:20.036719Z","status":"won","attempts_left":1,"code":"BFEB","salt":"acb5326ecef2da4f746572b2628baad6"}',1,'6c8fb7b005deb6db7d921abddcb34e6b',1798214000038235,NULL);
INSERT INTO "kept_replies" VALUES('8a5fbeb95d4e701af5746417b6261f72','f761736c7ff7071d36ce9f3af2bc367a','{"id":"bca48a11eb8e82c319ffbd0cc60a1bce","code_size":2,"nb_colors":1,"colors":"A","max_attempts":null,"allow_repeats":true,"hard_mode":false,"status":"in_progress","attempts":0,"attempts_left":null,"code":null,"commitment":"f0037404f3d94eabbde7306bf5ba0edd0074f3428972efe0ca665f7f6363912c","salt":null,"created_at":"2026-12-25T15:53:20.043486Z","finished_at":null,"hints_used":0,"player_id":"025913ad206e2987a55827ff5c9c694d","challenge":"fa1f5c0ff3da5cc5be9fddca26cb9080","watch_id":"47c68c608916cf50470523484adff828","share":null,"guesses":[]}',1,'bca48a11eb8e82c319ffbd0cc60a1bce',1798214000043631,'025913ad206e2987a55827ff5c9c694d');
INSERT INTO "kept_replies" VALUES('b4420ba18bbd1aad87a205e6c13824b4','9b2ef1ca7d42e37f0b60bb2a67c7c23e','{"attempt":1,"guess":"AA","exact":2,"misplaced":0,"created_at":"2026-12-25T15:53:20.048506Z","status":"won","attempts_left":null,"code":"AA","salt":"464cbb286380ea0fd4bc61f1050a3f46"}',1,'bca48a11eb8e82c319ffbd0cc60a1bce',1798214000049029,NULL);
INSERT INTO "kept_replies" VALUES('e3c29d9c52195b6e150fe89f702e642e','f761736c7ff7071d36ce9f3af2bc367a','{"id":"8632da73d45f24b04b19602d9a955174","code_size":2,"nb_colors":1,"colors":"A","max_attempts":null,"allow_repeats":true,"hard_mode":false,"status":"in_progress","attempts":0,"attempts_left":null,"code":null,"commitment":"e0f999538353ce2ba29c4197ad3a6b079867a347a23f7389fb105f5b27564d4a","salt":null,"created_at":"2026-12-25T15:53:20.054564Z","finished_at":null,"hints_used":0,"player_id":"c24cbb9b3bf9a8d72212404e1b89e985","challenge":"fa1f5c0ff3da5cc5be9fddca26cb9080","watch_id":"68baeee372e966ce7460375708f69acf","share":null,"guesses":[]}',1,'8632da73d45f24b04b19602d9a955174',1798214000054714,'c24cbb9b3bf9a8d72212404e1b89e985');
INSERT INTO "kept_replies" VALUES('e1841259332c46304192006f37ec5595','9b2ef1ca7d42e37f0b60bb2a67c7c23e','{"attempt":1,"guess":"AA","exact":2,"misplaced":0,"created_at":"2026-12-25T15:53:20.059795Z","status":"won","attempts_left":null,"code":"AA","salt":"55c9235f3a630ec69d3c29ce77b77462"}',1,'8632da73d45f24b04b19602d9a955174',1798214000060288,NULL);
INSERT INTO "kept_replies" VALUES('0d5f5f058812b20db637e9f664c39c85','3de618bfcfc2db75779f0dd4acae41db','{"id":"c57b24f1cca4f9e419fc4dbadfd25663","code_size":4,"nb_colors":6,"colors":"ABCDEF","max_attempts":null,"allow_repeats":true,"hard_mode":false,"status":"in_progress","attempts":0,"attempts_left":null,"code":null,"commitment":"55d108aa37db793a4f5dbe16c630ad8385ef844b1c7efbc88b9b5455ce06f3c8","salt":null,"created_at":"2026-12-25T15:53:20.065750Z","finished_at":null,"hints_used":0,"player_id":"c24cbb9b3bf9a8d72212404e1b89e985","challenge":"528f5a15b99c31eb7ff503b56e4ef57d","watch_id":"af7093085a69208851327e96ea92a502","share":null,"guesses":[]}',1,'c57b24f1cca4f9e419fc4dbadfd25663',1798214000065903,'c24cbb9b3bf9a8d72212404e1b89e985');
INSERT INTO "kept_replies" VALUES('1461151025b454755bcf24cebe5d9f17','62ed74359a8a5946699725efb18b1299','{"attempt":1,"guess":"AAAA","exact":1,"misplaced":0,"created_at":"2026-12-25T15:53:20.071889Z","status":"in_progress","attempts_left":null,"code":null,"salt":null}',1,'c57b24f1cca4f9e419fc4dbadfd25663',1798214000071999,NULL);
INSERT INTO "kept_replies" VALUES('c80c98011939c33eaad9327a6afb791f','c0a16a478fc21827e407c133cb05662d','{"id":"f5f3225582ae96950de40a813824b23d","code_size":4,"nb_colors":6,"colors":"ABCDEF","max_attempts":10,"allow_repeats":true,"hard_mode":false,"status":"in_progress","attempts":0,"attempts_left":10,"code":null,"commitment":"3c81ff13e91c57525adbfccbe1a86b1f5f3573ab9eca4b2a48952420c2fe6c2f","salt":null,"created_at":"2026-12-25T15:53:20.079264Z","finished_at":null,"hints_used":0,"player_id":"c24cbb9b3bf9a8d72212404e1b89e985","challenge":"daily-2026-01-01","watch_id":"672d3ab7b42c0f002494ea9e2ccd7942","share":null,"guesses":[]}',1,'f5f3225582ae96950de40a813824b23d',1798214000079427,'c24cbb9b3bf9a8d72212404e1b89e985');
INSERT INTO "kept_replies" VALUES('97df822c351fb2dfe96f7f540088b12f','0b24d076133d756ef3d311cb022a1f14','{"id":"9ef806ab4d859d820f3f9972aeb2184b","code_size":4,"nb_colors":6,"colors":"ABCDEF","max_attempts":10,"allow_repeats":true,"hard_mode":false,"status":"in_progress","attempts":0,"attempts_left":10,"code":null,"commitment":"03c307f35738d2a23edae1e0a6b9ceb72a31ca409a31ac67a419bed933165c08","salt":null,"created_at":"2026-12-25T15:53:20.085844Z","finished_at":null,"hints_used":0,"player_id":"025913ad206e2987a55827ff5c9c694d","challenge":"daily-2026-12-25","watch_id":"074a4e044e91afccaf6450cb84402502","share":null,"guesses":[]}',1,'9ef806ab4d859d820f3f9972aeb2184b',1798214000086016,'025913ad206e2987a55827ff5c9c694d');
INSERT INTO "kept_replies" VALUES('11590d199d7fa3c12a0bd8eb5d7760c5','0e232938b5da01b107b5f589e909654c','{"id":"6c8fb7b005deb6db7d921abddcb34e6b","code_size":4,"nb_colors":6,"colors":"ABCDEF","max_attempts":3,"allow_repeats":true,"hard_mode":false,"status":"won","attempts":2,"attempts_left":1,"code":"BFEB","commitment":"537c44d6cd461acf739eb11449d120794287c4544693b80d89ba816784baeb02","salt":"acb5326ecef2da4f746572b2628baad6","created_at":"2026-12-25T15:53:20.026485Z","finished_at":"2026-12-25T15:53:20.036719Z","hints_used":0,"player_id":"c24cbb9b3bf9a8d72212404e1b89e985","challenge":"b195fd9a6159e8b5ca861827261fd4ef","watch_id":"43dfa874c08ab1913fb0a925829dca33","share":"Mastermind 4×6: won in 2/3\n🟨⬜⬜⬜\n🟩🟩🟩🟩","guesses":[{"attempt":1,"guess":"ABCD","exact":0,"misplaced":1,"created_at":"2026-12-25T15:53:20.032054Z"},{"attempt":2,"guess":"BFEB","exact":4,"misplaced":0,"created_at":"2026-12-25T15:53:20.036719Z"}]}',0,'6c8fb7b005deb6db7d921abddcb34e6b',1798214000093315,'c24cbb9b3bf9a8d72212404e1b89e985');
INSERT INTO "kept_replies" VALUES('13e2d8251a361733d9735336cedae0ab','dc937b59892604f5a86ac96936cd7ff0','{"guess":"BCEE","could_win":false,"remaining":152,"candidates":["BEBB","BEBE","BEBF","BEEB","BEEE","BEEF","BEFB","BEFE","BEFF","BFBB","BFBE","BFBF","BFEB","BFEE","BFEF","BFFB","BFFE","BFFF","CCEC","CCEE"],"strategy":"optimal","exhaustive":true}',0,'1d3bcdb70991465bd38c0b61d7aa0b2c',1798214000561411,NULL);
INSERT INTO "kept_replies" VALUES('28d5d55ce1baa7bfc19bef4f2a1ef965','ab9192358281ca154a74304f364bf2c8','{"guess":"AAAAA","could_win":true,"remaining":32768,"candidates":["AAAAA","AAAAB","AAAAC","AAAAD","AAAAE","AAAAF","AAAAG","AAAAH","AAABA","AAABB","AAABC","AAABD","AAABE","AAABF","AAABG","AAABH","AAACA","AAACB","AAACC","AAACD"],"strategy":"simple","exhaustive":true}',0,'94fa348c180937107e07514238124b02',1798214000570756,NULL);
CREATE TABLE players (
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	token_hash VARCHAR NOT NULL, 
	created_at BIGINT NOT NULL, 
	CONSTRAINT pk_players PRIMARY KEY (id), 
	CONSTRAINT uq_players_token_hash UNIQUE (token_hash)
);
INSERT INTO "players" VALUES('025913ad206e2987a55827ff5c9c694d','Zoë 李','d9bd58e0f16551b0731df3c268ba019b00e519709e4891a865a0e4891f27b95b',1798213999863339);
INSERT INTO "players" VALUES('c24cbb9b3bf9a8d72212404e1b89e985','Rival','ec53a4ff975b11740d5f8aa834bb5897aeb18fe551a17775567ab11fc4e8285c',1798213999872208);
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
INSERT INTO "winners" VALUES('6c8fb7b005deb6db7d921abddcb34e6b','b195fd9a6159e8b5ca861827261fd4ef','c24cbb9b3bf9a8d72212404e1b89e985',2,10,1798214000036719);
INSERT INTO "winners" VALUES('bca48a11eb8e82c319ffbd0cc60a1bce','fa1f5c0ff3da5cc5be9fddca26cb9080','025913ad206e2987a55827ff5c9c694d',1,5,1798214000048506);
INSERT INTO "winners" VALUES('8632da73d45f24b04b19602d9a955174','fa1f5c0ff3da5cc5be9fddca26cb9080','c24cbb9b3bf9a8d72212404e1b89e985',1,5,1798214000059795);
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
