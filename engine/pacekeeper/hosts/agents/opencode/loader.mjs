// The installer writes `command` and `folder` above this. An upgrade replaces what is in the folder.
export default {
  id: "pacekeeper",
  server: (input) =>
    import(`${folder}/plugin.mjs`).then((v) => v.hooks(input, command), () => ({})),
  // opencode 1 calls this too, with no `session`.
  setup: async (ctx) =>
    ctx.session &&
    import(`${folder}/plugin2.mjs`).then((v) => v.setup(ctx, command), () => {}),
}
