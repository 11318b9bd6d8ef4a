"""Taking a language model's thinking out of its reply. Each family marks it in its own way."""

import re

_TAG = r"(?:\w{1,20}:)?(?:think|thinking|thoughts?|reasoning|scratchpad|analysis)"
_MARKER = re.compile(
    rf"""(?P<start> [<\u25c1]{_TAG}[>\u25b7] | \[think] | <\|(?:begin_of_thought|start_thinking)\|>
        | <\|channel\|>(?:analysis|commentary) | <\|channel>thought
        | \A\s{{0,9}}(?-i:analysis(?=[A-Z])))  # From a server that drops the special tokens.
    | [<\u25c1]/{_TAG}[>\u25b7] | \[/think] | <\|(?:end_of_thought|end_thinking)\|>
        | <\|channel\|>final | <channel\|> | assistantfinal | \.\.\.done\ thinking\.
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SPECIAL_TOKEN = re.compile(r"<\|\w{1,30}\|>")
_AS_TAGS = {"<|begin_of_box|>": "<answer>", "<|end_of_box|>": "</answer>"}


def without_thinking(reply: str) -> str:
    """Some models leave out the opening marker, and one that was cut off lacks the closing one."""
    kept, start, is_thinking = list[str](), 0, False
    for marker in _MARKER.finditer(reply):
        if marker["start"] is not None:
            kept += [] if is_thinking else [reply[start : marker.start()]]
            is_thinking = True
        else:
            kept, start, is_thinking = kept if is_thinking else [], marker.end(), False
    said = "\n".join(kept if is_thinking else [*kept, reply[start:]])
    return _SPECIAL_TOKEN.sub(lambda token: _AS_TAGS.get(token[0], "\n"), said)
