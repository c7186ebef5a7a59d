import pytest

from belvedere.errors import BelvedereError
from belvedere.etl.sources.wikidata import find_landmark


def claim(value, rank="normal"):
    snak = {"snaktype": "value", "datavalue": {"value": value}} if value else {"snaktype": "somevalue"}
    return {"mainsnak": snak, "rank": rank}


def at(latitude, rank="normal", globe="Q2"):
    return claim({"latitude": latitude, "longitude": 2, "globe": f"entity/{globe}"}, rank)


ITEMS = {  # Simulated: the label, the number of articles, and the claims.
    "Q1": ("Iron Tower", 200, []),  # A painting.
    "Q2": ("Iron Tower", 3, {"P625": [at(33)]}),
    "Q3": ("Iron Tower", 90, {"P625": [at(1), claim(None), at(48, "preferred")], "P373": [claim("Iron")]}),
    "Q4": ("Iron Tower station", 80, {"P625": [at(47)]}),
    "Q5": ("Old Bridge", 30, {"P625": [at(43)]}),
    "Q6": ("Old Bridge", 20, {"P625": [at(49)]}),
    "Q7": ("Crater", 9, {"P625": [at(9, globe="Q405"), at(9, "deprecated")]}),
}


@pytest.fixture(autouse=True)
def wikidata(server):
    def answer(request):
        if name := request.asked.get("search"):
            hits = [
                {"id": i, "label": label} for i, (label, *_) in ITEMS.items() if name.lower() in label.lower()
            ]
            return request.send({"search": hits})
        entities = {
            item: {"claims": ITEMS[item][2], "sitelinks": dict.fromkeys(range(ITEMS[item][1]))}
            for item in request.asked["ids"].split("|")
        }
        return request.send({"entities": entities})

    server.routes["wikidata"] = answer


def site(db):
    return db.execute("SELECT ST_Y(asked_location), category, max_downloads FROM sites").fetchone()


def test_a_name_becomes_the_best_known_place_and_is_looked_up_once(db, cli, server):
    result = cli("add", "iron tower", "--from", "commons", "--max-downloads", 7)
    assert "Wikidata Q3: Iron Tower (48.00000,2.00000)" in result.stderr and "Q2" in result.stderr
    server.requests.clear()
    assert cli("add", "Iron Tower", "--from", "flickr").returncode == 0
    assert site(db) == (48, "Iron", 7) and not server.requests


def test_an_ambiguous_name_lists_its_candidates_and_one_can_be_chosen(db, cli):
    result = cli("add", "Old Bridge", "--from", "commons")
    assert result.returncode == 1 and "Q5: Old Bridge (43" in result.stderr and "Q6" in result.stderr
    assert site(db) is None
    cli("add", "Old Bridge", "--from", "commons", "--wikidata", "q6")
    assert site(db) == (49, None, 1000)


@pytest.mark.parametrize("name", ["Crater", "Nowhere"])
def test_a_name_that_is_no_place_on_earth_is_refused(name):
    with pytest.raises(BelvedereError, match="--at"):
        find_landmark(name)
