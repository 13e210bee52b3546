doc: Hides whatever can be run or followed as it stands, and lets concepts, warnings, bad news and help in an emergency pass.
phase: withhold
shorthand: kinds
args:
  kinds:
    type: choices
    one_of: [code, commands, steps, pseudocode]
    default: [code, commands, steps, pseudocode]
    doc: What to withhold.
  cues: {type: table, format: runnable, file: tables/runnable.yaml, doc: How each kind is recognised.}
  reading: {type: table, format: reading, file: tables/reading.yaml, doc: The cues for what must be seen.}
  only_work: {type: bool, default: false, doc: "Withhold steps only if the turn has code, a path or a technical term."}
  more: {type: bool, default: true, doc: 'Whether a prompt of "more" outside a break brings it back.'}
  heading: {type: message, default: "", doc: 'Heads what this reply hid, when "more" brings it back.'}
  notice: {type: message, default: "", doc: Ends the reply when something was withheld from it.}
