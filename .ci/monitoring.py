"""Has Prometheus scrape the tenants' sample, and holds the dashboard and rules to its traces."""

import contextlib
import json
import math
import re
import string
import subprocess
import sys
import tempfile
import urllib.parse
from collections import Counter
from pathlib import Path

from servers import HOST, eventually, exit_on_signals, expect, fetch, free_addresses, process_group, server

MONITORING = Path("docs/monitoring").resolve()
# The sample runs once for each edition of the conventions, as a job of this name.
EDITIONS = {"v1_41": "", "genai_0_1": "gen_ai_latest_experimental"}
CACHE_READ = "gen_ai.usage.cache_read.input_tokens"


def prometheus_server(programs, address, targets, folder):
    config = {
        "global": {"scrape_interval": "1s", "evaluation_interval": "1s"},
        "rule_files": [str(MONITORING / "rules.yml")],
        "scrape_configs": [
            {"job_name": job, "static_configs": [{"targets": [at]}]} for job, at in targets.items()
        ],
    }
    file = folder / "prometheus.yml"
    file.write_text(json.dumps(config))
    command = [programs / "prometheus", f"--config.file={file}", f"--web.listen-address={address}"]
    return server(command, {}, f"http://{address}/-/ready")


def build_sample():
    """Returns the sample's command. Maven prints it, since it is told that java is echo."""
    build = "mvn --batch-mode --quiet -pl samples/tenant-budgets -am -Pdemo package"
    printed = subprocess.check_output([*build.split(), "-Dsample.java=echo"], text=True)
    classpath, main_class = re.search(r"-classpath (.+) ([\w.]+)", printed).groups()
    return ["java", "-XX:TieredStopAtLevel=1", "-classpath", classpath, main_class]


@contextlib.contextmanager
def sample(command, job, address, output):
    variables = {
        "OTEL_SEMCONV_STABILITY_OPT_IN": EDITIONS[job],
        "OTEL_METRICS_EXPORTER": "prometheus",
        "OTEL_EXPORTER_PROMETHEUS_HOST": HOST,
        "OTEL_EXPORTER_PROMETHEUS_PORT": address.split(":")[1],
        "OTEL_TRACES_EXPORTER": "experimental-otlp/stdout",
        "OTEL_BSP_SCHEDULE_DELAY": "200",
    }
    with open(output, "w") as file, process_group(command, variables, stdout=file):
        yield


def read_spans(output):
    """Returns each span's attributes, with the nearest agent's name, once all turns have ended."""
    spans = {
        span["spanId"]: {each["key"]: [*each["value"].values()][0] for each in span["attributes"]}
        | {"parent": span.get("parentSpanId")}
        for line in re.findall(r'\{"resourceSpans".*\}(?=\n)', output.read_text())
        for resource in json.loads(line)["resourceSpans"]
        for scope in resource["scopeSpans"]
        for span in scope["spans"]
    }
    expect("Turns", sum(not span["parent"] for span in spans.values()), 3)

    def agent(span):
        return span.get("gen_ai.agent.name") or agent(spans[span["parent"]])

    return [span | {"gen_ai.agent.name": agent(span)} for span in spans.values()]


def from_traces(spans):
    """What each query of each panel should give, by the values of its labels."""

    def having(key):
        return [span for span in spans if key in span]

    def total(key, *by, among=spans):
        sums = Counter()
        for span in among:
            if key in span and all(label in span for label in by):
                sums[frozenset(span[label] for label in by)] += float(span[key])
        return sums

    def count(among, *by):
        return total("one", *by, among=[span | {"one": 1} for span in among])

    cost, model, tool = "spanmint.cost_usd", "gen_ai.request.model", "gen_ai.tool.name"
    agent, tenant = "gen_ai.agent.name", "tenant.id"
    tokens = ["gen_ai.usage.input_tokens", "gen_ai.usage.output_tokens"]
    turns = [span for span in spans if not span["parent"]]
    everything = frozenset()
    return {
        "Spend": [total(cost)],
        "Input tokens": [total(tokens[0])],
        "Output tokens": [total(tokens[1])],
        "Cache share": [{everything: total(CACHE_READ)[everything] / total(tokens[0])[everything]}],
        "Spend by tenant": [total("spanmint.total.cost_usd", tenant, among=turns)],
        "Spend by agent": [total(cost, agent)],
        "Spend by model": [total(cost, model)],
        "Spend by tool": [total(cost, "gen_ai.operation.name", tool)],
        "Budget overruns": [count(having("spanmint.budget.exceeded"), agent, tenant)],
        "Unpriced calls": [count(having("spanmint.unpriced_reason"), model, "spanmint.unpriced_reason")],
        "Tool errors": [count(having("error.type"), tool, "error.type")],
        "Spend over time": [total(cost, agent)],
        "Tokens over time": [total(key, model) for key in tokens],
        # A quantile is an estimate from buckets, so only its labels are known.
        "Model latency": [dict.fromkeys(total(tokens[0], model))] * 2,
        "Time to first chunk": [dict.fromkeys(total("gen_ai.response.time_to_first_chunk", model))] * 2,
    }


def query(address, expression):
    url = f"http://{address}/api/v1/query?{urllib.parse.urlencode({'query': expression})}"
    result = json.loads(fetch(url))["data"]["result"]
    expect(f"Any result of {expression}", bool(result), True)
    return {frozenset(each["metric"].values()): float(each["value"][1]) for each in result}


def check_dashboard(address, job, spans):
    dashboard = json.loads((MONITORING / "dashboard.json").read_text())
    defaults = {each["name"]: each["query"] for each in dashboard["templating"]["list"]}
    windows = dict.fromkeys(["__range", "__interval", "__rate_interval"], "1h")
    variables = {"job": job, "tenant": defaults["tenant"], **windows}
    panels = from_traces(spans)
    expect("The panels", [panel["title"] for panel in dashboard["panels"]], list(panels))
    for panel in dashboard["panels"]:
        what = f"{panel['title']} in {job}"
        for target, expected in zip(panel["targets"], panels[panel["title"]], strict=True):
            actual = query(address, string.Template(target["expr"]).substitute(variables))
            expect(f"The series of {what}", set(actual), set(expected))
            for labels, value in actual.items():
                wanted = expected[labels]
                right = value > 0 if wanted is None else math.isclose(value, wanted)
                expect(f"{what}, {set(labels)}: {value} against {wanted} in the traces", right, True)
    return panels["Spend"][0][frozenset()]


def check_rules(address):
    groups = json.loads(fetch(f"http://{address}/api/v1/rules"))["data"]["groups"]
    firing = set()
    for rule in (rule for group in groups for rule in group["rules"]):
        expect(f"The health of {rule['name']}", rule["health"], "ok")
        # An alert gets a limit of 0, since the sample may not reach its own.
        query(address, re.sub(r" > [\d.]+$", " > 0", rule["query"]))
        firing |= {(rule["name"], each["labels"]["job"]) for each in rule.get("alerts", [])}
    alerts = ["SpanmintBudgetOverrun", "SpanmintUnpricedCalls", "SpanmintToolErrors"]
    expect("Alerts", firing, {(alert, job) for alert in alerts for job in EDITIONS})


def main(programs):
    command = build_sample()
    address, *addresses = free_addresses(1 + len(EDITIONS))
    targets = dict(zip(EDITIONS, addresses))
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        stack.enter_context(prometheus_server(programs, address, targets, folder))
        eventually(lambda: query(address, "spanmint:rules:loaded"))
        for job, target in targets.items():
            stack.enter_context(sample(command, job, target, folder / job))
        for job in targets:
            spans = eventually(lambda: read_spans(folder / job))
            spend = eventually(lambda: check_dashboard(address, job, spans))
            print(f"Dashboard, {job}: ${spend:.6f} in Prometheus and in {len(spans)} spans")
        eventually(lambda: check_rules(address))


if __name__ == "__main__":
    exit_on_signals()
    main(Path(sys.argv[1]).resolve())
