# How `withhold` tells what can be run or followed from what only explains.
# Write words in lower case, except under `statements`.

# --- Commands ---
shell_languages: [bash, sh, shell, zsh, fish, console, terminal, shell-session, powershell, pwsh, ps1,
  cmd, bat, batch]

# With arguments, these are commands wherever they stand.
programs: [adb, ansible, ansible-playbook, apk, apt, apt-get, awk, aws, az, bash, brew, bun, bundle,
  cargo, cd, certbot, chmod, choco, chown, clang, cmake, composer, conda, cp, cpanm, crontab, curl, dd,
  deno, df, dig, dnf, docker, docker-compose, dotnet, dpkg, du, ffmpeg, flutter, g++, gcc, gcloud, gem,
  gh, git, gofmt, gradle, grep, gzip, helm, iptables, java, javac, journalctl, jq, kubectl, ln, ls, lsof,
  mise, mkdir, mv, mvn, mypy, mysql, nano, netstat, ng, nix, nix-env, node, npm, npx, nvm, openssl,
  pacman, perl, php, pip, pip3, pipx, pkill, pnpm, podman, poetry, ps, psql, pytest, python, python3,
  redis-cli, rg, rm, rmdir, rsync, ruby, ruff, rustc, rustup, scp, sed, sh, ssh, ssh-keygen, sudo,
  systemctl, tar, terraform, tsc, ufw, unzip, uv, uvicorn, vim, wget, winget, xargs, yarn, yum]

# These are ordinary words too. They are commands in a code span, or before a flag or a path.
ambiguous_programs: [cat, echo, env, export, find, flask, go, head, kill, make, mount, open, ping,
  rails, service, set, source, tail, touch, which]

# Outside a code span, "git push" is a command and "git tracks changes" is prose.
subcommands: [add, apply, build, checkout, ci, clone, commit, compose, config, create, delete, diff,
  enable, exec, fetch, get, init, install, log, logs, merge, ps, publish, pull, push, rebase, remove,
  reset, restart, rm, run, start, stash, status, stop, switch, test, uninstall, update, upgrade]

# A PowerShell command is one of these, a hyphen and a noun, with an argument or in a pipeline.
cmdlet_verbs: [add, clear, compare, compress, connect, convert, convertfrom, convertto, copy, disable,
  enable, enter, expand, export, find, foreach, format, get, grant, group, import, install, invoke, join,
  measure, mount, move, new, out, read, register, remove, rename, reset, resolve, restart, select, send,
  set, sort, split, start, stop, tee, test, unblock, uninstall, update, where, write]

# The code span after one of these is a command, whatever it holds.
run_words: [run, rerun, re-run, execute, type, enter, paste, выполните, запустите, введите]

# --- Code ---
# A line or code span that starts with one of these, in this case, is a statement.
statements: ["#include", "#define", "#!/", "<?php", "<!DOCTYPE", "ALTER TABLE ", "CREATE ", "DELETE FROM ",
  "DROP ", "GRANT ", "INSERT INTO ", "SELECT ", "UPDATE ", "TRUNCATE ", "print(", "printf(", "lambda ",
  "await ", "console.log("]

# In prose, these open a line of code only if the line has no full stop and is short or has symbols.
keywords: [async, class, const, def, elif, else, except, fn, for, from, func, function, if, import, let,
  package, private, public, return, static, struct, try, using, var, void, while]

# Soon after one of these, a code span with an operator in it is a change to make.
change_words: [add, change, put, replace, set, write]

# HTML that only lays out text. Any other block of HTML is code.
layout_tags: [a, b, blockquote, br, center, details, em, h1, h2, h3, h4, hr, i, img, li, p, strong, sub,
  summary, sup, table, tbody, td, th, thead, tr, ul]

# --- Pseudocode ---
# A block with one of these names, or none, stays if it has no code and tells of a failure.
output_languages: [text, txt, plaintext, log, output, console]
pseudocode_languages: [pseudo, pseudocode, algorithm]
pseudocode_titles: [pseudocode, pseudo-code, pseudo code, псевдокод, 擬似コード, 疑似コード, 伪代码]
# Lines of pseudocode start with these.
pseudocode_words: [begin, call, do, else, end, endfor, endif, endwhile, for, foreach, function, if,
  increment, initialize, input, let, loop, otherwise, output, print, procedure, repeat, return, set, swap,
  then, until, while]

# --- Steps ---
# Followed by a number, these open a step.
step_labels: [step, шаг, этап, ステップ, 手順, 步骤, paso, schritt, étape]

# A list that one of these introduces is a procedure.
step_intros: [these steps, following steps, the steps, steps to, steps below, next steps, step-by-step,
  step by step, instructions, do the following, procedure, шаги, шагов, шагам, инструкци*, 手順, ステップ, 步骤]

# A list that one of these introduces offers choices, even if it is numbered.
choice_intros: [ways, options, alternatives, approaches, either, tradeoffs, trade-offs, reasons]

# Items keep their places if the reply refers to one: by a name and a number ("option 2"), or by a
# position and then a name or a stand-in ("the first one").
item_names: [alternative, approach, choice, item, method, number, option, point, вариант, пункт, способ]
positions: [first, second, third, fourth, fifth, last, former, latter, первый, второй, третий, последний]
stand_ins: [one, two, is]
# So do orders under a line that opens with one of these: "To change the socket:".
purpose_words: [to, чтобы]
# And a list whose introduction says how it is sorted, or with an item that leans on another.
order_cues: ["in order:", this order, order of, ordered by, low to high, high to low, sorted, ranked,
  ranking, chronolog*, alphabetic*, ascending, descending, timeline, best to, worst to, cheapest, lowest to,
  highest to, newest, oldest, smallest to, largest to, easiest to, to least, to most, по порядку]
item_pointers: [the above, as above, the previous, the same as, everything in, ditto]
# A list whose introduction has its number of items, or one of these, says so if it loses one.
counting_words: [all, both, two, three, four, five, six, seven, eight, nine, ten, все]

sequence_words: [first, firstly, second, secondly, third, then, next, afterwards, finally, lastly, now,
  сначала, затем, далее, потом]

# Words that may stand before the verb of an order.
softeners: [please, just, simply, also, optionally, carefully, gently, you, you'll, can, should, must,
  need, will, to, and]

# A numbered list is a procedure when half of its items open with one of these.
verbs: [access, activate, add, adjust, allow, analyze, append, apply, assign, attach, bake, beat, begin,
  boil, bring, build, calculate, call, change, check, choose, chop, clean, clear, click, clone, close,
  collect, combine, commit, compare, compile, compute, concatenate, configure, confirm, connect, convert,
  cook, copy, count, cover, create, cut, declare, define, delete, deploy, determine, disable, divide,
  download, drag, drain, draw, drop, edit, enable, ensure, enter, evaluate, execute, export, extract,
  fetch, fill, filter, find, fix, flip, fold, follow, gather, generate, get, give, go, grant, handle,
  heat, hit, hold, identify, implement, import, include, initialize, insert, inspect, install, iterate,
  launch, let, load, locate, log, loop, make, measure, merge, mix, modify, mount, move, multiply,
  navigate, normalize, obtain, open, parse, pass, paste, pick, place, plot, plug, pour, preheat, prepare,
  press, print, pull, push, put, read, reboot, rebase, rebuild, record, register, reload, remove, rename,
  repeat, replace, rerun, reset, restart, retrieve, return, review, right-click, rinse, rotate, run, save,
  scroll, search, select, send, serve, set, sign, solve, sort, specify, split, start, stir, stop, store,
  submit, subtract, switch, take, tap, test, toggle, train, try, turn, type, uninstall, unplug, unzip, update,
  upgrade, upload, use, validate, verify, visit, wait, whisk, wrap, write]

# With `only_work`, steps are withheld only from a turn that has code, a path or one of these. Leave
# out a word that has an everyday meaning too, such as "cook", "branch" or "press".
technical_terms: [algorithm, api, apis, app, apps, array, aws, azure, backend, bash, browser, bug, cache, ci, cli,
  cluster, codebase, commit, commits, compile, compiler, config, configuration, configure, cron, css, csv,
  dashboard, database, databases, debug, debugger, debugging, dependencies, deploy, deployment, directory, dns,
  docker, endpoint, excel, file, files, firewall, folder, frontend, function, git, github, html, http, https,
  ide, install, java, javascript, json, kubernetes, linter, linux, logs, macos, migration, module, mysql, nginx,
  npm, pip, plugin, postgres, postgresql, pull request, python, query, react, rebase, redis, refactor, regex,
  repo, repository, reboot, router, schema, script, sdk, server, servers, settings, software, source code,
  spreadsheet, sql, ssh, staging, terminal, test suite, tests, the code, my code, typescript, url, variable,
  webhook, yaml, код, скрипт*, сервер*, файл*, программ*, функци*, コード, サーバー, ファイル, 関数, プログラム,
  インストール, 代码, 服务器, 文件, 函数, 程序]
# In other languages an order shows in how its first word, or its sentence, ends.
order_word_endings: [ите, йте, ьте, итесь, йтесь, ьтесь]
order_sentence_endings: [ください, します, しましょう]

# --- Sentences that make no sense once their subject is withheld ---
points_ahead: [here is, here's, here are, below, the following, as follows, like this, like so,
  these steps, вот, ниже, следующ*, 以下, 次の, 如下, 下面]
# One that announces code and has one of these says something more, so it stays.
reasons: [so, but, because, since, otherwise, unless, until, before, но, иначе, поэтому, потому что, ので, 前に,
  但是, 因为, 否则, 之前]
# These count anywhere after something was withheld.
mentions: [this script, this code, this command, these commands, this snippet, this example, this program,
  this query, this function, this implementation, these steps, the above, code above, example above,
  этот код, этот скрипт, этом примере, このコード, このプログラム, この関数, 上記, 这段代码]
# These count only at the start of a sentence.
points_back: [this, that, these, it, then, the above, the code, the script, the command, the output,
  in this, with this, with these, after that, after this, by following, following these, replace,
  этот, эта, это, эти, この, これ, 上記, 这]

# --- What is never withheld ---
# Alone or before a colon, one of these makes a warning of the rest of its paragraph, or of the next block.
warning_labels: [warning, warnings, caution, danger, beware, careful, be careful, important warning,
  security warning, safety warning, safety first, safety precautions, a word of caution, внимание,
  осторожно, предупреждение, 警告, 危険, 危险]

# A sentence that holds one of these is a warning, or tells of what has been done. It stays, with any
# command that it names.
warnings: [i ran, i also ran, i then ran, i have run, "i've run", i executed, be careful,
  be very careful, be cautious, beware, with caution, extreme caution, at your own risk,
  cannot be undone, can't be undone, no undo, cannot be recovered, can't be recovered, irreversib*,
  unrecoverable, destructive, dangerous, is unsafe, is risky, is malicious, is a scam, fork bomb, data loss,
  permanently delete*, permanently remove*, permanently erase*, permanently lose, will erase, would erase,
  erases, will wipe, would wipe, wipes, will destroy, would destroy, destroys, will delete all, would delete,
  will delete everything, deletes everything, will overwrite, would overwrite, will be lost, would be lost,
  you will lose, you'll lose, you would lose, you'd lose, you could lose, you may lose, will corrupt,
  would corrupt, can corrupt, lock you out, back up your, backup your, make a backup, take a backup,
  toxic gas, toxic fumes, electric shock, risk of fire, can be fatal, turn off the power,
  revoke it now, revoke it immediately, rotate it now, rotate it immediately, revoke the key now,
  switch off the power, avoid running, no circumstances, не запускайте, не выполняйте, не удаляйте,
  будьте осторожны, необратим*, безвозвратно, опасно, no ejecutes, no ejecute, n'exécutez pas,
  nicht ausführen, 実行しないで, 元に戻せません, 危険です, 不要运行, 不要执行, 切勿, 无法恢复]

# So is a clause that opens with one of these, before a code span or a word of `verbs` or `risky_verbs`.
prohibitions: [do not, don't, never, must not, mustn't, should not, shouldn't]
risky_verbs: [approve, disconnect, do, drink, eat, erase, ever, expose, force, force-push, format, kill,
  overwrite, pay, pipe, power, share, shut, touch, trust, truncate, wipe]

# If the prompt holds one of these, nothing is withheld from its reply. The session pack already
# protects a turn about health or safety.
emergencies: [dog ate, cat ate, is on fire, pipe burst, burst pipe, been hacked, got hacked, being hacked,
  been scammed, got scammed, key leaked, key was leaked, leaked my, leaked our, key is exposed, key was exposed,
  key to a public, key to github, token to a public, secret to a public, password to a public]
# Nor is anything withheld from a reply whose prose holds one of these.
emergency_help: [emergency services, emergency number, poison help, fire brigade, fire department,
  freeze your card, report the fraud]
