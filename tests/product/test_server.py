"""`oddsmith serve`, over a real socket."""
import contextlib
import json
import os
import resource
import select
import signal
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import unquote

from serving import ENDLESS, PATIENCE, Server, status_of, until
from support import PROGRAM, ROOT

SMALL = "/api/werewolf?players=6"


def example(name):
    return (ROOT / "data/examples" / name).read_bytes()


class Served(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.server = Server()
        cls.addClassCleanup(cls.server.close)

    def assert_answers(self, server):
        status, answer = server.json(SMALL)
        self.assertEqual((status, answer["outcomes"]["wolves_win"]["exact"]), (200, "8/15"))


class Answers(Served):
    def test_the_address_is_printed(self):
        self.assertRegex(self.server.address, r"^http://127\.0\.0\.1:[1-9]\d*/$")

    def test_the_bytes_are_those_of_the_command_line(self):
        many_games = b"winner\n" + b"wolves_win\nvillage_wins\n" * 2000
        for target, body, command in [
            ("werewolf?players=6&roles=seer,witch", None, "werewolf --players 6 --roles seer,witch"),
            ("werewolf?players=8&captain=true", None, "werewolf --players 8 --captain"),
            ("risk?defenders=3%2C2&target_odds=80%25", None, "risk --defenders 3,2 --target-odds 80%"),
            ("rps?variant=well&analyse", None, "rps well --analyse"),
            ("rps-designs?size=7", None, "rps-designs 7"),
            ("table/werewolf?wolves=1..2&players=8..10", None,
             "table werewolf --wolves 1..2 --players 8..10"),
            ("table/werewolf?players=9&vary=roles=seer%2Bwitch,none&vary=start=day,night", None,
             "table werewolf --players 9 --vary roles=seer+witch,none --vary start=day,night"),
            ("table/werewolf?players=8..10&format=csv", None, "table werewolf --players 8..10 --csv"),
            ("simulate/werewolf?players=6&trials=1000", None, "simulate werewolf --players 6 --trials 1000"),
            ("matrix?win-rates=true", example("fighters.csv"), "matrix - --win-rates"),
            ("matrix", "é,a,b\nx,1,0\ny,0,1".encode("utf-16"), "matrix -"),
            ("graph", example("craps.json"), "graph -"),
            ("check/werewolf?players=6", many_games, "check werewolf --players 6 --data -"),
            ("check/matrix?observed=payoff=0.8&trials=50", example("lighthouse.csv"),
             "check matrix - --observed payoff=0.8 --trials 50"),
        ]:
            with self.subTest(target):
                words = command.split() + ([] if "--csv" in command else ["--json"])
                printed = subprocess.run([PROGRAM, *words], input=body or b"", capture_output=True).stdout
                response = self.server.request("/api/" + target, body,  # with the type that curl gives
                                               headers={"Content-Type": "application/x-www-form-urlencoded"})
                self.assertEqual((response.status, response.body), (200, printed))

    def test_a_failed_check_is_an_answer(self):
        status, check = self.server.json("/api/check/werewolf?players=6&observed=wolves_win=700&trials=1000")
        self.assertEqual((status, check["verdict"]), (200, "inconsistent"))

    def test_the_catalogue_has_the_games_and_their_options(self):
        games = {game["name"]: game for game in self.server.json("/api/games")[1]["games"]}
        self.assertLessEqual({"werewolf", "risk", "rps", "matrix", "bidding", "graph"}, set(games))
        tie = next(option for option in games["werewolf"]["options"] if option["name"] == "tie")
        self.assertEqual((tie["type"], tie["default"], tie["choices"], tie["needs"]),
                         ("choice", "random", ["random", "none"], {"vote": "ballots"}))

    def test_warnings_and_notes_come_in_headers(self):
        game = json.loads(example("serve.json"))
        game["states"]["île,\r\nX: y"] = {"outcome": "win"}
        response = self.server.request("/api/graph", json.dumps(game))
        [warning] = response.getheader("Oddsmith-Warnings").split(",")
        self.assertIn("unreachable from the start: 'île,", unquote(warning))
        self.assertIsNone(response.getheader("X"))
        notes = self.server.request("/api/werewolf?players=6&roles=hunter").getheader("Oddsmith-Notes")
        self.assertIn("The hunter shoots", unquote(notes))

    def test_many_clients_each_get_their_own_answer(self):
        def players_answered(players):
            return self.server.json(f"/api/werewolf?wolves=1&players={players}")[1]["parameters"]["players"]
        with ThreadPoolExecutor(32) as clients:
            self.assertEqual(list(clients.map(players_answered, range(3, 131))), list(range(3, 131)))

    def test_a_connection_serves_many_requests(self):
        with contextlib.closing(self.server.start(SMALL)) as connection:
            first, socket = connection.getresponse().read(), connection.sock
            for _ in range(10):
                connection.request("GET", SMALL)
                self.assertEqual((connection.getresponse().read(), connection.sock), (first, socket))

    def test_the_page_may_load_nothing_from_elsewhere(self):
        response = self.server.request("/", headers={"Range": "bytes=900000-,800000-"})
        self.assertEqual(response.body, (ROOT / "web/page/index.html").read_bytes())
        self.assertIn("default-src 'self'", response.getheader("Content-Security-Policy"))


class Refusals(Served):
    def assert_refuses(self, status, option, words, *request, **options):
        with self.subTest(request[0][:80]):
            got, failure = self.server.json(*request, **options)
            self.assertEqual((got, failure.get("option")), (status, option), failure)
            self.assertIn(words, failure["error"])

    def test_bad_input_names_its_option(self):
        self.assert_refuses(400, "players", "whole number", "/api/werewolf?players=six")
        self.assert_refuses(400, "players", "whole number", "/api/werewolf?players=%ff%00")
        self.assert_refuses(400, "wolves", "no game", "/api/werewolf?players=4&wolves=7")
        self.assert_refuses(400, "playrs", "players", "/api/werewolf?playrs=6")
        self.assert_refuses(400, "players", "twice", SMALL + "&players=7")
        self.assert_refuses(400, "format", "json or csv", SMALL + "&format=xml")
        self.assert_refuses(400, "file", "required", "/api/matrix", b"")
        self.assert_refuses(400, None, "the file", "/api/graph", b"{")
        self.assert_refuses(400, None, "takes no file", SMALL, b"1,2")
        self.assert_refuses(400, None, "not a form", "/api/matrix", b"1,2",
                            headers={"Content-Type": "multipart/form-data; boundary=x"})

    def test_no_request_names_a_path_or_raises_a_limit(self):
        path = ROOT / "data/examples/lighthouse.csv"
        self.assert_refuses(400, "file", "body", f"/api/matrix?file={path}")
        self.assert_refuses(400, "vary", "files", f"/api/table/matrix?vary=file={path}")
        self.assert_refuses(400, "data", "body", f"/api/check/werewolf?players=6&data={path}")
        self.assert_refuses(404, None, "nothing", "/examples/../../README.md")
        for option in ("output", "plot", "max-states", "max-memory", "threads", "time-limit"):
            self.assert_refuses(400, option, "no option", f"{SMALL}&{option}=1")

    def test_results_may_follow_a_game_in_one_body(self):
        game = b"3,0\n0,1\n"  # the row wins with chance 1/16 + 9/16
        for results, verdict in ((b"row_wins,625\ndraw,375", "consistent"),
                                 (b"row_wins,500\ndraw,500", "inconsistent")):
            _, reply = self.server.json(f"/api/check/matrix?data-from={len(game)}", game + results)
            self.assertEqual(reply["verdict"], verdict)
        self.assert_refuses(400, "data-from", "within the body", "/api/check/matrix?data-from=99", game)

    def test_what_is_not_there_is_404(self):
        for target in ("/api/chess", "/api/table/chess", "/api/table/rps-designs", "/api/"):
            self.assert_refuses(404, None, "no game", target)

    def test_a_body_past_16_mib_is_413_however_it_is_sent(self):
        self.assert_refuses(413, None, "16 MiB", "/api/matrix", b" " * (2**24 + 1))
        self.assert_refuses(413, None, "16 MiB", "/api/matrix", iter([b" " * 2**20] * 17))
        self.assertEqual(self.server.request("/api/matrix", b"1,0\n0,1\n".ljust(2**24, b"\n")).status, 200)

    def test_a_question_past_a_limit_is_422_and_offers_no_way_to_raise_it(self):
        status, failure = self.server.json("/api/werewolf?players=2000000&wolves=100000")
        self.assertEqual(status, 422)
        self.assertNotIn("max-", failure["error"])

    def test_only_the_loopback_s_names_are_served(self):
        for host in ("example.org", "localhost.example.org", "127.0.0.1.example.org:80", ""):
            self.assert_refuses(403, None, "localhost", SMALL, headers={"Host": host})
        for host in ("localhost", "LOCALHOST:8015", "127.0.0.1:1", "[::1]:8015", "[::1]"):
            self.assertEqual(self.server.request(SMALL, headers={"Host": host}).status, 200, host)

    def test_malformed_requests_leave_it_serving(self):
        self.assert_refuses(405, None, "GET", SMALL, b"x", method="PUT")
        self.assert_refuses(414, None, "too long", SMALL + "0" * 10_000)
        self.assertIn(b"400", self.server.raw(b"hello\r\n\r\n"))
        self.assertIn(b"400", self.server.raw(b"GET / HTTP/1.1\r\n" + b"A: b\r\n" * 100_000))
        self.assert_answers(self.server)

    def test_bad_options_of_serve_are_bad_input(self):
        for options, words in [(["--port", str(self.server.port)], "in use"), (["--port", "65536"], "--port"),
                               (["--time-limit", "0"], "--time-limit"), (["--json"], "no option")]:
            done = subprocess.run([PROGRAM, "serve", *options], capture_output=True, text=True,
                                  timeout=PATIENCE)
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertIn(words, done.stderr)


class Crowds(Served):
    GAME = b"1,0\n0,1\n"

    def test_a_long_path_or_header_takes_little_stack(self):
        def shrink_stacks():  # to what threads get where the limit is lifted
            resource.setrlimit(resource.RLIMIT_STACK, (2 << 20, resource.getrlimit(resource.RLIMIT_STACK)[1]))
        with Server(before=shrink_stacks) as server:
            for body in (None, self.GAME):
                self.assertEqual(server.request("/api/" + "a" * 8000, body).status, 404)
            self.assertEqual(server.request("/", headers={"Range": "bytes=" + "0-1," * 2000}).status, 200)
            self.assert_answers(server)

    def test_stalled_uploads_shut_nobody_out(self):
        for length, sent in [(1000, 3), (2**24, 3), (2**24, 300_000)]:
            with self.subTest(length=length, sent=sent), contextlib.ExitStack() as stack:
                for _ in range(100):
                    stack.enter_context(self.server.stall(length, sent))
                self.assert_answers(self.server)
                for size in (0, 2**20):
                    self.assertEqual(self.server.request("/api/matrix", self.GAME + b"\n" * size).status, 200)

    def test_large_uploads_take_turns_in_memory(self):
        body = self.GAME.ljust(2**24, b"\n")
        with Server() as server, ThreadPoolExecutor(40) as clients:
            statuses = clients.map(lambda _: server.request(SMALL, body).status, range(40))
            self.assertEqual(set(statuses), {400})
            self.assertLess(server.peak_mib(), 250)


class DearQuestions(Served):
    def test_work_stops_when_its_client_leaves(self):
        with contextlib.closing(self.server.start(ENDLESS)):
            [worker] = until(self.server.busy_workers)
        until(lambda: not status_of(worker))
        self.assert_answers(self.server)

    def test_a_cheap_question_is_answered_while_dear_ones_fill_every_core(self):
        with Server() as server, contextlib.ExitStack() as stack:
            dear = [stack.enter_context(contextlib.closing(server.start(ENDLESS))).sock for _ in range(14)]
            until(server.busy_workers)
            self.assert_answers(server)
            self.assertEqual(select.select(dear, [], [], 0)[0], [])

    def test_dear_questions_that_wait_their_turn_are_all_answered(self):
        target = "/api/simulate/werewolf?players=18&trials=1500000"
        with ThreadPoolExecutor() as clients:
            replies = list(clients.map(self.server.json, [target] * (min(os.cpu_count(), 8) + 2)))
        for status, reply in replies:
            self.assertEqual((status, sum(reply["counts"].values())), (200, 1500000))

    def test_the_sixty_fifth_question_finds_the_queue_full(self):
        with Server() as server:
            with contextlib.ExitStack() as stack:
                waiting = [stack.enter_context(contextlib.closing(server.start(ENDLESS))) for _ in range(65)]
                [refused] = select.select([connection.sock for connection in waiting], [], [], PATIENCE)[0]
                response = next(one for one in waiting if one.sock is refused).getresponse()
                self.assertEqual((response.status, list(json.load(response))), (503, ["error"]))
                self.assertEqual(server.request("/").status, 200)
            until(lambda: server.request(SMALL).status == 200)

    def test_work_past_the_time_limit_is_ended(self):
        with Server("--time-limit", "0.3") as server:
            status, failure = server.json(ENDLESS)
            self.assertEqual((status, server.workers()), (422, {}))
            self.assertIn("time limit of 0.3 s", failure["error"])

    def test_work_past_the_memory_limit_is_ended(self):
        with Server("--memory-limit", "64") as server:
            status, failure = server.json("/api/werewolf?players=6000&wolves=1500")
            self.assertEqual(status, 422)
            self.assertIn("64 MiB", failure["error"])
            self.assert_answers(server)

    def test_a_worker_s_crash_fails_only_its_question(self):
        with contextlib.closing(self.server.start(ENDLESS)) as connection:
            os.kill(until(self.server.busy_workers)[0], signal.SIGSEGV)
            self.assertEqual(connection.getresponse().status, 500)
        self.assert_answers(self.server)

    def test_no_worker_outlives_the_server(self):
        for ending, code in [(signal.SIGINT, 0), (signal.SIGKILL, -signal.SIGKILL)]:
            with Server() as server, contextlib.closing(server.start(ENDLESS)):
                [worker] = until(server.busy_workers)
                server.process.send_signal(ending)
                self.assertEqual(server.process.wait(), code)
                until(lambda: not status_of(worker))
