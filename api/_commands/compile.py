"""`fishbook compile`."""

import atexit
import gc
import sys
from pathlib import Path

import click

from fishbook._console.options import folder_option, force_option, reading_option, split_readings
from fishbook._console.terminal import fail, report, say
from fishbook._console.writing import check_output, write_output
from fishbook.compiler.lower import lower
from fishbook.compiler.targets import js, python
from fishbook.dsl.diagnostics import RulebookError, printable
from fishbook.dsl.load import bundled_names, load_rulebook
from fishbook.dsl.model import Rulebook


def sources(rulebook: Rulebook, target: str, bots: bool = False) -> dict[str, str]:
    """The text of each file, by how its name ends."""
    plan = lower(rulebook)
    if target == "python":
        files = {".py": python.module_text(plan)}
        if bots:
            files["_bots.py"] = python.bots_text(lower(rulebook, bots=True))
        return files
    try:
        files = {".js": js.module_text(plan), ".d.ts": js.declarations_text(plan)}
    except js.UnfitError as error:
        fail(printable(f"{rulebook.span.file} cannot be compiled: {error}"))
    if bots:
        files["_bots.js"] = js.bots_text(lower(rulebook, bots=True))
        files["_bots.d.ts"] = js.bots_declarations_text(plan)
    return files


@click.command("compile", short_help="Write rulebooks out as Python or JavaScript modules.")
@click.argument("rulebooks", nargs=-1, metavar="RULEBOOK...")
@click.option("--all", "everything", is_flag=True, help="Compile every bundled game.")
@click.option(
    "--target",
    type=click.Choice(["python", "js"]),
    default="python",
    show_default=True,
    help="js writes an ES module, and its types in a .d.ts file.",
)
@click.option("--bots", is_flag=True, help="Write the bots too, as DIR/NAME_bots.")
@folder_option
@force_option
@reading_option
def command(
    rulebooks: tuple[str, ...],
    everything: bool,
    target: str,
    bots: bool,
    folder: Path,
    force: bool,
    readings: dict[str, str],
) -> None:
    """Write each RULEBOOK out as a module that needs only its language's standard library.

    A RULEBOOK is a bundled name or a path. chinese-ten becomes DIR/chinese_ten.py. If any
    rulebook is at fault, or a file of your own is in the way, nothing is written.

    \b
    Examples:
      fishbook compile scopa --reading capture=fewest
      fishbook compile --all -o out
      fishbook compile koi-koi --target js --bots
    """
    names = dict.fromkeys([*(bundled_names() if everything else ()), *rulebooks])
    if not names:
        raise click.UsageError("name a rulebook to compile, or give --all")
    gc.set_threshold(500_000)  # one game makes fewer objects than this, and little garbage
    atexit.register(gc.freeze)  # or Python looks through them all as it leaves
    modules: dict[Path, tuple[str, str]] = {}
    faulty = False
    for name in names:
        try:
            rulebook = load_rulebook(*split_readings(name, readings))
        except RulebookError as error:
            report(error.diagnostics)
            faulty = True
            continue
        for ending, source in sources(rulebook, target, bots).items():
            path = folder / f"{python.module_name(rulebook.name)}{ending}"
            rival, rival_source = modules.setdefault(path, (name, source))
            if rival_source != source:
                fail(printable(f"{rival} and {name} would both be written to {path}: rename one"))
    if faulty:
        sys.exit(1)
    for path in modules:
        check_output(path, force)
    for path, (_, source) in modules.items():
        write_output(path, source, force)
        say(printable(f"wrote {path}"))
