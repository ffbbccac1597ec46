"""OTLP JSON for the tests of the report's page."""

import itertools
import json

MORNING_MS = 1_780_000_000_000
MARKUP = '</script><img src=x onerror="document.title=1"><!--'
ids = itertools.count(1)


def any_value(value):
    if isinstance(value, (list, dict)):
        return {"stringValue": json.dumps(value)}
    return {{str: "stringValue", int: "intValue", float: "doubleValue"}[type(value)]: value}


def key_values(attributes):
    return [{"key": key, "value": any_value(value)} for key, value in attributes.items() if value is not None]


def span(operation, subject, at, ms, attributes, children=(), error=None):
    attributes = {"gen_ai.operation.name": operation, "error.type": error, **attributes}
    return {"name": f"{operation} {subject}", "at": at, "ms": ms, "attributes": attributes, "children": children, "error": error}


def agent(name, ms, children, conversation=None, user=None, error=None):
    attributes = {"gen_ai.agent.name": name, "gen_ai.conversation.id": conversation, "user.id": user}
    return span("invoke_agent", name, 0, ms, attributes, children, error)


def chat(at, ms, cost, model="claude-sonnet-5", content=None):
    attributes = {
        "gen_ai.provider.name": "anthropic",
        "gen_ai.request.model": model,
        "gen_ai.usage.input_tokens": 1000,
        "gen_ai.usage.output_tokens": 100,
        "spanmint.cost_usd": cost,
        "spanmint.unpriced_reason": "unknown_model" if cost is None else None,
    }
    return span("chat", model, at, ms, attributes | (content or {}))


def tool(name, at, ms, error=None, content=None):
    return span("execute_tool", name, at, ms, {"gen_ai.tool.name": name} | (content or {}), error=error)


def flattened(node, start, trace, parent=""):
    own, began = f"{next(ids):016x}", (start + node["at"]) * 10**6
    result = {
        "traceId": trace,
        "spanId": own,
        "parentSpanId": parent,
        "name": node["name"],
        "startTimeUnixNano": str(began),
        "endTimeUnixNano": str(began + node["ms"] * 10**6),
        "attributes": key_values(node["attributes"]),
    }
    events = node.get("events", {})
    if node["error"]:
        exception = {"exception.type": node["error"], "exception.message": MARKUP, "exception.stacktrace": "at Shop.refund"}
        result["status"] = {"code": 2}
        events = {"exception": exception}
    result["events"] = [{"name": name, "timeUnixNano": str(began), "attributes": key_values(of)} for name, of in events.items()]
    yield result
    for child in node["children"]:
        yield from flattened(child, start, trace, own)


def write(path, turns):
    """Writes a line for each turn. They start a minute apart."""
    with open(path, "w") as file:
        for minute, turn in enumerate(turns):
            spans = list(flattened(turn, MORNING_MS + minute * 60_000, f"{next(ids):032x}"))
            print(json.dumps({"resourceSpans": [{"scopeSpans": [{"spans": spans}]}]}), file=file)


def shop():
    """Four turns: a priced one with content, a partly priced one, a failed one and an unpriced one."""
    question = {"role": "user", "parts": [{"type": "text", "content": f"Where is my order? {MARKUP}"}]}
    call = {"type": "tool_call", "id": "call-1", "name": "find_order", "arguments": {"order": 2**53 + 1}}
    content = {
        "gen_ai.system_instructions": [{"type": "text", "content": "Be brief."}],
        "gen_ai.input.messages": [question],
        "gen_ai.output.messages": [{"role": "assistant", "parts": [call], "finish_reason": "tool_call"}],
    }
    found = {"gen_ai.tool.call.arguments": {"order": 7}, "gen_ai.tool.call.result": "Shipped"}
    steps = [
        chat(0, 800, 0.25, content=content),
        tool("find_order", 800, 600, content=found),
        tool("find_customer", 810, 100),
        chat(1400, 600, 0.25),
    ]
    return [
        agent("support", 2000, steps, "c-1", "u-1"),
        agent("research", 4000, [chat(0, 1000, 0.125), chat(1000, 3000, None, "in-house")], "c-2", "u-2"),
        agent("billing", 500, [chat(0, 300, 1.0), tool("refund", 300, 200, "CardDeclined")], "c-1", "u-1", "CardDeclined"),
        agent(MARKUP, 100, [chat(0, 100, None, "in-house")], "c-3", "a&b=#?"),
    ]


def routine(calls, number=0):
    steps = [chat(10 * n, 10, 0.001) if n % 2 == 0 else tool(f"tool_{n}", 10 * n, 10) for n in range(calls)]
    return agent("routine", 10 * calls, steps, f"c-{number // 5}", f"u-{number % 100}")
