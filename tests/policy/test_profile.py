import pytest

from pacekeeper import Evaluator, InputError, PolicyError, paths
from support import ROOT

FROM_ANOTHER_TOOL = """\
schema_version: "0.1.0"
identity: {display_name: me}
preferences: {output_format: Bullet_First, max_chunk_size: "12", motion: reduced}
chronometric: {hyperfocus_break_minutes: 45, end_of_day_local: 22:30, session_overlap_policy: x}
guardrails: {rumination_threshold: 3}
privacy: {telemetry: off}
"""


def profile(folder, text, **options):
    (folder / "profile.yaml").write_text(text)
    return Evaluator.load(folder / "profile.yaml", **options)


@pytest.mark.parametrize("name", paths.shipped_files("profiles"))
def test_shipped_profiles_load_without_warnings(name):
    assert Evaluator.load(name).warnings == []


def test_a_neurodock_profile_loads_as_it_is(tmp_path):
    evaluator = profile(tmp_path, FROM_ANOTHER_TOOL)
    assert evaluator.warnings == []
    assert list(evaluator.params) == ["session", "answer_first", "smart_output"]
    wanted = {
        "output_format": "bullet_first",
        "max_bullets": 7,
        "break_minutes": 45,
        "end_of_day": "22:30",
    }
    assert wanted.items() <= evaluator.params["answer_first"].items()


def test_a_near_miss_gets_a_warning(tmp_path):
    warnings = profile(tmp_path, "preferences:\n  max_chunk_sise: 3\npolices: []\n").warnings
    assert [(w.line, w.hint) for w in warnings] == [
        (2, "Did you mean 'max_chunk_size'?"),
        (3, "Did you mean 'policies'?"),
    ]


def test_a_key_in_other_letter_case_is_never_skipped(tmp_path):
    with pytest.raises(PolicyError, match="Did you mean 'policies'"):
        profile(tmp_path, "Policies: [touch_grass]")


@pytest.mark.parametrize("options", [{"profile": None}, {"policies": [3]}, {"params": [1]}])
def test_an_argument_of_the_wrong_kind(options):
    with pytest.raises(InputError, match=", not "):
        Evaluator.load(**options)


def test_a_name_that_lacks_its_ending(tmp_path):
    (tmp_path / "mine.yaml").touch()
    with pytest.raises(PolicyError, match=r"Did you mean 'mine\.yaml'"):
        profile(tmp_path, "policies: [mine]")


def test_the_caller_wins_over_params_which_win_over_a_bound_key(tmp_path):
    def bullets(text, **options):
        return profile(tmp_path, text, **options).params["answer_first"]["max_bullets"]

    bound = "preferences: {max_chunk_size: 0}\n"
    both = bound + "params: {answer_first: {max_bullets: 3}}"
    assert (bullets(""), bullets(bound), bullets(both)) == (5, 1, 3)
    assert bullets(both, params={"answer_first": {"max_bullets": 4}}) == 4
    assert bullets(both, params={"answer_first.max_bullets": "2"}) == 2


def test_paths_start_from_the_profile_and_a_copied_pack_finds_shipped_tables(tmp_path):
    (tmp_path / "mine.yaml").write_bytes((ROOT / "policies/answer_first.yaml").read_bytes())
    assert list(profile(tmp_path, "policies: [./mine.yaml]").params) == ["session", "answer_first"]


def test_a_profile_can_give_an_input_a_new_default(tmp_path):
    session = profile(tmp_path, "inputs: {channel: Terminal}").session()
    assert session.prompt("hi").trace["facts"]["answer_first.channel"] == "terminal"


def test_params_of_a_shipped_pack_that_is_not_loaded_are_checked_but_unused():
    evaluator = Evaluator.load(params={"touch_grass": {"work_minutes": 5}})
    assert "touch_grass" not in evaluator.params
    assert [warning.code for warning in evaluator.warnings] == ["not-loaded"]
    with pytest.raises(PolicyError, match="Did you mean 'work_minutes'"):
        Evaluator.load(params={"touch_grass": {"work_minute": 5}})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"profile": "defualt"}, "Did you mean 'default'"),
        ({"profile": "missing.yaml"}, "missing.yaml: cannot be read: no such file"),
        ({"profile": ROOT / "policies/session.yaml"}, "this is a pack, not a profile"),
        ({"policies": ["touch_gras"]}, "Did you mean 'touch_grass'"),
        ({"params": {"answer_first": {"break_minutes": 0}}}, "must be at least 1, not 0"),
        ({"params": {"answer_first": {"break_minutes": True}}}, "must be a number, not true"),
        ({"params": {"answer_first": {"timezone": "Mars"}}}, "is not a time zone"),
        ({"params": {"break_minutes": 5}}, "does not name its pack"),
    ],
)
def test_bad_arguments_name_their_cause(options, message):
    with pytest.raises(PolicyError, match=message):
        Evaluator.load(**options)


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("preferences: {max_bullets: 2}", "params: {answer_first: {max_bullets: ...}}"),
        ("policies:\n  # - answer_first\n", "policies: []"),
        ("extends: daily\npolicies: [plain_words]", "policies: {add: [...]}"),
    ],
)
def test_a_setting_that_does_not_do_what_it_seems_to_gets_a_warning(tmp_path, text, hint):
    (warning,) = profile(tmp_path, text).warnings
    assert hint in warning.hint


def test_an_unchanged_pack_is_compiled_once_and_still_counts_as_read():
    first, second = (Evaluator.load("daily").policy for _ in range(2))
    assert first == second
    assert all(a is b for a, b in zip(first["packs"], second["packs"], strict=True))


def test_a_pack_that_one_load_changes_is_as_it_was_in_the_next():
    before = repr(Evaluator.load("long_session").policy)
    Evaluator.load({"extends": "long_session", "disable": ["touch_grass"]})
    changed = Evaluator.load("long_session", params={"touch_grass.work_minutes": 21})
    assert changed.params["touch_grass"]["work_minutes"] == 21
    assert repr(Evaluator.load("long_session").policy) == before


def test_a_param_that_is_not_indented_under_its_pack_gets_that_hint(tmp_path):
    with pytest.raises(PolicyError, match="indent it further"):
        profile(tmp_path, "params:\n  touch_grass:\n  work_minutes: 25\n")
