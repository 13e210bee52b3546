// Hands opencode 2's events to the hook, and does what the answers say.
//
// A message's metadata holds what was added to it, or says that it is for the user alone. opencode
// saves that, so each request repeats the ones before it, also after a restart.

import { connect, FAILED } from "./calls.mjs"

const ENDINGS = {
  "session.execution.succeeded": "stop",
  "session.execution.failed": "fail",
  "session.execution.interrupted": "fail",
}
const UNSENT = { pacekeeper: { isUnsent: true } }
const NOTICE = "(Pacekeeper showed the user a notice.)" // A notice needs a text, which is not sent.

const asParts = (texts) => texts.map((text) => ({ type: "text", text }))

export async function setup(ctx, command) {
  const { run, blocks, mask } = connect(command, ctx.location.directory)
  const sessions = new Map()
  const afterTools = new Map() // Context, by the id of the call whose result it follows.

  async function find(id) {
    if (!sessions.has(id)) {
      const { parentID } = await ctx.session.get({ sessionID: id }).catch(() => ({}))
      const root = parentID ? (await find(parentID)).root : id
      sessions.set(id, { id, root, last: Promise.resolve(), context: [], notices: [] })
    }
    return sessions.get(id)
  }

  async function call(session, event, fields) {
    const input = { version: 2, hook_event_name: event, session_id: session.root, ...fields }
    if (session.root !== session.id) input.agent_id = session.id
    const answer = await (session.last = session.last.then(() => run(input)))
    if (answer.context) session.context.push(answer.context)
    session.notices.push(...(answer.notices?.length ? answer.notices : [answer.alert]))
    return answer
  }

  async function tell(session) {
    const text = session.notices.splice(0).filter(Boolean).join("\n\n")
    const note = { sessionID: session.id, text: NOTICE, description: text }
    if (text) await ctx.session.synthetic({ ...note, resume: false }).catch(() => {})
  }

  function prepare(request) {
    request.messages = request.messages.flatMap((message) => {
      const { isUnsent, context = [] } = message.metadata?.pacekeeper ?? {}
      if (isUnsent || message.content[0]?.text === NOTICE) return []
      if (context.length) return [{ ...message, content: [...message.content, ...asParts(context)] }]
      const results = message.role === "tool" ? message.content : []
      const added = results.flatMap(({ id }) => afterTools.get(id) ?? [])
      return added.length ? [message, { role: "user", content: asParts(added) }] : [message]
    })
  }

  await ctx.session.hook("prompt", async (event) => {
    const session = await find(event.sessionID)
    if (!session.seen) await call(session, "start", { source: "resume" })
    const isFirst = !session.seen
    session.seen = true
    const { prompt } = event
    const answer = await call(session, "prompt", { prompt: prompt.text, prompt_id: event.messageID })
    const stopped = blocks(answer, "prompt") ? FAILED : answer.stopped
    if (stopped) {
      // The user sees the answer under the prompt, and the model sees neither.
      if (isFirst) session.title = prompt.text.split("\n")[0]
      prompt.text += `\n\n${stopped}`
      event.metadata = { ...event.metadata, ...UNSENT }
      return
    }
    prompt.text = answer.prompt ?? prompt.text
    event.metadata = { ...event.metadata, pacekeeper: { context: session.context.splice(0) } }
    Object.assign(session, { isRunning: true, reply: "" })
  })

  await ctx.session.hook("context", async (request) => {
    const isAnswered = request.messages.at(-1)?.metadata?.pacekeeper?.isUnsent
    prepare(request)
    if (isAnswered && !sessions.get(request.sessionID)?.isRunning) {
      await ctx.session.interrupt({ sessionID: request.sessionID })
    }
  })
  await ctx.session.hook("compaction", prepare)
  await ctx.session.hook("generate", prepare)
  await ctx.session.hook("title", (request) => {
    const title = sessions.get(request.sessionID)?.title
    if (title) request.result = title // The first prompt was kept from the model.
  })

  await ctx.tool.hook("execute.before", async ({ sessionID, id, tool, input }) => {
    const session = await find(sessionID)
    const answer = await call(session, "tool", { tool_name: tool, tool_input: input })
    if (answer.denial != null || blocks(answer, "tool")) throw new Error(answer.denial ?? FAILED)
    if (session.context.length) afterTools.set(id, session.context.splice(0))
  })

  await ctx.tool.hook("execute.after", async (event) => {
    if (event.status === "completed") event.result = await mask(event.sessionID, event.result)
    const message = await mask(event.sessionID, event.error?.message)
    if (message !== event.error?.message) event.error.message = message
  })

  async function hear({ type, data }) {
    const session = sessions.get(data?.sessionID)
    if (!session) return
    if (type === "session.text.ended") session.reply = data.text
    if (type === "session.compaction.ended") await call(session, "start", { source: "compact" })
    if (type.startsWith("session.revert.")) session.seen = false // Its added context has gone.
    if (!ENDINGS[type] || !session.isRunning) return
    session.isRunning = false
    await call(session, ENDINGS[type], { last_assistant_message: session.reply })
    await tell(session)
  }

  const stop = new AbortController()
  ;(async () => {
    for await (const event of ctx.event.subscribe({ signal: stop.signal })) hear(event).catch(() => {})
  })().catch(() => {})
  return () => stop.abort()
}
