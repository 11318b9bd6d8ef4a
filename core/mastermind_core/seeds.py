"""Codes derived from a seed. Every release must derive the same code from the same seed."""

import hashlib

from mastermind_core.codes import Code
from mastermind_core.errors import InvalidRules
from mastermind_core.notation import TypedCode
from mastermind_core.rules import Rules

MAX_SEED = 255


def code_from(seed: int | str, rules: Rules) -> Code:
    """Uses a hash, since what `random` does with a seed may change between Python's versions."""
    if type(seed) not in (int, str) or not 1 <= len(text := str(seed)) <= MAX_SEED:
        raise InvalidRules(
            f"seed must be a whole number, or text of up to {MAX_SEED} characters.", "seed"
        )
    board = f"{rules.code_size}:{rules.nb_colors}:{int(rules.allow_repeats)}"
    digest = hashlib.sha512(f"mastermind:{board}:{text}".encode(errors="surrogatepass")).digest()
    # No board has 2**151 codes, so 512 bits leave no bias that could ever be seen.
    number, colors, code = int.from_bytes(digest), list(rules.colors), ""
    for _ in range(rules.code_size):
        number, pick = divmod(number, len(colors))
        code += colors[pick] if rules.allow_repeats else colors.pop(pick)
    return code


def chosen_code(rules: Rules, code: TypedCode | None, seed: int | str | None) -> Code | None:
    """The code that was given or is derived from the seed. None if there is neither."""
    if seed is None:
        return None if code is None else rules.secret(code)
    if code is not None:
        raise InvalidRules("A seed derives the code, so send only one of the two.", "seed")
    return code_from(seed, rules)


def key_from(seed: int | str) -> str:
    """What a challenge keeps of its seed, to derive the codes after round 1."""
    return hashlib.sha256(f"mastermind:rounds:{seed}".encode(errors="surrogatepass")).hexdigest()


def code_of_round(key: str, round: int, rules: Rules) -> Code:
    return code_from(f"{key}:{round}", rules)
