// Hands opencode 1's events to the hook, and does what the answers say (`Answer`, in ../dialect.py).
//
// opencode saves what is shown. What only the model should see, added context and its own drafts,
// is kept here and put into each request.

import { connect, FAILED } from "./calls.mjs"

const TOAST_DELAY_MS = 500

export function hooks({ client, directory }, command) {
  const { run, blocks, mask, redact } = connect(command, directory)
  const sessions = new Map()
  const contexts = new Map() // By the id of the prompt that it was added to.
  const drafts = new Map() // By the id of the part that shows something else.
  const answered = new Set() // The ids of prompts that no model is to be called for.

  // One at a time for each session, since opencode does not wait for an event's handler.
  async function call(session, event, fields) {
    const input = { hook_event_name: event, session_id: session.root, ...fields }
    if (session.root !== session.id) input.agent_id = session.id
    const answer = await (session.last = session.last.then(() => run(input)))
    if (answer.context) session.context.push(answer.context)
    session.notices.push(...(answer.notices ?? []))
    if (answer.alert) {
      toast(answer.alert)
      if (process.stdout.isTTY) process.stdout.write(answer.alert_sequence)
    }
    return answer
  }

  async function find(id) {
    if (!sessions.has(id)) {
      const found = await client.session.get({ path: { id } }).catch(() => ({}))
      const root = found.data?.parentID ? (await find(found.data.parentID)).root : id
      sessions.set(id, { id, root, last: Promise.resolve(), context: [], notices: [] })
    }
    return sessions.get(id)
  }

  // The answer also says which events are guarded.
  async function announce(session) {
    if (!session.seen) await call(session, "session.seen", { source: "resume" })
    session.seen = true
  }

  function toast(message) {
    client.tui.showToast({ body: { message, variant: "info" } }).catch(() => {})
  }

  // Keeps a prompt out of a turn that is under way. The toast covers opencode's own error.
  function refuse(session, text) {
    session.notices.push(text)
    setTimeout(toast, TOAST_DELAY_MS, text)
    throw new Error(text)
  }

  function post(session, part, noReply) {
    const body = { ...session.choice, noReply, parts: [{ type: "text", ...part }] }
    return client.session.promptAsync({ path: { id: session.id }, body }).catch(() => {})
  }

  // Only between turns: the model would answer a message that is posted during one.
  async function tell(session) {
    const text = session.notices.splice(0).join("\n\n")
    if (text) await post(session, { text, ignored: true }, true)
  }

  async function ended(session, event) {
    if (!session.turn) return
    if (event === "session.error") return call(session, event)
    const turn = session.turn
    session.turn = undefined
    const { again } = await call(session, event)
    if (session.turn) return // The user's next prompt has come first.
    if (!again) return tell(session)
    session.turn = turn
    await post(session, { text: again, synthetic: true }, false)
  }

  async function maskAttached(sessionID, parts) {
    for (const part of parts) {
      if (part.type === "text" && part.synthetic) part.text = await mask(sessionID, part.text)
      if (part.type === "subtask") part.prompt = await mask(sessionID, part.prompt)
    }
  }

  return {
    async "chat.message"({ sessionID, variant }, { message, parts }) {
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic && !part.ignored)
      if (parts.every((part) => part.ignored)) return
      const session = await find(sessionID)
      await announce(session)
      if (!typed.length) return maskAttached(sessionID, parts)
      session.choice = { agent: message.agent, model: message.model, variant }
      const prompt = typed.map((part) => part.text).join("\n\n")
      const answer = await call(session, "chat.message", { prompt, prompt_id: message.id })
      if (blocks(answer, "prompt")) refuse(session, FAILED)
      if (answer.stopped) {
        const text = [...session.notices.splice(0), answer.stopped].join("\n\n")
        if (session.turn) refuse(session, text)
        // The user sees the answer under the prompt, and the model sees neither.
        parts.splice(0, parts.length, { ...typed[0], text: `${prompt}\n\n${text}`, ignored: true })
        answered.add(message.id)
        return
      }
      session.turn = message.id
      if (answer.prompt != null) typed.forEach((part, n) => (part.text = n ? "" : answer.prompt))
      await maskAttached(sessionID, parts)
    },

    async "chat.params"({ message }) {
      if (answered.has(message.id)) throw new DOMException("Aborted", "AbortError")
    },

    async "experimental.chat.messages.transform"(_, { messages }) {
      const prompt = messages.findLast(({ info }) => info.role === "user")?.info
      const added = sessions.get(prompt?.sessionID)?.context.splice(0) ?? []
      if (added.length) contexts.set(prompt.id, [...(contexts.get(prompt.id) ?? []), ...added])
      for (const message of messages) {
        const { id: messageID, sessionID } = message.info
        const context = contexts.get(messageID) ?? []
        message.parts = [
          ...message.parts.map((part) =>
            drafts.has(part.id) ? { ...part, text: drafts.get(part.id) } : part,
          ),
          ...context.map((text) => ({ type: "text", text, synthetic: true, messageID, sessionID })),
        ]
      }
    },

    async "experimental.session.compacting"({ sessionID }) {
      ;(await find(sessionID)).compacting = true
    },

    async "experimental.text.complete"({ sessionID, partID }, output) {
      const session = await find(sessionID)
      if (!output.text.trim()) return
      if (!session.turn || session.compacting) {
        await announce(session)
        const redacted = await redact(sessionID, output.text)
        if (redacted !== output.text) drafts.set(partID, output.text)
        output.text = redacted
        return
      }
      const fields = { delta: output.text, message_id: partID, turn_id: session.turn }
      const answer = await call(session, "text.complete", fields)
      const shown = blocks(answer, "reply") ? FAILED : answer.shown
      if (shown == null) return
      drafts.set(partID, output.text)
      output.text = shown
    },

    async "tool.execute.before"({ sessionID, tool }, { args }) {
      const fields = { tool_name: tool, tool_input: args }
      const answer = await call(await find(sessionID), "tool.execute.before", fields)
      if (answer.denial != null || blocks(answer, "tool")) throw new Error(answer.denial ?? FAILED)
    },

    async "tool.execute.after"({ sessionID }, result) {
      for (const key of ["output", "content"].filter((key) => result?.[key])) {
        result[key] = await mask(sessionID, result[key])
      }
    },

    async event({ event: { type, properties } }) {
      const session = sessions.get(properties?.sessionID)
      if (!session) return
      if (type === "message.removed") session.seen = false // Its added context has gone with it.
      if (["session.compacted", "session.idle"].includes(type)) session.compacting = false
      if (type === "session.compacted") await call(session, "session.seen", { source: "compact" })
      if (["session.idle", "session.error"].includes(type)) await ended(session, type)
    },
  }
}
