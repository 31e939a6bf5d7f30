import os
import shutil
from itertools import takewhile
from pathlib import Path

import tutorial
from fresh_wine import LINUX_PROGRAMS, RELEASE, UnpackedZipTest, digests_in
from shell_test_case import SOURCE

LIBRARIES = Path(os.environ["KILN_WINDOWS_LIBRARIES"])
WINDOWS_GAMES = Path(RELEASE).parent / "bin"


class Zip(UnpackedZipTest):
    def build_on_both_systems(self, project: Path, platform: str = "desktop") -> str:
        """Returns the packs that Windows built, which must be those of Linux."""
        outputs = []
        for system, kiln in (("linux", f"{LINUX_PROGRAMS}/kiln"), ("windows", "kiln")):
            copy = Path(system, project.name)
            if not (self.folder / copy).exists():
                shutil.copytree(project, self.folder / copy,
                                ignore=shutil.ignore_patterns("out", ".kiln"))
            self.output(kiln, "build", "-C", copy, "--platform", platform)
            outputs.append(copy / "out" / platform)
        self.assertEqual(*(digests_in(self.folder / output) for output in outputs))
        return str(outputs[-1])

    def play(self, game: str, *words: str | Path) -> str:
        self.environment["WINEPATH"] = f"Z:{LIBRARIES}/bin"
        return self.output("wine", WINDOWS_GAMES / f"{game}.exe", *words)

    def test_the_tutorials_commands_print_what_it_says(self) -> None:
        blocks = takewhile(lambda it: it.language != "cpp", tutorial.read_blocks())
        tutorial.follow(self, list(blocks))
        self.assertTrue((self.folder / "out/desktop/kiln.manifest").is_file())

    def test_the_sample_has_the_packs_of_linux_and_its_game_plays_the_same(self) -> None:
        packs = self.build_on_both_systems(SOURCE / "sample-project")
        words = [packs, "--headless", "--replay", "windows/sample-project/game/tour.replay"]
        self.assertEqual(self.play("kiln-demo", *words, "--screenshot", "frame-"),
                         self.output(LINUX_PROGRAMS / "kiln-demo", *words))
        self.assertTrue((self.folder / "frame-1.bmp").is_file())

    def test_the_sample_has_the_mobile_packs_of_linux_with_the_same_astcenc(self) -> None:
        version = self.output("dpkg-query", "--show", "--showformat=${source:Version}",
                              "libastcenc-dev")
        if f"astc-encoder {version}\n" not in (LIBRARIES / "share/versions.txt").read_text():
            self.skipTest(f"the mirror had no source of astcenc {version}")
        self.build_on_both_systems(SOURCE / "sample-project", "mobile")

    def test_pong_has_the_packs_of_linux_and_plays_the_same(self) -> None:
        packs = self.build_on_both_systems(SOURCE / "sample-project/pong")
        self.write("replay", "0 down Return\n0 up Return\n2400 up Space\n")
        played = self.play("pong", packs, "replay")
        self.assertNotEqual(played, "")
        self.assertEqual(played, self.output(LINUX_PROGRAMS / "pong", packs, "replay"))
