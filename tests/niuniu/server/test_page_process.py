import asyncio
import multiprocessing
import signal

import psutil
import pytest

from niuniu.server import page_process
from tools.harness.processes import wait_until


async def status_of(serve, method="GET"):
    said = asyncio.Queue()
    scope = {"type": "http", "method": method, "scheme": "http", "path": "/practice/bull/"}
    scope |= {"query_string": b"", "headers": [(b"host", b"localhost")]}
    await serve(scope | {"client": ("127.0.0.1", 1), "server": ("127.0.0.1", 2)}, None, said.put)
    return said.get_nowait()["status"]


@pytest.mark.slow
def test_head_goes_there_too_the_excess_is_refused_and_a_frozen_process_is_replaced(monkeypatch):
    async def main():
        monkeypatch.setattr(page_process, "MOST_FOR_ONE_PERSON", 2)
        serve = page_process.PageProcess(application=None)
        assert await asyncio.gather(*(status_of(serve, "HEAD") for _ in "123")) == [200, 200, 503]
        (first,) = multiprocessing.active_children()
        psutil.Process(first.pid).suspend()
        with monkeypatch.context() as impatient:
            impatient.setattr(page_process, "MOST_SECONDS", 0.2)
            assert await status_of(serve) == 503
        assert await status_of(serve) == 200
        assert first.exitcode == -signal.SIGKILL
        (second,) = multiprocessing.active_children()
        psutil.Process(second.pid).suspend()
        monkeypatch.setattr(page_process, "MOST_SECONDS", 0.2)
        with pytest.raises(TimeoutError):  # This visitor gives up first.
            await asyncio.wait_for(status_of(serve), 0.05)
        await asyncio.to_thread(wait_until, lambda: second.exitcode, "its end", 5)

    try:
        asyncio.run(main())
    finally:
        for child in multiprocessing.active_children():
            child.kill()
