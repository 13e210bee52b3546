"""`replace`: a message stands in for the whole reply, its reasoning and directives included."""

from pacekeeper.actions.work import Message, Work


def apply(work: Work, args: Message) -> None:
    work.edit("replaced", work.text, args["message"])
    work.reasoning, work.text, work.directives = "", args["message"], ""
