"""`pacekeeper serve`: a proxy for three model APIs, and a JSON API, on aiohttp.

`listening`, `app`, `access`, `proxy`, `upstream` and `waiting` run on the event loop and only move
bytes. The others may block on the store or the writer, and are reached through `Service.run`.

Every API has the same `ProxiedTurn` and `Reply`. A dialect only says where that API keeps its text
and its tool calls: in a request (`Chat`), and in an answer (`Shaper`).
"""
