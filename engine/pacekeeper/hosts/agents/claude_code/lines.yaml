# What the mod says by itself. They are installed with it, since some are for when a call fails.
command: Give Pacekeeper a control, such as "snooze 20" or "break now"
more: Show the rest of the last reply
shortening: "*Shortening…*"
answered: Pacekeeper answered without the model.
no_control: There is nothing for Pacekeeper to answer. Press Enter to send it to the model.
prompt_failed: >-
  Not sent: Pacekeeper masks your prompts, and it did not answer. Send it again, or run
  "pacekeeper check" to see why.
tool_failed: Pacekeeper guards this tool, and it did not answer. Try the call once more.
reply_failed: "*Pacekeeper masks replies, and it did not answer. This one shows as soon as it does.*"
