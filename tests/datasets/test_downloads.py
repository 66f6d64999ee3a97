"""The download path, against a server on this computer."""

import hashlib
import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from helpers import datasets
from helpers.datasets import downloads

FILES = {"cells/a b.txt": b"first" * 500, "b.txt": b"second"}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in {**files, "unwanted.txt": b""}.items():
            archive.writestr(f"repository-abc/{name}", content)
    return buffer.getvalue()


GOOD = zipped(FILES)
EMPTY_ZIP = b"PK\x05\x06" + bytes(18)


@pytest.fixture
def replies(monkeypatch, tmp_path):
    """The bodies that the server has still to send. When they run out, it answers 404."""
    queue = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if queue else 404)
            self.end_headers()
            self.wfile.write(queue.pop(0) if queue else b"")

    server = HTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    digests = {name: hashlib.sha256(content).hexdigest() for name, content in FILES.items()}
    monkeypatch.delenv("HELPERS_DATA")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setattr(
        downloads, "URLS", {"toy": f"http://127.0.0.1:{server.server_port}/toy.zip"}
    )
    monkeypatch.setattr(downloads, "checksums", lambda name: digests)
    monkeypatch.setattr(downloads, "cache_folder", lambda: tmp_path)
    yield queue
    server.shutdown()
    server.server_close()


def contents(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


def test_downloads_once(replies):
    replies += [GOOD, GOOD]
    assert contents(downloads.locate("toy")) == contents(downloads.locate("toy")) == FILES
    assert len(replies) == 1


def test_downloads_a_single_file(replies, monkeypatch):
    digests = {"b.txt": downloads.checksums("toy")["b.txt"]}
    monkeypatch.setattr(downloads, "checksums", lambda name: digests)
    downloads.URLS["toy"] = downloads.URLS["toy"].replace("toy.zip", "b.txt")
    replies += [b"sec", b"second"]
    assert contents(downloads.locate("toy")) == {"b.txt": b"second"}


def test_downloads_a_folder_file_by_file(replies, tmp_path):
    downloads.URLS["toy"] = downloads.URLS["toy"].removesuffix("toy.zip")
    with pytest.raises(datasets.DataUnavailable, match=r"toy\.sha256 lists"):
        downloads.locate("toy")
    replies += FILES.values()
    assert contents(downloads.locate("toy")) == FILES


@pytest.mark.parametrize(
    "bad",
    [GOOD[:900], zipped({**FILES, "b.txt": b"altered"}), zipped({}), EMPTY_ZIP, b"<html>", b""],
    ids=range(6),
)
def test_a_bad_download_is_never_kept_and_is_fetched_again(replies, tmp_path, bad):
    replies += [bad, bad]
    with pytest.raises(datasets.DataUnavailable, match="the download failed"):
        downloads.locate("toy")
    assert contents(tmp_path) == {}
    replies += [bad, GOOD]
    assert contents(downloads.locate("toy")) == FILES


def test_a_damaged_cache_is_mended(replies):
    replies += [GOOD, GOOD]
    (downloads.locate("toy") / "b.txt").write_text("damaged")
    assert contents(downloads.locate("toy")) == FILES


def test_a_failure_says_where_to_put_the_files(replies, tmp_path):
    with pytest.raises(datasets.DataUnavailable) as caught:
        downloads.locate("toy")
    (message,) = caught.value._render_traceback_()
    assert str(tmp_path / "toy") in message and downloads.URLS["toy"] in message


def test_nothing_is_downloaded_when_forbidden(replies, monkeypatch, tmp_path):
    replies += [GOOD]
    with pytest.raises(datasets.DataUnavailable):
        downloads.locate("toy", download=False)
    monkeypatch.setenv("HELPERS_DATA", str(tmp_path))
    with pytest.raises(datasets.DataUnavailable, match="while HELPERS_DATA is set"):
        downloads.locate("toy")
    assert replies == [GOOD]


def test_mammography(mammography):
    """Woods et al. (1993) report 11,183 regions and 260 calcifications."""
    assert (mammography.data.shape, mammography.target.sum()) == ((11_183, 6), 260)


def test_bccd(bccd):
    assert len(bccd.images) == 364
    assert bccd.boxes.iloc[0].tolist() == ["BloodImage_00000.jpg", 260, 177, 491, 376]


def test_cellavision(cellavision):
    assert (
        cellavision.target.notna().sum() == sum(path.exists() for path in cellavision.masks) == 100
    )
    assert cellavision.cell_type["001.bmp"] == "lymphocyte"
