doc: Writes the text in a channel's markup and keeps it, frames included, within the channel's limit.
phase: shape
order: 30
events: any
once: true
shorthand: channel
args:
  channel: {type: text, doc: The name of a channel in `channels`.}
  shorten: {type: bool, default: true, doc: "If false, only the markup changes."}
  revise: {type: bool, default: false, doc: Ask the model to shorten a reply that is too long.}
  whole: {type: bool, default: false, doc: Bring back a draft that `chunk` has hidden for want of a fold.}
  to_limit: {type: bool, default: session.used_tools, doc: "Pass the ideal length rather than cut, as a report of work must."}
  also: {type: message, default: "", doc: Opens the line that names what did not fit. Without it that is only counted.}
  code: {type: message, default: "", doc: What that line calls a block of code.}
  offer: {type: bool, default: false, doc: End a shortened chat message by saying how to get the rest.}
  channels: {type: table, format: channels, file: tables/channels.yaml, doc: The limits and markups.}
  scoring: {type: table, format: scoring, file: tables/scoring.yaml, doc: The built-in scorer's weights.}
  reading: {type: table, format: reading, file: tables/reading.yaml, doc: The cues that the scorer reads.}
  cues: {type: table, format: runnable, file: tables/runnable.yaml, doc: How steps are recognised.}
