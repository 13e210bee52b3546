declare module "claude-code" {
  interface PluginState {
    pacekeeper: { drawn: StateFamily<string> }
  }
}
