"""An installation into a new prefix serves every kind of user, away from the checkout."""
import json
import sys
import tempfile
import unittest
from pathlib import Path

from serving import Server
from support import BUILD, ROOT, run


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.prefix = Path(folder.name)
        run("cmake", "--install", BUILD, "--prefix", cls.prefix)

    def test_the_program_answers(self):
        answer = run("bin/oddsmith", "werewolf", "--players", 6, "--get", "wolves_win", cwd=self.prefix)
        self.assertEqual(answer, "8/15\n")

    def test_a_python_example_runs(self):
        script = self.prefix / "share/doc/oddsmith/data/examples/serve.py"
        modules = self.prefix / "lib/python3/dist-packages"
        self.assertEqual(run(sys.executable, script, cwd="/", env={"PYTHONPATH": str(modules)}), "13/20\n")

    def test_the_python_package_has_its_extension(self):
        code = "import oddsmith; print(oddsmith.werewolf(players=6).outcomes['wolves_win'])"
        modules = self.prefix / "lib/python3/dist-packages"
        self.assertEqual(run(sys.executable, "-c", code, cwd="/", env={"PYTHONPATH": str(modules)}), "8/15\n")

    def test_the_program_serves_its_page_and_answers(self):
        with Server(program=self.prefix / "bin/oddsmith") as server:
            self.assertIn(b"<title>oddsmith", server.request("/").body)
            self.assertIn(b'"8/15"', server.request("/api/werewolf?players=6").body)

    def test_the_man_page_has_the_games_rules(self):
        self.assertIn(r"\-\-retreat\-at K", (self.prefix / "share/man/man1/oddsmith.1").read_text())

    def test_bash_completes_games_options_and_choices(self):
        script = ('source share/bash-completion/completions/oddsmith; COMP_WORDS=(oddsmith "$@"); '
                  'COMP_CWORD=$#; _oddsmith bin/oddsmith; echo "${COMPREPLY[@]}"')
        for typed, offered in [("oshi", "oshi-zumo"), ("table risk --retr", "--retreat-at"),
                               ("risk --defence o", "one optimal"), ("rps w", "well"), ("matrix a", ""),
                               ("se", "serve"), ("serve --ti", "--time-limit")]:
            words = run("bash", "-c", script, "bash", *typed.split(), cwd=self.prefix)
            self.assertEqual(words.strip(), offered)

    def test_a_program_builds_through_find_package(self):
        build = self.prefix / "consumer"
        run("cmake", "-S", ROOT / "tests/product/consumer", "-B", build, "-G", "Ninja",
            f"-DCMAKE_PREFIX_PATH={self.prefix}")
        run("cmake", "--build", build)
        self.assertEqual(run(build / "consumer").split(), ["8/15", "235/648", "17/36", "2/3"])
        self.assertEqual(run(build / "serve"), "13/20\n")
        self.assertEqual(json.loads(run(build / "api"))["rows"][0]["outcomes"]["wolves_win"]["exact"], "8/15")

    def test_headers_that_no_public_one_reaches_are_left_out(self):
        self.assertTrue((self.prefix / "include/oddsmith/detail/solver/error.hpp").exists())
        self.assertFalse((self.prefix / "include/oddsmith/detail/api/read/sniff.hpp").exists())
