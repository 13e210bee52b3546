# What each of an agent's tools does: read, edit, run or other. Rules see it as session.tool_kind.
# To change it, copy this file and name the copy in a profile, as the session pack's tool_kinds_file.
# Items are separated by commas, and a * stands for any text.

# Tools by name, in any letter case. Each has a line for Claude Code, Codex, Gemini CLI and opencode.
names:
  read: >-
    Read, Glob, Grep, LS, LSP, NotebookRead, WebFetch, WebSearch, ToolSearch, BashOutput, TaskOutput,
    read_file, list_dir, grep_files, view_image, web_search,
    read_many_files, list_directory, grep_search, search_file_content, web_fetch, google_web_search,
    list, codesearch
  edit: >-
    Edit, MultiEdit, Write, NotebookEdit,
    apply_patch,
    write_file, replace,
    patch,
    *_or_create*, *_and_replace*
  run: >-
    PowerShell, Monitor,
    write_stdin, js_repl
  # Plans, questions and subagents. A subagent's own tools are each judged in their turn.
  other: >-
    Task, Agent, Skill, TodoWrite, TaskCreate, TaskUpdate, TaskStop, KillShell, SendMessage,
    AskUserQuestion, EnterPlanMode, ExitPlanMode,
    update_plan, request_user_input, spawn_agent, send_input, send_message, wait_agent, close_agent,
    write_todos, save_memory, ask_user, activate_skill, enter_plan_mode, exit_plan_mode, update_topic,
    todoread, question

# Any other tool, such as an MCP server's, goes by the first of these words in its name:
# mcp__github__create_issue edits, and github_get_commit reads. With none of them it is `run` if a word
# of its name is under `shells`, and otherwise `other`.
verbs:
  read: read, get, list, search, find, fetch, view, show, describe, grep, status, diff, log
  edit: >-
    write, edit, create, update, delete, remove, move, rename, replace, insert, append, add, set,
    put, patch, apply, save, upload, push, commit, merge, reset, checkout, fork, drop, send, post,
    publish
  run: >-
    run, rerun, execute, exec, eval, evaluate, start, restart, kill, deploy, install

# Tools that take a shell command, and the arguments that may hold it. Their kind is `run`, unless
# every part of the command is under `reading_commands`. A command is also `run` if it sends output
# to a file, or has a variable, a subshell or anything else that only a shell could work out.
shells: >-
  Bash, sh, zsh, shell, local_shell, shell_command, exec_command, run_shell_command,
  terminal, execute_command, execute_bash, run_command, run_commands, run_terminal_cmd, run_in_terminal
# runs() also reads these arguments of a tool that is not listed, and all of a `run` tool that has none.
# A name in the plural holds a list of commands. Any other list is one command's words.
command_arguments: command, cmd, commands
# Outside those arguments, it passes over sentences, and Python that has none of these.
starting_calls: $(, system(, popen, subprocess, child_process, spawn, shell(, shell=, exec(, exec_command(, check_output(
# These hand their one argument to a shell.
shell_wrappers: bash -c, bash -lc, sh -c, sh -lc, zsh -c, zsh -lc, dash -c, ksh -c
# For runs(): programs that start the command that follows them, and arguments that do.
runners: sudo, doas, env, command, builtin, exec, time, timeout, nice, ionice, nohup, setsid, stdbuf, watch, xargs, busybox, npx
running_arguments:
  find: -exec, -execdir, -ok, -okdir
  uv: run
  poetry: run
  python: -m

# How a command that only reads begins. A # stands for a number, and a last $ for the command's end.
reading_commands: >-
  cat, head, tail, nl, wc, ls, tree, pwd, cd, stat, file, du, df, which, whoami, basename, dirname,
  realpath, readlink, echo, true, grep, egrep, fgrep, rg, find, diff, cmp, cut, tr, sort, jq,
  sed -n #p, sed -n #,#p, sed -n #,$p,
  git status, git log, git diff, git show, git blame, git grep, git ls-files, git rev-parse,
  git branch --show-current, git stash list, git stash show, git merge-base, git rev-list, git ls-tree,
  git cat-file, git describe, git shortlog, git show-ref, git for-each-ref, git name-rev, git check-ignore,
  git diff-tree, git range-diff, git cherry, git worktree list, git remote get-url, git config --get,
  git branch $, git branch -a $, git branch -r $, git branch -v $, git branch -vv $, git remote $, git remote -v $,
  git tag $, git tag -l $, git reflog $, git reflog show,
  gh pr view, gh pr list, gh pr diff, gh pr checks, gh issue view, gh issue list, gh run view, gh run list

# Options that may stand between a program and what it is to do.
leading_options:
  git: -C *, --no-pager, -P, --no-optional-locks, --git-dir=*, --work-tree=*

# Further arguments with which one of those programs writes, or runs another.
writing_arguments:
  file: -C*, -[!-]*C*, --co*
  find: -delete, -exec*, -ok*, -fprint*, -fls
  git: --ou*, --ext*, --op*, -O*, -[!-]*O*
  rg: --pre, --pre=*, --hostname-bin*
  sed: -*
  sort: -*o*
  tree: -*o*, -R*, -[!-]*R*
