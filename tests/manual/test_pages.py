"""Holds the pages to each other, and to the program's own help."""

import re
import unittest

from pages import FENCED, PAGES, ROOT, blocks
from stage import Stage
from usage import helps


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", page.read_text()), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*[a-z]\b(?!-)", text))


class Pages(unittest.TestCase):
    def test_each_block_is_in_a_language_that_a_test_runs(self):
        # tests/e2e runs `console`, and `text` is for what is no code.
        known = {"sh", "yaml", "json", "csv", "cpp", "cmake", "python", "js", "diff", "console",
                 "expression", "text"}
        self.assertEqual([block for block in blocks() if block.language not in known], [])

    def test_each_link_leads_somewhere(self):
        for page in PAGES:
            for link in re.findall(r"\]\((?!http)([^)]+)\)", FENCED.sub("", page.read_text())):
                with self.subTest(page=page.name, link=link):
                    path, _, anchor = link.partition("#")
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors_of(target))

    def test_the_readme_lists_each_page(self):
        readme = (ROOT / "README.md").read_text()
        self.assertEqual([page for page in ROOT.glob("docs/*.md")
                          if f"(docs/{page.name})" not in readme], [])

    def test_the_manual_and_the_help_have_the_same_flags(self):
        with Stage() as stage:
            offered = flags_in("\n".join(helps(stage).values()))
        told = flags_in("\n".join(page.read_text() for page in PAGES))
        self.assertEqual(offered - told, set())
        for page in "cli", "cluster", "debugging", "operations", "recovery", "replay":
            self.assertEqual(flags_in((ROOT / f"docs/{page}.md").read_text()) - offered, set())

    def test_a_synopsis_has_only_flags_of_its_command(self):
        with Stage() as stage:
            known = helps(stage)
        for block in blocks("sh"):
            for line in re.findall(r"^throng .*(?:\n +.*)*", block.text, re.M):
                command = max((name for name in known if f"{line} ".startswith(f"{name} ")),
                              key=len)
                own = "\n".join(text for name, text in known.items() if name.startswith(command))
                self.assertEqual(flags_in(line) - flags_in(own), set(), block)
