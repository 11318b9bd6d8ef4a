from pydantic import ConfigDict, Field

from mastermind_api.wire.base import ReplyBody, RequestBody


class QrCodeRequest(RequestBody):
    model_config = ConfigDict(json_schema_extra={"examples": [{"text": "https://example.org"}]})

    text: str = Field(min_length=1, max_length=500, description="Neither stored nor logged.")


class QrCode(ReplyBody):
    svg: str = Field(description="Black on white, with its margin. It scales to any size.")
