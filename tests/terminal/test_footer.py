import pytest

from pacekeeper.terminal.footer import Footer

FREE = [
    b"",
    b"a line\r\n",
    b"working...",
    b"\x1b[31mred\x1b[0m",
    b"\r[=====     ]",
    b"\x1b[1G|\x1b[0K",
    b"\x1b]0;title\x07",
    b"a\r\nb\r\n\x1b[2Ac\r\nd\r\n",
    b"\x1b[H\x1b[2J",
    b"\x1b[?1049h\x1b[?1049l",
    b"\x1b(B",
    "漢字".encode(),
]
TAKEN = [
    b"Name: ",
    b"Continue? [y/N] ",
    b"\x1b[3",
    b"\x1b",
    b"\x1b]0;" + b"title" * 40,
    "漢".encode()[:2],
    b"x" * 40,
    "漢".encode() * 20,
    b"a\r\nb\r\n\x1b[2A",
    b"\x1b[5;1H",
    b"\x1b[H\x1b[2J" + b"a row\r\n" * 9,
    b"\x1b[?1049h",
    b"\x1b[1;10r",
    b"\x1b7\r\n",
    b"\x1b[30C",
]


@pytest.mark.parametrize("output", FREE + TAKEN)
def test_a_footer_is_drawn_only_where_the_rows_are_free(output):
    for cut in range(len(output) + 1):
        footer = Footer()
        footer.replace("tip")
        footer.cursor.follow(output[:cut])
        footer.cursor.follow(output[cut:])
        assert (b"tip" in footer.draw(40, 10)) == (output in FREE)


@pytest.mark.parametrize("text", ["x" * 40, "x\n" * 10])
def test_a_footer_that_does_not_fit_is_not_drawn(text):
    footer = Footer()
    footer.replace(text)
    assert footer.draw(40, 10) == footer.erase() == b""


def test_its_text_cannot_control_the_terminal():
    footer = Footer()
    footer.replace("\x1b[2J")
    assert "␛[2J" in footer.draw(40, 10).decode()
