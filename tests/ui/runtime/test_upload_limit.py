import asyncio

import pytest
from starlette.responses import Response

from ui.runtime import upload_limit


@pytest.mark.parametrize(("size", "status"), [(300, 200), (400, 413)])
def test_an_upload_that_would_not_fit_in_memory_is_refused_unread(monkeypatch, size, status):
    monkeypatch.setattr(upload_limit, "free_memory", lambda: 1000)
    scope = {"type": "http", "method": "PUT", "headers": [(b"content-length", b"%d" % size)]}
    sent = []

    async def send(message):
        sent.append(message)

    asyncio.run(upload_limit.UploadLimit(Response())(scope, None, send))
    assert sent[0]["status"] == status
