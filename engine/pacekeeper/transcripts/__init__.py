"""Readers of the transcript formats that people have: `find` the sources, then `read` each."""

from pacekeeper.transcripts.faults import Report
from pacekeeper.transcripts.layouts import load_layouts
from pacekeeper.transcripts.model import Conversation, ToolCall, Turn
from pacekeeper.transcripts.reader import read
from pacekeeper.transcripts.sources import Source, find

__all__ = ["Conversation", "Report", "Source", "ToolCall", "Turn", "find", "load_layouts", "read"]
