"""Downloads outlast a busy server, and resume where they stopped."""

import gzip
import subprocess
import sys

import pytest

from kubetypes.errors import NotFound, UserError
from kubetypes.sources.downloads import Downloads, download
from kubetypes.sources.source import GITHUB

BUSY = (429, {"Retry-After": "7"})


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    seconds = []
    monkeypatch.setattr("time.sleep", seconds.append)
    return seconds


def release(*names):
    urls = [f"{GITHUB}/{name}" for name in names]
    return Downloads({}).get_all(urls, lambda content, _: content, bytes.hex, "1")


@pytest.mark.parametrize("status", [429, 500, 502, 503, 504])
def test_a_busy_server_is_asked_again_when_it_says(status, site, waits):
    site.replies["/a"] = [(status, {"Retry-After": "7"}), b"a"]
    assert download(f"{site.url}/a") == b"a"
    assert waits == [7]


def test_a_missing_or_senseless_retry_after(site):
    site.replies["/a"] = [(503, {}), (429, {"Retry-After": "soon"}), b"a"]
    assert download(f"{site.url}/a") == b"a"


@pytest.mark.parametrize(
    ("reply", "message", "requests"),
    [
        (BUSY, "rate limit.*in 7 seconds", 5),
        ((429, {"Retry-After": "3600"}), "rate limit.*in 3600 seconds", 1),
        ((403, {"X-RateLimit-Remaining": "0"}), "rate limit", 1),
        ((503, {}), "HTTP 503 Service Unavailable", 5),
        ((401, {}), "KUBETYPES_TOKEN", 1),
        ((404, {}), "HTTP 404", 1),
        ((200, {"Content-Length": "9"}, b"cut"), "reply is broken", 5),
        ((302, {"Location": "/a"}), "too many redirects", 31),
        ((302, {"Location": "file:///a"}), "address is bad", 1),
    ],
)
def test_a_failure_names_its_cause(reply, message, requests, site):
    site.replies["/a"] = reply
    with pytest.raises(UserError, match=message):
        download(f"{site.url}/a")
    assert len(site.requests) == requests


@pytest.mark.parametrize(
    "cut",
    [
        (200, {"Content-Length": "5"}, b"wh"),
        (200, {"Transfer-Encoding": "chunked"}, b"2\r\nwh\r\n"),
    ],
)
def test_a_download_that_is_cut_starts_again(cut, site):
    site.replies["/a"] = [cut, cut, b"whole"]
    assert download(f"{site.url}/a") == b"whole"


def test_a_missing_file_is_told_from_a_failing_server(site, tmp_path, monkeypatch):
    site.replies["/denied"] = (403, {})
    with pytest.raises(UserError) as failure:
        download(f"{site.url}/denied")
    assert not isinstance(failure.value, NotFound)
    for mirror in site.url, tmp_path:
        monkeypatch.setenv("KUBETYPES_MIRROR", str(mirror))
        with pytest.raises(NotFound):
            download(f"{GITHUB}/absent")


def test_a_compressed_reply_is_unpacked_within_the_limit(site, monkeypatch):
    site.replies["/a"] = (200, {"Content-Encoding": "gzip"}, gzip.compress(b"a" * 999))
    assert download(f"{site.url}/a") == b"a" * 999
    monkeypatch.setattr("kubetypes.sources.files.MAX_BYTES", 500)
    with pytest.raises(UserError, match="limit"):
        download(f"{site.url}/a")


def test_a_rerun_asks_only_for_what_did_not_arrive(site, monkeypatch):
    monkeypatch.setenv("KUBETYPES_MIRROR", f"{site.url}/m/?token=t")
    names = [str(number) for number in range(42)]
    site.replies = {f"/m/{name}": name.encode() for name in names} | {"/m/3": BUSY}
    with pytest.raises(UserError, match="rate limit"):
        release(*names)
    site.replies["/m/3"], site.requests = b"3", []
    assert release(*names) == [name.encode() for name in names]
    assert site.requests == [("/m/3?token=t", None)]


def test_a_login_page_is_not_cached(site, monkeypatch):
    monkeypatch.setenv("KUBETYPES_MIRROR", site.url)
    site.replies["/a"] = [b"<html>Log in</html>", b"a"]
    release("a")
    assert release("a") == [b"a"]


def test_only_a_download_imports_the_http_library():
    code = (
        "import sys, kubetypes.cli, kubetypes.commands.generate;"
        "print(sys.modules.keys() & {'requests', 'urllib3', 'ssl'})"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"set()"
