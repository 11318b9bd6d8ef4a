import asyncio
import io
import time

import segno

from mastermind_api.service.access import Caller
from mastermind_api.service.service import Service


async def draw(service: Service, caller: Caller, text: str) -> str:
    """The longest text takes tenths of a second, so it runs on a thread, on the caller's quota."""
    quota = service.quotas.of(caller.address)
    async with quota.reads:
        await quota.wait()
        svg, seconds = await asyncio.to_thread(_timed_svg, text)
        quota.charge(seconds)
    return svg


def _timed_svg(text: str) -> tuple[str, float]:
    started, file = time.thread_time(), io.BytesIO()
    code = segno.make_qr(text, encoding="utf-8")
    code.save(file, kind="svg", xmldecl=False, omitsize=True, light="white")
    return file.getvalue().decode(), time.thread_time() - started
