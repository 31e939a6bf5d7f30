"""The Debian package, unpacked into a folder."""
from installation import BUILD, InstalledTest


class Package(InstalledTest):
    def test_it_names_what_it_needs_and_builds_a_project(self) -> None:
        self.output("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder / "made")
        (package,) = self.folder.glob("made/kiln_*.deb")
        needs = self.output("dpkg-deb", "--field", package, "Depends")
        for name in ("ninja-build", "libsqlite3", "libopenimageio"):
            self.assertIn(name, needs)

        self.output("dpkg-deb", "--extract", package, "root")
        self.environment["PATH"] = f"{self.folder}/root/usr/bin:/usr/bin:/bin"
        self.output("sh", "-c", "kiln init game && kiln build --strict -C game")
        self.assertIn("Verified", self.output("kiln", "verify", "-C", "game"))
