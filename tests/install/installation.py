"""Installs Kiln for the tests of this folder, and gives each a folder outside the checkout."""
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(os.environ["KILN_SOURCE"])
BUILD = Path(os.environ["KILN_BUILD"])
PLACE = Path(tempfile.gettempdir(), os.environ["KILN_PLACE"])
PREFIX = PLACE / "moved here"


class InstalledTest(unittest.TestCase):
    """Has the installed programs on PATH, and nothing else of the caller's environment."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment = {
            "PATH": f"{PREFIX}/bin:/usr/bin:/bin",
            "HOME": str(self.folder),
            "LC_ALL": "C.UTF-8",
        }

    def attempt(self, *command: str | Path) -> subprocess.CompletedProcess[str]:
        return subprocess.run(command, cwd=self.folder, env=self.environment, encoding="utf-8",
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)

    def output(self, *command: str | Path) -> str:
        result = self.attempt(*command)
        self.assertEqual(result.returncode, 0, f"{command}:\n{result.stdout}")
        return result.stdout

    def refusal(self, *command: str | Path) -> str:
        """What a command that must fail says, on one line."""
        result = self.attempt(*command)
        self.assertNotEqual(result.returncode, 0, f"{command}:\n{result.stdout}")
        return " ".join(result.stdout.split())

    def write(self, name: str, text: str) -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def read(self, name: str) -> str:
        return (self.folder / name).read_text(encoding="utf-8")


if __name__ == "__main__":
    shutil.rmtree(PLACE, ignore_errors=True)
    if sys.argv[1] == "install":
        PLACE.mkdir()
        subprocess.run(["cmake", "--install", BUILD, "--prefix", PLACE / "first"], check=True)
        (PLACE / "first").rename(PREFIX)
