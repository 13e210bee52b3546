from html.parser import HTMLParser

from hypothesis import given
from hypothesis import strategies as st

from pacekeeper.workbench.report.templating import render_markdown as render

PIECES = [
    *("<details>", "<summary>", "</summary>", "</details>", "<details><summary>x</summary>"),
    *("<script>", "<img src=x>", "<!--", "</div>", '[a](b "c\\"d")', "![a](b)", '<a:b"c>', "&lt;"),
    *("\n", "\n\n", "- ", "1. ", "> ", "# ", "```", "`", "*", "|a|\n|-|\n", "- [x] ", "    ", "x"),
]
TAGS = "p blockquote ul ol li em strong del table thead tr td pre code span details summary"


class Checker(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = []

    def handle_starttag(self, tag, attrs):
        assert {name for name, _ in attrs} <= {"class", "title", "start"}
        if tag not in ("br", "hr"):
            assert tag in TAGS.split()
            self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_only_our_own_tags_come_out_and_they_balance(source):
    checker = Checker()
    checker.feed(render(source))
    assert checker.open == []


def test_a_plain_fold_is_real_and_other_html_is_text():
    fold = "<details>\n<summary>More</summary>\n\n*a* <b>\n\n</details>"
    assert render(fold) == "<details><summary>More</summary><p><em>a</em> &lt;b&gt;</p></details>"
    assert "<details" not in render(fold.replace("<details>", "<details open>"))


def test_markdown_past_a_limit_is_shown_as_it_is():
    assert render("> " * 5000 + "<b>").endswith("&gt; &lt;b&gt;</pre>")


def test_text_that_markdown_passes_over_is_shown():
    page = render("[1]: //a.example\n\n|a|b|\n|-|-|\n|`x | y`|Never!|\n\n[2]: https://b.example")
    assert all(text in page for text in ("a.example", "Never!", "b.example"))
