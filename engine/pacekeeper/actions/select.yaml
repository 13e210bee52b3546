doc: Drops the reply's low-scored items and puts the rest in order of score.
phase: select
once: true
args:
  scores:
    type: numbers
    default: []
    doc: From 0 to 10, one for each top-level list item, or else each section, or else each paragraph.
  threshold: {type: number, default: 4, doc: An item below this goes unless nothing else would stay.}
  min_items: {type: number, default: 4, doc: "With fewer items than this, only zeros go."}
  request:
    type: message
    default: ""
    doc: With no scores, the writer gets this message, then the items.
  revise: {type: bool, default: false, doc: "With no writer, ask the model, as the turn's one revision."}
  empty: {type: message, default: "", doc: Said if nothing is left. Without it the reply then stays.}
  gap: {type: message, default: "", doc: "Added if a step goes, or an item of a list that the reply refers to by place."}
  cues: {type: table, format: runnable, file: tables/runnable.yaml, doc: How steps are recognised.}
  reading: {type: table, format: reading, file: tables/reading.yaml, doc: The cues for what must be seen.}
