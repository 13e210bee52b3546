# The layouts that ship. A file of your own has the same keys; see docs/transcripts.md.

# What a layout uses for each key that it leaves out. Of several names, the first found is read.
defaults:
  title: title
  conversation: [conversation_id, session_id, chat_id, thread_id, conv_id, conversation, session, thread]
  role: [role, from, author.role, speaker, sender, author, who, sender_type, message_type]
  text: [content, value, message, text, body, parts, message_text, message_content, msg, utterance]
  time: [timestamp, time, created_at, at, ts, datetime, date, created, create_time, sent_at, when]
  date: [date, day]
  reply_time: [replied_at, answered_at, responded_at, reply_timestamp, response_timestamp]
  person: [person, user_id, person_id, customer_id, end_user_id, user.id, metadata.user_id]
  inputs: inputs
  timezone: [timezone, tz, user_timezone, inputs.timezone]
  calls: [tool_calls, function_call]
  unattended: {unattended: true}
  roles:
    user: [user, human, you, me, customer]
    assistant: [assistant, gpt, chatgpt, ai, model, bot, chatbot, agent, bard, bing, claude, gemini, copilot]
    call: [function_call]
    result: [tool, function, function_response, observation, ipython]
    skip: [system, developer]
  parts:
    text: text
    only: {type: [text, input_text, output_text, audio_transcription]}
    skip: {thought: true}
    result: {type: [tool_result, function_call_output]}
    call: {type: [tool_use, function_call], functionCall: "*"}
    name: [function.name, functionCall.name, name]
    arguments: [function.arguments, functionCall.args, arguments, input]
    join: "\n\n"

# The first that fits is used.
layouts:
  opencode:
    from_app: true
    detect: [info.id, messages.info.role]
    messages: messages
    title: info.title
    subagent: {info.parentID: "*"}
    role: info.role
    text: parts
    time: [info.time.completed, info.time.created]
    skip: {info.summary: true}
    parts:
      skip: {synthetic: true, ignored: true, type: [compaction, subtask]}
      call: {type: tool}
      name: tool
      arguments: state.input
      time: state.time.start

  open-webui:
    from_app: true
    detect: [[chat.history.messages, history.messages]]
    messages: [chat.history.messages, history.messages]
    title: [chat.title, title]
    branch: {id: id, parent: parentId, current: [chat.history.currentId, history.currentId]}
    hidden:
      - ['<details type="reasoning"', </details>]
      - ['<details type="tool_calls"', </details>]
      - ['<details type="code_interpreter"', </details>]

  librechat:
    from_app: true
    detect: [conversationId, [messages.isCreatedByUser, messagesTree]]
    messages: [messagesTree, messages]
    branch: {id: messageId, parent: parentMessageId, children: children}
    role: isCreatedByUser
    roles: {user: ["true"], assistant: ["false"]}
    text: [content, text]
    skip: {error: true}
    parts:
      text: [text.value, text]
      call: {type: tool_call}
      name: [tool_call.name, tool_call.function.name]
      arguments: [tool_call.args, tool_call.function.arguments]

  copilot-chat:
    from_app: true
    detect: [requests, [responderUsername, requests.message.text]]
    messages: requests
    title: customTitle
    prompt: message.text
    reply: response
    reply_time: modelState.completedAt
    parts:
      text: [value, content.value, name, inlineReference.name, inlineReference.path]
      only: {kind: [markdownContent, markdownVuln, inlineReference]}
      call: {kind: toolInvocationSerialized}
      name: toolId
      arguments: [toolSpecificData.commandLine.original, toolSpecificData.command, resultDetails.input]
      join: ""

  qwen-code:
    from_app: true
    detect: [sessionId, [message.parts, systemPayload]]
    conversation: []
    subagent: {isSidechain: true}
    role: type
    roles: {result: [tool_result]}
    text: [systemPayload.displayText, message.parts]
    skip: {subtype: [notification, agent_mention, agent_message, goal_runtime]}
    unattended: {subtype: cron, provenance: mod_prompt}
    parts: {join: ""}

  cline-screen:
    detect: [ts, type, [say, ask]]
    refuse: it is Cline's record of its screen; use the api_conversation_history.json beside it

  codex-exec:
    detect: [type]
    when: {type: thread.started}
    refuse: it is the output of `codex exec --json`, which has no prompts; use the rollout file

  alpaca:
    detect: [instruction, input, output]
    refuse: both 'instruction' and 'input' could be the prompt; name one in a --layout file

  openai-messages:
    messages: messages

  sharegpt:
    messages: conversations
    last_reply: chosen

  pacekeeper: {}

  exchanges:
    prompt: [prompt, question, user_message, user_prompt, user_input, user_query, query, request,
             instruction, input, message]
    reply: [reply, response, answer, completion, assistant_message, assistant_response,
            assistant_reply, ai_response, bot_response, model_response, output, assistant]

  # Beside any other name for the reply, `user` is more likely to hold a person's name.
  exchanges-by-speaker:
    prompt: [user, human]
    reply: [assistant, ai, bot, chatgpt, claude, model]

# A column's name of several words, such as `Bot Reply Text`, holds one of the names above.
columns:
  longest: 5 # words
  # Only these may follow that name.
  fillers: [text, content, body, message, name, type, full, raw, final, from, of, by, the, given, sent,
            asked, user, customer, bot, chatbot, assistant, ai, model, agent]
  # A column with one of these is about a message, and does not hold it.
  never: [id, time, date, has, is, "no", number, num, count, length, tokens, seconds, rating, score]
  # The one column that ends so has that field, if none has a name above.
  endings:
    time: [timestamp, datetime, date time, created at, sent at, sent time, date sent, event time]
    conversation: [conversation id, session id, chat id, thread id]
    person: [user id, person id, customer id]

# Who speaks in pasted text, as in `User:`. Only those under `always` may follow another name.
# `Cursor` needs its capital, since style sheets have `cursor: pointer`.
labels:
  user: [user, human, you, me]
  assistant: [assistant, ai, chatgpt, claude, claude code, gemini, copilot, github copilot, codex,
              Cursor, bot]
  always: [user, human, assistant]
