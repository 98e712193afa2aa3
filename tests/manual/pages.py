"""The project's Markdown pages, and the blocks of code in them."""

import re
from dataclasses import dataclass

from stage import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("clients/*/README.md")])
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.S | re.M)


@dataclass(frozen=True)
class Block:
    page: str
    line: int
    language: str
    text: str

    def __repr__(self):
        return f"{self.page}:{self.line}"

    def pick(self, table, default=None):
        """From a table whose keys are a page's name and some words of one of its blocks."""
        for (page, words), value in table.items():
            if self.page.endswith(page) and words in self.text:
                return value
        return default


def blocks(*languages):
    found = []
    for page in PAGES:
        text = page.read_text()
        for match in FENCED.finditer(text):
            if not languages or match[1] in languages:
                found.append(Block(str(page.relative_to(ROOT)),
                                   text.count("\n", 0, match.start()) + 1,
                                   match[1], match[2]))
    assert found, languages
    return found
