# Drops low-value items from a reply and makes it fit the channel that delivers it.
# On the default channel, with no scores, a reply streams through untouched.
version: 1
pack: smart_output
doc: Scores and filters a reply's items, and fits it to its channel.
never: [withhold]

params:
  self_reflect:
    default: true
    profile: smart_output.self_reflect
    doc: Drop and re-rank items by their scores.
  score_threshold:
    default: 4
    min: 0
    max: 10
    profile: smart_output.score_threshold
    doc: An item scored below this goes, unless nothing else would stay.
  min_items_for_scoring:
    default: 4
    min: 1
    profile: smart_output.min_items_for_scoring
    doc: With fewer items than this, only those scored 0 go.
  writer_scores:
    default: limited
    one_of: [never, limited, always]
    doc: When a writer, or the model under `revise_scores`, is asked for scores. `limited` is on channels with a limit.
  compress:
    default: true
    profile: smart_output.compress
    doc: Keep replies within the channel's limit.
  revise:
    default: false
    doc: Ask the model to shorten a reply that is too long for its channel. This costs tokens.
  revise_scores:
    default: false
    doc: With no writer, ask the model for scores. This costs tokens, and is the turn's one revision.
  untouched_kinds:
    default: [urgent, heartbeat, ops, reflection]
    doc: A reply of one of these kinds is never shortened. It still gets its channel's markup.
  channels_file:
    default: tables/channels.yaml
    profile: smart_output.channels_file
    doc: The channels, with their limits and markup.
  scoring_file: {default: tables/scoring.yaml, doc: The weights of the built-in scorer.}

  # The rest are read by pacekeeper.pipeline.
  # allow: unused
  chain:
    default: true
    profile: smart_output.chain
    doc: Hand the next stage a summary instead of the raw output.
  review_after_stages: {default: 3, min: 1, doc: A chain stops for review after this many stages.}
  summary_points: {default: 7, min: 1, doc: The most points in a stage's summary. Warnings come on top.}
  asymmetric_context:
    default: true
    profile: smart_output.asymmetric_context
    doc: Take more context from before an event than from after it.
  context_ratio:
    default: 3
    min: 0
    profile: smart_output.context_ratio
    doc: How many times as much is taken from before as from after.

inputs:
  channel: {default: markdown, one_of: channels.channels, doc: Where the reply will be delivered.}
  kind: {default: "", doc: "What sort of reply this is, such as urgent."}
  scores: {default: [], type: numbers, min: 0, max: 10, doc: One score for each top-level item.}

vars:
  last_channel: markdown

tables:
  channels: {file: channels_file, format: channels}
  scoring: {file: scoring_file, format: scoring}

phrases:
  # Keep these two the same as the session pack's lists.
  more: [more, show more, show me more]
  courtesy: [please, pls, plz, thanks, thx, thank you, ok, okay]
  everything:
    - show me everything
    - show everything
    - give me everything
    - tell me everything
    - send me everything
    - send everything
    - list everything
    - include everything
    - i want everything
    - i need everything
    - want to see everything
    - everything please
    - everything, please
    - full list
    - complete list
    - entire list
    - whole list
    - list them all
    - show them all
    - leave nothing out
    - don't leave anything out
    - do not leave anything out
    - don't shorten
    - do not shorten
    - don't truncate
    - do not truncate
    - unabridged
    - full answer this time
    - give me the full answer
    - give me the long version
    - give me the whole thing
    - list all of them
    - dont shorten
  # These are common in pasted text, so they count only at the start of a prompt.
  everything_openers: [list all, show all, show me all, give me all, please list all,
    send me all, tell me all, i want to see all, can you list all, could you list all, can you show me all,
    could you show me all]
  just_everything: [everything, all of it, all of them, all, full answer, the full answer, full answer please,
    everything pls]
  not_everything:
    - not the full list
    - not the whole list
    - no need for the full list
    - no need to list
    - i have the full list
    - here is the full list
    - here's the full list

patterns:
  declines_everything:
    - '(?i)\b(don[’'']?t|do not) (need|want( to see)?|list|(show|give|tell|send)( me)?) (everything|the (full|whole|complete|entire|long))\b'

facts:
  limit: lookup(channels, "channels", channel, "limit", 0)
  ideal: lookup(channels, "channels", channel, "ideal", 0)
  aim: ideal if ideal > 0 else limit
  own_markup: lookup(channels, "channels", channel, "markup", "markdown") != "markdown"
  shows_folds: lookup(channels, "channels", channel, "folds", true)
  has_scores: length(scores) > 0
  writer_may_score: writer_scores == "always" or (writer_scores == "limited" and limit > 0)
  applies: >-
    (limit > 0 or own_markup or has_scores or writer_may_score)
    and kind not in untouched_kinds and not session.switched_off
  asks_for_everything: >-
    (contains(prompt, everything) or opens_with(prompt, everything_openers) or equals(prompt, just_everything))
    and not contains(prompt, not_everything) and not contains(prompt, declines_everything)
  wants_everything: applies and asks_for_everything
  shortens: compress and limit > 0 and not wants_everything
  more_channel: last_channel if channel == "markdown" else channel

messages:
  also: "Also:"
  code: the code
  left_out: 'Part of this list is left out. Say "more" to see it.'
  nothing_left: Nothing relevant to report.
  keep_short: >-
    This reply is sent over {channel}. Aim for {aim} characters or fewer,
    and never pass {limit}. Put what is new and most important first. Use simple Markdown, with no
    tables or HTML. Keep failures, what you did not verify, required actions and questions.
    The limit does not hold where health or safety is at stake.
  reflect: >-
    If you list {min_items_for_scoring} or more items, silently score each from 0 to 10 for relevance,
    accuracy and value. Leave out those under {score_threshold}, and put the best first unless they
    are steps. Never leave out a failure, a warning, or what bears on health or safety.
  ask_for_scores: >-
    Below are a request and the numbered items of a reply to it. Score each item from 0 to 10 for
    relevance, accuracy and value to the person who asked. Give 0 only to an item that is wrong or
    irrelevant. Answer with one JSON list of numbers, in the items' order, and nothing else.

rules:
  prompt:
    - id: steer_length
      doc: Tells the model this turn's limits.
      when: applies and shortens and not session.protected
      then: [instruct: keep_short]
    - id: steer_items
      doc: Asks the model to score and filter its own items.
      when: >-
        self_reflect and kind not in untouched_kinds and not asks_for_everything
        and not session.switched_off and not session.protected
      then: [instruct: reflect]
    - id: fit_more
      doc: Fits the hidden text that a prompt of "more" brings back.
      when: >-
        has_hidden and more_channel != "markdown" and not session.withholding and says_only(prompt, more, courtesy)
      then:
        - fit:
            channel: more_channel
            shorten: compress and kind not in untouched_kinds
            offer: true
            channels: channels
            scoring: scoring
  reply:
    - id: select
      doc: Drops low-scored items and puts the best first.
      # In a break, items have been withheld, so the scores no longer line up with them.
      when: >-
        applies and self_reflect and (has_scores or writer_may_score)
        and not wants_everything and not session.withholding
      then:
        - select:
            scores: scores
            threshold: score_threshold
            min_items: min_items_for_scoring
            request: ask_for_scores
            revise: revise_scores
            empty: nothing_left
            gap: left_out
    - id: fit
      doc: Writes the reply in the channel's markup, within its limit.
      when: applies and (shortens or own_markup)
      then:
        - fit:
            channel: channel
            shorten: shortens
            revise: revise
            whole: wants_everything
            also: also
            code: code
            offer: not session.withholding
            channels: channels
            scoring: scoring
    - id: convert
      doc: Writes any other reply in the channel's markup, at its full length.
      when: >-
        (limit > 0 or own_markup or not shows_folds) and not (applies and (shortens or own_markup))
      then:
        - fit: {channel: channel, shorten: false, channels: channels, scoring: scoring}
    - id: note_channel
      doc: Keeps the channel for a later "more", which the host may send without one.
      when: channel != last_channel
      then:
        - set: {last_channel: channel}
