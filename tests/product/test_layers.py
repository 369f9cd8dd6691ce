"""The tree is as docs/architecture.md says."""
import re
import unittest

from support import ROOT


def layers():
    """Each folder's row in the table of layers, from the top."""
    table = (ROOT / "docs/architecture.md").read_text().split("## Layers")[1].split("\n## ")[0]
    rows = re.findall(r"^\| (`.*?) \|", table, re.MULTILINE)
    return {folder: row for row, cell in enumerate(rows) for folder in re.findall(r"`(.*?)`", cell)}


def sources(*folders):
    return [path for folder in folders for path in (ROOT / folder).rglob("*.[ch]pp")]


class Layers(unittest.TestCase):
    def test_includes_point_down(self):
        rows = layers()

        def place(path):
            folder = max((folder for folder in rows if path.startswith(folder + "/")), key=len)
            return rows[folder], "/".join(path.split("/")[:2]) if folder == "models" else folder

        for source in sources("cli", "python", "web", "api", "models", "solver"):
            row, home = place(str(source.relative_to(ROOT)))
            for included in re.findall(r'^#include "(.*/.*)"', source.read_text(), re.MULTILINE):
                other_row, other_home = place(included)
                self.assertTrue(other_row > row or other_home == home, f"{source} includes {included}")

    def test_the_solver_and_the_models_name_no_flag(self):
        for source in sources("models", "solver"):
            self.assertEqual(re.findall(r'"[^"\n]*--[a-z][^"\n]*"', source.read_text()), [], source)
