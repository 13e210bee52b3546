// A stand-in for opencode: it loads an installed plugin, plays one conversation and prints what
// the screen and the model got.
import { pathToFileURL } from "node:url"

const [file, long, short] = process.argv.slice(2)
const posted = []
const client = {
  session: {
    get: async ({ path }) => ({ data: path.id === "child" ? { parentID: "s" } : {} }),
    promptAsync: async ({ body }) => posted.push(body),
  },
  tui: { showToast: async () => {} },
}
const hooks = await (await import(pathToFileURL(file))).default.server({ client, directory: "/" })
const fire = (name, ...values) => hooks[name]?.(...values)
const failure = async (work) => (await work.then(() => {}, (error) => error))?.message ?? null
const history = []

async function prompt(part) {
  const info = { id: `m${history.length}`, role: "user", sessionID: "s" }
  const output = { message: info, parts: [{ id: `p${history.length}`, type: "text", ...part }] }
  await fire("chat.message", { sessionID: "s" }, output)
  history.push({ info, parts: output.parts })
  const messages = structuredClone(history)
  await fire("experimental.chat.messages.transform", {}, { messages })
  const stopped = await failure(Promise.resolve(fire("chat.params", { message: info })))
  const sent = messages.flatMap(({ parts }) => parts.filter((one) => !one.ignored))
  return { shown: output.parts[0].text, sent: stopped ? null : sent.map(({ text }) => text) }
}

async function reply(text) {
  const part = { id: `p${history.length}`, type: "text", text }
  await fire("experimental.text.complete", { sessionID: "s", partID: part.id }, part)
  history.push({ info: { id: `m${history.length}`, role: "assistant" }, parts: [part] })
  await fire("event", { event: { type: "session.idle", properties: { sessionID: "s" } } })
  return part.text
}

const seen = { asked: await prompt({ text: "Why?" }), held: await reply(long) }
if (posted.length) seen.again = await prompt(posted[0].parts[0])
seen.revised = await reply(short)
seen.rest = await prompt({ text: "break now" })
const write = fire("tool.execute.before", { sessionID: "child", tool: "write" }, { args: {} })
seen.denial = await failure(Promise.resolve(write))
const subtask = { type: "subtask", prompt: `Review ${long}` }
await fire("chat.message", { sessionID: "other" }, { message: { id: "t" }, parts: [subtask] })
const summary = { text: long }
await fire("experimental.text.complete", { sessionID: "other", partID: "t" }, summary)
seen.untyped = [subtask.prompt, summary.text]
console.log(JSON.stringify(seen))
