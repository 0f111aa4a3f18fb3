import io

import pytest

from common.decoding import decode_text
from niuniu.cli.cards import numbered_lines
from tables.engine.errors import Illegal
from tables.engine.rules import rules_file


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk", "gb18030"])
@pytest.mark.parametrize("text", ["大王 é KS", "黑桃A,｜\n", "｜|老王", "é\n小王"])
def test_text_is_read_exactly(text, encoding):
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_lines_keep_their_numbers_whatever_ends_them(encoding):
    content = "10♥️\r\n\r\n 大\u2028王\r\ufeffKS\n".encode(encoding)
    assert list(numbered_lines(io.BytesIO(content))) == [(1, "10♥️"), (3, "大\u2028王"), (4, "KS")]


@pytest.mark.parametrize("content", [b"KS \xff", b"caf\xe9\n", "KS".encode("utf-16")[:-1]])
def test_text_that_cannot_be_read_is_refused_and_never_patched(content):
    with pytest.raises(Illegal, match="Save it as UTF-8"):
        rules_file.from_bytes(content)
    with pytest.raises(Illegal, match="Save it as UTF-8"):
        list(numbered_lines(io.BufferedReader(io.BytesIO(content))))


def test_each_line_is_given_before_the_next_is_read_and_in_its_own_encoding():
    stream = io.BytesIO("大王\n".encode("gbk") + "小王\n".encode() + b"\xff")
    lines = numbered_lines(stream)
    assert (next(lines), stream.tell(), next(lines)) == ((1, "大王"), 5, (2, "小王"))
