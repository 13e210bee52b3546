# Policy tests, version 1, as Cerberus schemas, in the manner of policy/schemas/language.yaml.

file:
  version: {type: integer, required: true, allowed: [1], meta: {doc: The format's version.}}
  <<: &setup
    profile: {type: string, meta: {doc: "A shipped profile, or a path from this file."}}
    policies:
      type: list
      schema: {type: string, empty: false}
      meta: {doc: "Packs to load in place of the profile's list."}
    params:
      type: dict
      valuesrules: {type: dict}
      meta: {doc: "New values for params, by pack."}
    start: {type: string, meta: {doc: "When each session starts, such as 2026-01-05T09:00:00Z."}}
  tests: {type: list, required: true, empty: false, meta: {doc: The tests., each: [test]}}

test:
  name: {type: string, required: true, empty: false, meta: {doc: What the test shows.}}
  <<: *setup
  steps:
    type: list
    empty: false
    meta: {doc: "What happens in one fresh session, in order.", each: [step]}
  transcripts:
    type: [list, string]
    empty: false
    schema: {type: string, empty: false}
    meta: {doc: "Files, folders or globs to replay in place of steps, from this file."}
  layout: {type: string, empty: false, meta: {doc: A file of layouts for those transcripts.}}
  when: {type: dict, meta: {doc: Which of their turns to check. Without it all are., is: expectation}}
  expect: {type: dict, meta: {doc: What must come of each such turn., is: expectation}}

step:
  minutes:
    type: number
    min: 0
    max: 1000000
    meta: {doc: How long the session has run by this step.}
  wait: {type: string, meta: {doc: "A pause just before this step, such as 10s, 15m or 2h."}}
  prompt: {type: string, meta: {doc: What the user writes.}}
  reply: {type: string, meta: {doc: The model's draft.}}
  revised: {type: string, meta: {doc: The model's answer when it is asked to revise that draft.}}
  event: {type: string, empty: false, meta: {doc: "Any other event, such as status or tick."}}
  text: {type: string, meta: {doc: That event's text.}}
  tool: {type: string, empty: false, meta: {doc: "A tool that the agent is about to use, such as Bash."}}
  tool_input: {type: [string, dict], meta: {doc: "That tool's arguments, or a shell tool's command."}}
  inputs: {type: dict, meta: {doc: "What the host passes, such as intent or channel."}}
  repeat:
    type: integer
    min: 1
    max: 1000
    meta: {doc: "Take the step this many times, and check the last."}
  expect: {type: dict, meta: {doc: What must come of the step., is: expectation}}

expectation:
  fired:
    <<: &names {type: [list, string], schema: {type: string}}
    meta: {doc: Rules and transitions that must fire. Others may too.}
  not_fired: {<<: *names, meta: {doc: Rules and transitions that must not fire.}}
  text:
    type: [string, dict]
    meta: {doc: "What the user sees: all of it, or tests of it.", is: match}
  prompt: {type: [string, dict], meta: {doc: The prompt as the model gets it., is: match}}
  instructions: {type: [string, dict], meta: {doc: What the model is told., is: match}}
  hidden: {type: [string, dict], meta: {doc: What was withheld or did not fit., is: match}}
  revision:
    type: [boolean, string, dict]
    meta: {doc: "Whether the model is asked to revise the draft, or tests of the request.", is: match}
  unchanged: {type: boolean, meta: {doc: Whether the user sees the draft exactly as it was.}}
  flagged: {<<: *names, meta: {doc: All the phrases that are flagged in the draft.}}
  requests: {<<: *names, meta: {doc: All that is asked of the host.}}
  facts: {type: dict, meta: {doc: "Values as the rules saw them, such as touch_grass.state."}}

match:
  contains:
    <<: &texts {type: [list, string], empty: false, schema: {type: string, empty: false}}
    meta: {doc: Text that must be there.}
  lacks: {<<: *texts, meta: {doc: "Text that must not be there, in any letter case."}}
  starts_with: {type: string, empty: false, meta: {doc: How it must begin.}}
  ends_with: {type: string, empty: false, meta: {doc: How it must end.}}
  max_chars: {type: integer, min: 0, meta: {doc: Its greatest length.}}
