version: 1
pack: no_bold
patterns: {marks: ['\d\*\*\d|(?P<target>\*{2,3})']}
rules:
  reply:
    - {id: unmark, then: [scrub: {phrases: marks, how: delete}]}
