# What the compiler and `check` say of common slips. In a list, the first `cue` that is found wins.

# The cue is looked for in an expression that cannot be read.
expression:
  - {cue: '&&|\|\||!(?!=)', hint: "Write 'and', 'or' and 'not' as words."}
  - {cue: '=[<>]', hint: "Write >= or <=."}
  - {cue: '(?<![=!<>])=(?!=)', hint: "Compare with ==, not =."}
  - {cue: '\b(AND|OR|NOT|And|Or|Not)\b', hint: "Write 'and', 'or' and 'not' in lower case."}
  - {cue: '[“”‘’]', hint: 'Use straight quotes: "text".'}
  - {cue: '\d\s*(h|hrs?|hours?)\b', hint: "Numbers take no unit. Count in minutes: 120, not 2 hours."}
  - {cue: '\d\s*[a-z]+$', hint: "Numbers take no unit: write 90, not 90 minutes."}
  - {cue: '', hint: "An expression looks like: session.minutes >= 30 and not quiet"}

# The cue is looked for in the name of a function whose text is compared with < or >.
order:
  - {cue: ^date$, hint: 'Test for one with ==, or for several with in ["2026-12-24", "2026-12-25"].'}
  - {cue: ^time_of_day$, hint: 'For a span of the day, write time_between("09:00", "17:00", "").'}
  - {cue: '', hint: 'Test for one text with ==, or for several with in ["one", "two"].'}

# The cue is looked for in the reason why a pattern cannot be used.
pattern_error:
  - {cue: 'too l|longer', hint: Split it into shorter patterns.}
  - cue: no text
    hint: "Something must be there: write + in place of * or ?, and leave no side of | empty."
  - cue: 'sequence: \\[uU]'
    hint: 'Type the character itself, or write its number as \x{2014}.'
  - cue: 'missing|unexpected|repetition'
    hint: 'For a sign itself, such as * or (, write \* or \(.'
  - cue: ''
    hint: Patterns are in RE2 syntax, which has no look-around and no back-references.

# The cue is looked for in a pattern that compiles, and may miss what it was written for.
pattern:
  - cue: '^/.+/(i|g|gi|ig|gm|gim)$'
    message: the slashes and letters around this pattern are looked for as text
    hint: Leave them out. For any letter case, start with (?i).
  - cue: '(?<!\\)\\\\[wdsS][+*{]|^\\\\b'
    message: two backslashes look for a backslash in the text
    hint: In single quotes, write only one.
  - cue: '(?<!\\)\\b(\((\?:)?)?[^\W\x00-\x7f]|[^\W\x00-\x7f]\)?\\b'
    message: \b knows only ASCII, so beside this letter it finds no edge of a word
    hint: Leave out \b, or list the word under 'phrases', which match whole words in any script.
  - cue: '(^\(?|[ |)])\$( ?\\d|\d|\[0-9|\[\\d|\(\\d|\\s[*?]\\d)(?![^\[]*\](?<!\[0-9\]))'
    message: $ stands for the end of a line, so no digit can follow it
    hint: For the sign, write \$.

# Sections of a pack that an override cannot have.
not_in_override:
  params: Set these under the profile's own 'params'.
  inputs: Set these under the profile's own 'inputs'.
  machine: &transitions Put a transition under 'rules', by its id.
  transitions: *transitions

# What one entry of each section of a pack is called.
sections:
  params: param
  inputs: input
  vars: var
  messages: message
  phrases: phrase list
  patterns: pattern list
  facts: fact
  actions: named action
  tables: table
  rules: rule or transition

# What to do with an entry that nothing uses. {} stands for its name.
unused:
  params: "Use it or remove it. If only a host reads it, end this line with '# allow: unused'."
  messages: "Show it with an action, such as '- append: {}', or remove it."
  phrases: "Use it, as in '- scrub: {{phrases: {}}}', or remove it."
  other: Use it in a rule, or remove it.

# Cerberus's types and bounds, in plain words.
types:
  boolean: true or false
  dict: keys and values
  float: a number
  integer: a whole number
  list: a list
  number: a number
  string: text
bounds:
  min: must be at least {}
  max: must be at most {}
  minlength: "is too short: the least is {}"
  maxlength: "is too long: the most is {}"
