"""What is wrong with a text, in the protocol's forms."""

from collections.abc import Callable, Iterator

from lsprotocol import types

from fishbook._editing import SLOW, Examiner, brought_home, has_errors, marked
from fishbook._lsp.text import Document
from fishbook.dsl.check import Checked
from fishbook.dsl.diagnostics import Diagnostic, RulebookError

_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}


def findings(text: Document, outdated: Callable[[], bool]) -> list[types.Diagnostic]:
    """Examples are run only if there is no error, and only until the text is outdated."""
    found = list(text.diagnostics)
    if not has_errors(found):
        found += _failures(text.checked, outdated)
    return [_shown(text, each) for each in found]


def _failures(checked: Checked, outdated: Callable[[], bool]) -> Iterator[Diagnostic]:
    if not checked.layers or len(checked.layers.sources) == 1:  # the prelude is no game
        return
    run = Examiner(checked, outdated).run
    try:
        for example in checked.rulebook().examples:
            if not outdated() and run(example, compiled=False) and not outdated():
                yield from filter(None, [run(example, compiled=True)])
    except RulebookError as error:
        yield from error.diagnostics


def _shown(text: Document, found: Diagnostic) -> types.Diagnostic:
    found = brought_home(found, text.file)
    start, end = marked(text, found.span)
    related = [
        types.DiagnosticRelatedInformation(text.location(note.span), note.message)
        for note in found.notes
    ]
    return types.Diagnostic(
        types.Range(types.Position(*start), types.Position(*end)),
        f"{found.message}\n{found.hint}".strip(),
        types.DiagnosticSeverity.Information if found.code == SLOW else _SEVERITIES[found.severity],
        code=found.code or None,
        source="fishbook",
        related_information=related or None,
    )


def quick_fixes(text: Document, where: types.Range) -> list[types.CodeAction]:
    """The fixes of every diagnostic that has a line in this range."""
    actions = []
    for found in text.diagnostics:
        shown = _shown(text, found)
        if shown.range.start.line <= where.end.line and where.start.line <= shown.range.end.line:
            for fix in found.fixes:
                rule = text.range(text.replaced_by(fix))
                edit = types.TextEdit(rule, fix.text.replace("\n", text.line_end))
                change = types.WorkspaceEdit({text.uri: [edit]})
                kind = types.CodeActionKind.QuickFix
                actions.append(types.CodeAction(fix.title, kind, [shown], edit=change))
    return actions
