"""Projects and caches on other machines. Wine serves a share from a folder of this one."""
import shutil
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from fresh_wine import LINUX_PROGRAMS, UnpackedZipTest, digests_in

TOKEN = "writers-token"


class Cache(BaseHTTPRequestHandler):
    files: dict[str, bytes] = {}

    def answer(self, status: HTTPStatus, body: bytes = b"") -> None:
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self) -> None:
        is_there = self.path in self.files
        self.answer(HTTPStatus.OK if is_there else HTTPStatus.NOT_FOUND,
                    self.files.get(self.path, b""))

    def do_PUT(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if self.headers["Authorization"] != f"Bearer {TOKEN}":
            return self.answer(HTTPStatus.FORBIDDEN)
        self.files[self.path] = body
        self.answer(HTTPStatus.CREATED)


class Network(UnpackedZipTest):
    def setUp(self) -> None:
        super().setUp()
        self.share = self.drive.parent / "dosdevices/unc/server/art"
        self.share.mkdir(parents=True)
        self.output(LINUX_PROGRAMS / "kiln", "init", "linux")
        for copy in (self.drive / "first", self.drive / "second", self.share / "game"):
            shutil.copytree(self.drive / "linux", copy)
        self.output(LINUX_PROGRAMS / "kiln", "build", "-C", "linux")
        self.packs = digests_in(self.drive / "linux/out/desktop")

    def expect_results_to_be_shared(self, cache: str) -> None:
        build = ("kiln", "build", "--cache", cache, "-C")
        self.assertNotIn("warning", self.output(*build, "first"))
        self.assertIn(" 0 converted", self.output(*build, "second"))
        self.assertEqual(digests_in(self.drive / "second/out/desktop"), self.packs)

    def test_a_project_on_a_share_has_the_packs_of_linux(self) -> None:
        self.output("kiln", "build", "-C", r"\\server\art\game")
        self.assertEqual(digests_in(self.share / "game/out/desktop"), self.packs)
        self.assertIn(" 0 converted", self.output("kiln", "build", "-C", "//server/art/game"))

    def test_a_cache_on_a_share_serves_another_checkout(self) -> None:
        self.expect_results_to_be_shared(r"\\server\art\cache")
        self.assertNotEqual(list((self.share / "cache").iterdir()), [])

    def test_a_cache_over_http_serves_another_checkout(self) -> None:
        server = self.enterContext(ThreadingHTTPServer(("127.0.0.1", 0), Cache))
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.shutdown)
        self.environment["KILN_CACHE_TOKEN"] = TOKEN
        self.expect_results_to_be_shared(f"http://127.0.0.1:{server.server_port}/game")
