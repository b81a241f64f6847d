"""Edits to a whole statement: another form, another place, or none."""

import ast
from collections.abc import Iterator
from itertools import takewhile

from wordgrid.learn.repair.source import Edit, Gap, Source, Splice, is_a_definition, last_line
from wordgrid.learn.repair.tokens import Edits

_FARTHEST_MOVE = 12  # lines
_EMPTY = "{}", "[]", "set()"


def _as_lines(source: Source, statement: ast.stmt, head: str, body: str) -> Edit:
    """Put `head`, with `body` indented below it, in the place of `statement`."""
    indent = source.indent_of(statement) + source.indent_step
    return source.change(statement, f"{head}\n{indent}{body}")


def dropped_results(source: Source) -> Edits:
    """A search's answer that is not passed on, or is passed on before the other ways are tried."""
    own = {function.name for function in source.every(ast.FunctionDef)}

    def is_a_search(node: ast.expr | None) -> bool:
        return isinstance(node, ast.Call) and source.of(node.func).rpartition(".")[2] in own

    for statement in source.every(ast.stmt):
        match statement:
            case ast.Return(ast.expr() as call) if is_a_search(call):
                yield _as_lines(source, statement, f"if {source.of(call)}:", "return True")
                yield source.change(statement, source.of(call))
            case ast.Expr(value) if is_a_search(value) or isinstance(value, ast.BoolOp):
                yield _as_lines(source, statement, f"if {source.of(value)}:", "return True")
                yield source.change(statement, f"return {source.of(value)}")
            case ast.Assign([target], call) if is_a_search(call):
                yield source.change(call, f"{source.of(target)} or {source.of(call)}")
    for function in source.every(ast.FunctionDef):
        calls = [each for each in source.own(ast.Expr, function) if is_a_search(each.value)]
        if len(calls) > 1 and calls[-1] in source.block_of(calls[0]):
            either = " or ".join(map(source.of, calls))
            whole = source.splice(calls[0], f"if {either}: return True")
            yield Edit("change", calls[0].lineno, (whole._replace(end=source.end(calls[-1])),))


def other_forms(source: Source) -> Edits:
    """The wrong way out of a loop, `==` for `=`, `elif` for `if`, and a child that is replaced."""
    for statement in source.every(ast.stmt):
        text = source.of(statement)
        match statement:
            case ast.Break():
                yield source.change(statement, "continue")
            case ast.Continue():
                yield source.change(statement, "break")
            case ast.Return(None | ast.Constant(False)) if _is_in_a_loop(source, statement):
                yield source.change(statement, "continue")
            case ast.Expr(ast.Compare(left, [ast.Eq()], [right])):
                yield source.change(statement, f"{source.of(left)} = {source.of(right)}")
            case ast.Expr(ast.Call(ast.Name("print"), [value])):
                yield source.change(statement, f"return {source.of(value)}")
            case ast.Assign([ast.Subscript(holder, key) as child], ast.Call() | ast.Dict()):
                absent = f"if {source.of(key)} not in {source.of(holder)}:"
                yield _as_lines(source, statement, absent, text)
                yield _as_lines(source, statement, f"if not {source.of(child)}:", text)
            case ast.If() if text.startswith("elif"):
                yield source.change(statement, text.removeprefix("el"))
                line_start = f"\n{source.indent_of(statement)}"
                chain = text.replace(f"{line_start}elif", f"{line_start}if")
                yield source.change(statement, chain.removeprefix("el"))
    for attribute in source.every(ast.Attribute):
        if isinstance(source.parents[attribute], ast.Expr):
            yield source.change(attribute, f"{source.of(attribute)}()")


def _is_in_a_loop(source: Source, node: ast.AST) -> bool:
    within_its_function = takewhile(lambda each: not is_a_definition(each), source.around(node))
    return any(isinstance(each, ast.For | ast.While) for each in within_its_function)


def overwritten_in_a_loop(source: Source) -> Edits:
    """A loop over the neighbours changes a variable that each of its turns should start from."""
    for loop in source.every(ast.For):
        function = source.function_of(loop)
        arguments = {each.arg for each in function.args.args} if function else set()
        stores = [
            name
            for name in source.every(ast.Name, loop)
            if name.id in arguments and isinstance(name.ctx, ast.Store)
        ]
        splices = [splice for name in stores for splice in _renaming(source, name, loop)]
        if stores and len({name.id for name in stores}) == len(stores):
            yield Edit("change", stores[0].lineno, tuple(splices))


def _renaming(source: Source, stored: ast.Name, loop: ast.For) -> Iterator[Splice]:
    """Give what is stored a name of its own, for the rest of the loop."""
    fresh = f"next_{stored.id}"
    statement = next(each for each in source.around(stored) if isinstance(each, ast.stmt))
    if isinstance(statement, ast.AugAssign):
        value = source.of(statement).replace("=", "", 1)
        yield source.splice(statement, f"{fresh} = {value}")
    else:
        yield source.splice(stored, fresh)
    for name in source.every(ast.Name, loop):
        if name.id == stored.id and source.start(name) > source.end(statement):
            yield source.splice(name, fresh)


def sharing(source: Source) -> Edits:
    """One object where there should be several: rows, defaults, fields of a class, and caches."""
    for node in source.every(ast.BinOp):
        if isinstance(node.op, ast.Mult) and isinstance(node.left, ast.List) and node.left.elts:
            row, count = source.of(node.left.elts[0]), source.of(node.right)
            yield source.change(node, f"[{row} for _ in range({count})]")
    for function in source.every(ast.FunctionDef):
        for decorator in function.decorator_list:
            yield Edit("delete", decorator.lineno, (source.removal(decorator),))
        arguments = reversed(function.args.args)
        for argument, default in zip(arguments, reversed(function.args.defaults), strict=False):
            if not isinstance(default, ast.Constant):
                name = argument.arg
                fresh = f"if {name} is None:\n{source.indent_step}{name} = {source.of(default)}"
                for gap in source.gaps_in(function)[:1]:
                    splices = source.splice(default, "None"), source.filling(gap, fresh)
                    yield Edit("change", default.lineno, splices)
    for owner in source.every(ast.ClassDef):
        yield from _fields_for_each_instance(source, owner)


def _fields_for_each_instance(source: Source, owner: ast.ClassDef) -> Edits:
    fields = [each for each in owner.body if isinstance(each, ast.Assign | ast.AnnAssign)]
    methods = [each for each in owner.body if isinstance(each, ast.FunctionDef)]
    start = next((each for each in methods if each.name == "__init__"), None)
    for field in fields:
        own = f"self.{source.of(field)}"
        if start is None:
            yield _as_lines(source, field, "def __init__(self):", own)
        else:
            for gap in source.gaps_in(start)[:1]:
                splices = source.removal(field), source.filling(gap, own)
                yield Edit("move", field.lineno, splices)


def copies(source: Source) -> Edits:
    """A collection that is handed on, where a copy of it should be."""
    assignments = source.every(ast.Assign)
    starts = {source.of(each.targets[0]) for each in assignments if source.of(each.value) in _EMPTY}
    grown = {
        source.of(node.value)
        for node in source.every(ast.Attribute)
        if node.attr in ("add", "append")
    }
    for name in source.every(ast.Name):
        is_handed_on = isinstance(source.parents[name], ast.Call | ast.Tuple | ast.Assign)
        if name.id in starts | grown and is_handed_on and isinstance(name.ctx, ast.Load):
            yield source.change(name, f"{name.id}.copy()")


def other_answers(source: Source) -> Edits:
    for statement in source.every(ast.Return):
        value = statement.value
        if value is None or isinstance(value, ast.Constant):
            others = ["False", "True", "[]", *source.variables_at(statement)]
            yield from (source.change(statement, f"return {other}") for other in others)
        else:
            yield source.change(value, f"list(set({source.of(value)}))")
            yield source.change(value, f"sorted({source.of(value)})")
            yield source.change(value, f"bool({source.of(value)})")


def _movable(source: Source) -> Iterator[tuple[ast.stmt, list[Gap]]]:
    """Each statement that has lines of its own, with the gaps that it could go to."""
    for function in source.every(ast.FunctionDef):
        gaps = source.gaps_in(function)
        for statement in source.own(ast.stmt, function):
            if source.starts_its_line(statement) and not is_a_definition(statement):
                own_lines = range(statement.lineno, last_line(statement))
                yield statement, [gap for gap in gaps if gap.line not in own_lines]


def _distance(statement: ast.stmt, gap: Gap) -> int:
    return max(statement.lineno - 1 - gap.line, gap.line - last_line(statement), 0)


def _move(source: Source, statement: ast.stmt, gap: Gap) -> Edit:
    splices = source.removal(statement), source.filling(gap, source.unindented(statement))
    return Edit("move", statement.lineno, splices)


def indents(source: Source) -> Edits:
    """A statement that is in the wrong block, and is put right by its indent alone."""
    for statement, gaps in _movable(source):
        for gap in gaps:
            lines = source.lines[gap.line : statement.lineno - 1]
            is_just_above = gap.line < statement.lineno and not any(map(_is_code, lines))
            is_beside = is_just_above or gap.line == last_line(statement)
            if is_beside and gap.indent != source.indent_of(statement):
                yield _move(source, statement, gap)._replace(kind="change")


def _is_code(line: str) -> bool:
    return bool(line.partition("#")[0].strip())


def moves(source: Source) -> Edits:
    """The shortest come first. Of two statements that trade places, the shorter is moved."""
    possible = [(statement, gap) for statement, gaps in _movable(source) for gap in gaps]

    def length(move: tuple[ast.stmt, Gap]) -> int:
        statement, gap = move
        return _distance(statement, gap) + 2 * (last_line(statement) - statement.lineno)

    for statement, gap in sorted(possible, key=length):
        if _distance(statement, gap) <= _FARTHEST_MOVE and statement not in _beside(gap):
            yield _move(source, statement, gap)


def _beside(gap: Gap) -> list[ast.stmt]:
    return gap.block[max(gap.index_in_block - 1, 0) : gap.index_in_block + 1]


def deletions(source: Source) -> Edits:
    """Simple statements come first, and then a whole `if`, or just its `else`."""
    statements = [each for each in source.every(ast.stmt) if source.function_of(each)]
    for statement in statements:
        if hasattr(statement, "body"):
            continue
        if len(source.block_of(statement)) > 1 and source.starts_its_line(statement):
            yield Edit("delete", statement.lineno, (source.removal(statement),))
        else:
            yield source.change(statement, "pass")._replace(kind="delete")
    for test in source.every(ast.If):
        yield Edit("delete", test.lineno, (source.removal(test),))
        if test.orelse and not source.of(test.orelse[0]).startswith("elif"):
            after = Gap(test.body, 0, last_line(test), source.indent_of(test))
            rest = source.filling(after, source.unindented(test.orelse[0], test.orelse[-1]))
            start = source.removal(test.body[-1]).end
            yield Edit("change", test.orelse[0].lineno - 1, (rest._replace(start=start),))
