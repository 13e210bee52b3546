"""Layouts: where a kind of JSON or CSV file keeps its messages, as `layouts.yaml` describes it."""

from collections.abc import Iterable
from dataclasses import dataclass

from pacekeeper.errors import PolicyError, nearest
from pacekeeper.policy import validation
from pacekeeper.policy.source import Reader
from pacekeeper.policy.validation import Checked
from pacekeeper.transcripts.fields import Condition, Field, listed, mappings, word

Item = dict[str, object]

SHIPPED: Checked = validation.packaged("transcripts", "layouts.yaml")
APPS: Checked = validation.packaged("transcripts", "apps.yaml")


class Parts:
    """How to read a message that is a list of texts and tool calls."""

    def __init__(self, given: Checked) -> None:
        self.text, self.time = Field(given["text"]), Field(given.get("time"))
        self.name, self.arguments = Field(given["name"]), Field(given["arguments"])
        self.only, self.skip = Condition(given["only"]), Condition(given["skip"])
        self.call, self.result = Condition(given["call"]), Condition(given["result"])
        self.join: str = given["join"]


class Layout:
    def __init__(self, name: str, own: Checked) -> None:
        defaults = SHIPPED["defaults"]
        given = defaults | own
        self.name, self.given = name, own
        self.detect = [Field(names) for names in given.get("detect", ())]
        self.when = Condition(given["when"]) if "when" in given else None
        self.refuse: str = given.get("refuse", "")
        self.from_app: bool = given.get("from_app", False)
        self.day_first: bool | None = given.get("day_first")
        self.messages, self.title = Field(given.get("messages")), Field(given["title"])
        self.conversation = Field(given["conversation"])
        self.role, self.text = Field(given["role"]), Field(given["text"])
        self.prompt, self.reply = Field(given.get("prompt")), Field(given.get("reply"))
        self.time, self.date = Field(given["time"]), Field(given["date"])
        self.reply_time, self.calls = Field(given["reply_time"]), Field(given["calls"])
        self.person, self.timezone = Field(given["person"]), Field(given["timezone"])
        # Either one field holds all the inputs, or each input has a field of its own.
        named = given["inputs"] if isinstance(given["inputs"], dict) else {}
        self.inputs = Field(None if named else given["inputs"])
        self.named_inputs = {name: Field(names) for name, names in named.items()}
        self.last_reply = Field(given.get("last_reply"))
        self.skip = Condition(given.get("skip", {}))
        self.subagent = Condition(given.get("subagent", {}))
        self.unattended = Condition(given["unattended"])
        self.hidden: list[list[str]] = given.get("hidden", [])
        self.branch = {key: Field(names) for key, names in given.get("branch", {}).items()}
        self.parts = Parts(defaults["parts"] | own.get("parts", {}))
        self.roles: dict[str, str] = {
            word(name): role
            for roles in (defaults["roles"], own.get("roles", {}))
            for role, names in roles.items()
            for name in listed(names)
        }
        # The fields without which a message cannot be read.
        exchange = {"prompt": self.prompt, "reply": self.reply}
        self.needs = exchange if self.prompt else {"role": self.role, "text": self.text}

    def matches(self, value: Item) -> bool:
        if self.when and not self.when.holds(value):
            return False
        if self.detect:
            return all(field.name_in(value) for field in self.detect)
        if self.messages:
            return any(map((self.prompt or self.role).name_in, self.list_messages(value)))
        if not all(field.name_in(value) for field in self.needs.values()):
            return False
        # Mail and commits have a `from` or an `author` too, so those count only with a known role.
        usual = bool(self.prompt) or self.role.name_in(value) == self.role.names[0]
        return usual or bool(self.find_role(value))

    def find_role(self, message: Item) -> str | None:
        return self.roles.get(word(self.role.get(message)))

    def list_messages(self, value: Item) -> list[Item]:
        found = self.messages.get(value)
        return mappings(list(found.values()) if isinstance(found, dict) else found)


@dataclass(frozen=True, slots=True)
class Layouts:
    own: list[Layout]
    shipped: list[Layout]
    labels: dict[str, list[str]]

    def explain_refusal(self, value: Item, noun: str) -> str:
        """Say what a record lacks for the first layout that it partly fits."""
        for layout in self.own + self.shipped:
            if layout.from_app or layout.refuse:
                continue
            needs = {f"'{field.names[0]}'": field for field in layout.detect if field}
            item = value
            if not needs:
                needs = {f"the {what}": field for what, field in layout.needs.items()}
                item = next(iter(layout.list_messages(value)), {}) if layout.messages else value
            has = [name for field in needs.values() if (name := field.name_in(item))]
            if layout.messages and not layout.detect and item:
                has = has or layout.messages.names
            for what, field in needs.items():
                if has and not field.name_in(item):
                    near = next(filter(None, (nearest(n, item, 0.8) for n in field.names)), "")
                    usual = ", ".join(field.names[:4])
                    problem = f"it has '{has[0]}', but no {noun} for {what}"
                    problem += f" (is '{near}' misspelt?)" if near else f" (such as {usual})"
                    return f"{problem}; the {noun}s are {', '.join(item)[:200]}"
            if has and "the role" in needs:
                role = word(layout.role.get(item))
                return f"its '{has[0]}' is '{role[:40]}', not user or assistant"
        return ""


SHIPPED_LAYOUTS = {name: Layout(name, given) for name, given in SHIPPED["layouts"].items()}


def load_layouts(files: Iterable[str] = ()) -> Layouts:
    """Add the layouts and labels in `files` to those that ship. PolicyError lists every fault."""
    reader, own, shipped = Reader(), [], list(SHIPPED_LAYOUTS.values())
    labels = {side: list(names) for side, names in SHIPPED["labels"].items()}
    for source in filter(None, map(reader.open, files)):
        schema = validation.packaged("transcripts", "layout_schema.yaml")
        data, faulty = validation.check(source, (), source.root.plain(), schema, "the file")
        if faulty:
            continue
        if not any(data.values()):
            source.report("missing-key", (), "the file has no 'layouts', 'defaults' or 'labels'")
        if defaults := data.get("defaults", {}):
            shipped = [s if s.from_app else Layout(s.name, defaults | s.given) for s in shipped]
        for name, given in data.get("layouts", {}).items():
            if bool(given.get("prompt")) != bool(given.get("reply")):
                problem = f"'{name}' needs both 'prompt' and 'reply', or neither"
                source.report("missing-key", ("layouts", name), problem, key=True)
            own.append(Layout(name, defaults | given))
        for side, names in data.get("labels", {}).items():
            labels[side] += map(word, names)
    if reader.diagnostics:
        raise PolicyError(reader.diagnostics)
    return Layouts(own, shipped, labels)
