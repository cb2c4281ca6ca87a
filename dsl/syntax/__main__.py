"""`python -m fishbook.dsl.syntax` rebuilds the tables that are kept beside the grammars."""

import json

from fishbook.dsl.syntax.tables import FOLDER, build

for path in FOLDER.glob("*.lark"):
    text = json.dumps(build(path.stem), separators=(",", ":"))
    path.with_suffix(".tables.json").write_text(text + "\n", "utf-8")
