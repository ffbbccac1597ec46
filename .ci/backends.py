"""Starts MLflow and Jaeger on loopback, runs the MCP sample, and checks what each has stored."""

import json
import os
import signal
import sys
from pathlib import Path

from servers import HOST, eventually, exit_on_signals, expect, fetch, free_addresses, process_group, server

# Each span's depth, name, service and MLflow type. The warm trace lacks the handshake.
AGENT, SERVER = "trip-planner", "timetable"
HANDSHAKE = [
    (2, "initialize", AGENT, "CHAIN"),
    (3, "initialize", SERVER, "CHAIN"),
    (2, "notifications/initialized", AGENT, "CHAIN"),
    (3, "notifications/initialized", SERVER, "CHAIN"),
]
COLD = [
    (0, "invoke_agent trip-planner", AGENT, "AGENT"),
    (1, "chat claude-sonnet-5", AGENT, "LLM"),
    (1, "execute_tool check_calendar", AGENT, "TOOL"),
    (1, "execute_tool find_trains", AGENT, "TOOL"),
    *HANDSHAKE,
    (2, "tools/call find_trains", SERVER, "TOOL"),
    (3, "retrieval timetable", SERVER, "RETRIEVER"),
    (1, "invoke_agent hotel-scout", AGENT, "AGENT"),
    (2, "chat claude-haiku-4-5", AGENT, "LLM"),
    (2, "execute_tool list_rooms", AGENT, "TOOL"),
    (2, "chat claude-haiku-4-5", AGENT, "LLM"),
    (1, "chat claude-sonnet-5", AGENT, "LLM"),
]
WARM = [span for span in COLD if span not in HANDSHAKE]


def mlflow_server(programs, address):
    options = ["--host", HOST, "--port", address.split(":")[1], "--workers", "1"]
    return server(
        [programs / "mlflow", "server", *options, "--backend-store-uri", "sqlite:///mlflow.db"],
        {
            "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
            "MLFLOW_DISABLE_TELEMETRY": "true",
            "DO_NOT_TRACK": "true",
            "MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false",
        },
        f"http://{address}/health",
    )


def jaeger_server(programs, query, zipkin, unused):
    # Every listener gets an address: by default each is open on all interfaces.
    listeners = {"query.http-server.host-port": query, "collector.zipkin.host-port": zipkin}
    others = [
        "admin.http.host-port",
        "collector.grpc-server.host-port",
        "collector.http-server.host-port",
        "http-server.host-port",
        "processor.jaeger-binary.server-host-port",
        "processor.jaeger-compact.server-host-port",
        "processor.zipkin-compact.server-host-port",
        "query.grpc-server.host-port",
    ]
    listeners.update(zip(others, unused, strict=True))
    return server(
        [programs / "jaeger-all-in-one", *(f"--{flag}={at}" for flag, at in listeners.items())],
        {"JAEGER_DISABLED": "true"},
        f"http://{query}/api/services",
    )


def run_sample(mlflow, zipkin):
    command = "mvn --batch-mode --quiet -pl samples/mcp-agent -am -Pdemo,zipkin package".split()
    variables = {
        "OTEL_TRACES_EXPORTER": "otlp,zipkin",
        "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT": f"http://{mlflow}/v1/traces",
        "OTEL_EXPORTER_OTLP_TRACES_HEADERS": "x-mlflow-experiment-id=0",
        "OTEL_EXPORTER_OTLP_TRACES_TIMEOUT": "60s",
        "OTEL_EXPORTER_ZIPKIN_ENDPOINT": f"http://{zipkin}/api/v2/spans",
    }
    with process_group(command, variables) as process:
        expect("The sample's exit code", process.wait(900), 0)


def outline(spans, parent=None, depth=0):
    """Takes (id, parent, start, name, detail) and gives (depth, name, detail) in tree order."""
    lines = []
    for span in sorted((each for each in spans if each[1] == parent), key=lambda each: each[2]):
        lines += [(depth, *span[3:]), *outline(spans, span[0], depth + 1)]
    return lines


def check_jaeger(address):
    """Returns each trace's id and its root's attributes, the cold one first."""
    traces = json.loads(fetch(f"http://{address}/api/traces?service={AGENT}"))["data"] or []
    expect("Traces in Jaeger", len(traces), 2)
    traces.sort(key=lambda trace: min(span["startTime"] for span in trace["spans"]))
    roots = []
    for trace, expected in zip(traces, [COLD, WARM]):
        spans = [
            (
                span["spanID"],
                next((parent["spanID"] for parent in span["references"]), None),
                span["startTime"],
                span["operationName"],
                trace["processes"][span["processID"]]["serviceName"],
            )
            for span in trace["spans"]
        ]
        expect("Spans in Jaeger", len(spans), len(expected))
        expect("The tree in Jaeger", outline(spans), [span[:3] for span in expected])
        root = next(span for span in trace["spans"] if not span["references"])
        roots.append((trace["traceID"].zfill(32), {tag["key"]: tag["value"] for tag in root["tags"]}))
    return roots


def check_mlflow(address, trace_id, ours, expected):
    url = f"http://{address}/api/3.0/mlflow/traces/get?trace_id=tr-{trace_id}"
    trace = json.loads(fetch(url))["trace"]
    spans = [
        (
            span["span_id"],
            span.get("parent_span_id") or None,
            int(span["start_time_unix_nano"]),
            span["name"],
            next(
                (
                    each["value"]["string_value"]
                    for each in span["attributes"]
                    if each["key"] == "mlflow.spanType"
                ),
                None,
            ),
        )
        for span in trace["spans"]
    ]
    expect("Spans in MLflow", len(spans), len(expected))
    expect("The tree in MLflow", outline(spans), [(*span[:2], span[3]) for span in expected])
    metadata = trace["trace_info"]["trace_metadata"]
    expect("The session in MLflow", metadata.get("mlflow.trace.session", "").strip('"'), "trip-1")
    usage = json.loads(metadata.get("mlflow.trace.tokenUsage", "{}"))
    for count in ["input_tokens", "output_tokens"]:
        expect(f"MLflow's {count}", usage.get(count), int(ours[f"spanmint.total.{count}"]))
    return usage


def main(programs, hold):
    mlflow, jaeger, zipkin, *unused = free_addresses(11)
    with jaeger_server(programs, jaeger, zipkin, unused), mlflow_server(programs, mlflow):
        run_sample(mlflow, zipkin)
        roots = eventually(lambda: check_jaeger(jaeger))
        for (trace_id, ours), expected in zip(roots, [COLD, WARM]):
            usage = eventually(lambda: check_mlflow(mlflow, trace_id, ours, expected))
            print(f"Trace {trace_id}: {len(expected)} spans in Jaeger and MLflow, {usage}")
        if hold:
            print(f"Jaeger: http://{jaeger}/trace/{roots[0][0]}", flush=True)
            print(f"MLflow: http://{mlflow}/#/experiments/0/traces", flush=True)
            signal.pause()


if __name__ == "__main__":
    exit_on_signals()
    main(Path(sys.argv[1]).resolve(), hold="--hold" in sys.argv[2:])
