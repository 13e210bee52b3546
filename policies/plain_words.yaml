version: 1
pack: plain_words
doc: Asks for replies without flattery, closing offers, emoji, em dashes or "not X but Y".

# Each switch tells the model beforehand. Afterwards the reply is edited only where that cannot
# change what it says, and the rest is flagged.
params:
  flattery: {default: true, doc: No praise for the user's question or idea.}
  closing_offers: {default: true, doc: No offer of more help at the end.}
  emoji: {default: true, doc: No emoji.}
  em_dashes: {default: true, doc: No em dashes.}
  contrasts: {default: true, doc: 'No "not X but Y". It is only flagged, since a fix takes rewriting.'}
  edit: {default: true, doc: "If false, a reply is never changed, only flagged."}

phrases:
  # A text that the user asked for is theirs to word, so it is only flagged.
  own_text: [translat*, verbatim, word for word, proofread, poem, story, lyrics, essay, tweet, caption,
    an email, a letter, a text, a message to, roleplay, role-play, emoji*, em dash*, em-dash*, haiku, sonnet, limerick, how do i say,
    how do you say, in english, into english, my grammar, the grammar, my spelling, rephrase, übersetz*, traduc*,
    tradui*, traduz*, перевед*, 翻訳, 翻译]

# In a pattern, (?P<target>...) marks the part to change, and the rest is what must stand around it.
# An alternative with no target is an exception: what it matches is left alone.
patterns:
  praise:
    - '(?i)\b(is|was|isn[’'']t) (it|this|that) [^.!?\n]*\?|\b(?P<target>(what an? |(that|this)([’'']s| is) (such )?an? )?(really |very )?(great|good|excellent|fantastic|brilliant|fascinating|insightful|interesting|thoughtful|wonderful) (question|point|catch|observation))\b'
  # After a question, this may be the answer.
  praise_of_idea:
    - '(?i)\b(is|was|isn[’'']t) (it|this|that) [^.!?\n]*\?|\b(?P<target>(what an? |(that|this)([’'']s| is) (such )?an? )?(really |very )?(great|good|excellent|fantastic|brilliant|fascinating|interesting|wonderful) idea)\b'
  # Only at the start of a clause. In "I don't think you're completely right", the word is the point.
  overstated_agreement:
    - '(?i)(^|[^\w\s] *|\b(and|but|yes|oh|ah) )you([’'']re| are) (?P<target>absolutely|completely|totally|exactly|so) (right|correct)([^\w-]|$)'

  # Each is a whole sentence that holds nothing but the offer. One with a reservation, a reason to
  # beware, a choice to make or word of a fault says more than that.
  offers:
    - 'If you(([’'']d| would) like| want),? I (can|could) [^.!?\n]*(\b(but|(al)?though|unless|however|except|only if|cannot|not|never|why|fix|repair|resolve|still|remaining|fail\w*|errors?|bugs?|broken|wrong|risks?|problems?|(I|we) (noticed|found|saw|left|skipped))|n[’'']t)\b|(?P<target>If you(([’'']d| would) like| want),? I (can|could) [^.!?;—\n]+[.!:])(\s*$| +[A-Z])'
    - '(Please l|Just l|L)et me know if you(([’'']d| would) like| want) ([^.!?\n]*\b(or|before|instead|why|fix|repair|resolve|still|remaining|fail\w*|errors?|bugs?|broken|wrong|risks?|problems?|(I|we) (noticed|found|saw|left|skipped))|(me )?to (run|deploy|delete|drop|remove|push|merge|commit|apply|send|publish|proceed|go ahead|keep|book|reserve|order|buy|pay|cancel|renew|accept|confirm))\b|(?P<target>(Please l|Just l|L)et me know if (you have (any )?(\w+ )?questions|you need (any|more|further|help)|you([’'']d| would) like|you want|there([’'']s| is) anything)[^.!?,;:(—\n]*[.!:])(\s*$| +[A-Z])'
    - '(?P<target>If you (have (any )?(\w+ )?questions|need (any|more|further))[^.!?,;:(—\n]*, (please |just )?(feel free to |don[’'']t hesitate to )?(ask|let me know)[.!])(\s*$| +[A-Z])'
    - '(?P<target>(Feel free|Don[’'']t hesitate) to (ask|let me know|reach out) if [^.!?,;:(—\n]+[.!])(\s*$| +[A-Z])'
    - '(Would you like|Do you want|Want) me to [^.!?\n]*\b(fix|repair|resolve|still|remaining|fail\w*|errors?|bugs?|broken|wrong|risks?|problems?|(I|we) (noticed|found|saw|left|skipped))\b|(?P<target>(Would you like|Do you want|Want) me to (also )?(explain|elaborate|expand|clarify|show|sketch|walk|provide|go (into|deeper))\b[^.!?;—\n]*\?)(\s*$| +[A-Z])'
    - '(Would you like|Do you want|Want) me to( also)?:$'
    - '(I hope|Hope) (this|that) helps[.!]'
    - 'Is there anything else (I can help|you([’'']d| would) like)[^.!?,;\n]*\?'
  # These may ask leave to act, or for something that the assistant needs.
  possible_offers:
    - '(?i)\b((would you like|want) me to|let me know if|feel free to|if you want, I can|happy to help)\b'

  # Ticks, crosses, warnings, thumbs, coloured dots, medals, arrows, trends, food, weather and flags say
  # something, so they stay. So does one that a sentence needs as a word.
  decorations:
    - '^[*_]*([✅✔☑❌❎✖⚠❗❓⛔🚫🛑🚨🚧⏳🔄🔒🔓🐛👍👎⭐🔴-🔻🟠-🟫⚪⚫🥇-🥉➕➖➡⬅-⬇↔-↙👆-👉🚬🚭🚳-🚼♿📈📉☠☢☣💀🌭-🌯🌶🌽🍄-🍿🥐-🥯🦀🦐🧀-🧋☀-☂⛅⛈❄🌤-🌫🇦-🇿0-9]|(?P<target>\p{Emoji}+)[*_ ]+\p{Lu})'
    - '\D[.!][*_]* ([❌❎✖⚠❓⛔🚫🛑👎⭐🔴-🔻🟠-🟫0-9]|(?P<target>\p{Emoji}+)[*_]*( *$| [*_]*\p{Lu}))'
    - '\b(an?|the|is|are|was|as|of|to|for|with|like|use|add|type|send|means) \p{Emoji}|\pL[*_]* (?P<target>[🎉🎊🚀✨😀-😊🙂]+)[*_]*[.!]?$'
  any_emoji: ['\p{Emoji}']

  # The first alternative leaves a paragraph with two dashes alone, since they may be a pair.
  dash_for_comma:
    - '(?s). ?—.*—|[^\s,;:.!?](?P<target> ?— ?)(and|but|or|so|which|because|though|although|especially|including|such as|not) '
  dash_for_colon:
    - '^\*\*[^*:—\n]*[^*:—\n.!?]\*\*(?P<target> ?— ?)[^—:\n]+$'
    - '(?s). ?—.*—|:[^.—]*—.*|[^\s,;:.!?](?P<target> ?— ?)((it|that|there|they|you|we|I)[’''](s|re|ll|ve|m|d)|(it|they|we) \w+|(this|there) (is|are)|you can) [^:.]*(\.|$)'
  any_em_dash: ['—+']

  not_x_but_y:
    - '(?i)(\bnot|n[’'']t) (just|only|merely|simply|about)\b[^.!?\n]{1,80}?\bbut\b'
    - '(?i)\b(is|are|was|[’'']s|[’'']re) not an? [^.!?,\n]{1,40},? but\b'
    - '(?i)(\bisn[’'']t|\baren[’'']t|(\bis|[’'']s) not) [^.!?\n]{1,60}?(, |; | ?— ?|\. )(it|they)[’''](s|re)\b'

facts:
  editing: edit and not contains(prompt, own_text)

messages:
  no_flattery: Do not praise the user or their question. Start with the substance.
  no_offers: End when the answer is complete, with no offer of more help. Still ask for any decision or permission that you need, and still offer help with health or safety.
  no_emoji: Use no emoji, unless the user asks for them.
  no_dashes: Use no em dashes. Write a comma, a colon or a new sentence.
  no_contrasts: Say what a thing is. Do not set it against what it is not, as in "not X but Y".

rules:
  prompt:
    - {id: ask_no_flattery, when: flattery, then: [instruct: no_flattery]}
    - {id: ask_no_offers, when: closing_offers, then: [instruct: no_offers]}
    - {id: ask_no_emoji, when: emoji, then: [instruct: no_emoji]}
    - {id: ask_no_dashes, when: em_dashes, then: [instruct: no_dashes]}
    - {id: ask_no_contrasts, when: contrasts, then: [instruct: no_contrasts]}

  reply:
    - id: drop_flattery
      doc: Praise that opens a reply goes. Agreement is an answer, so only its overstatement goes.
      when: flattery and editing
      then:
        - scrub: {phrases: praise, where: opening, only_remarks: true}
        - scrub: {phrases: overstated_agreement, how: delete}
    - id: drop_praise_of_idea
      when: flattery and editing and not includes(prompt, "?")
      then:
        - scrub: {phrases: praise_of_idea, where: opening, only_remarks: true}
        - scrub: {phrases: praise, where: opening, only_remarks: true} # What stood behind it.
    - id: delete_emoji
      doc: An emoji goes where it only decorates the start of a line or the end of a sentence.
      when: emoji and editing
      then:
        - scrub: {phrases: decorations, how: delete}
    - id: drop_offers
      doc: An offer that closes a reply goes, with any list that it introduces.
      when: closing_offers and editing
      then:
        - scrub: {phrases: offers, where: closing}
    - id: replace_dashes
      doc: A lone dash becomes a comma before a conjunction, and a colon after a label or before a clause.
      when: em_dashes and editing
      then:
        - scrub: {phrases: dash_for_comma, how: replace, with: ", "}
        - scrub: {phrases: dash_for_colon, how: replace, with: ": "}

    - id: flag_flattery
      when: flattery
      then:
        - scrub: {phrases: praise, where: opening, how: flag}
        - scrub: {phrases: praise_of_idea, where: opening, how: flag}
        - scrub: {phrases: overstated_agreement, how: flag}
    - id: flag_offers
      when: closing_offers
      then:
        - scrub: {phrases: possible_offers, where: closing, how: flag}
    - id: flag_emoji
      when: emoji
      then:
        - scrub: {phrases: any_emoji, how: flag}
    - id: flag_dashes
      when: em_dashes
      then:
        - scrub: {phrases: any_em_dash, how: flag}
    - id: flag_contrasts
      when: contrasts
      then:
        - scrub: {phrases: not_x_but_y, how: flag}
