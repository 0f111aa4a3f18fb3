from asgiref.sync import async_to_sync


@async_to_sync
async def streamed(response):
    return b"".join([chunk async for chunk in response.streaming_content])


def downloaded(response):
    return streamed(response).decode()
