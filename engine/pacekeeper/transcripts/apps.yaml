# The words that apps put in their logs, which change more often than the logs' shapes do.

# Formats whose every turn counts as one with tools.
coding_agents: [aider, aider-trimmed, claude-code, claude-code-text, cline, codex, copilot-chat,
                gemini-cli, opencode, qwen-code, specstory]

claude-code:
  # What a `user` line opens with, if the person addressed the app and not the model.
  commands: [<command-name>, <command-message>, <local-command-, <bash-input>, <bash-stdout>,
             <bash-stderr>, <user-memory-input>, "[Request interrupted by user"]
  # What it opens with, if the app sent it in the person's name.
  notices: [<task-notification>, <teammate-message, <user-prompt-submit-hook>,
            <cross-session-message, <agent-message, "<channel ", <channel>]
  # Tags that the app adds to a prompt.
  added: [system-reminder, ide_opened_file, ide_selection]

cline:
  # The tools through which the assistant replies, each with the argument that holds the reply.
  replies:
    attempt_completion: result
    ask_followup_question: question
    plan_mode_respond: response
    plan_mode_response: response

codex:
  # Who speaks in each type of event or item.
  roles: {user_message: user, UserMessage: user, agent_message: assistant, AgentMessage: assistant}
  # What a `user` text opens with, if nobody typed it.
  injected: [<environment_context>, <turn_aborted>, <subagent_notification>, <user_instructions>,
             <user_shell_command>, <user_action>, <skill>, <image, </image>,
             "# AGENTS.md instructions"]
  # The editor extension puts its own context above this line.
  request: "## My request for Codex:"

gemini-cli:
  injected: ["System: Please continue.", <session_context>, <state_snapshot>]
