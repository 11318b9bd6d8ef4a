from mastermind_api.http.openapi import describe
from mastermind_api.http.routing import Call, new_router
from mastermind_api.qr_codes import reads
from mastermind_api.wire.qr_codes import QrCode, QrCodeRequest

router = new_router("page")


@router.post("/qr-codes", openapi_extra=describe(token="unread"))
async def make_qr_code(call: Call, body: QrCodeRequest) -> QrCode:
    """Draw a text as a QR code. The text is in the body because links hold secrets."""
    return QrCode(svg=await reads.draw(call.service, call.anonymous, body.text))
