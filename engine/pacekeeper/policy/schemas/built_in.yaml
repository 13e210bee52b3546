# The names and functions that every expression may use, with their types.

names:
  now: time
  event: text
  prompt: text
  reply: text
  text: text
  has_hidden: bool
  session.minutes: number
  session.turn: number
  session.idle_minutes: number
  session.clock_verified: bool
  session.intent: text
  session.language: text
  session.on_break: bool
  session.all_turns: number
  session.last_intent: text
  session.unattended: bool
  session.switched_off: bool
  session.soft_break: bool
  session.withholding: bool
  session.running: bool
  session.protected: bool
  session.used_tools: bool
  session.waited_seconds: number
  session.away_minutes: number
  session.day_minutes: number
  session.just_rested: bool
  session.tool: text
  session.tool_kind: text
  session.tool_input: text

# decide/functions.py has what they do. With `repeats`, the last argument may be given many times.
# One that gives `any` takes a default after its arguments, and gives that type.
functions:
  abs: {takes: [number], gives: number}
  ceil: {takes: [number], gives: number}
  floor: {takes: [number], gives: number}
  round: {takes: [number], gives: number}
  min: {takes: [number, number], gives: number, repeats: true}
  max: {takes: [number, number], gives: number, repeats: true}
  random_between: {takes: [number, number], gives: number}
  minutes_since: {takes: [time], gives: number}
  seconds_since: {takes: [time], gives: number}
  time_between: {takes: [time_of_day, time_of_day, zone], gives: bool}
  window: {takes: [table, zone], gives: text}
  weekday: {takes: [zone], gives: text}
  date: {takes: [zone], gives: text}
  time_of_day: {takes: [zone], gives: text}
  minutes_until: {takes: [text, zone], gives: number}
  runs: {takes: [words], gives: bool, reads_call: true}
  argument: {takes: [text], gives: text, reads_call: true}
  repeats: {takes: [amount, share], gives: number}
  count: {takes: [text, words], gives: number}
  count_different: {takes: [text, words], gives: number}
  found: {takes: [text, words], gives: text}
  join: {takes: [text, text], gives: text, repeats: true}
  prose: {takes: [text], gives: text}
  number_in: {takes: [text], gives: number}
  largest_in: {takes: [text], gives: number}
  contains: {takes: [text, words], gives: bool}
  includes: {takes: [text, words], gives: bool}
  opens_with: {takes: [text, words], gives: bool}
  equals: {takes: [text, words], gives: bool}
  says_only: {takes: [text, words, words], gives: bool, repeats: true}
  length: {takes: [sized], gives: number}
  word_count: {takes: [text], gives: number}
  show: {takes: [number], gives: text}
  duration: {takes: [number], gives: text}
  clip: {takes: [text, number], gives: text}
  line_count: {takes: [text], gives: number}
  is_json: {takes: [text], gives: bool}
  has: {takes: [table, text], gives: bool, repeats: true}
  lookup: {takes: [table, text], gives: any, repeats: true}

# Arguments that have to meet more than a type. A constant is checked at load.
constraints:
  zone: {type: text, format: timezone}
  time_of_day: {type: text, format: time_of_day}
  amount: {type: number, min: 0}
  share: {type: number, min: 0, max: 1}

# Arguments that may be of several types.
unions:
  words: [texts, text]
  sized: [text, texts, numbers]
