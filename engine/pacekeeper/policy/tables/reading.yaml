# The cues, amounts and wording of `lead`, `chunk` and `fit`. See policies/tables/reading.yaml,
# from which any key that is left out comes.
wording:
  type: dict
  valuesrules:
    type: dict
    schema:
      letters: &text {type: string, empty: false}
      fold: *text
      more: *text
      goes_on: *text
      not_shown: *text
      joiner: *text
      items: &forms {type: list, minlength: 1, maxlength: 2, schema: *text}
      steps: *forms
      rows: *forms
      parts: *forms
      paragraphs: *forms
      lists: *forms
      other_lists: *forms
      tables: *forms
      code_lines: *forms
      formulas: *forms
      text_in_fold: *text
      code_whole: *text
      longer: *text
      from_reply: *text
      common: {type: list, schema: *text}
amounts:
  type: dict
  schema:
    opening_sentences: &amount {type: number, min: 0}
    telling_words: *amount
    bare_words: *amount
    head_words: *amount
    bullet_words: *amount
    note_words: *amount
    name_words: *amount
    naming_words: *amount
    wrap_from: *amount
    verse_lines: *amount
    verse_chars: *amount
    takeaway_words: *amount
    catch_words: *amount
    catch_points: *amount
    channel_catches: *amount
    catch_blocks: *amount
    edge_blocks: *amount
    case_sentences: *amount
    doubt_words: *amount
    own_case_words: *amount
    kept_share: *amount
    least_share: *amount
    look_ahead_chars: *amount
    program_share: *amount
    label_share: *amount
    letter_share: *amount
    common_share: *amount
    telling_signs: *amount
    prompt_share: *amount
    few_words: *amount
    known_share: *amount
    small_count: *amount
request: *text
fit_request: *text
rule_request: *text
prompts:
  type: dict
  schema:
    calculate: &cues {type: list, schema: *text}
    compose: *cues
    piece: *cues
    polar: *cues
    open: *cues
    favour: *cues
    tell: *cues
    rating: *cues
    review: *cues
    translate: *cues
    own_case: *cues
    hearsay: *cues
    program: *cues
cues:
  type: dict
  schema:
    interjection: *cues
    affirms: *cues
    rates: *cues
    sums_up: *cues
    preamble: *cues
    closer: *cues
    wrap_up: *cues
    announcement: *cues
    handover: *cues
    verdict: *cues
    answer: *cues
    finding: *cues
    recommendation: *cues
    choice: *cues
    summary: *cues
    solving: *cues
    consequence: *cues
    refusal: *cues
    working: *cues
    hollow: *cues
    background: *cues
    refers_back: *cues
    apparent: *cues
    hearsay: *cues
    depends: *cues
    counterexample: *cues
    mended: *cues
    objection: *cues
    condition: *cues
    reversal: *cues
    correction: *cues
    retraction: *cues
    dangling: *cues
    self_contained: *cues
    continues: *cues
    request: *cues
    addressed: *cues
    choosing: *cues
    option: *cues
    options: *cues
    denied: *cues
    supposed: *cues
    tests_pass: *cues
    passing: *cues
    all_pass: *cues
    some_pass: *cues
    unclaimed: *cues
    trouble: *cues
    generic: *cues
    salutation: *cues
points: {type: dict, valuesrules: {type: number}}
signs:
  type: dict
  schema:
    person: *cues
    negation: *cues
    extent: *cues
    reason: *cues
    order: *cues
    note: *cues
    modal: *cues
    offer: *cues
    lest: *cues
    loss: *cues
    cost: *cues
    deadline: *cues
    comfort: *cues
alarms:
  type: dict
  schema:
    warning: *cues
    failure: *cues
    caveat: *cues
    action: *cues
    awaits: *cues
words:
  type: dict
  schema:
    filler: *cues
    foreign: *cues
    foreign_letters: *cues
    lead_ins: *cues
    units: *cues
    numbers: *cues
    wrap_before: *cues
