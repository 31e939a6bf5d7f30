"""Follows docs/tutorial.md.

An `sh` block is run, and each line of a `text` block after it must be among what it printed. It
must fail if one of those is an error, and else succeed. Any other block is a file, which the words
before it name.
"""
import re
from pathlib import Path
from typing import NamedTuple

from installation import SOURCE, InstalledTest


class Block(NamedTuple):
    words_before: str
    language: str
    text: str


class Tutorial(InstalledTest):
    def run_commands(self, commands: str, expected: list[str]) -> None:
        place = Path(self.environment["HOME"], "place")
        result = self.attempt("bash", "-e", "-c", f"trap 'pwd > ~/place' EXIT\n{commands}")
        self.folder = Path(place.read_text().strip())
        must_fail = any(": error: " in line for line in expected)
        self.assertEqual(result.returncode != 0, must_fail, result.stdout)
        for line in expected:
            self.assertIn(line, result.stdout.splitlines())

    def test_its_commands_print_what_it_says(self) -> None:
        page = (SOURCE / "docs/tutorial.md").read_text(encoding="utf-8")
        found = re.findall(r"(.*?)```(\w+)\n(.*?)```", page, re.DOTALL)
        blocks = [Block(*parts) for parts in found]
        self.assertEqual(len(blocks) * 2, page.count("```"))
        for block, following in zip(blocks, blocks[1:] + [Block("", "", "")]):
            if block.language == "sh":
                shown = following.text if following.language == "text" else ""
                self.run_commands(block.text, shown.splitlines())
            elif block.language != "text":
                name = re.findall(r"`([^`]+)`:\s*$", block.words_before)[0]
                self.write(name, block.text)
        self.assertTrue((self.folder / "build/hello").is_file())
