"""Requests as people really send them."""

import gzip
import zlib

import pytest

from tests.helpers import problem, raw_connection

JSON, FORM = "application/json", "application/x-www-form-urlencoded"
MULTIPART = "multipart/form-data; boundary=xYz"
CLEAN = '{"guess":"ABCD"}'


def parts(*fields):
    sent = (f'Content-Disposition: form-data; name="{n}"\r\n\r\n{v}\r\n' for n, v in fields)
    return "--xYz\r\n".join(["", *sent]) + "--xYz--\r\n"


def send(api, path, body, content_type=JSON):
    headers = {"Content-Type": content_type} if content_type else {}
    return api.post(path, content=body, headers=headers)


@pytest.fixture
def guesses(sqlite_api):
    return f"/games/{sqlite_api.new_game()['id']}/guesses"


@pytest.mark.parametrize(
    ("body", "content_type"),
    [
        *[(CLEAN, label) for label in (FORM, None, "text/plain;charset=UTF-8", "image/png")],
        *[
            ((CLEAN + "\r\n").encode(encoding), FORM)
            for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
        ],
        ("guess=ABCD", FORM),
        ("guess=abcd\r\n", JSON),
        ("guess=A+B%2CC%20D&", FORM),
        ("guess=A&guess=B&guess=C&guess=D", FORM),
        ("guess[]=A&guess[]=B&guess[]=C&guess[]=D", FORM),
        ("guess=ABCD".encode("utf-16"), None),
        ('\n { "guess" : " a b, c-d " } ', JSON),
        ('{"guess":["a","B"," c","D"]}', JSON),
        ('{"guess":"ABCD","guess":"ABCD"}', JSON),
        ('{"guess":"\uff21\uff42\uff0c\uff23\u3000\uff24"}', JSON),
        ('{"guess":"\\u200eABCD \\u034f \\udb40\\udc00"}', JSON),
        (CLEAN, MULTIPART),
        *[(parts(("guess", "ABCD")), label) for label in (MULTIPART, "multipart/form-data", JSON)],
        ("A preamble\r\n" + parts(("guess", "ABCD")), 'Multipart/Form-Data; Boundary="xYz"'),
        (parts(*[("guess[]", peg) for peg in "ABCD"]), MULTIPART),
        (parts(('guess"; filename="guess.txt', "\ufeffABCD\r\n")), MULTIPART),
    ],
)
def test_every_spelling_of_a_guess_scores_alike(sqlite_api, guesses, body, content_type):
    reply = send(sqlite_api, guesses, body, content_type).json()
    assert [reply[name] for name in ("guess", "exact", "misplaced", "attempt")] == ["ABCD", 0, 1, 1]


@pytest.mark.parametrize(
    ("body", "status", "error", "mentions"),
    [
        ("'{guess:ABCD}'", 400, "malformed-body", "guess=ABCD"),
        ("ABCD", 400, "malformed-body", "guess=ABCD"),
        ('{"guess":"ABCD",}', 400, "malformed-body", "column"),
        (b'{"guess":"\xe9BCD"}', 400, "malformed-body", "UTF-8"),
        ("guess=%e9BCD", 400, "malformed-body", "UTF-8"),
        ('{"guess":"ABCD","guess":"AAAA"}', 400, "malformed-body", "two values"),
        ('{"guess":' + "9" * 5000 + "}", 400, "malformed-body", "too long"),
        ('{"guess":' + "[" * 16 + "]" * 16 + "}", 400, "malformed-body", "nested"),
        ("[" * 100_000, 400, "malformed-body", "nested"),
        ('{"guess":' + "[" * 15 + "]" * 15 + "}", 422, "invalid-request", "guess"),
        ("", 422, "invalid-request", "guess is required"),
        ("null", 422, "invalid-request", "guess is required"),
        (parts(("guess", "ABCD"))[:-9], 400, "malformed-body", "multipart"),
        (parts(("guess", "\xe9BCD")).encode("latin-1"), 400, "malformed-body", "UTF-8"),
        (gzip.compress(CLEAN.encode(), mtime=0), 400, "malformed-body", "Content-Encoding"),
        ('["A","B","C","D"]', 422, "invalid-request", "JSON object"),
        ('{"guess":null}', 422, "invalid-request", "letters"),
        ('{"Guess":"ABCD"}', 422, "invalid-request", "Did you mean guess?"),
        ('{"guess":"ABCD","\\ud800":1}', 422, "invalid-request", "Unicode"),
        ('{"guess":"1234"}', 422, "invalid-guess", "ABCDEF"),
        ('{"guess":1234}', 422, "invalid-guess", "ABCDEF"),
        ('{"guess":[1,2,3,4]}', 422, "invalid-guess", "ABCDEF"),
        ('{"guess":["red","blue","red","pink"]}', 422, "invalid-guess", "ABCDEF"),
        ('{"guess":"FFFFF"}', 422, "invalid-guess", "4 letters"),
        ('{"guess":"FFRJ"}', 422, "invalid-guess", "ABCDEF"),
        ('{"guess":"AB\\ufb00"}', 422, "invalid-guess", "ASCII"),
        ('{"guess":"ABC\\ud800"}', 422, "invalid-guess", "ASCII"),
        ('{"guess":"ABC\\u0000"}', 422, "invalid-guess", "ABCDEF"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_guess_says_why_and_costs_nothing(sqlite_api, guesses, body, status, error, mentions):
    problem(send(sqlite_api, guesses, body), status, error, mentions)
    assert sqlite_api.get(guesses).json() == {"items": []}


def test_a_repeat_is_refused_where_none_is_allowed(api):
    game = api.new_game(code="ABCD", allow_repeats=False)
    problem(api.guess(game, "AABC"), 422, "invalid-guess", "repeat")


@pytest.mark.parametrize(
    ("body", "fields"),
    [
        (" \r\n", {"code_size": 4, "colors": "ABCDEF", "code": None}),
        (
            "code_size=5&nb_colors=8&allow_repeats=false",
            {"code_size": 5, "colors": "ABCDEFGH", "allow_repeats": False},
        ),
        ("hard_mode=True&max_attempts=&code=", {"hard_mode": True, "max_attempts": None}),
        ("max_attempts=null", {"max_attempts": None}),
        ('{"code_size":"5","max_attempts":7.0}', {"code_size": 5, "max_attempts": 7}),
        ('{"code_size":null,"allow_repeats":null}', {"code_size": 4, "allow_repeats": True}),
        ("null", {"code_size": 4}),
        ('{"code":"","challenge":" ","code_size":""}', {"code_size": 4, "challenge": None}),
        ('{"code_size":"\uff15","hard_mode":"\uff54rue"}', {"code_size": 5, "hard_mode": True}),
        (parts(("code_size", 5), ("code", "")), {"code_size": 5}),
        ('{"nb_colors":1e30}', {"nb_colors": 26}),
        ('{"code":"a, b, c"}', {"code_size": 3, "code": None}),
    ],
)
def test_rules_are_read_as_they_were_meant(sqlite_api, body, fields):
    assert send(sqlite_api, "/games", body).json().items() >= fields.items()


@pytest.mark.parametrize(
    ("body", "field", "mentions"),
    [
        ('{"code_lenght":5}', "code_lenght", "code_lenght"),
        *[
            (f'{{"code_size":{value}}}', "code_size", "code_size")
            for value in ("true", "4.5", "NaN", "-Infinity", '"1_0"', "[4]", "0", "33", "1e400")
        ],
        ('{"max_attempts":1001}', "max_attempts", "1 to 1000"),
        ('{"hard_mode":"maybe"}', "hard_mode", "true or false"),
        ('{"code_size":7,"allow_repeats":false}', "allow_repeats", "repeat"),
        ('{"code":"AABB","allow_repeats":false}', "code", "repeat"),
        ('{"code":"ABCD","code_size":5}', "code", "5 letters"),
        ('{"code":"WXYZ"}', "code", "ABCDEF"),
        ('{"code":"-"}', "code", "letters"),
        ('{"a/b":1}', "a~1b", "a/b"),
    ],
)
def test_bad_rules_point_at_their_field(sqlite_api, body, field, mentions):
    refusal = problem(send(sqlite_api, "/games", body), 422, "invalid-request", mentions)
    assert refusal["errors"] == [{"pointer": f"#/{field}", "detail": refusal["detail"]}]


def test_a_field_in_the_wrong_place_is_not_ignored(sqlite_api):
    problem(sqlite_api.post("/games?code_size=5"), 422, "invalid-request", "in the body")
    game = sqlite_api.new_game()
    refused = sqlite_api.post(f"/games/{game['id']}/resign", json={"guess": "ABCD"})
    problem(refused, 422, "invalid-request", "guess")
    assert sqlite_api.reload(game) == game


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_may_reach_the_limit_and_not_pass_it(sqlite_api, guesses, chunked):
    def sized(size):
        body = CLEAN.ljust(size).encode()
        return send(sqlite_api, guesses, iter([body[:1000], body[1000:]]) if chunked else body)

    problem(sized(256 * 1024 + 1), 413, "body-too-large", "256 KiB")
    assert sized(256 * 1024).json()["attempt"] == 1


@pytest.mark.parametrize(
    "start",
    [
        b"Content-Length: 9999999999\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\nffffff\r\n" + b" " * 300_000,
    ],
    ids=["announced", "chunked"],
)
def test_a_huge_body_is_refused_before_it_ends(sqlite_api, start):
    with raw_connection(sqlite_api) as connection:
        connection.sendall(b"POST /games HTTP/1.1\r\nHost: test\r\n" + start)
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_an_empty_multipart_form_is_no_body(sqlite_api):
    assert send(sqlite_api, "/games", parts(), MULTIPART).json()["code_size"] == 4


def test_a_blank_is_the_default_on_every_route(sqlite_api):
    assert sqlite_api.post("/solve", json={"history": "", "strategy": ""}).json()["guess"] == "AABC"
    player = sqlite_api.new_player()
    assert sqlite_api.post("/challenges", json={"code": ""}, headers=player).status_code == 201
    listed = sqlite_api.get("/games?status=&challenge=&limit=&cursor=", headers=player)
    assert listed.json()["items"] == []


def test_compression_is_named_and_its_header_alone_refuses_nothing(sqlite_api, guesses):
    def encoded(body, encoding):
        return sqlite_api.post(guesses, content=body, headers={"Content-Encoding": encoding})

    for body in (zlib.compress(CLEAN.encode()), b"\x01\x10\x00 stored"):
        problem(encoded(body, "deflate"), 400, "malformed-body", "Content-Encoding")
    problem(encoded("{", "UTF-8"), 400, "malformed-body", "not JSON")
    assert [encoded(CLEAN, name).json()["attempt"] for name in ("gzip", "UTF-8")] == [1, 2]


@pytest.mark.parametrize(
    ("method", "url", "right"),
    [
        ("POST", "/games?codeSize=5", "code_size"),
        ("POST", "/games?Max-Attempst=5", "max_attempts"),
        ("POST", "/games/x/guesses?GUESS=ABCD", "guess"),
        ("GET", "/games?stauts=won", "status"),
        ("GET", "/games?limit=1&Limit=2", "limit"),
        ("GET", "/challenges/daily/leaderboard?_cursor=1", "cursor"),
    ],
)
def test_a_misspelt_query_name_is_refused_with_the_right_one(sqlite_api, method, url, right):
    problem(sqlite_api.request(method, url), 422, "invalid-request", right)


def test_other_query_names_are_ignored(sqlite_api):
    query = "_=1735128000&rnd=3&utm_source=x&id=1&codes=2&lastEventId=1"
    game = sqlite_api.post(f"/games?{query}").json()
    assert sqlite_api.get(f"/games/{game['id']}?{query}").json() == game
