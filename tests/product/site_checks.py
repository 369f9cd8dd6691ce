"""The site, which ODDSMITH_SITE names: the same answers as the server's, and what only a site does."""
import gzip
import json
import os
import shutil
import tempfile
import unittest
from fractions import Fraction
from pathlib import Path

from browser import ANSWER, Browser, PageCase, only_in_chromium
from serving import Server, Site, ask_under_node, until
from support import ROOT

SITE = Path(os.environ["ODDSMITH_SITE"])
EXAMPLES = ROOT / "data/examples"
QUESTIONS = [
    "games", "werewolf?players=12&roles=seer,witch,hunter,doctor&distributions=true",
    "werewolf?players=11&suspicion=2,1&captain=true", "werewolf?players=3000&wolves=20&arithmetic=bounds",
    "werewolf?players=30&wolves=5&vote=ballots", "werewolf?players=six", "werewolf-decks?players=9",
    "table/werewolf?players=8..18&wolves=1..3&allow-skip=true", "risk?attackers=300&defenders=200,50",
    "risk?attackers=40&defenders=30&defence=optimal", "risk?defenders=90&target-odds=95%25&arithmetic=bounds",
    "risk?attackers=1000000000&defenders=1000000000", "rps?variant=paley&size=27&analyse=true",
    "rps-designs?size=13", "bidding?alice=12&bob=11&rounds=3", "bidding?alice=6&bob=5&rounds=3&blind=true",
    "oshi-zumo?alice=25&bob=24", "simulate/risk?attackers=9&defenders=7&trials=20000&seed=5",
    "check/werewolf?players=9&observed=wolves_win=844&trials=1000",
    *((f"matrix?analyse=true{more}", EXAMPLES / name) for name, more in [
        ("fighters.csv", "&win-rates=true"), ("armies.txt", ""), ("market.nfg", ""), ("morra.json", "")]),
    *((f"graph?distributions=true&arithmetic={arithmetic}", EXAMPLES / name)
      for arithmetic in ("auto", "bounds")
      for name in ("craps.json", "five_alike.json", "kuhn.json", "inspection.efg", "paid_reroll.json")),
]


class Answers(unittest.TestCase):
    def assert_agree(self, ours, theirs):
        """Bounds must overlap, and the floats of a statistical test be near. All else is equal."""
        if isinstance(ours, dict) and "lower" in ours:
            ends = [[Fraction(number[end]) for number in (ours, theirs)] for end in ("lower", "upper")]
            self.assertLessEqual(max(ends[0]), min(ends[1]))
        elif isinstance(ours, (dict, list)):
            self.assertEqual(len(ours), len(theirs))
            for key in ours if isinstance(ours, dict) else range(len(ours)):
                self.assert_agree(ours[key], theirs[key])
        elif isinstance(ours, float):
            self.assertAlmostEqual(ours, theirs, delta=1e-9 * abs(theirs))
        else:
            self.assertEqual(ours, theirs)

    def test_they_are_the_server_s(self):
        with tempfile.TemporaryDirectory() as folder, Server() as server:
            saved = [Path(folder, encoding) for encoding in ("utf-16", "cp1252")]
            for path in saved:
                path.write_text(",café,thé\nA,3,0\nB,0,1\n", encoding=path.name)
            questions = [each if isinstance(each, tuple) else (each, None) for each in QUESTIONS]
            questions += [("matrix", path) for path in saved]
            replies = ask_under_node(questions)
            self.assertEqual(len(replies), len(questions))
            for (address, file), reply in zip(questions, replies):
                with self.subTest(address=address, file=file):
                    status, expected = server.json(f"/api/{address}", file and file.read_bytes())
                    self.assertEqual(reply["status"], status)
                    self.assert_agree(json.loads(reply["body"]), expected)

    def test_there_is_little_to_load(self):
        files = [path for path in SITE.rglob("*") if path.is_file() and "licences" not in path.parts]
        self.assertLess(sum(len(gzip.compress(path.read_bytes())) for path in files), 1_500_000)


class Page(PageCase):
    def test_it_works_offline_after_one_visit(self):
        page = self.page
        with Site() as site:
            page.driver.get(site.address)
            until(lambda: page.script("return !!navigator.serviceWorker.controller"))
        page.driver.get("about:blank")
        page.driver.get(site.address + "?embed#/werewolf?players=6")
        page.settle()
        self.assert_shows(ANSWER, "53.3% Wolves win")

    def test_a_half_finished_upload_is_not_kept(self):
        page = self.page
        copy = shutil.copytree(SITE, self.folder / "odds")
        os.truncate(copy / "oddsmith.wasm", 1_000_000)
        os.utime(copy / "oddsmith.wasm", (0, 0))
        with Site(copy) as site:
            page.driver.get(site.address)
            until(lambda: "did not start" in page.text("body"))
            kept = page.driver.execute_async_script("""
                const [done] = arguments;
                navigator.serviceWorker.register('offline.js').then(({installing}) => {
                  if (!installing) return done(false);
                  installing.onstatechange = () => done(installing.state !== 'redundant');
                });""")
            self.assertFalse(kept)
            shutil.copy(SITE / "oddsmith.wasm", copy)
            page.script_errors()
            page.reload()
            self.assertIn("Wolves win", page.text("body"))

    def test_embedded_it_has_no_frame_and_leaves_a_person_s_work_alone(self):
        page = self.page
        page.open("risk?attackers=3&defenders=2")
        page.driver.get(page.address + "?embed#/risk?attackers=1&defenders=1")
        page.settle()
        self.assert_shows(ANSWER, "41.7% Attacker wins")
        self.assertEqual(page.text("header, footer"), "")
        page.open("risk")
        self.assert_shows(ANSWER, "65.6% Attacker wins")

    def test_cancel_ends_the_worker(self):
        page = self.page
        page.open("bidding?game=oshi-zumo&alice=5&bob=4")
        page.script("const end = Worker.prototype.terminate;"
                    "Worker.prototype.terminate = function () { window.ended = true; end.call(this); };"
                    "location.hash = '#/bidding?game=oshi-zumo&alice=250&bob=249'")
        page.tap("Cancel")
        until(lambda: page.script("return window.ended"))
        page.type("Alice's points", "5", settle=False)
        page.type("Bob's points", "5")
        self.assert_shows(ANSWER, "It is an even game")

    def test_the_time_limit_ends_the_work(self):
        page = self.page
        page.open("risk")
        page.script("const plain = window.setTimeout;"
                    "window.setTimeout = (then, ms) => plain(then, ms >= 30000 ? 50 : ms);"
                    "location.hash = '#/bidding?game=oshi-zumo&alice=250&bob=249'")
        until(lambda: "past the time limit of 30 s" in page.card(ANSWER))

    @only_in_chromium
    def test_running_out_of_memory_is_a_message_and_the_next_question_is_answered(self):
        page = Browser(self.page.address, self.folder, "js-flags=--wasm-max-mem-pages=1024")  # 64 MiB
        self.addCleanup(page.driver.quit)
        page.open("werewolf?players=30&wolves=5&vote=ballots&captain=true&betrayal=1/3", settle=False)
        until(lambda: "ran out of memory" in page.card(ANSWER))
        page.script("location.hash = '#/risk?attackers=1&defenders=1'")
        until(lambda: "41.7% Attacker wins" in page.card(ANSWER))
