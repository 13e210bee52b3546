// Calls the hook, for both versions of opencode. The answers are described in ../scripts.py.

import { execFile } from "node:child_process"
import { existsSync } from "node:fs"
import { homedir } from "node:os"

const TIMEOUT_MS = 30_000
export const FAILED = "Pacekeeper guards this, and it did not answer. Try again."

export function connect([program, ...words], directory) {
  let guards = []

  // A call that fails gives `failed`. If the policy guards the event, the caller must not go on.
  async function run(input) {
    const answer = await new Promise((resolve) => {
      const cwd = existsSync(directory) ? directory : homedir() // A worktree may have been removed.
      const options = { cwd, timeout: TIMEOUT_MS, maxBuffer: Infinity }
      const child = execFile(program, words, options, (_, output) => resolve(output))
      child.stdin.on("error", () => {}).end(JSON.stringify(input))
    })
      .then(JSON.parse)
      .catch(() => ({ failed: true }))
    guards = answer.guards ?? (existsSync(program) ? guards : [])
    return answer
  }

  const blocks = (answer, event) => answer.failed && guards.includes(event)

  async function mask(session_id, value) {
    if (!guards.includes("prompt") || value === undefined) return value
    const answer = await run({ hook_event_name: "mask", session_id, value })
    if (blocks(answer, "prompt")) throw new Error(FAILED)
    return answer.value ?? value
  }

  // For a text of the model's that no typed prompt has asked for, such as a summary.
  async function redact(session_id, text) {
    if (!guards.includes("reply")) return text
    const answer = await run({ hook_event_name: "guard", session_id, text })
    return blocks(answer, "reply") ? FAILED : (answer.shown ?? text)
  }

  return { run, blocks, mask, redact }
}
