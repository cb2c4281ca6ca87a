"""One HTML file that holds the table and a game, and may ask nothing of the network."""

import base64
import hashlib
import json
from collections.abc import Mapping
from html import escape
from typing import Any

from fishbook._export.linking import linked, styles

_IN_THE_WORKER = ("game", "bots")
_FRAME = "html, body, main { height: 100%; margin: 0; background: #0c2a1e; color: #f4f1e4; }\n"


def page(parcel: Mapping[str, Any]) -> str:
    script, style = linked("page.js"), _FRAME + styles()
    needed = {key: value for key, value in parcel.items() if key not in _IN_THE_WORKER}
    data = json.dumps(needed).replace("<", "\\u003c")  # so that no text can end its element
    policy = (
        f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; "
        "worker-src blob:; img-src data:; base-uri 'none'; form-action 'none'"
    )
    return f"""<!DOCTYPE html>
<!-- Exported by Fishbook. Change the rulebook, not this file. -->
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{escape(parcel["title"])}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
<main><p>This card table needs JavaScript. Save the file, and open it in a web browser.</p></main>
<script type="application/json" id="parcel">{data}</script>
<script>{script}</script>
</html>
"""


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
