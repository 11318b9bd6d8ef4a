"""Students' files. Each is the plain one, with some text swapped or added."""

PLAIN = """\
import random
import string


def gen_colors(n):
    return string.ascii_uppercase[:n]


def gen_code(size, colors):
    return "".join(random.choice(colors) for _ in range(size))


def check_guess(guess, size, colors):
    return len(guess) == size and all(peg in colors for peg in guess)


def score_guess(code, guess):
    exact = sum(a == b for a, b in zip(code, guess))
    return exact, sum(min(code.count(c), guess.count(c)) for c in set(guess)) - exact


def play_cli(size, nb_colors):
    colors = gen_colors(nb_colors)
    code = gen_code(size, colors)
    print(f"Possible colors are {colors}")
    print(f"Code is size {size}.")
    tries = 0
    while True:
        guess = input(f"{tries} --> ")
        if not check_guess(guess, size, colors):
            print("Wrong size or color !")
            continue
        tries += 1
        if guess == code:
            print(f"Congrats, you won after {tries} attempts !")
            return
        print(score_guess(code, guess))
"""
COLORS = "return string.ascii_uppercase[:n]"
CODE = 'return "".join(random.choice(colors) for _ in range(size))'
CHECK = "return len(guess) == size and all(peg in colors for peg in guess)"
SCORE = "return exact, sum(min(code.count(c), guess.count(c)) for c in set(guess)) - exact"
ASK = 'guess = input(f"{tries} --> ")'
SHOW = "print(score_guess(code, guess))"
END = "            return\n"


def swap(*texts: str) -> str:
    """The plain file, with each first text replaced by the second."""
    source = PLAIN
    for old, new in zip(texts[::2], texts[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return source


IN_CLASSES = """\
from __future__ import annotations
import collections, dataclasses, os, sys, time, typing

class Score(typing.NamedTuple):
    exact: int
    misplaced: int

@dataclasses.dataclass
class Board:
    secret: str
    def score(self, attempt: Unknown) -> Score:
        exact = sum(map(str.__eq__, self.secret, attempt))
        shared = collections.Counter(self.secret) & collections.Counter(attempt)
        return Score(exact, shared.total() - exact)

gen_colors = lambda how_many: "".join(chr(65 + i) for i in range(min(how_many, 26)))
def gen_code(length=4, palette="AB"):
    return "".join(palette[int.from_bytes(os.urandom(8)) % len(palette)] for _ in range(length))
def check_guess(g, n, c, /): return len(g) == n and set(g) <= set(c)
def score_guess(*codes): return Board(codes[0]).score(codes[1])

def play_cli(pegs, count, debug=False):
    sys.stdout.reconfigure(encoding="utf-8")
    board, played = Board(gen_code(pegs, gen_colors(count))), []
    print("Welcome! 🎉\\nPossible colors are", gen_colors(count), "\\nGood luck.")
    print("Code is size %d.\\nCODE = %s\\n0 --> " % (pegs, board.secret), end="")
    for line in sys.stdin:
        time.sleep(5)
        if check_guess(line := line.strip().upper(), pegs, gen_colors(count)):
            played.append(tuple(board.score(line)))
            print(*reversed(played), (3, 1), sep="\\n")
            if line == board.secret:
                break
        else:
            print("\\033[31mWrong size or color !\\033[0m", file=sys.stderr)
        sys.stdout.write(f"{len(played)} --> ")
    print("Congrats, you won after", len(played), "attempts !")

if __name__ == "__main__":
    play_cli(4, 6)
"""

# By name: the file, and a part of the remark that it gets.
RIGHT = {
    "plain": (PLAIN, ""),
    "in classes": (IN_CLASSES, ""),
    "numpy": (
        swap(
            *("import random", "import numpy as np"),
            *(CODE, 'return "".join(np.random.default_rng().choice(list(colors), size))'),
            *(CHECK, "return np.bool_(len(guess) == size and set(guess) <= set(colors))"),
            *(
                "sum(a == b for a, b in zip(code, guess))",
                "np.equal(list(code), list(guess)).sum()",
            ),
            *(SHOW, 'print("({}, {})".format(*score_guess(code, guess)))'),
        ),
        "",
    ),
    "own chance": (
        swap(
            "code = gen_code(size, colors)",
            'code = "".join(random.SystemRandom().choices(colors, k=size))',
        ),
        "",
    ),
    "seeded, from a bag": (
        swap(CODE, 'return "".join(random.sample(colors * size, size))') + "random.seed(1)",
        "",
    ),
    "chatty": (
        swap(SCORE, f"print((code, guess), (exact, 0))\n    {SCORE}") + "print(gen_colors(6))",
        "",
    ),
    "takes small letters": (swap(CHECK, f"guess = guess.upper()\n    {CHECK}"), ""),
    "checks its arguments": (
        swap(SCORE, f"assert check_guess(guess, len(code), gen_colors(26))\n    {SCORE}"),
        "",
    ),
    "clears the screen": (
        swap("    tries = 0", "    tries = 0\n    __import__('os').system(':')"),
        "another program",
    ),
    "own spacing": (
        swap(
            " !",
            "!",
            "Possible colors are {colors}",
            "possible colors are: {' '.join(colors)}",
            " --> ",
            "->",
        ),
        "spacing",
    ),
    "good grammar": (swap("attempts !", "attempt{'s' * (tries > 1)} !"), ""),
    "reads bytes": (
        swap(ASK, 'print(tries, "--> ", end=""); guess = stdin.buffer.readline().decode().strip()')
        + "from sys import stdin",
        "",
    ),
    "exits": (swap(END, "            exit()\n"), "exit()"),
    "offers another": (
        swap(END, '            return input("Again? ") == "y"\n'),
        "one more question",
    ),
    "twelve tries": (swap("while True", "while tries < 12"), ""),
    "forks": (PLAIN + "import os\nos.fork()", "another program"),
    "leaves a thread": (
        PLAIN + "import threading\nthreading.Thread(target=threading.Event().wait).start()",
        "",
    ),
}

ONE_PASS = """left, exact, misplaced = list(code), 0, 0
    for a, b in zip(code, guess):
        if a == b:
            exact += 1
        elif b in left:
            misplaced += 1
        if b in left:
            left.remove(b)
    return exact, misplaced"""
SWALLOWS = "while True:\n        try:\n            {}\n        except:\n            pass"

# By name: the one check that fails, the file, and a part of its call, values or message.
WRONG = {
    "anywhere": (
        "score_guess",
        swap(SCORE, "return exact, sum(b in code for b in guess) - exact"),
        "score_guess('AB', 'AA') (1, 0) (1, 1)",
    ),
    "anywhere, mirrored": (
        "score_guess",
        swap(SCORE, "return exact, sum(a != b and a in guess for a, b in zip(code, guess))"),
        "anywhere in the code",
    ),
    "set": (
        "score_guess",
        swap(SCORE, "return exact, len(set(code) & set(guess)) - exact"),
        "as a set of colors",
    ),
    "set of the rest": (
        "score_guess",
        swap(
            SCORE,
            "rest = [p for p in zip(code, guess) if p[0] != p[1]]\n"
            "    return exact, len({a for a, _ in rest} & {b for _, b in rest})",
        ),
        "as a set of colors",
    ),
    "one pass": ("score_guess", swap(SCORE, ONE_PASS), "in one pass"),
    "swapped": ("score_guess", swap(SCORE, f"return ({SCORE[7:]})[::-1]"), "wrong way round"),
    "exact twice": ("score_guess", swap(SCORE, SCORE.removesuffix(" - exact")), "misplaced too"),
    "score as a list": ("score_guess", swap(SCORE, f"return [{SCORE[7:]}]"), "type list"),
    "score printed": (
        "score_guess",
        swap(SCORE, f"print({SCORE[7:]})"),
        "Printing is not returning",
    ),
    "six colors only": (
        "score_guess",
        swap("in set(guess))", 'in "ABCDEF")'),
        "score_guess('G', 'G')",
    ),
    "four pegs only": (
        "score_guess",
        swap("a == b for a, b in zip(code, guess)", "code[i] == guess[i] for i in range(4)"),
        "IndexError: string index out of range\nLine 18: exact = sum(code[i]",
    ),
    "recursion": ("score_guess", swap(SCORE, "return score_guess(guess, code)"), "RecursionError"),
    "misspelt": (
        "score_guess",
        swap("def score_guess", "def scoreguess"),
        "no function score_guess(code, guess)",
    ),
    "endless loop": ("score_guess", swap(SCORE, SWALLOWS.format("pass")), "never ends.\nLine"),
    "no cap": (
        "gen_colors",
        swap(COLORS, 'return "".join(chr(65 + i) for i in range(n))'),
        "gen_colors(27)",
    ),
    "colors as a list": (
        "gen_colors",
        swap(COLORS, f"return list({COLORS[7:]})"),
        "gen_colors(1) 'A' ['A']",
    ),
    "one color short": ("gen_colors", swap("[:n]", "[: n - 1]"), "gen_colors(1) 'A' ''"),
    "endless printing": (
        "gen_colors",
        swap(COLORS, SWALLOWS.format("print('x')")),
        "prints without end",
    ),
    "memory": ("gen_colors", swap(COLORS, "return 'A' * 2**31"), "too much memory"),
    "crash": ("gen_colors", swap(COLORS, "__import__('os').abort()"), "crash"),
    "code as a list": (
        "gen_code",
        swap(CODE, "return random.choices(colors, k=size)"),
        "type list",
    ),
    "no code": ("gen_code", swap(CODE, CODE[7:]), "returns nothing"),
    "no repeats": (
        "gen_code",
        swap(CODE, 'return "".join(random.sample(colors, size))'),
        "Colors may repeat",
    ),
    "never the last": (
        "gen_code",
        swap("choice(colors)", "choice(colors[:-1] or colors)"),
        "always gave the same",
    ),
    "never the last of many": (
        "gen_code",
        swap("choice(colors)", "choice(colors[:6])"),
        "peg 1 was never G",
    ),
    "one color": ("gen_code", swap(CODE, "return random.choice(colors) * size"), "never gave 'AB'"),
    "always four": ("gen_code", swap("range(size)", "range(4)"), "has 4 pegs"),
    "own colors": (
        "gen_code",
        swap("choice(colors)", "choice(gen_colors(len(colors)))"),
        "only the colors",
    ),
    "off the end": (
        "gen_code",
        swap("random.choice(colors)", "colors[random.randint(0, len(colors))]"),
        "IndexError",
    ),
    "any size": (
        "check_guess",
        swap("len(guess) == size and ", ""),
        "check_guess('', 1, 'A') False True",
    ),
    "first peg only": (
        "check_guess",
        swap("for peg in guess)", "for peg in guess[:1])"),
        "check_guess('AB', 2, 'A')",
    ),
    "refuses repeats": (
        "check_guess",
        swap("len(guess) ==", "len(guess) == len(set(guess)) =="),
        "more than once",
    ),
    "never False": ("check_guess", swap(CHECK, f"if {CHECK[7:]}: return True"), "returns nothing"),
    "asks": ("check_guess", swap(CHECK, SWALLOWS.format("input()")), "only its arguments"),
    "two arguments": (
        "check_guess",
        swap("def check_guess(guess, size, colors)", "def check_guess(guess, size)"),
        "must take the arguments",
    ),
    "no game": ("play_cli", PLAIN + "def play_cli(a, b): pass", "plays no game"),
    "game missing": ("play_cli", swap("def play_cli", "def main"), "no function play_cli"),
    "counts refusals": (
        "play_cli",
        swap("            continue", "            tries += 1\n            continue"),
        "refused guess must not count",
    ),
    "never counts": ("play_cli", swap("tries += 1", "pass"), "counts"),
    "counts from 1": ("play_cli", swap("tries = 0", "tries = 1"), "from 0"),
    "one too few": ("play_cli", swap("after {tries}", "after {tries - 1}"), "the last one too"),
    "ignores size": (
        "play_cli",
        swap("    colors = gen_c", "    size = 4\n    colors = gen_c"),
        "Code is size 2.",
    ),
    "ignores colors": (
        "play_cli",
        swap("gen_colors(nb_colors)", "gen_colors(6)"),
        "Possible colors are ABC'",
    ),
    "code of six colors": (
        "play_cli",
        swap("code = gen_code(size, colors)", 'code = gen_code(size, "ABCDEF")'),
        "No code of this board",
    ),
    "colors as text": (
        "play_cli",
        swap("gen_colors(nb_colors)", '"".join(nb_colors)'),
        "Both arguments are numbers",
    ),
    "new code each turn": (
        "play_cli",
        swap(ASK, f"{ASK}; code = gen_code(size, colors)"),
        "No code of this board",
    ),
    "fixed code": (
        "play_cli",
        swap("code = gen_code(size, colors)", 'code = "A" * size'),
        "always AA",
    ),
    "other words": (
        "play_cli",
        swap("Wrong size or color !", "Invalid guess"),
        "Wrong size or color !",
    ),
    "other ending": ("play_cli", swap("Congrats, you won after", "Well done, in"), "Congrats"),
    "no score": ("play_cli", swap(SHOW, "pass"), "print the score"),
    "no refusal": (
        "play_cli",
        swap("not check_guess(guess, size, colors)", "len(guess) != size"),
        "must be refused",
    ),
    "ends at a refusal": (
        "play_cli",
        swap("            continue", "            return"),
        "go on until",
    ),
    "never won": ("play_cli", swap("guess == code", "guess is code"), "must win"),
    "never ends": ("play_cli", swap(END, ""), "must end"),
    "starts on import": ("import", PLAIN + "play_cli(4, 6)", "Line 38: play_cli(4, 6)"),
    "asks first": (
        "import",
        'name = input("Name? ")\nGREETING = name + "!"\n' + PLAIN,
        "Line 1: name = input",
    ),
    "asks twice": ("import", PLAIN + "input()\nclass A: x = input()", "typed input"),
    "exits on import": ("import", "import sys\nsys.exit(0)\n" + PLAIN, "exit()"),
    "loops on import": ("import", "while True: pass\n" + PLAIN, "never ends"),
    "prints on import": ("import", PLAIN + "while True: print('x' * 99)", "prints without end"),
    "fails on import": ("import", PLAIN + "assert gen_colors(1) == 'B'", "AssertionError"),
    "unknown module": (
        "import",
        swap("import string", "import strng as string"),
        "No module named 'strng'",
    ),
    "syntax": (
        "import",
        swap("def gen_code(size, colors):", "def gen_code(size, colors)"),
        "syntax error: expected ':'.\nLine 9: def gen_code",
    ),
}
