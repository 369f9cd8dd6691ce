"""The manual tells the truth: its commands print what it shows, and its listings and links are real."""
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import BUILD, ROOT

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def transcripts(page):
    """Each command of a console block, with the lines shown below it."""
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text(), re.S | re.M):
        for part in re.split(r"^\$ ", block, flags=re.M)[1:]:
            command, shown = re.match(r"((?:.*\\\n)*.*)\n((?s:.*))", part).groups()
            yield command, shown.rstrip("\n").splitlines()


def pattern_of(shown):
    """A line of three dots stands for any lines."""
    return "".join(r"(?:.*\n)*?" if line == "..." else re.escape(line) + r"\n" for line in shown)


class Manual(unittest.TestCase):
    def test_commands_print_what_is_shown(self):
        environment = {**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}", "PYTHONDONTWRITEBYTECODE": "1"}
        count = 0
        for page in PAGES:
            with tempfile.TemporaryDirectory() as folder:
                for name in ("data", "python"):
                    Path(folder, name).symlink_to(ROOT / name)
                for command, shown in transcripts(page):
                    count += 1
                    printed = subprocess.run(["bash", "-c", command], cwd=folder, env=environment, text=True,
                                             stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout
                    with self.subTest(page=page.name, command=command):
                        self.assertTrue(re.fullmatch(pattern_of(shown), printed), printed)
        self.assertGreater(count, 30)

    def test_listings_are_the_files_that_they_name(self):
        page = (ROOT / "docs/own-games.md").read_text()
        listings = re.findall(r"\]\((\S+)\):\n\n```\w+\n(.*?)```", page, re.S)
        self.assertEqual(len(listings), 3)
        for link, listing in listings:
            self.assertEqual(listing, (ROOT / "docs" / link).read_text())

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for link in re.findall(r"\]\(([^):#]+)[)#]", page.read_text()):
                self.assertTrue((page.parent / link).exists(), f"{page.name}: {link}")
