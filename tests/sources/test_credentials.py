"""No credential reaches a file or a message, and none gets past a pin."""

import hashlib
import json
from base64 import b64encode
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kubetypes.errors import UserError
from kubetypes.sources.downloads import Downloads
from kubetypes.sources.urls import public_form
from tests.support.generating import refuse, run, succeed, tree
from tests.support.schemas import INTEGER, STRING, crd

FIRST, SECOND = (json.dumps(crd(spec)).encode() for spec in (STRING, INTEGER))
INTO = ("-o", "m", "--include=Widget")
SHAPES = [
    "http://me:s3cret@HOST/a.yaml",
    "http://s3cret@HOST/a.yaml",
    "http://me:s3cret/s3cret@HOST/a.yaml",
    "http://me:s3cret#s3cret@HOST/a.yaml",
    "http://me:s3cret?s3cret@HOST/a.yaml",
    "http://me:12/s3cret@HOST/a.yaml",
    "http://me:s3cret@s3cret/s3cret@HOST/a.yaml",
    "http://me:s3cret s3cret@HOST/a.yaml",
    "http://s3cret/s3cret@HOST/a.yaml",
    "http://HOST/s3cret@HOST/a.yaml",
    "http://me:s3cret/a.yaml",
    "http://HOST/a.yaml?token=s3cret",
    "http://HOST/a.yaml?ref=main&t=s3cret@s3cret",
    "http://HOST/a.yaml?s3cret",
    "http://HOST/a.yaml#s3cret",
    "http://HOST/a.yaml;session=s3cret",
    "oci://me:s3cret@HOST/chart",
    "git+https://me:s3cret/s3cret@HOST/a.git",
    "htps://HOST/a.yaml?token=s3cret",
    "http:/me:s3cret@HOST/a.yaml",
    "http//me:s3cret@HOST/a.yaml",
    " http://me:s3cret@HOST/a.yaml",
    "me:s3cret@HOST/a.yaml",
    "HOST/a.yaml?token=s3cret",
]


def write_config(url, settings=""):
    Path("kubetypes.toml").write_text(f"""
        packages.m = {{ output = "m", include = "Widget", descriptions = false }}
        [sources.w]
        from = {json.dumps(url)}
        {settings}
    """)


def basic(credentials):
    return f"Basic {b64encode(credentials.encode()).decode()}"


@pytest.mark.parametrize("shape", SHAPES)
def test_no_shape_of_url_leaks(shape, site, monkeypatch):
    url = shape.replace("HOST", site.url.removeprefix("http://"))
    said = run("init", url).output + run("generate", url, *INTO).output
    said += (
        run("explain", "Widget", "--from", url).output + run("diff", url, url).output
    )
    site.replies["/a.yaml"] = FIRST
    said += run("generate", "--kubernetes", url, *INTO).output
    said += run("generate", url, *INTO).output
    files = tree(Path())
    write_config(url, 'version = "1"')
    said += run("generate", "--force").output
    Path("kubetypes.toml").unlink()
    monkeypatch.setenv("KUBETYPES_MIRROR", url)
    said += refuse("generate", "--kubernetes", "1.99", *INTO)
    assert "s3cret" not in said
    assert not any(
        b"s3cret" in text for text in [*files.values(), *tree(Path()).values()]
    )


@pytest.mark.parametrize(
    "words",
    [
        "URL",
        "generate --config URL",
        "generate --target=URL",
        "generate -o m --core URL",
        "diff a b URL",
    ],
)
@pytest.mark.parametrize("scheme", ["https://", "s3://", "https//", ""])
def test_a_url_in_the_wrong_place(words, scheme):
    url = f"{scheme}me:s3cret/x@example.com/a?token=s3cret"
    assert "s3cret" not in refuse(*words.replace("URL", url).split())


def test_a_scheme_that_cannot_be_read_has_a_remedy():
    assert "helm pull" in refuse("generate", "oci://example.com/chart", *INTO)
    message = refuse("generate", "htps://me:pw@example.com/a", *INTO)
    assert "htps://***@example.com/a; give a path, or a URL" in message
    assert "https:// or http://\n" in message


@given(
    st.sampled_from(["https://", "oci://", "htps://", "https:/", "https//", ""]),
    st.lists(st.text("/#?@:.=&;%[] 1a", max_size=3), min_size=2, max_size=4),
    st.sampled_from(
        ["me:{}@example.com/a", "{}@example.com/a", "example.com/a?token={}"]
    ),
)
def test_any_secret_is_hidden(scheme, pieces, shape):
    assert "Z" not in public_form(scheme + shape.format("Z".join(pieces)))


@pytest.mark.parametrize(
    "location",
    [
        "crds/*.yaml",
        "node_modules/@shop/crds",
        "C:\\crds\\a@b.yaml",
        "https://cdn.example.com/gh/shop@1.0/crds.yaml",
        "https://example.com:8443/a.yaml?ref=v1.2&inline=false",
    ],
)
def test_what_holds_no_secret_stays_whole(location):
    assert public_form(location) == location


@pytest.mark.parametrize("name", ["token", "t"])
def test_a_changed_token_keeps_the_pin(name, site):
    site.replies["/a"] = FIRST
    succeed("generate", f"{site.url}/a?{name}=one", *INTO)
    before = tree(Path("m"))
    succeed("generate", f"{site.url}/a?{name}=two", *INTO)
    assert tree(Path("m")) == before
    site.replies["/a"] = SECOND
    for token in ("one", "three"):
        assert "its pin" in refuse("generate", f"{site.url}/a?{name}={token}", *INTO)


@pytest.mark.parametrize("query", ["?token=one", "?token=two", "?t=two", ""])
def test_a_pin_of_the_first_release_still_holds(query, site):
    mark = hashlib.sha256(b"?token=one").hexdigest()[:8]
    downloads = Downloads({f"{site.url}/a?{mark}": "old"})
    site.replies["/a"] = [b"old", b"new"]
    arguments = f"{site.url}/a{query}", lambda content, _: content.decode(), str
    downloads.get(*arguments)
    assert downloads.pins == {f"{site.url}/a": "old"}
    with pytest.raises(UserError, match="its pin"):
        downloads.get(*arguments)


@pytest.mark.parametrize("name", ["ref", "release"])
def test_a_version_in_the_query_can_be_bumped(name, site):
    site.replies = {f"/a?{name}=1": FIRST, f"/a?{name}=2": SECOND}
    write_config(f"{site.url}/a?{name}={{version}}", 'version = "1"')
    succeed("generate")
    succeed("bump", "w", "2")
    assert "spec: int" in Path("m/example_com/v1.py").read_text()


def test_files_that_differ_only_in_a_hidden_parameter_are_told_apart(site):
    gadget = json.dumps(crd(STRING, "Gadget")).encode()
    site.replies = {"/a?id=1": FIRST, "/a?id=2": gadget, "/a?id=3": SECOND}
    write_config([f"{site.url}/a?id=1", f"{site.url}/a?id=2"], 'version = "1"')
    succeed("generate")
    succeed("generate", "--check")
    write_config([f"{site.url}/a?id=3", f"{site.url}/a?id=2"], 'version = "1"')
    assert "its pin" in refuse("generate")


def test_a_token_comes_from_the_environment(site, monkeypatch):
    site.replies["/a"] = FIRST
    private = site.url.replace("//", "//me:${KUBETYPES_TOKEN}@")
    succeed("init", private + "/a?token=${KUBETYPES_TOKEN_2}")
    monkeypatch.setenv("KUBETYPES_TOKEN_2", "s3cret")
    assert "needs ${KUBETYPES_TOKEN}" in refuse("generate")
    monkeypatch.setenv("KUBETYPES_TOKEN", "s3cret/#%41")
    succeed("generate", "--include=Widget")
    assert site.requests == [("/a?token=s3cret", basic("me:s3cret/#%41"))]
    assert not any(b"s3cret" in text for text in tree(Path()).values())
    assert "only variables" in refuse("generate", site.url + "/a?t=${HOME}", *INTO)


def test_a_password_comes_from_netrc_or_is_percent_encoded(site):
    site.replies["/a"] = FIRST
    Path("netrc").write_text("machine 127.0.0.1 login me password s3cret")
    succeed("generate", f"{site.url}/a", *INTO)
    succeed("generate", site.url.replace("//", "//you:a%2Fb@") + "/a", *INTO)
    assert site.requests == [("/a", basic("me:s3cret")), ("/a", basic("you:a/b"))]


def test_netrc_does_not_replace_a_urls_password_on_a_redirect(site):
    site.replies = {"/a": (302, {"Location": "/b"}), "/b": FIRST}
    Path("netrc").write_text("machine 127.0.0.1 login other password other")
    succeed("generate", site.url.replace("//", "//me:pw@") + "/a", *INTO)
    assert [sent for _, sent in site.requests] == [basic("me:pw")] * 2


def test_a_redirect_keeps_credentials_only_within_its_host(site):
    elsewhere = site.url.replace("127.0.0.1", "localhost")
    site.replies = {
        "/a": (302, {"Location": "/b"}),
        "/b": (302, {"Location": f"{elsewhere}/c"}),
        "/c": FIRST,
    }
    succeed("generate", site.url.replace("//", "//me:pw@") + "/a", *INTO)
    assert [sent for _, sent in site.requests] == [basic("me:pw")] * 2 + [None]
