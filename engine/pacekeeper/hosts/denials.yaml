# What stands in place of a tool call that the proxy or the LangChain middleware has stopped.

# If the rule that denied it says nothing.
denied: "The policy stopped the call to {tool}, so it was not run."
# If it edits or runs, and a rule would redact its arguments.
redacted: >-
  The call to {tool} was not run: it held what looks like a secret, and redacting that would have
  changed what it writes or runs. Ask for a version that reads the value from the environment.
# Stands for {tool} where the call is known only by its id.
unnamed_tool: this tool
