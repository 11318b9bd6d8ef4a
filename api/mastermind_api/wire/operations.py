from typing import Literal

from mastermind_api.wire.base import ReplyBody


class Health(ReplyBody):
    status: Literal["ok"]
