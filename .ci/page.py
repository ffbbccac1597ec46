"""Has spanmint-report write pages, and uses them from file:// in Chromium."""

import contextlib
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import traces
from browser import DOWN, END, ENTER, LEFT, RIGHT, TAB, chromium
from servers import exit_on_signals
from traces import MARKUP

JAR = "runtime/report/target/spanmint-report.jar"
NAMES = ".rows .text"


class BrowserTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        stack = contextlib.ExitStack()
        cls.addClassCleanup(stack.close)
        cls.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        cls.browser = stack.enter_context(chromium())

    @classmethod
    def report(cls, name, turns):
        source, page = cls.folder / f"{name}.jsonl", cls.folder / f"{name}.html"
        traces.write(source, turns)
        subprocess.run(["java", "-Xmx512m", "-jar", JAR, source, "-o", page], check=True, stdout=subprocess.DEVNULL)
        return page.as_uri()

    def setUp(self):
        self.browser.emulate()

    def tearDown(self):
        self.assertEqual(self.browser.console(), [])

    def shows(self, selector, *texts):
        self.assertEqual(self.browser.texts(selector), list(texts))


class PageTest(BrowserTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.shop = cls.report("shop", traces.shop())

    def open_turn(self, name):
        self.browser.open(f"{self.shop}#turns")
        self.browser.click(NAMES, name)

    def test_the_overview_marks_what_is_partial_and_says_why(self):
        self.browser.open(self.shop)
        cost, tokens, errors, _ = self.browser.texts(".tile strong")
        self.assertEqual((cost, tokens, errors), ("≥$1.6250", "6,600", "25%"))
        self.assertIn("in-house anthropic unknown_model The model has no price. 2", self.browser.texts("tr"))
        self.browser.click(".tabs a", "model")
        self.shows("td.name", "claude-sonnet-5", "in-house", "none")
        self.shows("td.strong", "$1.6250", "unpriced", "—")

    def test_each_row_of_spend_leads_to_as_many_turns_as_it_counts(self):
        for group in ["agent", "model", "tool", "user", "conversation"]:
            self.browser.open(f"{self.shop}#overview?by={group}")
            self.shows(".tabs [aria-current=true]", group)
            links = self.browser.evaluate("[...document.querySelectorAll('td.name a')].map((a) => a.href)")
            for link, turns in zip(links, self.browser.texts("td.name ~ :nth-child(4)"), strict=True):
                self.browser.open(link)
                self.assertEqual(len(self.browser.texts(NAMES)), int(turns), link)

    def test_a_bar_leads_to_its_turns(self):
        self.browser.open(self.shop)
        self.browser.click(".bars a")
        self.shows(NAMES, "invoke_agent support")

    def test_turns_are_sorted_searched_and_grouped(self):
        self.browser.open(f"{self.shop}#turns")
        self.browser.click("#sort-cost")
        self.shows(".rows .row > :nth-child(6)", "$1.0000", "$0.5000", "≥$0.1250", "unpriced")
        self.browser.click("#sort-cost")
        self.shows(".rows .row > :nth-child(6)", "≥$0.1250", "$0.5000", "$1.0000", "unpriced")
        self.browser.press("/U-1")
        self.browser.click(".tabs a", "By conversation")
        self.shows(NAMES, "c-1", "invoke_agent support", "invoke_agent billing")
        self.shows(".group > :nth-child(6)", "$1.5000")
        self.browser.press("/zzz")
        self.shows(".empty strong", "No turn matches")

    def test_the_waterfall_marks_the_slowest_path_and_costs(self):
        self.open_turn("support")
        self.shows(".rows .row:has(.slowest) .text", "invoke_agent support", "chat claude-sonnet-5")
        self.shows(".rows .row > :last-child", "$0.500000", "$0.250000", "", "", "$0.250000")
        bar = self.browser.evaluate("document.querySelector('#row-2 .track i').style.cssText")
        self.assertEqual(bar, "left: 40%; width: 30%;")

    def test_a_failure_shows_its_exception(self):
        self.open_turn("billing")
        self.browser.click(".tabs a", "Failures")
        self.shows(NAMES, "invoke_agent billing", "execute_tool refund")
        self.browser.click(NAMES, "refund")
        self.browser.click(".exception summary")
        self.shows(".exception", f"CardDeclined {MARKUP} Stack trace at Shop.refund")

    def test_content_reads_as_a_conversation(self):
        self.open_turn("support")
        self.browser.click(NAMES, "chat")
        call = 'assistant · tool_call Calls find_order call-1 { "order": 9007199254740993 }'
        self.shows(".message", "system Be brief.", f"user Where is my order? {MARKUP}", call)
        self.assertIn("gen_ai.usage.input_tokens 1000", self.browser.texts(".attributes div"))
        self.browser.click(NAMES, "find_order")
        self.shows(".message", 'arguments { "order": 7 }', "result Shipped")

    def test_content_and_an_exception_in_events_read_as_on_the_span(self):
        events = {
            "gen_ai.client.inference.operation.details": {
                "gen_ai.input.messages": [{"role": "user", "parts": [{"type": "text", "content": "Hello"}]}]
            },
            "gen_ai.client.operation.exception": {"exception.type": "Overloaded"},
        }
        self.browser.open(self.report("events", [traces.chat(0, 100, 0.25) | {"events": events}]) + "#turns")
        self.browser.click(NAMES)
        self.shows(".message", "user Hello")
        self.shows(".exception", "Overloaded")

    def test_tokens_are_partial_only_if_a_call_lacks_them(self):
        calls = [traces.chat(0, 100, 0.25), traces.span("chat", "silent", 100, 100, {})]
        self.browser.open(self.report("silent", [traces.agent("support", 200, calls)]))
        self.assertEqual(self.browser.texts(".tile strong")[:2], ["≥$0.2500", "≥1,100"])

    def test_markup_in_a_span_stays_text(self):
        self.open_turn("onerror")
        self.shows("h1", f"invoke_agent {MARKUP}")
        self.shows("img")

    def test_the_policy_refuses_a_style_that_the_page_did_not_bring(self):
        self.browser.open(self.shop)
        self.browser.evaluate("void document.head.append(el('style', 'h1 { display: none }'))")
        self.assertIn("Content Security Policy", "".join(self.browser.console()))

    def test_each_view_survives_reload_back_and_forward(self):
        self.browser.open(f"{self.shop}#turns")
        self.browser.press("/find_order" + DOWN + ENTER)
        self.browser.click(NAMES, "find_order")
        self.browser.act("refresh")
        self.shows(".details h2", "execute_tool find_order")
        self.browser.act("back")
        self.shows(NAMES, "invoke_agent support")
        self.shows("[aria-selected=true] .text", "invoke_agent support")
        self.browser.act("forward")
        self.shows(".details h2", "execute_tool find_order")
        self.browser.open(f"{self.shop}#turn?id=gone")
        self.shows(".empty strong", "This page holds nothing at that address")

    def test_the_keyboard_alone_reaches_a_span(self):
        self.browser.open(f"{self.shop}#overview")
        self.browser.press(TAB + ENTER)
        self.browser.press(DOWN + DOWN + ENTER)
        self.browser.press(LEFT)
        self.shows(NAMES, "invoke_agent support")
        self.browser.press(RIGHT + DOWN + DOWN)
        self.shows(".details h2", "execute_tool find_order")

    def test_the_theme_follows_the_system_until_it_is_switched(self):
        background = "getComputedStyle(document.body).backgroundColor"
        self.browser.open(self.shop)
        light = self.browser.evaluate(background)
        self.browser.emulate(scheme="dark")
        self.assertNotEqual(self.browser.evaluate(background), light)
        self.browser.click("#theme")
        self.assertEqual(self.browser.evaluate(background), light)

    def test_no_view_scrolls_sideways_in_a_narrow_window(self):
        too_wide = """[...document.querySelectorAll('html, main, .grid, .card')]
            .filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.className || e.tagName)"""
        self.browser.emulate(width=360)
        self.open_turn("onerror")
        self.assertEqual(self.browser.evaluate(too_wide), [])
        for view in ["turns", "overview"]:
            self.browser.open(f"{self.shop}#{view}")
            self.assertEqual(self.browser.evaluate(too_wide), [], view)

    def test_a_long_turn_draws_only_the_rows_in_sight(self):
        self.browser.open(self.report("long", [traces.routine(1000)]) + "#turns")
        self.browser.press(DOWN + ENTER)
        self.browser.press(END)
        self.shows("[aria-selected=true] .text", "execute_tool tool_999")
        self.assertLess(len(self.browser.texts(NAMES)), 50)


class LargePageTest(BrowserTest):
    def quickly(self, what, action):
        began = time.monotonic()
        action()
        seconds = time.monotonic() - began
        print(f"{what}: {seconds:.2f} s")
        self.assertLess(seconds, 3, what)

    def test_20_000_turns_of_ten_spans(self):
        page = self.report("many", (traces.routine(9, number) for number in range(20_000)))
        self.quickly("Opening the page of 20,000 turns", lambda: self.browser.open(page))
        self.assertEqual(self.browser.texts(".tile strong")[0], "$100.0000")
        self.assertIn("of 20,000 turns", self.browser.texts(".notice")[0])
        self.quickly("Sorting its list", lambda: self.browser.click(".tile", "Cost"))
        self.assertEqual(self.browser.texts(NAMES)[0], "invoke_agent routine")

    def test_ten_turns_of_20_000_spans(self):
        page = self.report("long", (traces.routine(19_999) for _ in range(10)))
        self.quickly("Opening the page of ten long turns", lambda: self.browser.open(f"{page}#turns"))
        self.quickly("Opening one of them", lambda: self.browser.click(NAMES))
        self.assertIn("Cost $10.000000", self.browser.texts(".turn > .facts div"))
        self.assertIn("of 20,000 spans", self.browser.texts(".notice")[0])


if __name__ == "__main__":
    exit_on_signals()
    unittest.main()
