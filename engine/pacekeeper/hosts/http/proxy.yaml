# How the calls open that a chat app makes for itself, to get a title, tags and the like. Case and
# spacing do not matter. Such a call is guarded, but is not shaped and counts no turn. A user can
# type these words too, so docs/proxy.md lists what else has to hold. `serve --errand` adds one.
errands:
  # Open WebUI
  - "### Task: Generate a concise title summarizing"
  - "### Task: Generate a concise, 3-5 word title"
  - "Create a concise, 3-5 word title"
  - "### Task: Generate 1-3 broad tags"
  - "### Task: Suggest 3-5 relevant follow-up questions"
  - "### Task: Analyze the chat history to determine the necessity"
  - "### Task: Generate a detailed prompt for am image generation task"
  - "### Task: You are an autocompletion system"
  - "Your task is to reflect the speaker's likely facial expression"
  # LibreChat
  - "Provide a concise, 5-word-or-less title"
  - "Please generate a concise, 5-word-or-less title"
  - "Analyze this conversation and provide: 1. The detected language"
  # opencode
  - "You are a title generator."
