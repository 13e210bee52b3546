import pytest
from hypothesis import given

from pacekeeper.draft.draft import Draft
from pacekeeper.draft.inline import as_read
from pacekeeper.draft.items import key, listed
from pacekeeper.errors import LimitError
from support.drafting import DRAFTS
from support.measuring import code


def test_offsets_count_characters_not_bytes():
    draft = Draft("# Привет 🙂\r\n\r\n3. 日本\r\n4. [ ] два\r\n   - три\r\n")
    blocks = [block for block in draft.root.walk() if block.kind not in ("draft", "list")]
    assert [(block.kind, block.number, draft.slice(block)) for block in blocks] == [
        ("title", None, "# Привет 🙂"),
        ("item", 3, "3. 日本"),
        ("paragraph", None, "日本"),
        ("item", 4, "4. [ ] два\r\n   - три"),
        ("paragraph", None, "[ ] два"),
        ("item", None, "- три"),
        ("paragraph", None, "три"),
    ]


def test_spans_are_the_protected_text_of_a_paragraph():
    draft = Draft('é **a `b`** [c](d) <i> $x_1$ "so it is" https://example.com/x.')
    prose = draft.prose(draft.leaves[0])
    assert [(kind, prose.source[start:end]) for kind, start, end in prose.spans] == [
        ("code", "`b`"),
        ("link", "(d)"),
        ("tag", "<i>"),
        ("math", "$x_1$"),
        ("quote", "so it is"),
        ("link", "https://example.com/x"),
    ]
    assert len(prose.mask) == len(prose.source)


@given(DRAFTS)
def test_leaves_are_in_order_and_code_is_found_as_another_parser_finds_it(source):
    draft = Draft(source)
    edges = [edge for leaf in draft.leaves for edge in (leaf.start, leaf.end)]
    assert edges == sorted(edges)
    found = [draft.code(leaf) for leaf in draft.leaves if leaf.kind == "code"]
    assert list(map(str.split, found)) == list(map(str.split, code(source)))


def test_a_split_gives_each_side_its_own_marks():
    draft = Draft("**It is up. It is fast.** Use it.\n\n- a\n- b")
    parts = {draft.parts(draft.leaves[0])[0], draft.leaves[2]}
    shown, rest = draft.only(parts), draft.without(parts)
    assert shown.source == "**It is up.**\n\n- b"
    assert rest.source == "**It is fast.** Use it.\n\n- a"


@pytest.mark.parametrize(
    ("source", "groups"),
    [
        ("- a\n  - x\n- **b**\n\nOr:\n\n1. c", [["a", "b"], ["c"]]),
        ("# T\n\n## A\n\nx\n\n## B\n\ny", [["A", "B"]]),
        ("### A\n\nx\n\n# T\n\n### B\n\ny", [["A"], ["B"]]),
        ("One.\n\nTwo.", []),
    ],
)
def test_items_are_list_items_or_else_sections(source, groups):
    draft = Draft(source)
    assert [[key(draft, item) for item in group] for group in listed(draft)] == groups


@pytest.mark.parametrize(
    ("source", "is_open"),
    [("```\na\n```", False), ("```\na", True), ("````\n```", True), ("```\n    ```", True)],
)
def test_an_unclosed_fence_is_told_from_a_closed_one(source, is_open):
    draft = Draft(source)
    assert draft.is_open(draft.blocks[0]) is is_open


def test_text_as_read_has_no_marks_or_targets():
    assert as_read("1. **Use** [`uv`](https://example.com) &amp; go") == "1. Use uv & go"


def test_a_lone_surrogate_keeps_its_place():
    draft = Draft("a\ud800é\n\nb")
    assert [draft.slice(block) for block in draft.blocks] == ["a\ud800é", "b"]


@pytest.mark.parametrize(
    "source",
    [">" * 500 + " a", "- " * 500 + "a", "|a" * 600 + "\n" + "|-" * 600 + "\n" + "a\n" * 600],
    ids=["quotes", "lists", "table"],
)
def test_input_past_a_limit_is_refused(source):
    with pytest.raises(LimitError):
        _ = Draft(source).blocks


@pytest.mark.parametrize("prolog", ["<!DOCTYPE html>\n", "<!doctype html>\n\n", "<?xml v='1'?>"])
def test_a_prolog_is_one_block_with_its_document(prolog):
    page = f'{prolog}<html lang="en">\n<body>\n\nHello.\n</body>\n</html>'
    draft = Draft(f"Here it is.\n\n{page}\n\nSave it.")
    assert [draft.slice(block) for block in draft.blocks if block.kind == "code"] == [page]
