"""What a served page says of itself, and which pages are loaded again."""

import pytest

from companion.host.pages import client, edition_of, with_clients


async def connect(query):
    """Return what the app learns of a websocket with this query, and the user agent it sees."""
    seen = []

    async def app(scope, receive, send):
        seen.append((client.get(), dict(scope["headers"])[b"user-agent"]))

    headers = [(b"user-agent", b"Browser")]
    scope = {"type": "websocket", "query_string": query.encode(), "headers": headers}
    await with_clients(app, "new")(scope, None, None)
    return seen[0]


@pytest.mark.parametrize(
    ("query", "is_out_of_date"),
    [
        ("socket=1&edition=new", False),
        ("socket=1&edition=old", True),
        ("socket=1&tickets", True),
        ("join=key", False),
    ],
    ids=["the same scripts", "other scripts", "scripts that state no edition", "a window"],
)
async def test_a_page_with_other_scripts_is_out_of_date(query, is_out_of_date):
    found, _ = await connect(query)
    assert found.is_out_of_date == is_out_of_date


async def test_a_page_that_is_loaded_again_does_not_pass_for_the_old_one():
    _, before = await connect("socket=1&edition=old")
    _, after = await connect("socket=2&edition=new")
    assert before != after


@pytest.mark.parametrize("changed", ["index.html", "picture.js"])
def test_the_edition_changes_with_the_page_or_a_script(changed, tmp_path):
    for name in ("index.html", "picture.js"):
        (tmp_path / name).write_text("old")
    before = edition_of(tmp_path)
    assert edition_of(tmp_path) == before
    (tmp_path / changed).write_text("new")
    assert edition_of(tmp_path) != before


@pytest.mark.parametrize("name", ["", "undefined", "Europe", "../Nowhere"])
async def test_an_unknown_time_zone_is_taken_for_the_computers_own(name):
    found, _ = await connect(f"zone={name}")
    assert found.zone is None
