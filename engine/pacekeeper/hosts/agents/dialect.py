"""What the shared turn needs to know of one agent, and what it gives back.

The dialects are in dialects.yaml. The turn reads a call's input under these names, which are
Claude Code's:

| Step | Fields, beside `hook_event_name` and `session_id` |
|---|---|
| `start` | `source`: "compact" and "resume" have a meaning |
| `prompt` | `prompt`, `prompt_id`; `unattended` if the person did not send it |
| `message` | `delta`, `final`, `message_id`, `turn_id`; `index` if it comes in pieces |
| `tool` | `tool_name`, `tool_input` |
| `stop` | `last_assistant_message`, `stop_hook_active`, `session_crons` |
| `fail`, `status` | None. At `fail` the turn has ended in an error, or was interrupted. |
| `end` | None. The conversation has been closed or cleared. |

A call with an `agent_id` comes from a subagent.
"""

import sys
from dataclasses import dataclass, field
from typing import Literal

from pacekeeper.policy import validation
from pacekeeper.turn.effects import Abilities

Step = Literal["start", "prompt", "message", "tool", "stop", "fail", "end", "status"]
Fields = dict[str, object]


@dataclass(frozen=True)
class Dialect:
    agent: str  # Its keys in the store and its folder bear this name.
    wire: Literal["claude-code", "codex", "gemini", "script"]  # How an answer is written.
    events: dict[str, Step]  # By the agent's name for each.
    fields: dict[str, str] = field(default_factory=dict)  # Its names, where they are not ours.
    cap: int = sys.maxsize  # The longest text that the agent takes, in UTF-16 units.
    keeps_context: bool = True  # Added context stays for later turns.
    rewrites_prompts: bool = False
    rewrites_replies: bool = False
    only_guards: bool = False  # No call is a step of a person's turn.
    # A run that no person attends is known by these values of its variables, by one of these
    # patterns for its arguments, or by its subcommand, which is no value of one of these flags.
    scripted: dict[str, list[str]] = field(default_factory=dict)
    scripted_arguments: list[str] = field(default_factory=list)
    scripted_commands: list[str] = field(default_factory=list)
    value_flags: list[str] = field(default_factory=list)
    # A run with no terminal is scripted too, unless it has one of these arguments.
    needs_terminal_unless: list[str] = field(default_factory=list)
    # The values of a variable, where it is set, under which `more` is known to show.
    shows_answers: dict[str, list[str]] = field(default_factory=dict)
    whole_inputs: Fields = field(default_factory=dict)  # Elsewhere these keep a reply whole.
    scheduled_entry: str = ""  # The subtype of what a transcript has before a scheduled prompt.
    attached: list[str] = field(default_factory=list)  # The lines around a prompt's files.
    attached_line: str = ""  # Says why a prompt with such a file is stopped.
    stopping_line: str = ""  # Follows the agent's label for a prompt that we answer.

    @property
    def abilities(self) -> Abilities:
        """Give them. Where a long reply is on screen already, a short form would only add to it."""
        return Abilities(
            rewrites_prompts=self.rewrites_prompts,
            rewrites_replies=self.rewrites_replies,
            streams=self.rewrites_replies,
            revises=self.rewrites_replies,
            is_agent=True,
        )


@dataclass
class Answer:
    """What the turn wants of the agent. A field that is empty asks for nothing."""

    context: str = ""  # For the model.
    notices: list[str] = field(default_factory=list)  # For the user, outside any reply.
    alert: str = ""  # One line for a bell or a desktop notice.
    alert_sequence: str = ""  # The same, as what this terminal takes.
    stopped: str = ""  # The prompt must not reach the model, and the user is shown this.
    is_control: bool = False  # `stopped` answers a control, which the model may see later.
    prompt: str | None = None  # What the model gets in place of the prompt.
    shown: str | None = None  # What the user sees in place of `delta`.
    denial: str | None = None  # The tool must not run, and the model is told this.
    again: str = ""  # The turn must not end, and the model is asked this.
    extra: Fields = field(default_factory=dict)  # What only our own scripts take.


DIALECTS = {
    name: Dialect(**keys)
    for name, keys in validation.packaged("hosts", "agents", "dialects.yaml").items()
}
AGENTS = [name for name, dialect in DIALECTS.items() if name == dialect.agent]
# What the keys of the hooks' records open with, but for the person's own.
KEY_PREFIXES = [f"{agent}:" for agent in AGENTS]
KEY_PREFIXES += ["pacekeeper.journal:", "pacekeeper.windows", "pacekeeper.desk"]
