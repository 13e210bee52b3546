# What editors need to know beyond the Cerberus schemas, as JSON Schema. Each entry is merged into
# the definition of the same name.

# A bare default, or a table's file, may stand in place of the mapping.
param: &bare {type: [object, string, number, boolean, array]}
input: *bare
var: *bare
table: {type: [object, string]}

pack:
  properties:
    phrases: &lists
      additionalProperties:
        type: [array, object]
        propertyNames: &codes {pattern: "^[a-z]{2}$"}
        additionalProperties: &texts {type: array, items: {type: string, minLength: 1}}
    patterns: *lists
    messages: &messages
      additionalProperties:
        type: [string, object, array]
        propertyNames: *codes
        additionalProperties: {type: string}
        items: {$ref: "#/definitions/case"}

override:
  type: [object, "null"]
  properties:
    messages: *messages
    phrases: &changed_lists
      additionalProperties:
        anyOf:
          - *texts
          - $ref: "#/definitions/change"
          - {type: object, propertyNames: *codes, additionalProperties: *texts}
    patterns: *changed_lists
    facts: {additionalProperties: {type: [string, number, boolean]}}
    tables: {additionalProperties: {type: string}}
    actions:
      additionalProperties: &changed_actions
        type: [array, object]
        items: &action {$ref: "#/definitions/action"}
        properties:
          add: {type: [array, "null"], items: *action}
          remove: &remove {$ref: "#/definitions/change/properties/remove"}
        additionalProperties: false
    rules:
      additionalProperties:
        type: object
        properties:
          doc: {$ref: "#/definitions/transition/properties/doc"}
          when: {$ref: "#/definitions/transition/properties/when"}
          from: {$ref: "#/definitions/transition/properties/from"}
          to: {$ref: "#/definitions/transition/properties/to"}
          then: *changed_actions
        additionalProperties: false

profile:
  additionalProperties: true # Other tools' keys may be there too.
  properties:
    override: {additionalProperties: {$ref: "#/definitions/override"}}
    policies:
      type: [array, object, "null"]
      items: {type: [string, object], if: {type: object}, then: {$ref: "#/definitions/pack"}}
      properties:
        add: {type: [array, "null"], items: {$ref: "#/properties/policies/items"}}
        remove: *remove
      additionalProperties: false
    disable:
      type: [array, object, "null"]
      properties:
        add: {type: [array, "null"], items: {$ref: "#/properties/disable/items"}}
        remove: *remove
      additionalProperties: false
