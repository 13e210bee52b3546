"""`prepend` and `append`: a message before or after the reply."""

from pacekeeper.actions.work import Frame, Message, Work


def apply(work: Work, args: Message) -> None:
    if args["message"].strip():
        work.frames.append(Frame(work.step["rule"], work.step["action"], args["message"]))
