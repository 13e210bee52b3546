version: 1
pack: no_dashes
patterns:
  dash: ['\d—\W?\d|. ?— ?\p{Cyrillic}|[^\s\p{Han}\p{Hiragana}\p{Katakana}\p{Cyrillic}，。—] ?(?P<target>—+)']
rules:
  reply:
    - {id: commas, then: [scrub: {phrases: dash, how: replace, with: ", "}]}
