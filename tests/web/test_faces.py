"""The card faces, drawn in Chromium."""

from pathlib import Path

import pytest

import fishbook

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
FACES = ROOT / "web" / "table" / "faces"
DRAW = """async ([cards, texts]) => {
  const faces = (await import("./faces.js")).facesOf(cards);
  return texts.map((text) => {
    const face = document.body.appendChild(faces.face(text));
    const { width, height } = face.viewBox.baseVal;
    return {
      markup: face.outerHTML,
      words: [...face.querySelectorAll("text")].map((line) => line.textContent).join(" "),
      tags: [...face.querySelectorAll("*")].map((part) => part.localName),
      fills: Math.abs(width / height - faces.ratio) < 1e-6,
    };
  });
}"""


@pytest.fixture(scope="module")
def draw(browser):
    def serve(route):
        name = route.request.url.rpartition("/")[2]
        if name:
            route.fulfill(path=FACES / name, content_type="text/javascript")
        else:
            route.fulfill(body="<body>", content_type="text/html")

    page = browser.new_page()
    page.route("**/*", serve)
    page.goto("http://localhost/")
    yield lambda cards, *texts: page.evaluate(DRAW, [cards, list(texts or cards)])
    page.close()


def pack(*names):
    return {name: {"name": name.replace("-", " "), "rank": name, "suit": None} for name in names}


@pytest.mark.parametrize(
    ("game", "lettered"),
    [
        ("zwicker", 3),  # the jokers
        ("koi-koi", 0),
        ("tiu-u", 0),
        (ROOT / "tests" / "harness" / "rulebooks" / "seasons.rules", 12),
    ],
    ids=["suits", "flowers", "dominoes", "own"],
)
def test_every_card_has_a_face_of_its_own(draw, game, lettered):
    cards = fishbook.load(str(game)).CARDS
    faces = draw(cards, *cards, "??")
    assert len({face["markup"] for face in faces}) == len(cards) + 1
    assert sum(bool(face["words"]) for face in faces) == lettered
    for face in faces:
        assert face["fills"]
        assert not any(slip in face["markup"] for slip in ("NaN", "undefined", "[object", " id="))


def test_a_copy_is_drawn_as_its_card(draw):
    card, copy = draw(fishbook.load("zwicker").CARDS, "7H", "7H#2")
    assert card == copy


def test_a_pack_that_is_partly_flowers_names_the_cards_that_no_picture_tells_apart(draw):
    cards = pack("Jan-crane", "Jan-plain1", "Jan-plain2", "Jan-plain3", "Jan-fox", "Bonus")
    words = [face["words"] for face in draw(cards)]
    assert words == ["", "Jan-plain1", "", "Jan-plain3", "Jan Jan fox", "Bo Bonus"]


def test_a_month_has_the_plant_of_its_special_cards(draw):
    def november(*others):
        return draw(pack("Nov-plain", *others), "Nov-plain")

    assert november("Nov-rainman") == november() != november("Nov-phoenix")


def test_hostile_names_stay_text(draw):
    name = "<img/src=x><script>"
    cards = {
        "a": {"name": name, "rank": name, "suit": '"><a>', "onload": "<b>"},
        "b": {"name": "Two of <i>", "rank": "Two", "suit": "<i>"},
        "c": {"name": "<u>Joker", "rank": "constructor", "suit": None},
    }
    faces = draw(cards, *cards, "toString")
    for face, text in zip(faces, (name, "<i>", "<u>Joker", "toString"), strict=True):
        assert text in face["words"].replace(" ", "")
        assert set(face["tags"]) <= {"g", "path", "rect", "circle", "text"}
