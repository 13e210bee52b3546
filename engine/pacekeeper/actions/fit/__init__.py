"""`fit`: write the text in a channel's markup, and keep it within the channel's limit.

- The limit counts all that is sent. Closing directives come first, then frames in their order. A
  frame that would leave the reply too little room waits.
- Data, such as JSON or a tool call, passes untouched.
- A reply is ranked. Text that a prompt brought back is shown in order, a page at a time.
- What may not be cut, such as a letter that was asked for, goes whole, in `messages`.
- What does not fit goes to `hidden` as Markdown.
"""

import re
from functools import partial
from typing import TypedDict

from pacekeeper.actions import faithful, writer
from pacekeeper.actions.excerpt.gaps import Style
from pacekeeper.actions.fit.channel import Channel
from pacekeeper.actions.fit.messages import split
from pacekeeper.actions.fit.pages import GAP, clipped, page
from pacekeeper.actions.fit.ranking import remember, show_best
from pacekeeper.actions.work import Work
from pacekeeper.draft.doubts import find_doubt
from pacekeeper.draft.draft import Draft
from pacekeeper.draft.outline import Outline
from pacekeeper.draft.reading import Reading
from pacekeeper.draft.steps import Steps
from pacekeeper.model.policy import Table

_PREAMBLE = re.compile(r"(.*)[:：]\s*\n(?![\s\d*•`-])")  # As in "Here is the post:".


class Args(TypedDict):
    channel: str
    shorten: bool
    revise: bool
    whole: bool
    to_limit: bool
    also: str
    code: str
    offer: bool
    channels: Table
    scoring: Table
    reading: Reading
    cues: Steps


def apply(work: Work, args: Args) -> None:
    channel = Channel(args["channels"], args["channel"])
    work.split = partial(split, channel=channel)
    if args["whole"] and work.unshaped:
        work.hidden.remove(work.unshaped)
        work.text, work.unshaped, work.is_written = work.unshaped, "", False
    source = work.text
    if (not source and work.event != "reply") or work.draft.is_data:
        return
    # Asking for the blocks refuses what is too deep or too wide to convert.
    text = (channel.write(source) if work.draft.blocks else "") or channel.literal(source)
    if channel.limit and args["shorten"] and not work.protected:
        text = _limit(work, args, channel, text)
    else:
        for frame in work.frames:
            frame.text = channel.notice(frame.text)
    if text != source:
        work.text = text
        work.edit("fitted", after=args["channel"])


def settled(work: Work, args: Args) -> str:
    return Channel(args["channels"], args["channel"]).certain(work.text)


def _limit(work: Work, args: Args, channel: Channel, text: str) -> str:
    """Give the text, or a shorter one, with the frames placed around it."""
    shares, size = args["scoring"]["shares"], channel.length(text)
    # An excerpt of an excerpt could not say how much is missing.
    draft = Draft(work.unshaped) if work.unshaped and not work.is_written else work.draft
    outline = Outline(draft, args["reading"], args["cues"], work.prompt, work.numbers_to_call)
    mark = outline.wording.say("goes_on")
    room = _place_frames(work, channel, min(size, int(channel.limit * shares["reply"])), mark)
    remember(work, work.prompt)
    least_aim = min(room, int(channel.ideal * shares["least_aim"]))
    aim = max(channel.ideal - (channel.limit - room), least_aim)
    if args["revise"] and work.event == "reply":
        work.note(revision="fitted")
    if size > min(room, aim * (1 + shares["tolerance"])):
        is_of_a_piece = work.is_written or outline.reads_as_one or outline.is_writing
        if work.event != "reply" or args["to_limit"] or is_of_a_piece:
            aim = room
        if size > aim:
            text = _cut(work, args, channel, outline, aim, room) or text
    remember(work, text)
    work.note(length=channel.length(text) + channel.limit - room, limit=channel.limit)
    return text


def _place_frames(work: Work, channel: Channel, least: int, mark: str) -> int:
    """Give the room that is left for the text, which is at least `least`."""
    gap = len(GAP)
    room = channel.limit + (0 if work.text else gap)
    if work.directives:
        cost = channel.length(work.directives) + gap
        if room - cost >= least:
            room -= cost
        else:
            work.hidden.append(work.directives)
            work.edit("hidden", work.directives)
            work.directives = ""
    for frame in work.frames:
        written = channel.notice(frame.text)
        cost = channel.length(written) + gap
        frame.waits = frame.waits or room - cost < least
        if not frame.waits:
            frame.text = written
            room -= cost
    if not work.text and work.frames and all(frame.waits for frame in work.frames):
        frame = work.frames[0]  # Part of a notice is better than an empty message.
        frame.text = clipped(channel.notice(frame.text), room - gap, mark, channel.length)
        frame.waits = False
    return room


def _cut(work: Work, args: Args, channel: Channel, outline: Outline, aim: int, room: int) -> str:
    """Give a shorter text, and hide the rest. Give "" if the text may not be cut."""
    scoring, draft = args["scoring"], outline.draft
    shares, mark = scoring["shares"], outline.wording.say("goes_on")
    offer = GAP + channel.literal(outline.wording.say("more"))
    if not (channel.chat and args["offer"]) or channel.length(offer) > room * shares["offer"]:
        offer = ""
    aim, room = (max(length - channel.length(offer), 1) for length in (aim, room))
    text, rest = "", draft.source
    if work.event == "reply" and args["revise"]:
        work.note(revision="")
        text = _ask_for_shorter(work, outline, channel, aim, room)
    if work.event == "reply" and not text:
        names = aim * shares["mentions"], scoring["name_chars"]
        style = Style(*names, channel.length, args["also"], args["code"], note=str)
        is_in_doubt = channel.chat and find_doubt(outline)  # A post cannot go in several messages.
        may_cut = outline.has_cues and not (outline.is_writing or is_in_doubt)
        best = show_best(work, outline, channel, scoring, style, aim, room) if may_cut else None
        if best is None:
            work.note(whole="it may not be cut")
            return ""
        text, rest = best
    if not text:
        ending = "" if offer else GAP + mark  # Nothing else would show that there is more.
        text, rest = page(outline, channel, max(room - channel.length(ending), 1), mark)
        text += ending if rest and not text.endswith(mark) else ""
    if rest.strip():
        if not work.unshaped:  # Otherwise it is hidden already.
            work.hidden.insert(0, rest)
        work.edit("hidden", rest)
    return text + offer if work.hidden else text


def _ask_for_shorter(work: Work, outline: Outline, channel: Channel, aim: int, room: int) -> str:
    """Give the model's shorter message in the channel's markup, or "" if there is none."""
    draft, template = outline.draft.source, outline.reading.table["fit_request"]
    request = writer.request(template, work, draft, {"aim": aim, "limit": room})

    def accept(answer: str) -> str:
        faithful.refuse_echo(answer, request.whole, draft)
        text = work.revision.clean(answer)
        faithful.check(text, outline, work.prompt)
        if outline.is_writing and len(text) < aim * outline.reading.amounts["least_share"]:
            raise writer.RefusedError("too short to stand for the draft")
        if outline.is_writing and (opening := _PREAMBLE.match(text)) and opening[1] not in draft:
            raise writer.RefusedError("it opens with a remark of its own")
        text = channel.write(text if outline.is_writing else faithful.complete(text, outline, []))
        if channel.length(text) > room:
            raise writer.RefusedError(f"over the channel's limit: {room} characters")
        return text

    return "" if outline.is_program else writer.revised(work, request, accept) or ""
