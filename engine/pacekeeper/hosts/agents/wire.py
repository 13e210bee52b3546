"""Reading and writing each agent's JSON, and reading its transcript for what it tells no hook."""

import json
import os
from typing import assert_never

import pyromark

from pacekeeper.hosts.agents import pages
from pacekeeper.hosts.agents.dialect import Answer, Dialect, Fields
from pacekeeper.text.data import parse_object

_TAIL_BYTES = 256 * 1024
_BOLD = ("\x1b[1m", "\x1b[22m")
_CODE = ("\x1b[36m", "\x1b[39m")


def read(dialect: Dialect, given: Fields) -> Fields:
    """Give a call's input under the turn's names."""
    names = dialect.fields.items()
    given = given | {ours: given[theirs] for ours, theirs in names if theirs in given}
    if dialect.attached and isinstance(prompt := given.get("prompt"), str):
        typed, found, rest = prompt.partition(dialect.attached[0])
        if found:
            given |= {"prompt": typed.rstrip(), "attached": rest.removesuffix(dialect.attached[1])}
    if isinstance(joined := given.get("prompt_response"), str):  # Gemini CLI joins all messages.
        last = _read_last_entry(given, "gemini").get("content")
        if isinstance(last, str) and last.strip() and joined.rstrip().endswith(last.strip()):
            given["last_assistant_message"] = last
    return given


def is_scheduled(dialect: Dialect, given: Fields) -> bool:
    """Say whether a prompt is known to have come from a schedule."""
    if not dialect.scheduled_entry:
        return bool(given.get("unattended"))
    entry = _read_last_entry(given, "user", "assistant", "system")
    return entry.get("subtype") == dialect.scheduled_entry


def write(dialect: Dialect, event: str | None, answer: Answer) -> str:
    """Write the output for a call. `event` is None if the call could not be read."""
    match dialect.wire:
        case "script":
            return json.dumps(vars(answer) | answer.extra)
        case "gemini":  # With no output, it would show standard error.
            return json.dumps(_write_for_gemini(event, answer)) + "\n"
        case "codex":  # It refuses an answer with a key that it does not know.
            output = _write_common(event, answer, {}, answer.notices or [answer.alert])
        case "claude-code":
            if event is not None and dialect.events.get(event) == "status":
                return "".join(f"{line}\n" for line in answer.notices)
            output = _write_for_claude_code(dialect, event, answer)
        case _:
            assert_never(dialect.wire)
    return json.dumps(output, separators=(",", ":")) + "\n" if output else ""


def style(markdown: str) -> str:
    """Turn Markdown's marks into styles, for a place where an agent shows text as it is."""
    source = markdown.encode(errors="replace")  # The parser counts bytes.
    edits: list[tuple[int, int, str]] = []
    for event, span in pyromark.events_with_range(source.decode()):
        start, end = span["start"], span["end"]
        written = source[start:end]
        match event:
            case {"Start": {"Heading": _}} if written.startswith(b"#"):
                line = written.rstrip()
                end = start + len(line)
                marks, codes = (len(line) - len(line.lstrip(b"#").lstrip()), 0), _BOLD
            case {"Start": "Strong"} if written.startswith(b"*"):  # __init__ stays as it is.
                marks, codes = (2, 2), _BOLD
            case {"Code": _}:
                ticks = len(written) - len(written.lstrip(b"`"))
                marks, codes = (ticks, ticks), _CODE
            case _:
                continue
        edits += [(start, start + marks[0], codes[0]), (end - marks[1], end, codes[1])]
    parts, done = [], 0
    for start, end, code in sorted(edits, key=lambda edit: edit[:2]):
        parts += [source[done:start].decode(), code]
        done = end
    return "".join(parts) + source[done:].decode()


def _write_common(event: str | None, answer: Answer, own: Fields, notices: list[str]) -> Fields:
    """Write the keys that Claude Code and Codex share. `own` go among the event's."""
    output: Fields = {}
    # At a stop, added context sends the model back, and unlike a block it reads as no error.
    if context := answer.again or answer.context:
        own["additionalContext"] = context
    if answer.denial is not None:
        own |= {"permissionDecision": "deny", "permissionDecisionReason": answer.denial}
    if own and event:
        output["hookSpecificOutput"] = {"hookEventName": event} | own
    if answer.stopped:
        output |= {"decision": "block", "reason": answer.stopped}
    if message := "\n\n".join(notices):
        output["systemMessage"] = message
    return output


def _write_for_claude_code(dialect: Dialect, event: str | None, answer: Answer) -> Fields:
    output: Fields = {"terminalSequence": answer.alert_sequence} if answer.alert_sequence else {}
    own: Fields = {} if answer.shown is None else {"displayContent": answer.shown}
    if text := answer.stopped:
        own["suppressOriginalPrompt"] = True
    # A prompt that is only blocked is put back in the input box. One that is stopped too is not,
    # but it stays in the conversation, and goes to the model with the next prompt.
    if answer.is_control:
        if "\n" in text:  # It starts under the label, and is styled.
            styled = f"{dialect.stopping_line}\n\n{style(text)}"
            text = styled if pages.fits(styled, dialect.cap) else text
        output |= {"continue": False, "stopReason": text}
    return _write_common(event, answer, own, answer.notices) | output


def _write_for_gemini(event: str | None, answer: Answer) -> Fields:
    notices = answer.notices or [*filter(None, [answer.alert])]
    output: Fields = {}
    if answer.context:
        output["hookSpecificOutput"] = {"hookEventName": event, "additionalContext": answer.context}
    if answer.stopped:  # A message would be shown in place of the reason.
        return output | {"decision": "deny", "reason": "\n\n".join([*notices, answer.stopped])}
    if answer.denial:
        output |= {"decision": "deny", "reason": answer.denial}
    if notices:
        output["systemMessage"] = "\n\n".join(notices)
    return output


def _read_last_entry(given: Fields, *types: str) -> Fields:
    """Give the transcript's latest entry of one of these types, or an empty one."""
    try:
        with open(str(given.get("transcript_path")), "rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL_BYTES))
            lines = file.read().splitlines()
    except (OSError, ValueError):
        return {}
    entries = filter(None, map(parse_object, reversed(lines)))
    return next((entry for entry in entries if entry.get("type") in types), {})
