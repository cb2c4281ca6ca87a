"""The manual's set-ups for editors."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

MANUAL = Path(__file__).parents[3] / "docs" / "editors.md"


def snippets(language):
    return re.findall(rf"^```{language}\n(.*?)^```", MANUAL.read_text("utf-8"), re.M | re.S)


def output(program, *words, folder):
    if not shutil.which(program):
        pytest.skip(f"needs {program}")
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    own = os.environ | {"PATH": path, "XDG_STATE_HOME": str(folder)}
    done = subprocess.run([program, *words], cwd=folder, env=own, capture_output=True, timeout=60)
    assert done.returncode == 0, done.stderr
    return done.stdout.decode()


NEOVIM_SESSION = """
for _, file in ipairs({ "etc/udev/rules.d/70-pad.rules", "mine.rules" }) do
  vim.cmd.edit(file)
  io.write(vim.bo.filetype, " ")
end
vim.wait(30000, function() return #vim.diagnostic.get(0) > 0 end)
io.write(vim.diagnostic.get(0)[1].lnum + 1)
"""


def test_neovim_checks_rulebooks_and_leaves_udev_its_files(tmp_path):
    pytest.importorskip("pygls")
    version = re.search(r"v(\d+)\.(\d+)", output("nvim", "--version", folder=tmp_path))
    if tuple(map(int, version.groups())) < (0, 11):
        pytest.skip("needs nvim 0.11")
    (tmp_path / "etc/udev/rules.d").mkdir(parents=True)
    (tmp_path / "etc/udev/rules.d/70-pad.rules").write_text('# game controllers\nMODE="0666"\n')
    (tmp_path / "mine.rules").write_text("# ours\ngame Mine extends Scopa\na Jack tkes it\n")
    (tmp_path / "init.lua").write_text(snippets("lua")[0] + NEOVIM_SESSION)
    said = output("nvim", "--clean", "-n", "-l", "init.lua", folder=tmp_path)
    assert said == "udevrules fishbook 3"


def test_the_vs_code_extension_starts_the_server_for_its_language(tmp_path):
    """The client library runs only inside VS Code, so a stand-in says what it was given."""
    package, settings = map(json.loads, snippets("json"))
    library = tmp_path / "node_modules" / next(iter(package["dependencies"]))
    library.mkdir(parents=True)
    (library / "node.js").write_text(
        "exports.LanguageClient = function (...given) {"
        "  this.start = () => console.log(JSON.stringify(given)) }"
    )
    (tmp_path / package["main"]).write_text(snippets("js")[0])
    (tmp_path / "package.json").write_text(json.dumps(package))
    _, server, client = json.loads(output("node", "-e", "require('.').activate()", folder=tmp_path))
    [language] = package["contributes"]["languages"]
    assert server == {"command": "fishbook", "args": ["lsp"]}
    assert client["documentSelector"] == [language["id"]]
    assert settings["files.associations"] == {"*.rules": language["id"]}


def test_helix_is_given_the_server_that_its_language_names():
    settings = tomllib.loads(snippets("toml")[0])
    [name] = settings["language"][0]["language-servers"]
    assert settings["language-server"][name] == {"command": "fishbook", "args": ["lsp"]}
