import pytest
from websockets.frames import Frame, Opcode

from niuniu.runtime.web import _text_frame


@pytest.mark.parametrize("size", [0, 125, 126, 65_535, 65_536])
def test_a_frame_is_the_one_that_a_websocket_library_makes(size):
    payload = b"x" * size
    assert _text_frame(payload) == Frame(Opcode.TEXT, payload).serialize(mask=False)
