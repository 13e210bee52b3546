version: 1
pack: no_dashes
patterns:
  dash: ['\d—|. ?— ?\p{Cyrillic}|[[:graph:]\p{Latin}’”] ?(?P<target>—+)']
rules:
  reply:
    - {id: commas, then: [scrub: {phrases: dash, how: replace, with: ", "}]}
