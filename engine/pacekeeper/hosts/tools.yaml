# The tools that `pacekeeper mcp` offers, and how each maps to the packs.
#
# A tool does one of three things:
#   rows     lists the entries of a table, each with the fields under `result`
#   events   sends events to the session, in order, after beginning a new one if `restart` is true.
#            Each has the `name` of an event, or is a `step` of the turn.
#   neither  reads the session, which changes no state
# One with `needs_rules_for` is offered only if a loaded pack has rules for that event.
#
# A value is named by where it comes from:
#   args.NAME      an argument
#   outcome.NAME   of the last event; `instructions` and `fired` are those of all the events
#   fact.KEY       a fact, var or input of a pack, or null if it is empty
#   clock.NAME     now, weekday, minutes, and the ISO durations length and quiet
#   row.NAME       a field of a table's entry, or its `key`

instructions: >-
  You have no clock of your own. Call mark_session_start when the user says what they are here to
  do, get_time_context when the time matters, and request_break_if_needed every few turns. The load
  tools return a working state for you to take on.

# Added to a profile that lacks them. The second list only lends its facts, and shapes nothing.
packs: [states]
packs_to_read: [answer_first]

# In place of the packs' own defaults. The server hears of few prompts, so an hour's silence is no
# sign that the user has left.
params:
  session.new_session_minutes: 360
ends_after: session.new_session_minutes

# In place of a result that is an empty text, while Pacekeeper is switched off.
if_off: The user has switched Pacekeeper off, so nothing was loaded.

tools:
  list_focus_states:
    doc: List the focus states, which are working modes for one kind of task.
    rows: &focus_states {table: states.library, section: states, only: {type: focus}}
    result:
      states: {state_name: row.key, name: row.name, seed: row.seed, tokens: row.core_tokens}

  list_personalities_available:
    doc: List the personalities, with the size of each tier in tokens.
    rows: &personalities {table: states.library, section: states, except: {type: focus}}
    result:
      personalities:
        personality_name: row.key
        name: row.name
        seed: row.seed
        core_tokens: row.core_tokens
        rich_tokens: row.rich_tokens

  load_focus:
    doc: Load a focus state. Work in the state that the returned text describes.
    args:
      state_name: {type: text, rows: *focus_states, doc: A state_name from list_focus_states.}
    events:
      - {name: load_state, inputs: {use_state: args.state_name}, with: {tier: auto}}
    result: outcome.instructions

  load_personality:
    doc: Load a personality. Take on the character that the returned text describes.
    args:
      personality_name:
        type: text
        rows: *personalities
        doc: A personality_name from list_personalities_available.
      scope:
        type: text
        one_of: [full, core, rich]
        default: full
        doc: core for brief work, full for a long conversation, rich to add depth to a loaded core.
    events:
      - {name: load_state, inputs: {use_state: args.personality_name, tier: args.scope}}
    result: outcome.instructions
    if_empty: This personality has no rich tier, or the token budget has no room for it.

  mark_session_start:
    doc: Start the session clock afresh, and record what the user is here to do.
    args:
      intent: {type: text, doc: "The user's purpose, in their own words and on one line."}
    restart: true
    events:
      - {name: prompt, text: args.intent, inputs: {intent: args.intent}}
    result: {intent: args.intent, started_at: clock.now, instructions: outcome.instructions}

  get_time_context:
    doc: >-
      Read the local time and the session clock. The durations are ISO 8601, and PT0S if no session
      is running. The last prompt is the last call of mark_session_start or shape_reply.
    result:
      now: clock.now
      day_of_week: clock.weekday
      time_since_last_prompt: clock.quiet
      current_session_length: clock.length

  request_break_if_needed:
    doc: >-
      Ask whether the session has reached a threshold. The answer is null if not. Otherwise tell the
      user the time elapsed, their own intent and the suggested action, as plain data.
    args:
      threshold_minutes:
        type: number
        min: 0
        default_fact: answer_first.threshold
        default: null
        doc: The session length at which a break is due. The default is the user's own for today.
    null_until: {value: clock.minutes, reaches: args.threshold_minutes}
    result:
      elapsed: clock.length
      prior_intent: fact.session.intent
      suggested_action: fact.answer_first.action
      threshold_minutes: args.threshold_minutes

  shape_reply:
    doc: >-
      Shape a draft reply as the user's profile asks. Show the user `text` exactly as it is, and
      follow `instructions` in later drafts. Each call counts as one turn. If `revision` is not
      empty, first do as it asks and give your answer and `reply_id` to revise_reply.
    args:
      draft: {type: text, long: true, doc: "The reply that you would have given, in Markdown."}
      prompt: {type: text, long: true, default: "", doc: What the user asked.}
      channel: {type: text, default: null, doc: "Where it will be shown, such as terminal or slack."}
      used_tools: {type: bool, default: null, doc: True if the draft reports work that you did with other tools.}
    events:
      - {step: prompt, text: args.prompt, inputs: {channel: args.channel, used_tools: args.used_tools}}
      - {step: message, text: args.draft}
    result:
      text: outcome.text
      messages: outcome.messages
      hidden: outcome.hidden
      instructions: outcome.instructions
      fired: outcome.fired
      revision: outcome.brief_revision
      reply_id: outcome.reply_id

  revise_reply:
    doc: >-
      Answer the `revision` of a shape_reply, once. Show the user this `text` in place of
      that one. It is the same turn.
    args:
      answer: {type: text, long: true, doc: What `revision` asked you to write.}
      reply_id: {type: text, default: "", doc: "As shape_reply gave it. Without it, the latest reply is meant."}
    events:
      - {step: revision, text: args.answer}
    result:
      text: outcome.text
      messages: outcome.messages
      hidden: outcome.hidden

  check_tool_call:
    doc: >-
      Ask whether the user's rules allow a call of another tool. If `requests` holds deny_tool, do not
      make the call. Either way, follow `instructions`, and show the user any `text`.
    needs_rules_for: tool
    args:
      tool: {type: text, doc: The tool's name.}
      tool_input: {type: text, long: true, default: "", doc: "Its command, or its arguments as JSON."}
    events:
      - {step: tool, text: args.tool, inputs: {tool_input: args.tool_input}}
    result: {text: outcome.text, requests: outcome.requests, instructions: outcome.instructions, fired: outcome.fired}
