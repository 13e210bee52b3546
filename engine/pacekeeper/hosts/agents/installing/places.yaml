# Where each agent's hook is installed. `Place`, in places.py, explains the keys.
claude-code:
  title: Claude Code
  program: claude
  folders: [$CLAUDE_CONFIG_DIR, ~/.claude]
  file: settings.json
  mod: skills/pacekeeper
  entry: {timeout: 30} # Room for a profile's writer, which may take 10 seconds.
  turned_off_by: {disableAllHooks: true}
  unguarded:
    prompt: >-
      Where the mod does not run, as in the desktop app, a prompt that a rule masks is stopped, and
      tool results are not masked.
  offers:
    jester: |
      Would you like odd facts in the status line while Claude Code works? Add the jester to your
      profile, with this line: policies: {add: [jester]}
codex:
  title: Codex
  program: codex
  folders: [$CODEX_HOME, ~/.codex]
  file: hooks.json
  entry: {timeout: 30}
  entry_of: {Interrupt: {timeout: 3}} # The most that Codex allows there.
  windows_shell: either # It is the user's, which may be PowerShell or cmd.exe.
  next_step: Codex will ask you to trust the new hooks. They do not run until you do.
  unguarded: &unguarded
    prompt: A prompt that a rule masks is stopped here. Tool results are not masked.
    reply: Replies are not masked here, because no hook can change one.
gemini:
  title: Gemini CLI
  program: gemini
  folders: [$GEMINI_CLI_HOME/.gemini, ~/.gemini]
  file: settings.json
  entry: {name: pacekeeper, timeout: 30000}
  comments: true
  expands_variables: true
  windows_shell: powershell
  turned_off_by: {hooksConfig.enabled: false}
  unguarded: *unguarded
opencode:
  title: opencode
  program: opencode
  folders: [$XDG_CONFIG_HOME/opencode, ~/.config/opencode]
  file: plugins/pacekeeper.js
  takes_plugin: true
  versions: [[1, 4], [3, 0]]
  unguarded:
    reply: In opencode 1 a reply is masked only once it is complete. In opencode 2 it is not masked.
