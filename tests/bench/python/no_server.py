"""The site beside the server: single questions under Node, and a screen in Chromium."""
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "product"))
from browser import Browser  # noqa: E402
from serving import Server, Site, ask_under_node  # noqa: E402

QUESTIONS = ["werewolf?players=30&wolves=5&vote=ballots", "werewolf?players=12&wolves=3&suspicion=2,1",
             "werewolf?players=3000&wolves=50&arithmetic=bounds", "risk?attackers=1000&defenders=1000",
             "risk?attackers=200&defenders=200&defence=optimal", "rps?variant=paley&size=243",
             "oshi-zumo?alice=50&bob=49", "simulate/werewolf?players=18&trials=300000&seed=1"]
RUNS = 5

# Milliseconds from following the link until every question on the screen has its reply.
FOLLOW = """
const [link, done] = arguments;
const start = performance.now();
const old = document.querySelector('.answer');
new MutationObserver(() => {
  const isAnswered = document.querySelector('.reply > h2') && !document.querySelector('[aria-busy=true]');
  if (isAnswered && !old.isConnected) done(performance.now() - start);
}).observe(document.body, {subtree: true, childList: true, attributes: true});
location.hash = link;
"""


def served(server, address):
    began = time.perf_counter()
    assert server.request(f"/api/{address}").status == 200
    return time.perf_counter() - began


def first_screen(page):
    """On a page that has loaded, and has not yet been asked about werewolf."""
    page.open("risk")
    took = page.driver.execute_async_script(FOLLOW, "#/werewolf")
    page.forget()
    return took / 1000


def report(name, native, site):
    print(f"{name:55} {site:6.3f} s against {native:6.3f} s: {site / native:4.1f} times as long")


def main():
    with Server() as server, Site() as site, tempfile.TemporaryDirectory() as folder:
        for address in QUESTIONS:
            replies = ask_under_node([(address, None)] * RUNS)
            assert all(reply["status"] == 200 for reply in replies)
            report(address, statistics.median(served(server, address) for _ in range(RUNS)),
                   statistics.median(reply["seconds"] for reply in replies))
        pages = [Browser(host.address, Path(folder)) for host in (server, site)]
        try:
            runs = [[first_screen(page) for page in pages] for _ in range(2 * RUNS + 1)]
        finally:
            for page in pages:
                page.driver.quit()
        report("werewolf's first screen", *map(statistics.median, zip(*runs)))


if __name__ == "__main__":
    main()
