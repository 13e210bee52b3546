"""A policy's messages shown below other output, for `pacekeeper run` and `hosts.sidecar`.

`pacekeeper run` imports all but cues and worker before it starts its command, so those import
nothing slow at the top: no evaluator, dataclasses, JSON or tables of widths.
"""

TICK_SECONDS = 0.25
