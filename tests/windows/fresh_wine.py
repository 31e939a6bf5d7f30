"""Gives a test a Windows that has never seen Kiln or its libraries."""
import hashlib
import os
import subprocess
from pathlib import Path

from shell_test_case import SOURCE, ShellTest

RELEASE = os.environ["KILN_RELEASE"]
LINUX_PROGRAMS = SOURCE / "build/bin"


def digests_in(folder: Path) -> dict[str, str]:
    return {path.name: hashlib.sha256(path.read_bytes()).hexdigest()
            for path in folder.iterdir() if path.is_file() and path.suffix != ".html"}


class FreshWineTest(ShellTest):
    def setUp(self) -> None:
        super().setUp()
        self.drive = self.folder / "wine/drive_c"
        session = self.enterContext(subprocess.Popen(
            [SOURCE / "tests/windows/in_wine", self.folder, "sh", "-c", "env; echo; cat"],
            env=self.environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"))
        assert session.stdout is not None
        while line := session.stdout.readline().rstrip("\n"):
            name, _, value = line.partition("=")
            self.environment[name] = value

    def put_on_path(self, folder: Path) -> None:
        """Makes `kiln` the one in this folder, for the test's shell."""
        self.write("shims/kiln", f'#!/bin/sh\nexec wine "{folder}/kiln.exe" "$@"\n')
        (self.folder / "shims/kiln").chmod(0o755)
        self.environment["PATH"] = f"{self.folder}/shims:{self.environment['PATH']}"


class UnpackedZipTest(FreshWineTest):
    """Runs its commands on drive C, with the zip's `kiln`."""

    def setUp(self) -> None:
        super().setUp()
        self.output("unzip", f"{RELEASE}.zip", "-d", self.drive / "Werkzeuge für Spiele")
        self.put_on_path(self.drive / "Werkzeuge für Spiele" / Path(RELEASE).name / "bin")
        self.folder = self.drive
