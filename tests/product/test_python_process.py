"""The package among a process's files, signals, threads, locale and memory."""
import os
import signal
import stat
import subprocess
import sys
import tempfile
import textwrap
import threading
import time
import unittest
from pathlib import Path

from support import ROOT, import_package, run

oddsmith = import_package()


def python(code, **environment):
    return run(sys.executable, "-B", "-c",
               "import os\nos.dup2(1, 2)\nimport oddsmith\n" + textwrap.dedent(code),
               timeout=120, env={**os.environ, "PYTHONPATH": str(ROOT / "python"), **environment})


class InFolder(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def handle(self, number, handler):
        self.addCleanup(signal.signal, number, signal.signal(number, handler))


class Writing(InFolder):
    WRITERS = [(lambda path: oddsmith.write_game(0, lambda _: oddsmith.outcome("end"), path),
                "oddsmith-game/1"),
               (oddsmith.werewolf(players=6).plot, "</svg>")]

    def test_a_link_and_a_mode_are_kept(self):
        target, link = self.folder / "target", self.folder / "link.svg"
        link.symlink_to(target)
        for write, mark in self.WRITERS:
            target.write_text("old")
            target.chmod(0o640)
            write(link)
            self.assertTrue(link.is_symlink())
            self.assertEqual((mark in target.read_text(), stat.S_IMODE(target.stat().st_mode)), (True, 0o640))

    def test_a_pipe_is_written_into(self):
        pipe = self.folder / "pipe.svg"
        os.mkfifo(pipe)
        for write, mark in self.WRITERS:
            writer = threading.Thread(target=write, args=[pipe])
            writer.start()
            self.assertIn(mark, pipe.read_text())
            writer.join()
            self.assertTrue(pipe.is_fifo())

    def test_a_failure_names_the_file_and_keeps_the_old_one(self):
        for write, _ in self.WRITERS:
            self.assertRaisesRegex(oddsmith.GameError, "cannot write.*missing", write,
                                   self.folder / "missing/a.svg")
        old = self.folder / "game"
        old.write_text("old")
        self.assertRaises(oddsmith.GameError, oddsmith.write_game, 0,
                          lambda _: oddsmith.chance({0: 0.5}), old)
        self.assertEqual((old.read_text(), list(self.folder.iterdir())), ("old", [old]))


class Signals(InFolder):
    def test_a_picture_survives_them(self):
        answer = oddsmith.werewolf(players=6)
        self.handle(signal.SIGALRM, lambda *_: None)
        signal.setitimer(signal.ITIMER_REAL, 0.001, 0.001)
        self.addCleanup(signal.setitimer, signal.ITIMER_REAL, 0)
        for _ in range(5):
            answer.plot(self.folder / "odds.svg")
            self.assertIn("</svg>", (self.folder / "odds.svg").read_text())

    def test_ctrl_c_ends_the_wait_for_a_pipe(self):
        self.handle(signal.SIGINT, signal.default_int_handler)
        unopened, idle = self.folder / "unopened.svg", self.folder / "idle"
        os.mkfifo(unopened)
        os.mkfifo(idle)
        self.addCleanup(os.close, os.open(idle, os.O_RDWR))
        for wait in (lambda: oddsmith.matrix(idle), lambda: oddsmith.graph(unopened),
                     lambda: oddsmith.check("werewolf", idle, players=6),
                     lambda: Writing.WRITERS[0][0](unopened)):
            began = time.monotonic()
            threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
            self.assertRaises(KeyboardInterrupt, wait)
            self.assertLess(time.monotonic() - began, 5)

    def test_python_ends_quietly_beside_a_daemon_thread(self):
        for work in ("oddsmith.risk(attackers=300, defenders=300)",
                     "oddsmith.simulate('werewolf', players=9, trials=10**14)",
                     "oddsmith.solve(0, oddsmith.step(lambda n, rng: n + rng.choice([1, 2])), "
                     "max_states=1e9)",
                     "str(oddsmith.solve(0, lambda _: oddsmith.outcome('end')))"):
            self.assertEqual(python(f"""
                import threading, time
                def work():
                    while True: {work}
                threading.Thread(target=work, daemon=True).start()
                time.sleep(0.2)"""), "", work)


class Locale(InFolder):
    def test_a_decimal_comma_changes_nothing(self):
        subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", self.folder / "de_DE"], check=True)
        code = """
            import locale
            locale.setlocale(locale.LC_ALL, "")
            print(locale.localeconv()["decimal_point"])
            played = oddsmith.simulate("risk", attackers=5, defenders=3, trials=1234, seed=1)
            for result in (played, oddsmith.check("risk", played, attackers=5, defenders=3, alpha=0.01),
                           oddsmith.matrix([[2.95, -1.5], [0.25, 1e-3]], arithmetic="bounds"),
                           oddsmith.table("werewolf", players=range(6, 8))):
                print(result.json(), ascii(result))"""
        plain, german = (python(code, LOCPATH=str(self.folder), LC_ALL=name, PYTHONUTF8="1")
                         for name in ("C", "de_DE"))
        self.assertEqual((german[0], german[1:]), (",", plain[1:]))


class Memory(unittest.TestCase):
    def test_a_retry_takes_no_more_than_the_first_try(self):
        first, last = map(int, python("""
            import resource
            errors = []
            for attempt in range(4):
                try:
                    oddsmith.solve((0, ""), oddsmith.step(lambda s, rng: (s[0] + 1, str(s[0]) * 150)),
                                   max_memory=100)
                except oddsmith.LimitError as error:
                    errors.append(error)
                if attempt in (0, 3):
                    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10)
            assert len(errors) == 4""").split())
        self.assertLess(last, first + 50)

    def test_max_memory_bounds_all_that_a_question_holds(self):
        printed = python("""
            import resource
            before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
            try:
                oddsmith.werewolf(players=100_000, wolves=150, arithmetic="bounds", max_memory=40)
            except oddsmith.LimitError as error:
                print("max_memory" in str(error))
            print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before >> 10)""")
        refused, mib = printed.split()
        self.assertEqual(refused, "True")
        self.assertLess(int(mib), 120)

    def test_running_out_is_a_limit_and_python_goes_on(self):
        for work in ("oddsmith.risk(attackers=30000, defenders=30000, distributions=True, "
                     "arithmetic='exact', max_memory=1e6)",
                     "oddsmith.solve(0, oddsmith.step(lambda n, rng: oddsmith.outcome(str(n % 500)) "
                     "if n == 9000 or rng.chance(F(1, 7**300 + n)) else n + 1), "
                     "arithmetic='exact', max_memory=1e6)",
                     "oddsmith.solve((0,), oddsmith.step(lambda s, rng: (s[0] + 1, 'x' * 900 + str(s[0]))))"):
            printed = python(f"""
                import resource
                from fractions import Fraction as F
                oddsmith.risk(attackers=300, defenders=300)
                used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
                resource.setrlimit(resource.RLIMIT_AS, (used + (100 << 20), resource.RLIM_INFINITY))
                try:
                    {work}
                except oddsmith.LimitError as error:
                    print(str(error).rpartition(": ")[2][:28])
                print(oddsmith.werewolf(players=6).outcomes["wolves_win"])""")
            self.assertEqual(printed, "the process is out of memory\n8/15\n", work)
