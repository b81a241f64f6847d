"""Edits within one expression: another operator, number or name."""

import ast
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import combinations, pairwise

from wordgrid.learn.pasted import SEARCHES, prelude
from wordgrid.learn.repair.source import Edit, Source, Splice

Edits = Iterator[Edit]

# What each comparison may have been meant as. The likeliest comes first.
_COMPARISONS: dict[type[ast.cmpop], list[str]] = {
    ast.Lt: ["<=", ">=", ">"],
    ast.LtE: ["<", ">=", ">"],
    ast.Gt: [">=", "<", "<="],
    ast.GtE: [">", "<", "<="],
    ast.Eq: ["!=", ">=", "<="],
    ast.NotEq: ["=="],
    ast.In: ["not in"],
    ast.NotIn: ["in"],
    ast.Is: ["is not", "=="],
    ast.IsNot: ["is", "!="],
}
_COMPARISON = r"not\s+in|is\s+not|[<>=!]=|[<>]|in|is"
_OPERATORS: dict[type[ast.operator], list[str]] = {
    ast.Add: ["-"],
    ast.Sub: ["+"],
    ast.BitOr: ["^", "&"],
    ast.BitAnd: ["|"],
    ast.Div: ["//"],
    ast.FloorDiv: ["%"],
    ast.Mod: ["//"],
}
_OPERATOR = r"//|[-+|&/%]"
_TRUTH_TEXTS = "'true'", "'false'"
_METHODS = ["append", "add", "remove", "discard", "pop", "extend", "update", "copy"]


def misspellings(source: Source) -> Edits:
    """Names that nothing defines, and attributes that are much like others."""
    searches = [name for names in SEARCHES.values() for name in names]
    functions = source.every(ast.FunctionDef)
    for function in functions:
        for name in get_close_matches(function.name, [*searches, "__init__"], 1):
            start = source.text.index(function.name, source.start(function) + len("def"))
            splice = Splice(start, start + len(function.name), name)
            yield Edit("change", function.lineno, (splice,))
    defined = [each.name for each in functions] + [each.name for each in source.every(ast.ClassDef)]
    attributes = Counter(each.attr for each in source.every(ast.Attribute))
    given = prelude()
    for node in source.every(ast.Name):
        known = [*source.variables_at(node), "True", "False", "None", "len", "range"]
        if node.id not in (*known, "self") and (node.id in attributes or node.id in defined):
            yield source.change(node, f"self.{node.id}")
        if node.id not in (*known, *defined, *given, "self"):
            for name in get_close_matches(node.id, [*known, *defined], cutoff=0.5):
                yield source.change(node, name)
    for attribute in source.every(ast.Attribute):
        others = sorted({*attributes, *defined, *_METHODS} - {attribute.attr})
        for name in get_close_matches(attribute.attr, others, 2, cutoff=0.7):
            yield source.change(attribute, f"{source.of(attribute.value)}.{name}")


def _comparison_splices(source: Source, node: ast.Compare) -> Iterator[tuple[str, Splice]]:
    """Each other operator at each place, under a key that is the same for the same slip."""
    for operator, (left, right) in zip(
        node.ops, pairwise([node.left, *node.comparators]), strict=True
    ):
        for other in _COMPARISONS[type(operator)]:
            yield f"{type(operator)} {other}", source.between(left, right, _COMPARISON, other)


def comparisons(source: Source) -> Edits:
    for node in source.every(ast.Compare):
        for _, splice in _comparison_splices(source, node):
            yield Edit("change", node.lineno, (splice,))
    # A slip for the rows is often made for the columns too.
    for whole in source.every(ast.BoolOp):
        tests = source.every(ast.Compare, whole)
        slips = [slip for test in tests for slip in _comparison_splices(source, test)]
        for (kind, one), (other_kind, other) in combinations(slips, 2):
            if kind == other_kind:
                yield Edit("change", whole.lineno, (one, other))


def logic(source: Source) -> Edits:
    """`and` for `or`, a `not` too many or too few, and True for False."""
    for node in source.every(ast.BoolOp):
        other = "or" if isinstance(node.op, ast.And) else "and"
        splices = [source.between(*pair, "and|or", other) for pair in pairwise(node.values)]
        yield Edit("change", node.lineno, tuple(splices))
        yield from (Edit("change", node.lineno, (splice,)) for splice in splices)
    for negation in source.every(ast.UnaryOp):
        yield source.change(negation, source.of(negation.operand))
    for constant in source.every(ast.Constant):
        if isinstance(constant.value, bool):
            yield source.change(constant, str(not constant.value))
    for statement in source.every(ast.If):
        test = statement.test
        for part in test.values if isinstance(test, ast.BoolOp) else [test]:
            if not isinstance(part, ast.Compare | ast.UnaryOp | ast.BoolOp):
                yield source.change(part, f"not {source.of(part)}")
    for name in source.every(ast.Name):
        if name.id in ("any", "all"):
            yield source.change(name, "all" if name.id == "any" else "any")


def truths_as_text(source: Source) -> Edits:
    """'true' for True. It is one slip, however often it is made."""
    texts = [
        node for node in source.every(ast.Constant) if repr(node.value).lower() in _TRUTH_TEXTS
    ]
    texts_and_names = [*texts, *(n for n in source.every(ast.Name) if n.id in ("true", "false"))]
    if texts_and_names:
        splices = (source.splice(n, source.of(n).strip("'\"").title()) for n in texts_and_names)
        yield Edit("change", texts_and_names[0].lineno, tuple(splices))


def other_marks(source: Source) -> Edits:
    """A cell's mark is also the trie's sign for the end of a word."""
    for assignment in source.every(ast.Assign):
        match assignment:
            case ast.Assign([ast.Subscript(ast.Subscript())], ast.Constant(str()) as mark):
                yield source.change(mark, '"?"')


def _is_an_offset(node: ast.BinOp) -> bool:
    return isinstance(node.op, ast.Add | ast.Sub) and isinstance(node.right, ast.Constant)


def needless_offsets(source: Source) -> Edits:
    offsets = list(filter(_is_an_offset, source.every(ast.BinOp)))
    without = {node: source.splice(node, source.of(node.left)) for node in offsets}
    for node in offsets:
        yield Edit("change", node.lineno, (without[node],))
    for one, other in pairwise(offsets):
        if other.lineno - one.lineno <= 1 and without[one].end <= without[other].start:
            yield Edit("change", one.lineno, (without[one], without[other]))


def arithmetic(source: Source) -> Edits:
    for node in source.every(ast.BinOp):
        for other in _OPERATORS.get(type(node.op), ()):
            splice = source.between(node.left, node.right, _OPERATOR, other)
            yield Edit("change", node.lineno, (splice,))
    for step in source.every(ast.AugAssign):
        for other in _OPERATORS.get(type(step.op), ()):
            splice = source.between(step.target, step.value, _OPERATOR, other)
            yield Edit("change", step.lineno, (splice,))
    for constant in source.every(ast.Constant):
        if type(value := constant.value) is int:
            for number in dict.fromkeys((value - 1, value + 1, -value)):
                yield source.change(constant, str(number))


def _numbers(source: Source) -> set[str]:
    """The names that are used as numbers are."""
    used: list[ast.expr] = []
    for node in source.every(ast.expr):
        match node:
            case ast.BinOp(left, _, right):
                used += [left, right]
            case ast.Compare(left, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE(), *_], others):
                used += [left, *others]
            case ast.Call(ast.Name("range"), arguments):
                used += arguments
    for loop in source.every(ast.For):
        if source.of(loop.iter).startswith("range("):
            used.append(loop.target)
    # Whatever is unpacked beside a number is one too, even if a slip has left it unused.
    names = {source.of(node) for node in used}
    for targets in source.every(ast.Tuple):
        if isinstance(targets.ctx, ast.Store) and not names.isdisjoint(
            map(source.of, targets.elts)
        ):
            used += targets.elts
    return {node.id for node in used if isinstance(node, ast.Name)}


def missing_offsets(source: Source) -> Edits:
    """One more or one less: in an argument, an index or a comparison."""
    numbers = _numbers(source)
    for node in source.every(ast.expr):
        parent = source.parents[node]
        is_a_length = isinstance(node, ast.Call) and source.of(node.func) == "len"
        is_a_name = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
        is_an_argument = isinstance(parent, ast.Call) and node in parent.args
        is_a_number = source.of(node) in numbers and not isinstance(parent, ast.BinOp)
        if is_a_length or (is_a_name and (is_a_number or is_an_argument)):
            yield from (source.change(node, f"{source.of(node)} {sign} 1") for sign in "+-")


def rows_for_columns(source: Source) -> Edits:
    """The wrong length of the board, and two things in each other's places."""
    for node in source.every(ast.expr):
        match node:
            case ast.Call(ast.Name("len"), [ast.Subscript(board, ast.Constant(0)) as first_row]):
                yield source.change(first_row, source.of(board))
            case ast.Call(ast.Name("len"), [board]):
                yield source.change(board, f"{source.of(board)}[0]")
    for node in source.every(ast.expr):
        match node:
            case ast.Subscript(ast.Subscript(_, row), column):
                parts = [row, column]
            case ast.Tuple(parts, ast.Load()) | ast.Call(_, parts):
                pass
            case _:
                continue
        for one, other in pairwise(parts):
            splices = source.splice(one, source.of(other)), source.splice(other, source.of(one))
            yield Edit("change", one.lineno, splices)


def traded_names(source: Source) -> Edits:
    """Two numbers that are mistaken for each other all along a line."""
    numbers = _numbers(source)
    for nodes in _names_by_line(source):
        present = dict.fromkeys(node.id for node in nodes if node.id in numbers)
        for first, second in combinations(present, 2):
            traded = {first: second, second: first}
            trades = (source.splice(node, traded[node.id]) for node in nodes if node.id in traded)
            yield Edit("change", nodes[0].lineno, tuple(trades))


def _names_by_line(source: Source) -> list[list[ast.Name]]:
    lines: dict[int, list[ast.Name]] = {}
    for node in source.every(ast.Name):
        if isinstance(node.ctx, ast.Load):
            lines.setdefault(node.lineno, []).append(node)
    return list(lines.values())


def other_names(source: Source) -> Edits:
    """Another variable, which is a number if this one is. Or another attribute."""
    numbers = _numbers(source)
    # Of two names that are the same, the later is the likelier slip.
    for node in (node for line in _names_by_line(source) for node in reversed(line)):
        variables = source.variables_at(node)
        if node.id in variables:
            alike = (name for name in variables if (name in numbers) == (node.id in numbers))
            yield from (source.change(node, name) for name in alike)
    stored = [node for node in source.every(ast.Attribute) if isinstance(node.ctx, ast.Store)]
    fields = list(dict.fromkeys(node.attr for node in stored))
    for attribute in source.every(ast.Attribute):
        for kin in fields, _METHODS:
            if attribute.attr in kin:
                owner = source.of(attribute.value)
                yield from (source.change(attribute, f"{owner}.{name}") for name in kin)


def other_cells(source: Source) -> Edits:
    """One cell for another, as in board[r][c] for board[nr][nc]."""
    for function in source.every(ast.FunctionDef):
        pairs = list(filter(None, map(cell_in, source.own(ast.expr, function))))
        cells = dict.fromkeys((source.of(row), source.of(column)) for row, column in pairs)
        for row, column in pairs:
            for other_row, other_column in cells:
                splices = source.splice(row, other_row), source.splice(column, other_column)
                yield Edit("change", row.lineno, splices)


def cell_in(node: ast.expr) -> tuple[ast.expr, ast.expr] | None:
    """The row and the column, if this is `grid[r][c]` or `(r, c)`."""
    match node:
        case ast.Subscript(ast.Subscript(_, ast.Name() as row), ast.Name() as column):
            return row, column
        case ast.Tuple([ast.Name() as row, ast.Name() as column]):
            return row, column
    return None


def needless_tests(source: Source) -> Edits:
    for node in source.every(ast.BoolOp):
        first, second, *_ = node.values
        yield Edit("change", first.lineno, (Splice(source.start(first), source.start(second), ""),))
        for before, part in pairwise(node.values):
            yield Edit("change", part.lineno, (Splice(source.end(before), source.end(part), ""),))
