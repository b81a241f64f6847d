"""Edits that add what a search on a grid is known to need, made from the code's own pieces."""

import ast
from collections.abc import Iterator
from itertools import combinations, product

from wordgrid.learn.repair.source import Edit, Gap, Source, Splice, last_line
from wordgrid.learn.repair.tokens import Edits, cell_in

Move = tuple[int, int]

_FOUR = [(-1, 0), (1, 0), (0, -1), (0, 1)]
_EIGHT = [*_FOUR, (-1, -1), (-1, 1), (1, -1), (1, 1)]
_WITH_ONE_CELL = {"set()": "{{({}, {})}}", "[]": "[({}, {})]"}
_UNDOING = {"add": "{holder}.remove({item})", "append": "{holder}.pop()"}


def _offset_of(node: ast.expr, source: Source) -> tuple[str, int] | None:
    """`r - 1` is r and -1, and a bare number has no name."""
    match node:
        case ast.Constant(int(number)):
            return "", number
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number))):
            return "", -number
        case ast.Name(name):
            return name, 0
        case ast.BinOp(ast.Name(name), ast.Add() | ast.Sub() as sign, ast.Constant(int(number))):
            return name, number if isinstance(sign, ast.Add) else -number
    return None


def _moved(name: str, by: int) -> str:
    if not name:
        return str(by)
    return f"{name} {'+' if by > 0 else '-'} {abs(by)}" if by else name


class _Neighbours:
    """Expressions that each name one neighbour: pairs in a table, or calls for the next cell."""

    def __init__(self, source: Source, parts: list[ast.expr], places: tuple[int, int]) -> None:
        self.source, self.parts, self.places = source, parts, places
        offsets = [[_offset_of(_items(part)[at], source) for at in places] for part in parts]
        self.moves = [(row[1], column[1]) for row, column in offsets if row and column]
        self.names = [offset[0] for offset in offsets[0] if offset]

    @property
    def are_moves(self) -> bool:
        rows, columns = ({move[at] for move in self.moves} for at in (0, 1))
        return len(self.moves) == len(self.parts) and len(rows) > 1 and len(columns) > 1

    def written(self, move: Move) -> str:
        """The first of them, as it would be for this move."""
        source, model = self.source, self.parts[0]
        splices = [
            source.splice(_items(model)[at], _moved(name, by))
            for at, name, by in zip(self.places, self.names, move, strict=True)
        ]
        whole = Edit("change", model.lineno, tuple(splices)).made_to(
            source.text[: source.end(model)]
        )
        return whole[source.start(model) :]


def _items(node: ast.expr) -> list[ast.expr]:
    if isinstance(node, ast.Call):
        return node.args
    return node.elts if isinstance(node, ast.Tuple | ast.List) else []


def _groups(source: Source) -> Iterator[tuple[list[ast.expr], str]]:
    """Expressions that stand side by side, and what parts them."""
    for node in source.every(ast.expr):
        if isinstance(node, ast.Tuple | ast.List | ast.Set):
            yield node.elts, ", "
        elif isinstance(node, ast.BoolOp):
            yield node.values, " or "
    for function in source.every(ast.FunctionDef):
        calls = [each for each in source.own(ast.Expr, function) if _items(each.value)]
        for name in dict.fromkeys(source.of(each).partition("(")[0] for each in calls):
            same = [each for each in calls if source.of(each).startswith(f"{name}(")]
            yield [each.value for each in same], f"\n{source.indent_of(same[0])}"


def directions(source: Source) -> Edits:
    """A neighbour that is missing, repeated, or not one at all."""
    for parts, separator in _groups(source):
        width = min((len(_items(part)) for part in parts), default=0)
        for first in range(width - 1):
            neighbours = _Neighbours(source, parts, (first, first + 1))
            if not neighbours.are_moves:
                continue
            for wanted in _FOUR, _EIGHT:
                right = [move for move in dict.fromkeys(neighbours.moves) if move in wanted]
                missing = [move for move in wanted if move not in right]
                wrong = [
                    part
                    for at, (part, move) in enumerate(zip(parts, neighbours.moves, strict=True))
                    if move not in wanted or move in neighbours.moves[:at]
                ]
                text = separator.join(map(neighbours.written, right + missing))
                splice = Splice(source.start(parts[0]), source.end(parts[-1]), text)
                if len(wrong) == len(missing) == 1:
                    yield source.change(wrong[0], neighbours.written(missing[0]))
                elif wrong or missing:
                    yield Edit("change", (wrong or parts[-1:])[0].lineno, (splice,))


def _cells_read(source: Source, function: ast.FunctionDef) -> list[tuple[str, str, str]]:
    """Each grid that the function indexes, with the names of its row and its column."""
    cells = []
    for node in source.own(ast.Subscript, function):
        if (cell := cell_in(node)) and isinstance(node.value, ast.Subscript):
            cells.append((source.of(node.value.value), source.of(cell[0]), source.of(cell[1])))
    return list(dict.fromkeys(cells))


def _with_a_test(source: Source, test: ast.expr, refusal: str, permission: str) -> Edits:
    """Add one reason to turn back, or one more condition for going on."""
    joint = test.op if isinstance(test, ast.BoolOp) else None
    if not isinstance(joint, ast.And):
        yield source.change(test, f"{refusal} or {source.of(test)}")
        yield source.change(test, f"{source.of(test)} or {refusal}")
    if not isinstance(joint, ast.Or):
        yield source.change(test, f"{permission} and {source.of(test)}")
        yield source.change(test, f"{source.of(test)} and {permission}")


def _tests_about(source: Source, function: ast.FunctionDef, *names: str) -> list[ast.expr]:
    """The function's conditions. Those that mention the most of these names come first."""

    def mentions(test: ast.expr) -> int:
        return len({name.id for name in source.every(ast.Name, test)}.intersection(names))

    tests = [statement.test for statement in source.own(ast.If, function)]
    return sorted(filter(mentions, tests), key=mentions, reverse=True)


def bounds(source: Source) -> Edits:
    for function in source.every(ast.FunctionDef):
        for grid, row, column in _cells_read(source, function):
            low = [(f"{name} < 0", f"{name} >= 0") for name in (row, column)]
            high = [
                (f"{name} >= len({holder})", f"{name} < len({holder})")
                for name, holder in ((row, grid), (column, f"{grid}[0]"))
            ]
            choices = [*([each] for each in low + high), low, high, low + high]
            for test, choice in product(_tests_about(source, function, row, column), choices):
                refusals, permissions = zip(*choice, strict=True)
                yield from _with_a_test(
                    source, test, " or ".join(refusals), " and ".join(permissions)
                )


def _marks(source: Source, function: ast.FunctionDef) -> Iterator[tuple[str, str]]:
    """Each way in which the function may tell a used cell, as that test and its opposite."""
    cells = filter(None, map(cell_in, source.own(ast.expr, function)))
    pairs = dict.fromkeys((source.of(row), source.of(column)) for row, column in cells)
    for node in source.every(ast.Attribute):
        if node.attr in _UNDOING:
            for row, column in pairs:
                holder = source.of(node.value)
                yield f"({row}, {column}) in {holder}", f"({row}, {column}) not in {holder}"
    for assignment in source.every(ast.Assign):
        match assignment.targets[0], assignment.value:
            case ast.Subscript(ast.Subscript(grid)), ast.Constant() as mark:
                for row, column in pairs:
                    cell = f"{source.of(grid)}[{row}][{column}]"
                    if isinstance(mark.value, str):
                        yield f"{cell} == {source.of(mark)}", f"{cell} != {source.of(mark)}"
                    else:
                        yield cell, f"not {cell}"


def tests_of_marks(source: Source) -> Edits:
    for function in source.every(ast.FunctionDef):
        names = [name for _, *cell in _cells_read(source, function) for name in cell]
        tests = _tests_about(source, function, *names)
        for test, mark in product(tests, dict.fromkeys(_marks(source, function))):
            yield from _with_a_test(source, test, *mark)


def tests_before_pruning(source: Source) -> Edits:
    """A node may be cut only if it has no children, and no word of its own."""
    stored = [node for node in source.every(ast.Attribute) if isinstance(node.ctx, ast.Store)]
    fields = dict.fromkeys(node.attr for node in stored)
    for function in source.every(ast.FunctionDef):
        variables = source.variables_of(function)
        empty = [f"not {name}" for name in variables]
        empty += [f"not {name}.{field}" for name in variables for field in fields]
        for statement in source.own(ast.stmt, function):
            text = source.of(statement)
            if text.startswith("del ") or (isinstance(statement, ast.Expr) and ".pop(" in text):
                around = source.parents[statement]
                below = source.indent_of(statement) + source.indent_step
                # What it is cut from is never empty, so that test would only stop all pruning.
                holder = text.removeprefix("del ").partition("[")[0].partition(".pop")[0]
                for test in (each for each in empty if each != f"not {holder}"):
                    if isinstance(around, ast.If) and len(around.body) == 1:
                        yield source.change(around.test, f"{source.of(around.test)} and {test}")
                        yield source.change(around.test, test)
                    else:
                        yield source.change(statement, f"if {test}:\n{below}{text}")


def _letters_kept(source: Source, function: ast.FunctionDef) -> list[str]:
    """The expressions that may hold a cell's letter while the cell is marked."""
    kept = []
    for assignment in source.own(ast.Assign, function):
        target, value = assignment.targets[0], assignment.value
        pairs = zip(_items(target) or [target], _items(value) or [value], strict=False)
        kept += [source.of(name) for name, held in pairs if isinstance(held, ast.Subscript)]
    # The letter of the word that the cell was compared with will do as well.
    for test in source.own(ast.Compare, function):
        sides = test.left, *test.comparators
        kept += [source.of(each) for each in sides if isinstance(each, ast.Subscript)]
    return list(dict.fromkeys(kept))


def _undoings(source: Source, function: ast.FunctionDef) -> Iterator[tuple[ast.stmt, str]]:
    """Each statement that makes a mark, with one that may undo it."""
    letters = _letters_kept(source, function)
    for statement in source.own(ast.stmt, function):
        match statement:
            case ast.Expr(ast.Call(ast.Attribute(holder, method), [item])) if method in _UNDOING:
                undoing = _UNDOING[method].format(holder=source.of(holder), item=source.of(item))
                yield statement, undoing
            case ast.AugAssign(target, _, value):
                for operator in "-=", "^=", "+=":
                    yield statement, f"{source.of(target)} {operator} {source.of(value)}"
            case ast.Assign([target]):
                for part in _items(target) or [target]:
                    if isinstance(part, ast.Subscript):
                        for old in *letters, "False", "0":
                            yield statement, f"{source.of(part)} = {old}"


def _gaps_after(source: Source, function: ast.FunctionDef, statement: ast.stmt) -> list[Gap]:
    """Those in the statement's own block come first, from the last."""
    later = [gap for gap in source.gaps_in(function) if gap.line >= last_line(statement)]
    block = source.block_of(statement)
    return sorted(later, key=lambda gap: (gap.block is not block, -gap.line))


def unmarking(source: Source) -> Edits:
    for function in source.every(ast.FunctionDef):
        for statement, undoing in _undoings(source, function):
            for gap in _gaps_after(source, function, statement):
                yield source.insertion(gap, undoing)


def marking(source: Source) -> Edits:
    """The mark is never made, though it may be undone or tested."""
    for function in source.every(ast.FunctionDef):
        marks = [
            f"{grid}[{row}][{column}] = {value}"
            for grid, row, column in _cells_read(source, function)
            for value in ('"#"', "True")
        ]
        for node in source.own(ast.Call, function):
            match node:
                case ast.Call(ast.Attribute(holder, "remove" | "discard"), [item]):
                    marks.append(f"{source.of(holder)}.add({source.of(item)})")
        for mark, gap in product(marks, source.gaps_in(function)):
            yield source.insertion(gap, mark)


def marking_the_start(source: Source) -> Edits:
    """The search marks each neighbour that it steps on to, but not the cell that it starts from."""
    for function in source.every(ast.FunctionDef):
        for node, (_, *cell) in product(
            source.own(ast.expr, function), _cells_read(source, function)
        ):
            if marks := _WITH_ONE_CELL.get(source.of(node)):
                yield source.change(node, marks.format(*cell))


def last_letter(source: Source) -> Edits:
    """The word's end is noticed only on a further cell, and there may be none."""
    for function in source.every(ast.FunctionDef):
        for statement in source.own(ast.If, function):
            match statement.test:
                case ast.Compare(done, [ast.Eq() | ast.GtE()], [ast.Call() as length]):
                    test = f"{source.of(done)} == {source.of(length)} - 1"
                    for gap in _gaps_after(source, function, statement)[::-1]:
                        early = source.filling(gap, f"if {test}:\n{source.indent_step}return True")
                        yield Edit("move", statement.lineno, (source.removal(statement), early))


def marking_and_unmarking(source: Source) -> Edits:
    """There are no marks at all."""
    for function in source.every(ast.FunctionDef):
        pairs = combinations(source.gaps_in(function), 2)
        around = [(first, last) for first, last in pairs if first.block is last.block]
        for (grid, row, column), (first, last) in product(_cells_read(source, function), around):
            inside = first.block[first.index_in_block : last.index_in_block]
            if inside and function.name in source.of(inside[0]):
                cell = f"{grid}[{row}][{column}]"
                mark = source.filling(first, f'unmarked, {cell} = {cell}, "#"')
                unmark = source.filling(last, f"{cell} = unmarked")
                yield Edit("insert", first.line, (mark, unmark))
    # A last line such as `return a or b` leaves no gap after the search.
    for statement in source.every(ast.Return):
        searcher = source.function_of(statement)
        if searcher and statement.value and searcher.name in source.of(statement):
            yield from _unmarking_before_the_return(source, searcher, statement, statement.value)


def _unmarking_before_the_return(
    source: Source, function: ast.FunctionDef, statement: ast.Return, value: ast.expr
) -> Edits:
    search = f"is_found = ({source.of(value)})"
    undoings = [[search, undoing] for _, undoing in _undoings(source, function)]
    for grid, row, column in _cells_read(source, function):
        cell = f"{grid}[{row}][{column}]"
        undoings.append([f'unmarked, {cell} = {cell}, "#"', search, f"{cell} = unmarked"])
    for lines in undoings:
        text = f"\n{source.indent_of(statement)}".join([*lines, "return is_found"])
        yield source.change(statement, text)


def returns(source: Source) -> Edits:
    for function in source.every(ast.FunctionDef):
        fields = source.every(ast.Attribute, function)
        own_fields = [source.of(each) for each in fields if source.of(each.value) == "self"]
        values = ["False", "True", *source.variables_of(function), *dict.fromkeys(own_fields)]
        last = [gap for gap in source.gaps_in(function) if gap.block is function.body][-1:]
        for gap, value in product(last, values):
            yield source.insertion(gap, f"return {value}")
        for gap, value in product(last, values[2:]):
            yield source.insertion(gap, f"return list({value})")


def steps_in_the_trie(source: Source) -> Edits:
    """A word that is not cleared or stored, and a node that is not moved on or back."""
    for function in source.every(ast.FunctionDef):
        lines = []
        for statement in source.own(ast.If, function):
            for node in source.every(ast.expr, statement.test):
                match node:
                    case ast.Attribute() | ast.Subscript():
                        lines += [f"{source.of(node)} = {value}" for value in ("None", "False")]
                    case ast.Compare(ast.Constant() as key, [ast.In()], [holder]):
                        lines.append(f"del {source.of(holder)}[{source.of(key)}]")
            gaps = [gap for gap in source.gaps_in(function) if gap.block is statement.body]
            for line, gap in product(lines, gaps[-1:]):
                yield source.insertion(gap, line)
            lines.clear()
        for line, gap in product(_moves_of_a_node(source, function), source.gaps_in(function)):
            yield source.insertion(gap, line)


def _moves_of_a_node(source: Source, function: ast.FunctionDef) -> list[str]:
    lines = []
    for test in source.own(ast.Compare, function):
        match test:
            case ast.Compare(key, [ast.In() | ast.NotIn()], [holder]):
                node = source.of(holder).partition(".")[0]
                if node != "self" and not isinstance(key, ast.Tuple | ast.Constant):
                    lines.append(f"{node} = {source.of(holder)}[{source.of(key)}]")
                    fields = (each.attr for each in source.every(ast.Attribute))
                    ends = [
                        name for name in fields if "word" in name.lower() or "end" in name.lower()
                    ]
                    values = "True", *source.variables_of(function)
                    lines += [f"{node}.{end} = {value}" for end in ends for value in values]
    return list(dict.fromkeys(lines))


def declarations(source: Source) -> Edits:
    """An inner function assigns to a variable of the outer one, and lacks `nonlocal`."""
    for function in source.every(ast.FunctionDef):
        arguments = {each.arg for each in function.args.args}
        for name in source.variables_of(function):
            if name in source.variables_at(function) and name not in arguments:
                for gap in source.gaps_in(function)[:1]:
                    yield source.insertion(gap, f"nonlocal {name}")
