"""Host, Origin and token. Every server here listens on loopback, whatever its `Access` says."""

import pytest

from scanner.web.guard import Access

TOKEN = "open-sesame-1234"
LINK = "https://puzz.link/p?hitori/2/2/1123"


def test_without_lan_only_loopback_names_are_answered(client):
    ours = ["localhost:8642", "LOCALHOST", "127.0.0.1:1", "[::1]:8642"]
    others = ["example.org", "localhost.example.org", "192.0.2.7:8642", "[", ""]
    statuses = {host: client.get("/", headers={"Host": host}).status_code for host in ours + others}
    assert statuses == dict.fromkeys(ours, 200) | dict.fromkeys(others, 403)


def test_lan_adds_addresses_and_allow_host_adds_names(serve):
    client = serve(Access(TOKEN, lan=True, hosts=frozenset({"laptop.example.net"})))
    for host in ("192.0.2.7:8642", "Laptop.example.net:8642", "laptop.example.net."):
        assert client.get(f"/{TOKEN}/", headers={"Host": host}).status_code == 200
    refused = client.get(f"/{TOKEN}/", headers={"Host": "example.org", "Accept": "text/html"})
    assert refused.status_code == 403
    assert refused.text.endswith("add it with --allow-host.")
    proxied = client.post(
        f"/{TOKEN}/api/solve", content=LINK, headers={"Origin": "https://laptop.example.net"}
    )
    assert proxied.status_code == 200


@pytest.mark.parametrize("origin", ["https://example.org", "null", "http://127.0.0.1:1", "http://[", ""])
def test_another_origin_is_refused(client, origin):
    answer = client.post("/api/solve", content=LINK, headers={"Origin": origin})
    assert answer.status_code == 403
    assert "another site" in answer.json()["error"]


def test_the_pages_own_origin_is_answered(client):
    origin = str(client.base_url).rstrip("/")
    assert client.post("/api/solve", content=LINK, headers={"Origin": origin}).status_code == 200


def test_every_request_needs_the_token(serve, heyawake):
    client = serve(Access(TOKEN, lan=True))
    key = client.post(f"/{TOKEN}/scans/pages/1", content=heyawake.data).json()["key"]
    requests = [
        ("GET", "/"),
        ("GET", "/static/main.js"),
        ("GET", f"/scans/{key}/shown.jpg"),
        ("POST", "/api/solve"),
    ]
    for method, path in requests:
        assert client.request(method, f"/{TOKEN}{path}", content=LINK).status_code == 200
        for wrong in ("", f"/{TOKEN[:-1]}", f"/{TOKEN}5", f"/{TOKEN.upper()}", "/é"):
            answer = client.request(method, wrong + path, content=LINK)
            assert answer.status_code == 403
            assert TOKEN not in answer.text


def test_an_address_typed_without_its_last_slash_works(serve):
    answer = serve(Access(TOKEN)).get(f"/{TOKEN}", follow_redirects=True)
    assert (answer.status_code, answer.url.path) == (200, f"/{TOKEN}/")


def test_nothing_is_cached_or_loaded_from_elsewhere(client):
    headers = client.get("/static/main.js").headers
    assert headers["content-type"].startswith("text/javascript")
    assert headers["cache-control"] == "no-store"
    assert headers["content-security-policy"].startswith("default-src 'self';")
    assert client.get("/static/..%2Fapp.py").status_code == 404
