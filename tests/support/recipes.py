"""The rulebooks in docs/recipes."""

import re
from pathlib import Path

RECIPES = {
    re.match(r"game (.+?)( extends .*)?\n", block)[1]: block
    for page in sorted(Path(__file__).parents[2].glob("docs/recipes/*.md"))
    for block in re.findall(r"^```rules\n(.*?)^```", page.read_text("utf-8"), flags=re.M | re.S)
}
"""Each one's text, by its title."""
