import pytest

from pacekeeper import InputError
from pacekeeper.hosts import switch
from pacekeeper.hosts.stores import open_store
from pacekeeper.hosts.tools import Toolbox
from support import LONG_DRAFT, ROOT, at


class Model:
    """Calls tools at chosen minutes."""

    def __init__(self, **choice):
        self.store, self.minutes = open_store(":memory:"), 0
        self.toolbox = Toolbox(choice, self.store, "k", lambda: at(self.minutes))

    def __call__(self, minutes, name, **args):
        self.minutes = minutes
        return self.toolbox.call(name, args)

    @property
    def state(self):
        return self.store.read("k").session(self.toolbox.evaluator).state


@pytest.fixture
def call():
    model = Model()
    model(0, "mark_session_start", intent="fix the cache")
    return model


def test_the_time(call):
    call(50, "shape_reply", draft="Done.")
    assert call(92.5, "get_time_context") == {
        "now": "2026-03-02T10:32:30+00:00",
        "day_of_week": "Monday",
        "time_since_last_prompt": "PT42M30S",
        "current_session_length": "PT1H32M30S",
    }


def test_reading_changes_no_state(call):
    before = call.state
    for name in ("get_time_context", "request_break_if_needed", "list_focus_states"):
        assert call(100, name)
    assert call.state == before


def test_a_break_is_due_at_exactly_the_threshold(call):
    assert call(44.9, "request_break_if_needed", threshold_minutes=45) is None
    assert call(45, "request_break_if_needed", threshold_minutes=45) == {
        "elapsed": "PT45M",
        "prior_intent": "fix the cache",
        "suggested_action": "hydrate",
        "threshold_minutes": 45,
    }
    assert call(89, "request_break_if_needed") is None
    assert call(125, "request_break_if_needed")["suggested_action"] == "walk_outside"


@pytest.mark.parametrize("output_format", ["answer_first", "conventional"])
def test_the_default_threshold_is_that_of_the_weekday(output_format):
    days = {"monday": {"hyperfocus_break_minutes": 40}}
    preferences = {"output_format": output_format}
    call = Model(profile={"preferences": preferences, "chronometric": {"weekday_overrides": days}})
    call(0, "mark_session_start", intent="fix the cache")
    assert call(40, "request_break_if_needed")["threshold_minutes"] == 40
    assert call(40, "request_break_if_needed", threshold_minutes=50) is None
    call(24 * 60, "mark_session_start", intent="fix the cache")
    assert call(25 * 60, "request_break_if_needed") is None


def test_no_session_before_the_mark_or_after_a_night(call):
    for model, minutes in ((Model(), 0), (call, 12 * 60)):
        assert model(minutes, "get_time_context")["current_session_length"] == "PT0S"
        assert model(minutes, "request_break_if_needed", threshold_minutes=0) is None


def test_a_new_mark_starts_the_clock_again(call):
    call(30, "mark_session_start", intent="write the notes")
    due = call(40, "request_break_if_needed", threshold_minutes=5)
    assert (due["elapsed"], due["prior_intent"]) == ("PT10M", "write the notes")


def test_the_users_own_choices_win():
    call = Model(policies=["touch_grass"], params={"session.new_session_minutes": "40"})
    call(0, "mark_session_start", intent="fix the cache")
    assert call(35, "shape_reply", draft=LONG_DRAFT)["text"] == LONG_DRAFT
    assert call(36, "request_break_if_needed", threshold_minutes=30)["suggested_action"]
    assert call(75, "get_time_context")["current_session_length"] == "PT0S"


def test_a_reply_is_shaped_by_the_clock(call):
    text = call(95, "shape_reply", draft=LONG_DRAFT, prompt="Why is it in English?")["text"]
    assert text.startswith("Session length: 95 minutes.")
    assert "<details>" in text


def test_each_scope_loads_each_time_that_it_is_asked_for(call):
    core, rich, full = (
        call(1, "load_personality", personality_name="Wren", scope=scope)
        for scope in ("core", "rich", "full")
    )
    assert full == f"{core}\n\n{rich}"
    call(2, "load_personality", personality_name="wren", scope="rich")
    assert call(3, "load_focus", state_name="deciding").startswith("# Deciding")


def test_a_loaded_state_is_watched_for_drift(call):
    call(1, "load_personality", personality_name="wren")
    call(2, "shape_reply", draft="I hope this helps.")
    assert "Feet on the bench" in "".join(call(3, "shape_reply", draft="Done.")["instructions"])


@pytest.mark.parametrize(
    ("name", "args", "message"),
    [
        ("load_focus", {"state_name": "wren"}, "debugging, deciding, drafting"),
        ("load_focus", {}, "needs 'state_name'"),
        ("load_personality", {"personality_name": "moss", "scope": "all"}, "core, full, rich"),
        ("mark_session_start", {"intent": "two\nlines"}, "single line"),
        ("request_break_if_needed", {"threshold_minutes": "soon"}, "must be a number"),
        ("request_break_if_needed", {"threshold_minute": 5}, "Did you mean 'threshold_minutes'"),
        ("shape_reply", {"draft": 5}, "'draft' must be text"),
        ("shape_reply", {"draft": "x", "channel": "slak"}, "Did you mean 'slack'"),
        ("get_time", {}, "there is no tool"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(call, name, args, message):
    before = call.state
    with pytest.raises(InputError, match=message):
        call(10, name, **args)
    assert call.state == before


def test_a_tool_call_is_checked_only_where_a_pack_has_rules_for_it(call):
    with pytest.raises(InputError, match="no tool 'check_tool_call'"):
        call(1, "check_tool_call", tool="Bash")
    resting = Model(policies=["touch_grass"])
    for minutes in range(0, 71, 10):
        resting(minutes, "shape_reply", draft="Done.")
    asked = [resting(71, "check_tool_call", tool="Bash", tool_input=one) for one in ("make", "ls")]
    assert [answer["requests"].count("deny_tool") for answer in asked] == [1, 0]


def test_shape_reply_returns_the_request_and_revise_reply_takes_its_answer():
    call = Model(params={"answer_first": {"revise": True}})
    call(0, "mark_session_start", intent="fix the cache")
    assert "short form" in call(40, "shape_reply", draft=LONG_DRAFT)["revision"]
    answer = "The cache key lacks the locale.\n\n- No purge is needed."
    assert call(41, "revise_reply", answer=answer)["text"].startswith(f"{answer}\n\n<details>")
    with pytest.raises(InputError, match="no reply is waiting"):
        call(41, "revise_reply", answer=answer)


def test_two_servers_on_one_session_each_keep_their_own_reply():
    choice = {"params": {"answer_first": {"revise": True, "tier_b_minutes": 0}}}
    first, second = Model(**choice), Model(**choice)
    second.toolbox = Toolbox(choice, first.store, "k", lambda: at(second.minutes))
    assert first(1, "shape_reply", draft=f"{LONG_DRAFT}\n\nThe first.")["revision"]
    assert second(2, "shape_reply", draft=f"{LONG_DRAFT}\n\nThe second.")["revision"]
    answer = "The cache key lacks the locale.\n\n- No purge is needed."
    assert "The first." in first(3, "revise_reply", answer=answer)["text"]
    assert "The second." in second(4, "revise_reply", answer=answer)["text"]


def test_two_chats_on_one_server_each_keep_their_own_reply():
    call = Model(params={"answer_first": {"revise": True, "tier_b_minutes": 0}})
    endings, answer = ["The first.", "The second."], "The cache key lacks the locale.\n\n- Add it."
    ids = [
        call(minute, "shape_reply", draft=f"{LONG_DRAFT}\n\n{ending}")["reply_id"]
        for minute, ending in enumerate(endings)
    ]
    for reply_id, ending in zip(ids, endings, strict=True):
        assert ending in call(3, "revise_reply", answer=answer, reply_id=reply_id)["text"]


def test_a_server_follows_edits_to_its_profile(tmp_path):
    (profile := tmp_path / "p.yaml").write_text("params: {answer_first: {tier_b_minutes: 0}}")
    call = Model(profile=str(profile))
    assert "<details>" in call(1, "shape_reply", draft=LONG_DRAFT)["text"]
    profile.write_text("preferences: {output_format: conventional}")
    assert call(2, "shape_reply", draft=LONG_DRAFT)["text"] == LONG_DRAFT


def test_the_agents_switch_holds_here_and_moves_from_here(call):
    switch.turn_off(None)
    assert call(95, "request_break_if_needed") is None
    assert call(95, "shape_reply", draft=LONG_DRAFT)["text"] == LONG_DRAFT
    assert "switched Pacekeeper off" in call(95, "load_focus", state_name="deciding")
    assert "on again" in call(96, "shape_reply", prompt="pacekeeper on", draft="Yes.")["text"]
    assert switch.read_end() is None and call(97, "request_break_if_needed")
    assert "<details>" in call(97, "shape_reply", draft=LONG_DRAFT)["text"]


def test_a_new_session_keeps_what_lasts():
    call = Model(policies=[str(ROOT / "examples/cookbook/ai_notice.yaml")])
    assert "an AI" in str(call(0, "shape_reply", draft="One."))
    call(1, "mark_session_start", intent="fix the cache")
    assert "an AI" not in str(call(2, "shape_reply", draft="Two."))
    assert call(3, "get_time_context")["current_session_length"] == "PT2M"


def test_an_erased_draft_is_not_given_back():
    call = Model(params={"answer_first": {"revise": True, "tier_b_minutes": 0}})
    assert call(1, "shape_reply", draft=LONG_DRAFT)["revision"]
    call.store.delete("k")
    with pytest.raises(InputError, match="no reply is waiting"):
        call(2, "revise_reply", answer="It is the cache.")
