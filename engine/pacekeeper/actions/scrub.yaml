doc: >-
  Drops, replaces, deletes or flags phrases and patterns. Unless `in` says so, code, data, math,
  addresses and quotations are never reworded. On a prompt it gives `outcome.prompt`; see
  [masking](language.md#masking).
phase: scrub
events: turn
shorthand: phrases
args:
  phrases: {type: phrases, doc: The phrases or patterns to look for.}
  how:
    type: choice
    one_of: [drop_sentence, replace, delete, flag]
    default: drop_sentence
    doc: >-
      `drop_sentence` drops the sentence, or just the phrase's clause where the rest stands alone.
      A sentence that introduces a list stays, except at the reply's close. A match in a code block or in
      data is only flagged.
      `replace` puts in `with`, else a declared rewrite, else flags. `delete` takes out the match,
      with the space and punctuation that it would strand. `flag` only records it in `edits`.
      If nothing would be left of a reply, it stays as it is and the phrase is flagged, unless
      `delete` looks beyond prose.
  with:
    type: text
    optional: true
    doc: What `replace` puts in the phrase's place. `""` deletes it.
  in:
    type: choices
    one_of: [prose, code, links, quotes, all]
    default: [prose]
    doc: >-
      Where to look. `links` are also mail addresses, paths and names of files. For a secret, use
      `all` with `replace` or `delete`: it reaches data, tool calls and the model's reasoning too, and keeps JSON valid.
  where:
    type: choice
    one_of: [anywhere, opening, closing]
    default: anywhere
    doc: >-
      `opening` is the first sentence and `closing` the last, each with the unbroken run of
      sentences next to it that also hold a match. A heading over nothing else goes with the closing
      sentences. If that heading may be the answer, such as a word in bold, they are only flagged.
  rewrites:
    type: table
    format: rewrites
    file: tables/rewrites.yaml
    doc: Rewrites that keep grammar and meaning, and the words that make a clause a mere remark.
  only_remarks:
    type: bool
    default: false
    doc: Flag a sentence instead of dropping it when something of substance would go with it.
  unless_asked: {type: bool, default: false, doc: Leave a phrase that the user's prompt mentions.}
  keep: {type: text, default: "", doc: "Text that is never touched, such as a quoted intent."}
