"""The way in: a loaded policy, from which sessions are made."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Self

from pacekeeper.actions.executor import Executor
from pacekeeper.actions.work import Writer
from pacekeeper.decide import state as states
from pacekeeper.decide.decider import Decider, twin
from pacekeeper.decide.declarations import Inputs
from pacekeeper.errors import Diagnostic
from pacekeeper.model.policy import Policy
from pacekeeper.model.state import State
from pacekeeper.person import Params, Person
from pacekeeper.policy.layers import Reference
from pacekeeper.policy.loader import compile_policy
from pacekeeper.policy.session_params import SessionParams
from pacekeeper.session import Session


class Evaluator:
    """A loaded policy. It is immutable, and safe to share between threads."""

    def __init__(self, policy: Policy, writer: Writer | None = None) -> None:
        """Wrap a compiled policy. Outside Pacekeeper, use `Evaluator.load()`."""
        self._policy, self._own_writer = policy, writer
        if writer is None and policy["writer"]:
            from pacekeeper.hosts.writer import Endpoint  # Its HTTP client is slow to import.

            writer = Endpoint(**policy["writer"])
        self._writer, self._decider = writer, Decider(policy)
        self._plain = self._shared = Executor(self._decider, writer)
        self._fresh = self._decider.adopt(states.fresh())

    @classmethod
    def load(
        cls,
        profile: Reference = "default",
        *,
        policies: Iterable[Reference] | None = None,
        params: Mapping[str, object] | None = None,
        writer: Writer | None = None,
    ) -> Self:
        """Load a profile, by its shipped name, by its path or from a mapping.

        Args:
            policies: Packs, each a name, a path or a mapping, in place of the profile's list.
            params: Values on top of the profile's, as {"pack": {"param": value}}.
            writer: A function from a request to a model's answer, in place of the profile's.

        Raises:
            PolicyError: With every fault in the profile, its packs and their tables.
        """
        return cls(compile_policy(profile, policies, params), writer)

    def session(self, saved: object = None, *, params: Params = None) -> Session:
        """Open a new session, or go on from an earlier `session.state`.

        Args:
            params: Values for this session alone, as {"pack": {"param": value}}. They are not
                part of its state: give them again with `saved`.
        """
        return self.resume(None if saved is None else states.restore(saved), params)

    def person(self, saved: object = None) -> Person:
        """Open a person whose conversations share one clock: new, or from a `person.state`."""
        return Person(self.session, None if saved is None else states.restore_person(saved))

    def resume(self, state: State | None, params: Params = None) -> Session:
        """Open a session on a state that needs no check, for Pacekeeper's own hosts."""
        executor = self._plain if params is None else self._find_executor(params)
        if state is None:
            return Session(executor, {**self._fresh, "policy": executor.decider.declared.hash})
        return Session(executor, executor.decider.adopt(state))

    @property
    def clock(self) -> str:
        """Whose clock the profile asks hosts to keep: "person" or "conversation"."""
        return self._policy["clock"]

    @property
    def policy(self) -> Policy:
        """The compiled policy, for Pacekeeper's own hosts and tools. It is not to be changed."""
        return self._policy

    @property
    def events(self) -> frozenset[str]:
        """The names that `Session.event` takes, for Pacekeeper's own hosts and tools."""
        return frozenset(self._decider.events)

    @property
    def inputs(self) -> Inputs:
        """The inputs that the packs declare."""
        return self._decider.declared.inputs

    @property
    def params(self) -> dict[str, dict[str, Any]]:
        """The value of each param, by pack."""
        return {
            pack["name"]: {name: states.export(p["value"]) for name, p in pack["params"].items()}
            for pack in self._policy["packs"]
        }

    @property
    def warnings(self) -> list[Diagnostic]:
        """What was doubtful in the files, but no reason to refuse them."""
        return [Diagnostic(**warning) for warning in self._policy["warnings"]]

    def __reduce__(self) -> tuple[type["Evaluator"], tuple[Policy, Writer | None]]:
        return Evaluator, (self._policy, self._own_writer)

    def _find_executor(self, params: object) -> Executor:
        """Give the executor for one session's own params, at the cost of a few small copies.

        Params are built into the linked rules as constants. Those that any session has changed are
        read as facts instead, by a second set of linked rules that all such sessions share. In a
        race, each thread links rules that suit its own session.
        """
        given = self._session_params.accept(params)
        if not given:
            return self._plain
        shared = self._shared
        if not shared.decider.varying.issuperset(given):
            decider = Decider(self._policy, shared.decider.varying.union(given))
            shared = self._shared = Executor(decider, self._writer)
        own = twin(shared)
        own.decider = shared.decider.with_params(given)
        return own

    @cached_property
    def _session_params(self) -> SessionParams:
        return SessionParams(self._policy)
