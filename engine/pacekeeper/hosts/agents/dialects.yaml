# What each agent sends and takes. `Dialect`, in dialect.py, explains the keys.
claude-code:
  agent: claude-code
  wire: claude-code
  events:
    SessionStart: start
    UserPromptSubmit: prompt
    MessageDisplay: message
    PreToolUse: tool
    Stop: stop
    StopFailure: fail
    Interrupt: fail
    SessionEnd: end
    Status: status
    "": status # The status line's calls may name no event.
  cap: 10000
  rewrites_replies: true
  scripted:
    CLAUDE_CODE_ENTRYPOINT: [sdk-cli, claude-code-github-action]
    CLAUDE_CODE_SESSION_ATTENDED: ["0"]
  # The desktop app and VS Code may not show what answers a prompt.
  shows_answers: {CLAUDE_CODE_ENTRYPOINT: [cli]}
  whole_inputs: {kind: ops}
  scheduled_entry: scheduled_task_fire
  # Claude Code puts "Operation stopped by hook:" before this, and no answer of ours can remove that.
  stopping_line: Pacekeeper answered without the model.

# claude_code/register.js. It also takes the steps in scripts.py.
mod:
  agent: claude-code
  wire: script
  events: {start: start, prompt: prompt, tool: tool, stop: stop, fail: fail, status: status}
  rewrites_prompts: true
  rewrites_replies: true

# Where the mod has the turn, a hook only denies tools: a project's may have a policy of its own.
beside-mod:
  agent: claude-code
  wire: claude-code
  events: {PreToolUse: tool, SessionEnd: end}
  cap: 10000
  only_guards: true

codex:
  agent: codex
  wire: codex
  events:
    SessionStart: start
    UserPromptSubmit: prompt
    PreToolUse: tool
    Stop: stop
    Interrupt: fail
  fields: {prompt_id: turn_id}
  # Codex cuts added context to a preview past about 2,500 tokens, which it takes as 10,000 bytes.
  cap: 9000
  scripted_commands: [exec, e, review]
  value_flags: [-a, --ask-for-approval, --add-dir, -c, --config, -C, --cd, --disable, --enable, --env,
    -i, --image, --local-provider, -m, --model, -p, --profile, --remote, --remote-auth-token-env,
    -s, --sandbox]

gemini:
  agent: gemini
  wire: gemini
  # AfterModel is left out on purpose. It shows a hook only the text of a chunk, and replacing the
  # chunk drops any tool call that came with that text.
  events: {SessionStart: start, BeforeAgent: prompt, BeforeTool: tool, AfterAgent: stop, SessionEnd: end}
  fields: {last_assistant_message: prompt_response}
  # PreCompress comes before every request, whether or not anything is compressed. So nothing tells
  # when added context is lost, and each prompt gets its own.
  keeps_context: false
  scripted_arguments: [-p, -p=*, "-[dsy]p", --prompt, --prompt=*]
  needs_terminal_unless: [--acp, --experimental-acp]
  attached: ["--- Content from referenced files ---", "--- End of content ---"]
  attached_line: >-
    Not sent: a rule masks part of a file that this prompt names, and Pacekeeper cannot change a prompt
    here. Send it without that file.

# opencode/plugin.mjs, for opencode 1.
opencode:
  agent: opencode
  wire: script
  events:
    session.seen: start
    chat.message: prompt
    text.complete: message
    tool.execute.before: tool
    session.idle: stop
    session.error: fail
  rewrites_prompts: true
  rewrites_replies: true
  scripted_commands: [run]
  value_flags: [--agent, --cors, --hostname, --log-level, -m, --model, --mdns-domain, --port, --prompt,
    --replay-limit, -s, --session]

# opencode/plugin2.mjs. It runs in a server, so nothing tells of a scripted run.
opencode2:
  agent: opencode
  wire: script
  events: {start: start, prompt: prompt, tool: tool, stop: stop, fail: fail}
  rewrites_prompts: true
