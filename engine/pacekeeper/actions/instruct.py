"""`instruct`: a message for the model."""

from pacekeeper.actions.work import Message, Work


def apply(work: Work, args: Message) -> None:
    message = args["message"]
    if message and message not in work.instructions:
        work.instructions.append(message)
