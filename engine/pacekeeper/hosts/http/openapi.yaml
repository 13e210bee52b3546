# The server's routes are made from this file. One that api.py does not serve goes to the upstream:
# with `x-api`, as a turn in that API, and with `x-errand` too, masked as a turn is but counting none.
# Any other has to reach nothing that the upstream stores for a key.
openapi: 3.1.0
info:
  title: Pacekeeper
  description: >-
    Events of stored sessions, and a proxy for three model APIs that applies them by itself. A session
    belongs to the credentials that it was made with. A body is at most 32 MiB.
security: [{}, {bearer: []}, {token: []}, {anthropic: []}, {azure: []}]

paths:
  /v1/sessions/{session}/events:
    parameters:
      - &session {name: session, in: path, required: true, schema: {type: string}}
    post:
      operationId: sendEvent
      summary: Apply one event atomically. A session begins with its first event.
      parameters:
        - &person
          name: X-Pacekeeper-Person
          in: header
          description: "Whose conversation this is, among the caller's people."
          schema: {type: string}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Event"}
            example: {event: prompt, text: "Why is the build slow?", inputs: {intent: fix CI}}
      responses:
        "200":
          description: The event has been saved.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Outcome"}
        default: &error {$ref: "#/components/responses/Error"}

  /v1/sessions/{session}:
    parameters: [*session]
    delete:
      operationId: forgetSession
      summary: Forget a session, with its drafts and hidden text.
      parameters: [*person]
      responses:
        "204": {description: The session is no longer stored.}
        default: *error

  /v1/people/{person}:
    parameters:
      - {name: person, in: path, required: true, schema: {type: string}}
    delete:
      operationId: erasePerson
      summary: Erase one of the caller's people, with all their conversations.
      responses:
        "204": {description: Nothing of theirs is stored.}
        default: *error

  /v1/chat/completions:
    post:
      operationId: createChatCompletion
      x-api: chat_completions
      summary: The upstream's chat completions, with instructions added and replies shaped.
      parameters: &headers
        - name: X-Pacekeeper-Session
          in: header
          description: Names the conversation. X-LiteLLM-Session-Id does the same.
          schema: {type: string}
        - *person
        - name: X-Pacekeeper-Inputs
          in: header
          description: The packs' inputs for this request, as a JSON object.
          schema: {type: string}
          example: '{"channel": "slack"}'
        - name: X-Pacekeeper-Errand
          in: header
          description: Any value marks a call of the app's own, which is guarded but is no turn.
          schema: {type: string}
        - name: X-Pacekeeper-Intent
          in: header
          description: What the session is for, in UTF-8 or percent-encoded.
          schema: {type: string}
      requestBody: &messages
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [messages]
              properties:
                messages: {type: array, minItems: 1, items: {type: object}}
      responses: &shaped
        "200":
          description: The API's own answer, whole or as a stream of events.
          headers:
            X-Pacekeeper-Error:
              description: A failure of Pacekeeper's, which may have left the reply unshaped.
              schema: {type: string}
          content:
            application/json: {schema: {type: object}}
            text/event-stream: {schema: {type: string}}
        default: *error

  /v1/messages:
    post:
      operationId: createMessage
      x-api: messages
      summary: The same for Anthropic's Messages API.
      parameters: *headers
      requestBody: *messages
      responses: *shaped

  /v1/responses:
    post:
      operationId: createResponse
      x-api: responses
      summary: The same for OpenAI's Responses API.
      parameters: *headers
      requestBody: &object
        required: true
        content:
          application/json: {schema: {type: object}}
      responses: *shaped

  /v1/messages/count_tokens:
    post:
      operationId: countMessageTokens
      x-api: messages
      x-errand: true
      summary: Passed on, with only what the policy masks changed.
      parameters: *headers
      requestBody: *messages
      responses: &relayed
        default: {description: "The upstream's answer, untouched."}

  /v1/responses/input_tokens:
    post:
      operationId: countResponseTokens
      x-api: responses
      x-errand: true
      summary: Passed on, with only what the policy masks changed.
      parameters: *headers
      requestBody: *object
      responses: *relayed

  /v1/responses/compact:
    post:
      operationId: compactResponse
      x-api: responses
      x-errand: true
      summary: Passed on, with only what the policy masks changed.
      parameters: *headers
      requestBody: *object
      responses: *relayed

  /v1/models:
    get: {operationId: listModels, responses: *relayed}

  /v1/models/{model}:
    parameters:
      - {name: model, in: path, required: true, schema: {type: string}}
    get: {operationId: getModel, responses: *relayed}

  /v1/embeddings:
    post: {operationId: createEmbedding, requestBody: *object, responses: *relayed}

  /v1/moderations:
    post: {operationId: createModeration, requestBody: *object, responses: *relayed}

  # Azure's paths for the same operations.
  /openai/deployments/{deployment}/chat/completions:
    parameters:
      - &deployment {name: deployment, in: path, required: true, schema: {type: string}}
    post: &azure_chat
      {tags: [Azure], x-api: chat_completions, parameters: *headers, requestBody: *messages, responses: *shaped}
  /openai/v1/chat/completions:
    post: *azure_chat
  /openai/responses:
    post: &azure_response
      {tags: [Azure], x-api: responses, parameters: *headers, requestBody: *object, responses: *shaped}
  /openai/v1/responses:
    post: *azure_response
  /openai/models:
    get: &azure_models {tags: [Azure], responses: *relayed}
  /openai/v1/models:
    get: *azure_models
  /openai/deployments/{deployment}/embeddings:
    parameters: [*deployment]
    post: &azure_embedding {tags: [Azure], requestBody: *object, responses: *relayed}
  /openai/v1/embeddings:
    post: *azure_embedding

  /metrics:
    get:
      operationId: getMetrics
      summary: This process's counts and added time, for Prometheus.
      responses:
        "200":
          description: No label holds a user's text or name.
          content:
            text/plain: {schema: {type: string}}
        default: *error

  /health:
    get:
      operationId: getHealth
      security: []
      responses:
        "200":
          description: The server is up. A degraded one still delivers replies.
          content:
            application/json:
              schema:
                type: object
                required: [status, policy, store]
                properties:
                  status: {enum: [ok, degraded]}
                  policy: {enum: [ok, stale], description: Stale while an edit is broken.}
                  store: {enum: [ok, failing]}

  /openapi.json:
    get:
      operationId: getDescription
      security: []
      responses:
        "200": {description: This document.}

components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}
    token: {type: apiKey, in: header, name: X-Pacekeeper-Token}
    anthropic: {type: apiKey, in: header, name: X-Api-Key}
    azure: {type: apiKey, in: header, name: Api-Key}

  schemas:
    Event:
      type: object
      required: [event]
      additionalProperties: false
      properties:
        event: {type: string, description: "prompt, reply, revise, status, or an event that a pack declares."}
        text: {type: string, description: "The prompt, the model's draft or its revision, or a tool's name."}
        tool_input: {description: "With the event tool, its arguments as an object or text."}
        at: {type: string, format: date-time, description: The default is now.}
        inputs: {type: object, description: "The packs' inputs, such as intent and channel."}
        trace: {type: boolean, default: false, description: Also give the trace.}
    Outcome:
      type: object
      required: [text, messages, prompt, instructions, hidden, fired, edits, requests, revision, lasting]
      properties:
        text: {type: string, description: All that the user should see.}
        messages: {type: array, items: {type: string}, description: The text in parts that the channel accepts.}
        prompt: {type: string, description: "On a prompt, what to send to the model."}
        instructions: {type: array, items: {type: string}, description: For the model.}
        hidden: {type: string, description: Text that was withheld or did not fit.}
        fired: {type: array, items: {type: string}, description: Each rule as pack.rule.}
        edits: {type: array, items: {type: object}, description: "Each change to the draft, without what a guard took out."}
        requests: {type: array, items: {type: string}, description: What the rules ask of the host.}
        revision: {type: string, description: "If not empty, a request for the model. Send its answer as the event revise."}
        lasting: {type: array, items: {type: string}, description: What has to stay in the model's context.}
        trace: {type: object}

  responses:
    Error:
      description: >-
        400 bad input, 401 no token, 403 a web page or a file under the server's key, 404 no such route
        or another caller's response, 408 a stalled upload, 413 past a limit, 415 not JSON,
        500 the guards cannot be applied, 502 or 504 the upstream failed,
        503 the store failed or the server is stopping. The upstream's own errors pass as they are.
      content:
        application/json:
          schema:
            type: object
            required: [error]
            properties:
              error:
                type: object
                required: [message]
                properties:
                  message: {type: string}
                  type: {type: string}
                  code: {type: [string, "null"]}
