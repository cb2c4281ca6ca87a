"""Spells how a position gives each of a plan's fields, and how it is read back."""

from fishbook.compiler.plan import Field, Plan
from fishbook.compiler.targets.python.text import quoted
from fishbook.compiler.targets.python.values import attribute

OWNERS = {"players": "seats", "sides": "sides"}
TYPES = {
    "place": "str", "mention": "str", "marks": "str", "number": "int", "seat": "int | None",
    "side": "int", "sides": "list[int]", "flag": "bool", "word": "str | None",
    "wild": "dict[str, int | str]",
}  # fmt: skip


class Entries:
    """Writing has `unseen` cards and a `viewer` in scope; reading, the template's own helpers."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.fields = [field for field in plan.fields if field.form]
        self.groups: dict[str, list[Field]] = {}
        for field in self.fields:
            if field.group:
                self.groups.setdefault(field.group, []).append(field)
        self.numbers_copies = plan.copies and any(map(self.is_numbered, self.fields))
        """Whether a position must tell copies apart, as `7H#2`."""

    @staticmethod
    def is_numbered(field: Field) -> bool:
        return field.form in ("mention", "marks", "wild") and not (field.final or field.most)

    def key(self, field: Field) -> str:
        """A user's word stays out of the code that is laid out, which knows no strings."""
        if field.group:
            return f"_{field.group.upper()}[{self.groups[field.group].index(field)}]"
        return quoted(field.key)

    @staticmethod
    def type_of(field: Field, in_view: bool) -> str:
        if field.name == "builds":
            return "list[Build]"
        item = "str | None" if field.most else TYPES[field.form]
        if field.queue:
            item = "list[int]"
        if in_view and field.secret and "str" not in item:
            item = f'Literal["??"] | {item}'
        return f"list[{item}]" if (field.length or field.queue) in OWNERS else item

    def types_of(self, fields: list[Field], in_view: bool) -> dict[str, str]:
        return {field.key: self.type_of(field, in_view) for field in fields}

    def card_types(self) -> dict[str, str]:
        """Of what `CARDS` says of a card."""
        faces, types = [dict(facts) for _, facts in self.plan.faces], {}
        for key in dict.fromkeys(key for face in faces for key in face):
            kind = "str" if all(face.get(key, "") is not None for face in faces) else "str | None"
            types[key] = kind if all(key in face for face in faces) else f"NotRequired[{kind}]"
        return types

    def is_set(self, field: Field) -> str:
        it = f"self.{attribute(field.name)}"
        return f"any({it})" if field.length else f"{it} != {field.initial}" if field.initial else it

    def written(self, field: Field) -> str:
        it = f"self.{attribute(field.name)}"
        if field.name == "builds":
            return f"[self._describe_build(build, unseen) for build in range(len({it}))]"
        if field.form == "wild":
            return "self._describe_wild(unseen)"
        if field.form == "place" and field.kind == "ints":
            return f"_text_in_order(reversed({it}), unseen)"
        if field.name == "table" and any(other.name == "built" for other in self.plan.fields):
            it += " & ~self._built"
        owners = field.queue if field.queue in OWNERS else field.length
        if field.queue:
            item = f"[n >> 4 for n in {it} if n & 15 == {'owner' if owners else 0}]"
            count = "self._sides" if owners == "sides" else "self.players"
            loop = f"owner in range({count})"
        else:
            item = self.item_text(field, "each" if owners else it)
            loop = f"owner, each in enumerate({it})" if field.secret else f"each in {it}"
        if field.secret and field.form != "mention":
            own = "self.side_of(viewer)" if owners == "sides" else "viewer"
            item = f"({item})" if " if " in item and not field.queue else item
            item = f'{item} if viewer is None{f" or owner == {own}" if owners else ""} else "??"'
        return f"{it}.copy()" if item == "each" else f"[{item} for {loop}]" if owners else item

    def item_text(self, field: Field, it: str) -> str:
        if field.most:
            masked = f"{it}, unseen" if field.secret else it if field.most > 1 else f"{it} & -{it}"
            return f"_text({masked}) or None"
        unseen = "0" if field.form == "marks" else "unseen"
        match field.form:
            case "mention" | "marks" if self.numbers_copies and self.is_numbered(field):
                return f"self._mention({it}) if viewer is None else _text({it}, {unseen})"
            case "place" | "mention" | "marks":
                return f"{'self._stack_text' if field.ordered else '_text'}({it}, {unseen})"
            case "seat" | "side":
                return f"{it}{' - 1' * (not field.initial)} if {it} > {field.initial} else None"
            case "sides":
                return f"[side for side in range(self._sides) if {it} >> side & 1]"
            case "word":
                return f"(None, {', '.join(map(quoted, field.words))})[{it}]"
        return it

    def read(self, field: Field, entry: str) -> str:
        """The value of a field that has no form of its own."""
        key = self.key(field)
        if field.form == "place" and field.kind == "ints":
            return f"read({entry}, {key})[::-1]"
        if field.queue:
            owners, seats = OWNERS.get(field.queue), "seats" if field.form == "seat" else None
            return f"_read_queues({entry}, {key}, {owners}, {seats})"
        if field.length:
            items = f"_read_list({entry}, {key}, len({OWNERS[str(field.length)]}))"
            item = self.item_read(field, "item", key)
            item = f"{field.initial} if item is None else {item}" if field.form == "seat" else item
            return f"[{item} for item in {items}]"
        return self.item_read(field, entry, key)

    @staticmethod
    def item_read(field: Field, entry: str, key: str) -> str:
        match field.form:
            case "place":
                return f"place({entry}, {key})"
            case "mention" | "marks":
                return f"mention({entry}, {key})"
            case "seat" | "side":
                return f"_read_number({entry}, {key}, {field.form}s){' + 1' * (not field.initial)}"
            case "sides":
                return f"_read_bits({entry}, {key}, sides)"
            case "flag":
                return f"_read_flag({entry}, {key})"
            case "word":
                return f"1 + _read_word({entry}, {key}, ({', '.join(map(quoted, field.words))}))"
        return f"_read_number({entry}, {key})"
