"""What outlives a record: the values with `lasts: forever`, and the clock that times count from.

A var that holds free text may quote the user, so it expires with its record.
"""

from functools import lru_cache
from typing import Any, cast

from pacekeeper.decide import state as states
from pacekeeper.decide.declarations import USED_TOOLS, Declarations
from pacekeeper.evaluator import Evaluator
from pacekeeper.model.policy import Policy
from pacekeeper.model.state import State

_PARTS = ("vars", "remembered")
Defaults = dict[str, object]  # By key. An input has None, since it is stored only once given.


@lru_cache(maxsize=32)
def list_lasting(evaluator: Evaluator) -> tuple[Defaults, Defaults]:
    """List the keys that outlive a conversation's record, and those that outlive a person's."""
    declared = Declarations(evaluator.policy)
    own: Defaults = {}
    personal: Defaults = {}
    for key, lasts in declared.lasts.items():
        is_text = isinstance(declared.initial.get(key), str) and not declared.has_choices(key)
        # Every conversation with an agent has used tools, and would be kept for that alone.
        if lasts == "forever" and not is_text and key != USED_TOOLS:
            (personal if key in declared.personal else own)[key] = declared.initial.get(key)
    return own, personal


def find_values(state: Any, keys: Defaults) -> dict[str, object]:
    """Give a session's or a person's values of these keys, less those that never changed."""
    found = {k: state[part][k] for part in _PARTS if state for k in keys if k in state[part]}
    return {key: value for key, value in found.items() if value != keys[key]}


def strip_state(state: Any, keys: set[str]) -> Any:
    """Give a session's or a person's state with only its clock, and its values of these keys."""
    new: dict[str, Any] = dict(states.fresh() if "turn" in state else states.fresh_person())
    new |= {key: state[key] for key in (*states.CLOCK, "lasts") if key in state}
    return new | {part: {k: v for k, v in state[part].items() if k in keys} for part in _PARTS}


def keep_clock(old: State, new: State, policy: Policy) -> State:
    """Give `new` the old state's numbers and its machines' states, and nobody's words."""
    machines = {f"{pack['name']}.state" for pack in policy["packs"] if pack["machine"]}
    kept = {k: v for k, v in old["vars"].items() if k in machines or isinstance(v, int | float)}
    clock = (*states.CLOCK, "idle", "turn", "prompted", "replied")
    state = cast(State, {**new, **{key: value for key, value in old.items() if key in clock}})
    if masks := [mask for mask in old["memory"].get("scrub", ()) if not mask["args"]]:
        state["memory"] = {"scrub": masks}
    # With no policy's hash, the vars are checked against the policy when the state is opened.
    return state | {"vars": new["vars"] | kept, "policy": ""}
