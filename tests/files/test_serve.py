from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from psgen.errors import InputError
from psgen.files.serve import serving


def get(address, path, **headers):
    connection = HTTPConnection(urlsplit(address).netloc)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as response:
        return response.status, response.getheader("Content-Type"), response.read()


def test_a_folder_is_served_with_the_types_that_browsers_insist_on(tmp_path):
    for name in ("index.html", "a b.mjs", "c.wasm"):
        (tmp_path / name).write_text(name)
    with serving(tmp_path) as address:
        assert address.startswith("http://127.0.0.1:")
        assert get(address, "/") == (200, "text/html", b"index.html")
        assert get(address, "/a%20b.mjs?v=1") == (200, "text/javascript", b"a b.mjs")
        assert get(address, "/c.wasm")[1] == "application/wasm"


def test_nothing_outside_the_folder_is_served(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "key.json").write_text("private")
    with serving(tmp_path / "site") as address:
        for path in (
            "/../key.json",
            "/%2e%2e/key.json",
            f"/{tmp_path.as_posix()}/key.json",
            "/%00",
        ):
            assert get(address, path)[0] == 404


def test_a_function_is_served_to_this_machine_s_names_only():
    with serving(lambda path: ("text/plain", path.encode())) as address:
        assert get(address, "/?seed=2") == (200, "text/plain", b"/?seed=2")
        assert get(address, "/", Host="localhost:80")[0] == 200
        assert get(address, "/", Host="elsewhere.invalid")[0] == 403


def test_an_impossible_port_is_refused(tmp_path):
    with pytest.raises(InputError, match="Port 70000"), serving(tmp_path, 70000):
        pass
