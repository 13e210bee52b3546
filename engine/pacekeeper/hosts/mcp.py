"""A toolbox as an MCP server. This is the only module that imports the MCP SDK.

A result with fields goes out both as structured content and as JSON text, since some clients show
the model only the text. Bad input is a tool error, which the model can read and correct.
"""

import asyncio
import json

from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from pacekeeper import __version__
from pacekeeper.errors import InputError
from pacekeeper.hosts.stores import StoreError
from pacekeeper.hosts.tools import Toolbox
from pacekeeper.model.policy import Table

_JSON_TYPES = {"text": "string", "number": "number", "bool": "boolean"}
_KEYWORDS = {"description": "doc", "enum": "one_of", "minimum": "min", "default": "default"}


async def serve(toolbox: Toolbox) -> None:
    """Answer one client over standard input and output, until it leaves."""

    async def list_tools(context: object, params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[_describe(*named) for named in toolbox.tools.items()])

    async def call_tool(context: object, call: types.CallToolRequestParams) -> types.CallToolResult:
        try:
            # The store and the writer block.
            result = await asyncio.to_thread(toolbox.call, call.name, call.arguments or {})
        except (InputError, StoreError) as error:
            return types.CallToolResult(content=[types.TextContent(text=str(error))], is_error=True)
        if isinstance(result, str):
            return types.CallToolResult(content=[types.TextContent(text=result)])
        written = types.TextContent(text=json.dumps(result, ensure_ascii=False, indent=2))
        return types.CallToolResult(content=[written], structured_content=result)

    server = Server(
        "pacekeeper",
        version=__version__,
        instructions=toolbox.instructions,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )
    async with stdio_server() as (reader, writer):
        await server.run(reader, writer, server.create_initialization_options())


def _describe(name: str, tool: Table) -> types.Tool:
    args, properties = tool.get("args", {}), {}
    for key, declared in args.items():
        known = {k: declared[own] for k, own in _KEYWORDS.items() if declared.get(own) is not None}
        properties[key] = {"type": _JSON_TYPES[declared["type"]], **known}
    required = [key for key in args if "default" not in args[key]]
    schema = {"type": "object", "properties": properties, "required": required}
    hints = types.ToolAnnotations(read_only_hint="events" not in tool, destructive_hint=False)
    return types.Tool(name=name, description=tool["doc"], input_schema=schema, annotations=hints)
