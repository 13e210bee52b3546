# Puts the model in a focus state or gives it a personality, and keeps it there.
#
#   first prompt        the state's core, once
#   past 20 turns       a personality's rich tier too, or sooner on request, if the budget allows
#   after a compaction  the seed and the anchor words
#   after drift         the state's own way back, on the next prompt
#
# It only speaks to the model, and never changes a reply. It does nothing until a state is chosen:
# `pacekeeper states list` shows them.
version: 1
pack: states
doc: Puts the model in a focus state or gives it a personality, and keeps it there.
enabled: (current != "" or stops) and not pages

events:
  - compact # The host has summarised the conversation, so the state's text may be gone.
  - load_state # The host wants a state's text now, even if it was given before.

params:
  file:
    default: tables/states.yaml
    doc: A JSON or YAML file in the Personality Data Format, version 3 or 2.
  state: {default: "", one_of: library.states, doc: The state in which each session starts.}
  rich_turns: {default: 20, min: 0, doc: "Past this many turns, actual or expected, add the rich tier."}
  framing_tokens:
    default: 200
    min: 0
    doc: What the messages below take of a token budget, on top of the tiers.
  speak_activation:
    default: false
    doc: The model says the activation narrative aloud. Otherwise it says it to itself.

inputs:
  use_state:
    default: ""
    one_of: library.states
    remember: true
    doc: A state for the rest of this session, in place of the param.
  tier:
    default: auto
    one_of: [auto, core, rich, full]
    remember: true
    doc: rich or full asks for the rich tier. core keeps it out until the user asks.
  expected_turns: {default: 0, min: 0, remember: true, doc: How long the host expects this to run.}
  token_budget:
    default: 1000000
    min: 0
    remember: true
    doc: The most tokens that the state may take. The core is given whatever this says.
  drift: {default: false, doc: The host has seen the model drift out of its state.}
  parameters: {default: "", doc: 'New values for the state''s parameters, as "NAME=0.8, OTHER=0.2".'}

vars:
  loaded: "" # The state whose core the model has been given.
  rich_given: false
  rich_owed: false # The user asked for the rich tier, and the budget did not allow it.
  tuned: "" # The last `parameters` that the model was told of.
  drifted: false
  recovering: false # The way back has been sent. Only a reply shows that a model got it.
  reported_turn: 0 # The last turn whose prompt came with a drift report.
  compacted: false # The tiers may be gone from the model's context.
  reseed_owed: false

tables:
  library: {file: file, format: states}
  wording: {file: tables/state_labels.yaml, format: labels}

phrases:
  rich_requests:
    - full personality
    - whole personality
    - full persona
    - rich tier
    - rich personality
  # With one of these, the prompt is no request.
  rich_refusals:
    - don't load
    - dont load
    - do not load
    - don't need the full
    - don't want the full
    - don't use the full
    - dont need the full
    - dont want the full
    - dont use the full
    - do not need the full
    - do not want the full
    - do not use the full
    - not the full
    - no need for the full
    - without the full
    - without the rich
    - skip the full
    - skip the rich
  # These may stand in a prompt that tunes a parameter.
  padding: [please, the]
  # As in the session pack. Such a prompt is answered without the model, so nothing is spent on it.
  more: [more, show more, show me more]
  courtesy: [please, pls, plz, thanks, thx, thank you, ok, okay]

patterns:
  # "set step size to 0.5" or "STEP_SIZE=0.5", as the whole prompt.
  tuning: ['(?i)\A\s*(please )?((set|tune) [\pL_ ]+ to |(set )?[\pL_]+ ?= ?)-?(\d*\.)?\d+(,? please)?[.!]?\s*\z']

facts:
  current: '"" if session.switched_off else use_state if use_state != "" else state'
  stops: event == "prompt" and session.switched_off and loaded != ""
  pages: event == "prompt" and has_hidden and not session.withholding and says_only(prompt, more, courtesy)
  name: lookup(library, "states", current, "name", "")
  rich_tokens: lookup(library, "states", current, "rich_tokens", 0)
  full_tokens: lookup(library, "states", current, "core_tokens", 0) + rich_tokens + framing_tokens
  affordable: full_tokens <= token_budget

  user_asks: rich_tokens > 0 and contains(prompt, rich_requests) and not contains(prompt, rich_refusals)
  sustained: tier != "core" and max(session.turn, expected_turns) > rich_turns
  host_asks: tier in ["rich", "full"]
  # A compaction leaves only the seed, so a request for the whole personality starts again.
  starts: loaded != current or (compacted and user_asks)
  wants_rich: rich_tokens > 0 and (user_asks or host_asks or sustained or (rich_owed and not starts))

  # The user tunes a parameter. With more words, "set the guidance timeout to 5" is about code.
  said: found(prompt, lookup(library, "states", current, "dial_names", []))
  tunes: >-
    event == "prompt" and contains(prompt, tuning) and said != ""
    and word_count(prompt) <= word_count(said) + 3 + count(prompt, padding)
  dial: lookup(library, "states", current, "dials", said, "name", "")
  wanted: number_in(prompt)
  low: lookup(library, "states", current, "dials", said, "low", wanted)
  high: lookup(library, "states", current, "dials", said, "high", wanted)
  in_range: low <= wanted <= high

  # Values outlast a compaction, but not a change of state.
  kept_values: tuned if loaded == current else ""
  values: >-
    join(parameters, ",", dial, "=", show(wanted)) if tunes and in_range
    else parameters if parameters != ""
    else kept_values
  slipped: >-
    contains(reply, lookup(library, "states", current, "unwanted", []))
    or opens_with(reply, lookup(library, "states", current, "unwanted_openers", []))

messages:
  changeover:
    - when: loaded != "" and loaded != current
      text: "Set aside the state that you were given before. "
    - text: ""
  core_opening: >-
    # {name}


    {changeover}Work in the state below for the rest of this conversation. It shapes how you think and
    how you sound. Other instructions on length and format still hold, and health and safety come first.
  activation:
    - when: speak_activation
      text: Begin your next reply by speaking the activation narrative in the first person.
    - text: Say the activation narrative to yourself in the first person. Do not recite it to the user.
  core_closing: >-
    {activation}
    As you go, watch for the signs of drift, and take the way back when you see one. If this
    conversation is ever summarised, keep the seed and the anchor words in the summary.
  rich_opening: >-
    # {name}, in depth


    This adds to the state that you are in. Draw on it where it fits, without announcing it.
  rich_refused: >-
    The user asked for your full personality, and there is no room for it in the token budget.
    Say so in one sentence, and carry on as you are.
  reseed: >-
    The conversation has been summarised. You are still in the state "{name}". Take it up again
    from its seed and anchor words, without remarking on it.
  recovery: >-
    You have drifted from the state "{name}". Come back to it before you answer, without
    remarking on it.
  new_values: >-
    These parameters of the state "{name}" have been set. Work to these values, not the defaults.
  user_tuned: The user's message has set {dial} to {wanted}. Confirm that in one short sentence.
  out_of_range: >-
    The user tried to set {dial} to {wanted}, but it goes from {low} to {high}, so it has not
    changed. Say so in one sentence, and carry on as you are.

actions:
  give_core:
    - inject:
        table: library
        section: states
        entry: current
        labels: wording
        fields: [core]
        before: core_opening
        after: core_closing
        afresh: true
    - set: {loaded: current, tuned: values, rich_given: false, rich_owed: false}
    - set: {drifted: false, compacted: false, reseed_owed: false}
  give_rich:
    - inject:
        table: library
        section: states
        entry: current
        labels: wording
        fields: [rich]
        before: rich_opening
    - set: {rich_given: true, rich_owed: false}
  give_seed:
    - inject:
        table: library
        section: states
        entry: current
        labels: wording
        fields: [seed, core.activation.anchor_tokens]
        before: reseed
        lasting: false
  give_values:
    - inject:
        table: library
        section: states
        entry: current
        labels: wording
        fields: [core.parameters]
        values: values
        before: new_values
    - set: {tuned: values}
  give_way_back:
    - inject:
        table: library
        section: states
        entry: current
        labels: wording
        fields: [recovery]
        before: recovery
        lasting: false

rules:
  prompt:
    - id: set_aside
      doc: While Pacekeeper is off, no state holds. It is given again afterwards.
      when: stops
      then:
        - inject: {table: library, section: states, entry: current, afresh: true}
        - instruct: changeover
        - set: {loaded: ""}
    - id: core
      doc: Gives the model the state's core, once.
      when: starts and not stops
      then:
        - do: give_core
    - id: reseed_prompt
      doc: Repeats the seed, since many hosts can speak to the model only with a prompt.
      when: reseed_owed and not starts
      then:
        - do: give_seed
        - set: {reseed_owed: false}
    - first:
        - id: rich
          doc: Adds the rich tier, on request or in a long conversation.
          when: wants_rich and (starts or not rich_given) and affordable
          then:
            - do: give_rich
        - id: over_budget
          doc: The user asked for the rich tier, and it has to wait for a larger budget.
          when: user_asks and (starts or not rich_given)
          then:
            - instruct: rich_refused
            - set: {rich_owed: true}
    - id: tune
      doc: Tells the model the parameters' values when they change, or when it may have lost them.
      when: not stops and values != "" and (values != tuned or starts or reseed_owed)
      then:
        - do: give_values
    - id: tuned_in_chat
      doc: The user has set a parameter.
      when: tunes and in_range
      then:
        - instruct: user_tuned
    - id: refuse_value
      doc: The user's value is outside the parameter's range.
      when: tunes and not in_range
      then:
        - instruct: out_of_range
    - id: recover
      doc: After drift, gives the model the state's own way back.
      when: (drifted or drift) and not starts
      then:
        - do: give_way_back
        - set: {recovering: true}
    - id: note_report
      doc: A prompt's inputs hold for its reply too, and one report must not count twice.
      when: drift
      then:
        - set: {reported_turn: session.turn}

  reply:
    - id: recovered
      when: recovering
      then:
        - set: {drifted: false, recovering: false}
    - id: slip
      doc: The reply used wording that the state's anti-patterns quote.
      when: slipped
      then:
        - set: {drifted: true}
    - id: reported
      doc: The host says that this reply drifted.
      when: drift and reported_turn != session.turn
      then:
        - set: {drifted: true}

  compact:
    - id: reseed
      doc: Gives the model the seed and the anchor words.
      then:
        - do: give_seed
        - set: {compacted: true, reseed_owed: true}

  load_state:
    - id: load_core
      doc: Gives the core, unless only the rich tier was asked for.
      when: tier != "rich"
      then:
        - do: give_core
    - id: load_rich
      doc: Gives the rich tier, if it was asked for and the budget allows.
      when: rich_tokens > 0 and host_asks and affordable
      then:
        - do: give_rich
    - id: load_values
      doc: Gives the parameters' values.
      when: values != "" and tier != "rich"
      then:
        - do: give_values
