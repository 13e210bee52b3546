# What an agent's tools do. See policies/tables/tool_kinds.yaml.
names: &by_kind
  type: dict
  schema: {read: &items {type: string}, edit: *items, run: *items, other: *items}
verbs: *by_kind
shells: *items
command_arguments: *items
shell_wrappers: *items
reading_commands: *items
writing_arguments: {type: dict, valuesrules: *items}
leading_options: {type: dict, valuesrules: *items}
runners: *items
starting_calls: *items
running_arguments: {type: dict, valuesrules: *items}
