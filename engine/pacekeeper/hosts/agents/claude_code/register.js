// Hands Claude Code's events to the hook, and does what the answers say (hosts/agents/scripts.py).
//
// It holds no policy. If a call fails, the work goes on and no text is lost, unless the policy is
// known to guard that text: then it waits. Where no person is at the terminal, or the hook fails at the
// start, the mod stands aside and the settings hooks go on.

import { client, command, format, lines } from "./installed.js"

const PERSON = ["composer", "bridge"]
const SIGN_MS = 20_000 // Between two reports that the person is here.
const CLOCK_MS = 60_000 // The clock shows minutes.
const RETRY_MS = 5000
const TIP_MS = 2000
const TIP_AFTERWARDS_MS = 15_000 // A closing quip stays for a while.
const TRIAL = { delayMs: 80, words: 3, chars: 200 }
const LAST_BATCH = { tries: 60, ms: 50 }

let id // The conversation that the mod serves, if it does.
let guards = [] // The events on which the policy masks or denies.
let ticks = false
let queue = Promise.resolve() // A turn's steps keep their order.
let context = [] // For the model, with the next prompt or tool result.
let message // The one under way.
let held // The finished one that asks for a short form.
let lastDraft = ""
let isRunning = false
let endedAt = 0
let signedAt = 0
let status = []
let columns = "" // The status line's width, to which tips are wrapped.
let timer, trialTimer
const trials = new Map() // Whether each draft is a control, as things stand.
const drawn = new Map() // What to draw, by the text that Claude Code has for a message.

async function call($, event, fields = {}) {
  const stdin = JSON.stringify({ mod: format, hook_event_name: event, session_id: id, ...fields })
  try {
    const answer = JSON.parse((await $.process.run(command, { stdin, env: { COLUMNS: columns } })).stdout)
    if (answer.guards && String(answer.guards) !== String(guards)) {
      guards = answer.guards
      await $.store.set("guards", guards).catch(() => {})
    }
    ticks = answer.ticks ?? ticks
    if (answer.context) context.push(answer.context)
    if (event !== "status") for (const notice of answer.notices) $.ui.log(notice)
    if (answer.alert) ring($, answer.alert)
    return answer.failed ? undefined : answer
  } catch {
    if (!(await $.fs.exists(client).catch(() => true))) guards = [] // Pacekeeper is uninstalled.
  }
}

function ring($, text) {
  $.ui.toast(text)
  $.ui.notify(text).catch(() => {})
}

function inOrder(step) {
  const done = queue.then(step)
  queue = done.catch(() => {})
  return done
}

async function begin($, session, source) {
  id = session
  context = []
  message = held = undefined
  guards = (await $.store.get("guards")) ?? []
  if (!(await call($, "start", { source }))) id = undefined
  await $.env.set("PACEKEEPER_MOD", id)
  forgetTrials($)
  refresh($)
}

// The status line is drawn after each step, and otherwise only when it may have changed.
async function refresh($) {
  if (!id) return
  const before = status
  status = (await call($, "status"))?.notices ?? []
  if (String(status) !== String(before)) $.ui.invalidate("ui.render")
  const hasTips = ticks && (isRunning || Date.now() - endedAt < TIP_AFTERWARDS_MS)
  timer?.cancel()
  timer = $.clock.after(hasTips ? TIP_MS : CLOCK_MS, () => refresh($))
}

function noteSign($) {
  if (!id || Date.now() - signedAt < SIGN_MS) return
  signedAt = Date.now()
  call($, "active").then(() => refresh($))
}

// Prompts and controls

async function submit($, text, origin) {
  held?.stop?.abort()
  await held?.finished
  const fields = { prompt: text, unattended: !PERSON.includes(origin.kind) }
  const answer = await inOrder(() => call($, "prompt", fields))
  isRunning ||= !answer?.stopped
  forgetTrials($)
  refresh($)
  return answer
}

// A key's handler has 50 ms, so a short draft is tried while the person is still typing.
function isControl($, text) {
  if (!id || isRunning || !text || text.length > TRIAL.chars || /^[/!]|\n/.test(text)) return false
  if (!trials.has(text)) {
    const asked = call($, "trial", { prompt: text })
    trials.set(text, asked.then((answer) => answer?.is_control))
  }
  return trials.get(text)
}

// The answer to `more` is long, and only a command shows it well. So that is tried ahead.
function forgetTrials($) {
  trials.clear()
  isControl($, "more")
}

// A dropped prompt's reason has one line, so the answer follows it as notices.
function answerDropped($, text) {
  $.clock.after(0, async () => {
    for (const line of text.split("\n").filter(Boolean)) {
      for (const piece of line.match(/.{1,1900}/gsu)) $.ui.log(piece)
    }
    await $.prompt.fill({ text: "" })
  })
  return { drop: lines.answered }
}

async function runControl($, text, origin) {
  trials.delete(text)
  if (await isControl($, text)) {
    const answer = await submit($, text, origin)
    if (answer?.stopped) return { text: answer.stopped, isTextDisplayOnly: true }
  }
  $.clock.after(0, () => $.prompt.fill({ text }))
  return { text: lines.no_control, isTextDisplayOnly: true }
}

// Messages

// Gives what to add to the screen. `shown` is what should be there, and `screen` is what is.
async function takeBatch($, e, finished = true) {
  release($)
  if (message?.id !== e.message_id) {
    const texts = { draft: "", waiting: "", shown: "", unmarked: "", screen: "" }
    message = { id: e.message_id, turn_id: e.turn_id, ...texts }
  }
  const own = message
  own.draft += e.delta
  own.waiting += e.delta
  const fields = { delta: own.waiting, state: own.state, turn_id: e.turn_id, finished }
  const answer = await call($, e.final ? "message" : "lines", fields)
  if (answer) Object.assign(own, { waiting: "", state: answer.state, shown: own.shown + answer.shown })
  else if (e.final) own.shown = guards.includes("reply") ? lines.reply_failed : own.draft
  const wanted = answer?.opening ? `${answer.opening}\n` : own.shown
  const afresh = e.final ? `\n\n${wanted}` : ""
  let added = wanted.startsWith(own.unmarked) ? wanted.slice(own.unmarked.length) : afresh
  own.unmarked += added
  // A message is drawn by its text, so one that reads like an earlier one gets an invisible mark.
  const isTwin = () => drawn.has((own.screen + added).trim())
  const isCopy = e.final && drawn.get((own.screen + added).trim())?.text === own.shown
  while (added.trim() && !isCopy && isTwin()) added += "\u2060"
  own.screen += added
  if (e.final) await endMessage($, own, answer)
  return added
}

async function endMessage($, own, answer) {
  message = undefined
  lastDraft = own.draft.trim()
  if (!answer) {
    drawn.set(own.screen.trim(), { unguarded: own.draft })
    return $.ui.invalidate("ui.render")
  }
  await keep($, own, own.shown)
  if (!answer.again) return
  held = Object.assign(own, { request: answer.again })
  const opening = own.shown.trim().split("\n")[0]
  drawn.set(own.screen.trim(), { text: `${opening}\n\n${lines.shortening}` })
}

// After a resume Claude Code has only the draft, so the text is kept with the conversation too.
async function keep($, { draft, screen }, text) {
  drawn.set(screen.trim(), { text })
  $.ui.invalidate("ui.render")
  if (text.trim() === draft.trim()) return
  const key = await digest(draft)
  await $.state
    .set({ plugin: "pacekeeper", key: "drawn", id: key }, text, { lasts: "transcript" })
    .catch(() => {}) // There is no more room, and a resume shows the guarded draft.
}

async function digest(text) {
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text.trim()))
  return new Uint32Array(hash).slice(0, 3).join("-")
}

// More work follows the held message, so it is shown as it is.
function release($) {
  if (!held || held.stop) return
  drawn.set(held.screen.trim(), { text: held.shown })
  held = undefined
  $.ui.invalidate("ui.render")
}

async function revise($, own) {
  const { signal } = own.stop
  const forked = await $.model.fork({ prompt: own.request }, { signal }).catch(() => ({}))
  const fields = forked.isAnswered ? { answer: forked.text } : { failure: forked.reason }
  const answer = await inOrder(() => call($, "revision", { ...fields, state: own.state }))
  if (held === own) held = undefined
  forgetTrials($)
  await keep($, own, answer?.shown ?? own.shown)
}

async function endTurn($, e) {
  // The last batch may come after the turn's end.
  for (let n = 0; n < LAST_BATCH.tries && e.reason === "answer"; n++) {
    await queue
    if (!message && e.answer.trim().endsWith(lastDraft) && (lastDraft || !e.answer.trim())) break
    await $.clock.sleep(LAST_BATCH.ms)
  }
  await inOrder(() => message && endCutMessage($, message))
  lastDraft = ""
  const own = held
  const end = () => inOrder(() => call($, e.reason === "answer" ? "stop" : "fail"))
  if (own && e.reason === "answer" && !isRunning) {
    own.stop = new AbortController()
    await (own.finished = revise($, own).then(end))
  } else {
    release($)
    if (!isRunning) await end()
  }
  endedAt = Date.now()
  forgetTrials($)
  refresh($)
}

async function endCutMessage($, own) {
  const before = own.screen.trim()
  await takeBatch($, { message_id: own.id, turn_id: own.turn_id, delta: "", final: true }, false)
  if (before) drawn.set(before, drawn.get(own.screen.trim()))
  $.ui.invalidate("ui.render")
}

async function findDrawing($, text) {
  const known = drawn.get(text.trim())
  if (known?.text !== undefined) return known.text
  if (!known) {
    const key = await digest(text)
    const { value } = await $.state.get({ plugin: "pacekeeper", key: "drawn", id: key })
    if (!drawn.has(text.trim())) drawn.set(text.trim(), { text: value, unguarded: text })
    if (value !== undefined) return value
  }
  const draft = known?.unguarded ?? text
  if (!guards.includes("reply")) return draft
  const answer = await call($, "guard", { text: draft })
  if (answer) drawn.set(text.trim(), { text: answer.shown })
  else $.clock.after(RETRY_MS, () => $.ui.invalidate("ui.render"))
  return answer?.shown ?? lines.reply_failed
}

// Tools

async function runTool($, e, next) {
  const { tool, tool_use_id, agentId, consent, ...input } = e
  const fields = { tool_name: tool, tool_input: input, agent_id: agentId }
  const answer = await inOrder(() => {
    if (!agentId) release($)
    return call($, "tool", fields)
  })
  if (answer?.denial != null) return { deny: answer.denial }
  if (!answer && guards.includes("tool")) return { deny: lines.tool_failed }
  const ran = await next(e)
  if (ran.deny !== undefined) return ran
  const result = ran.isError ? ran.text : ran.result
  const value = await mask($, result)
  if (value === undefined && result !== undefined) return { deny: lines.tool_failed }
  const isSame = JSON.stringify(value) === JSON.stringify(result)
  if (ran.isError && !isSame) return { deny: value }
  const added = agentId ? [] : context.splice(0)
  if (isSame && !added.length) return ran
  return { ...(isSame ? ran : { result: value }), context: [...(ran.context ?? []), ...added] }
}

async function mask($, value) {
  return guards.includes("prompt") ? (await call($, "mask", { value }))?.value : value
}

export function register(on) {
  on("session.start", async ($, e, next) => {
    if (e.isInteractive) await begin($, await $.session.id(), "resume")
    else await $.env.set("PACEKEEPER_MOD", undefined)
    if (id) {
      await $.command.register({ name: "pacekeeper", description: lines.command }).catch(() => {})
      await $.command.register({ name: "more", description: lines.more }).catch(() => {})
    }
    return next(e)
  })

  on("classic.SessionStart", async ($, e, next) => {
    if (!id || e.agent_id) return next(e)
    if (e.session_id !== id) await begin($, e.session_id, e.source)
    else if (e.source === "compact") await inOrder(() => call($, "start", { source: e.source }))
    const below = await next(e)
    return { ...below, additionalContext: [...(below.additionalContext ?? []), ...context.splice(0)] }
  })

  on("prompt.submit", async ($, e, next) => {
    if (!id) return next(e)
    const answer = await submit($, e.text, e.origin)
    const text = answer?.prompt ?? e.text
    const isFixed = e.command && text !== e.text // Its arguments cannot be changed here.
    if (answer?.stopped) return answerDropped($, answer.stopped)
    if (isFixed || (!answer && guards.includes("prompt"))) {
      isRunning = Boolean(e.turnId)
      return { drop: lines.prompt_failed }
    }
    return next({ ...e, text, context: [...(e.context ?? []), ...context.splice(0)] })
  }).catch(($, e, next) =>
    next.called || !guards.includes("prompt") ? next(e) : { drop: lines.prompt_failed },
  )

  on("prompt.attachment", async ($, e, next) => {
    const below = await next(e)
    if (!id || !below.text) return below
    return { text: (await mask($, below.text)) ?? null }
  })

  on("prompt.edit", async ($, e, next) => {
    noteSign($)
    const edited = await next(e)
    const text = edited.text.trim()
    trialTimer?.cancel()
    if (id && text.split(" ", TRIAL.words + 1).length <= TRIAL.words) {
      trialTimer = $.clock.after(TRIAL.delayMs, () => isControl($, text))
    }
    return edited
  })

  on("state.set", { plugin: "engine", key: "focus" }, ($, e, next) => {
    if (e.value === "focused") noteSign($)
    return next(e)
  })

  on("ui.key", { component: "Prompt", key: "return" }, async ($, e, next) => {
    const text = id && e.action === "chat:submit" ? (await $.prompt.read()).text.trim() : ""
    if ((await isControl($, text)) && !next.signal.aborted) {
      await $.prompt.fill({ text: text === "more" ? "/more" : `/pacekeeper ${text}` })
    }
    return next(e)
  })

  on("command.run", { command: "more" }, ($, e) => runControl($, "more", e.origin))
  on("command.run", { command: "pacekeeper" }, ($, e) => runControl($, e.args.trim(), e.origin))

  on("command.run", async ($, e, next) => {
    if (!id || !e.args) return next(e)
    const args = await mask($, e.args)
    return args === undefined ? { text: lines.prompt_failed } : next({ ...e, args })
  }).catch(($, e, next) =>
    next.called || !guards.includes("prompt") ? next(e) : { text: lines.prompt_failed },
  )

  on("turn.start", ($, e, next) => {
    isRunning ||= !e.agentId
    return next(e)
  })

  on("classic.MessageDisplay", async ($, e, next) => {
    if (!id || e.agent_id) return next(e)
    const [shown, below] = await Promise.all([inOrder(() => takeBatch($, e)), next(e)])
    return shown === e.delta ? below : { ...below, displayContent: shown }
  }).catch(($, e, next) => (guards.includes("reply") ? { displayContent: "" } : next(e)))

  on("tool.call", ($, e, next) => (id ? runTool($, e, next) : next(e))).catch(($, e, next) =>
    guards.length ? { deny: lines.tool_failed } : next(e),
  )

  on("turn.complete", ($, e, next) => {
    if (id && !e.agentId) {
      isRunning = false
      endTurn($, e) // Not awaited: the person can type while the short form is written.
    }
    return next(e)
  })

  on("ui.render", { component: "AssistantMessage" }, async ($, e, next) => {
    if (!id || !e.props.text.trim()) return next(e)
    return next({ ...e, props: { ...e.props, text: await findDrawing($, e.props.text) } })
  })

  on("ui.render", { component: "StatusLine" }, ($, e, next) => {
    columns = String(e.props.columns)
    if (!id || !status.length) return next(e)
    const text = [e.props.text?.trimEnd(), ...status].filter(Boolean).join("\n")
    return next({ ...e, props: { ...e.props, text } })
  })
}
