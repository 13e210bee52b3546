// As much of Claude Code as the mod uses.
import { pathToFileURL } from "node:url"

export async function open(installed, run, settle) {
  const handlers = []
  const kept = new Map()
  const values = new Map()
  let box = ""
  let logged = []
  let said
  let turns = 0
  const nothing = async () => {}
  const $ = {
    process: { run: async (_, { stdin }) => ({ stdout: await run(stdin) }) },
    store: { get: async (key) => values.get(key), set: async (key, value) => values.set(key, value) },
    state: { get: async ({ id }) => ({ value: kept.get(id) }), set: async ({ id }, text) => kept.set(id, text) },
    fs: { exists: async () => true },
    env: { set: nothing },
    session: { id: async () => "s" },
    command: { register: nothing },
    prompt: { read: async () => ({ text: box }), fill: async ({ text }) => (box = text) },
    ui: { log: (text) => logged.push(text), toast() {}, notify: nothing, invalidate() {} },
    clock: { sleep: settle, after: (ms, then) => (ms || setImmediate(then), { cancel() {} }) },
    model: {
      fork: async () => (said.answer ? { isAnswered: true, text: said.answer } : { reason: "api-error" }),
    },
  }

  function raise(name, event, core = (e) => e) {
    const matches = ({ on, matcher }) =>
      on === name && Object.entries(matcher).every(([key, value]) => event[key] === value)
    const chain = handlers.filter(matches).reduceRight(
      (next, { handle }) => async (e) => handle($, e, Object.assign(next, { signal: {} })),
      async (e) => core(e),
    )
    return chain(event)
  }

  async function load(query) {
    handlers.length = 0
    const { register } = await import(`${pathToFileURL(installed)}?${query}`)
    register((on, ...rest) => {
      handlers.push({ on, handle: rest.pop(), matcher: rest[0] ?? {} })
      return { catch() {} }
    })
    await raise("session.start", { isInteractive: true })
  }

  const draw = async (text) =>
    (await raise("ui.render", { component: "AssistantMessage", props: { text } })).props.text
  const origin = { kind: "composer" }
  let screen = ""
  await load("first")

  return async (next) => {
    if (next.resume) await load("again")
    if (next.resume || next.redraw) return { shown: [await draw(next.resume ?? next.text ?? screen)] }
    ;[said, box, logged, screen] = [next, next.prompt, [], ""]
    const unsent = (...shown) => ({ shown, prompt: "", context: "", ran: [] })
    if (said.is_typed) await raise("ui.key", { component: "Prompt", key: "return", action: "chat:submit" })
    if (box.startsWith("/")) {
      const [command, ...words] = box.slice(1).split(" ")
      return unsent((await raise("command.run", { command, args: words.join(" "), origin })).text)
    }
    const sent = await raise("prompt.submit", { text: box, origin })
    await settle()
    if (sent.drop) return { ...unsent(...logged), drop: sent.drop }
    const seen = { prompt: sent.text, context: sent.context.join("\n"), ran: [], results: [] }
    for (const [tool, input] of said.calls) {
      const core = () => (seen.ran.push(tool), { result: { stdout: said.result } })
      seen.results.push(await raise("tool.call", { tool, ...input }, core))
    }
    const ids = { turn_id: `t${++turns}`, message_id: `m${turns}` }
    for (const [index, delta] of said.batches.entries()) {
      const batch = { ...ids, index, delta, final: index === said.batches.length - 1 }
      screen += (await raise("classic.MessageDisplay", batch, () => ({}))).displayContent ?? delta
    }
    seen.meanwhile = await draw(screen)
    await raise("turn.complete", { reason: "answer", answer: said.draft })
    await settle()
    return { ...seen, screen, shown: [await draw(screen), ...logged] }
  }
}
