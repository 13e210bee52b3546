# Text that an app writes with marks of its own. Each pattern is a regular expression.
#   detect: all are found near the start of the file.
#   opens:  the first that a line starts with begins a block of that kind.
#   lines:  a block is only its marked lines, and whatever has no mark is the reply.
#   indent: how far a block's later lines are set in.
#   hidden: left out of a block.    tool: a tool call inside a reply.

specstory:
  detect: ['^_\*\*User\b.*\*\*_\s*$']
  opens:
    - aside: '_\*\*(?:User|Agent|Assistant)\b.*\bsidechain\b.*\*\*_\s*$'
    - prompt: '_\*\*User\b(?:.*?(?P<time>\d{4}-\d\d-\d\d[^)]*)\))?.*\*\*_\s*$'
    - text: '_\*\*(?:Agent|Assistant)\b(?:.*?(?P<time>\d{4}-\d\d-\d\d[ T]\d[^)]*)\))?.*\*\*_\s*$'
  hidden: '^<think>.*?(?:</think>|\Z)'
  tool: '^<tool-use [^>\n]*data-tool-name="(?P<name>[^"\n]*)".*?(?:</tool-use>|\Z)'

# aider ends its own lines with two spaces, which tells them from a reply's headings and quotations.
aider:
  detect: ['^# aider chat started at ', '^(?:####|>) .*  $']
  lines: true
  opens:
    - start: '# aider chat started at '
    - close: '#### (?:!|<blank>|/(?!(?:ask|code|architect) +\S)[\w-]+\s)(?=.* $)'
    - prompt: '#### (?:/(?:ask|code|architect) )?(?=.*  $)'
    - aside: '>(?=(?: .*)?  $)'

aider-trimmed:
  detect: ['^# aider chat started at ']
  lines: true
  opens:
    - start: '# aider chat started at '
    - close: '#### (?:!|<blank>|/(?!(?:ask|code|architect) +\S)[\w-]+\s)'
    - prompt: '####(?: /(?:ask|code|architect) | |$)'
    - aside: '>(?: |$)'

claude-code-text:
  detect: ['^[>❯][ \xa0]\S', '^[⏺●]\ufe0f?[ \xa0]']
  indent: 2
  opens:
    - close: '[>❯][ \xa0]/[\w:-]+\s'
    - prompt: '[>❯]\s'
    - text: '[⏺●]\ufe0f?[ \xa0]'
    - aside: '[✻✽✢✶✳∴※╭╰]|─{20}'
  tool: '\A(?P<name>[A-Z]\w*(?: [A-Z]\w*)?|\S+ - \S+ \(MCP\))(?:\((?P<arguments>.*?)\))?(?:[ \t]*\n[ \t]*⎿.*|(?<=\))\s*+(?:⎿.*|\Z))'
  hidden: '^[ \t]*⎿.*|\A[^\n]*\(ctrl\+. to expand\)[ \t]*$'
