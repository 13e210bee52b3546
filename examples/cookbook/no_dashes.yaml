version: 1
pack: no_dashes
patterns:
  dash: ['\pN—(\W?\pN|present|now|today)|. ?— ?\p{Cyrillic}|[[:graph:]\p{Latin}\p{So}\p{Co}’”] ?(?P<target>—+)']
rules:
  reply:
    - {id: commas, then: [scrub: {phrases: dash, how: replace, with: ", "}]}
