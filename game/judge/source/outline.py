"""The outline of a Java or C++ file: its classes, functions and variables, and where each stands.

It reads headings only, and leaves what is right or wrong to the compiler.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tree_sitter import Node

from game.files.literals import Language
from game.judge.source.entry import Function, Parameter
from game.judge.source.syntax import code_of, descendants, parse

# The names of nodes in the two grammars.
CLASSES = {
    *("class_declaration", "interface_declaration", "enum_declaration", "record_declaration"),
    *("class_specifier", "struct_specifier", "union_specifier", "enum_specifier"),
}
FUNCTIONS = {"method_declaration", "constructor_declaration", "function_definition"}
VARIABLES = {"field_declaration", "local_variable_declaration", "declaration"}
PARAMETERS = {"formal_parameter", "parameter_declaration"}
DECLARING = VARIABLES | PARAMETERS | {"enhanced_for_statement", "for_range_loop"}
NAMES = {"identifier", "field_identifier", "qualified_identifier"}
WITHOUT_A_SCOPE = {"ERROR", "enum_body_declarations", "declaration_list", "linkage_specification"}

TWO_DEEP = re.compile(r"\]\s*\[|\*\s*\*|(vector|List)\s*<[\w\s:]*(vector|List|\[)")
NUMBER = re.compile(r"\b(int\w*|long|short|ll|size_t|unsigned|auto|Integer|Long)\s*$")
ATTRIBUTE = re.compile(r"\[\[.*?\]\]")
DEEPEST = 8  # classes inside classes


@dataclass(frozen=True)
class Member:
    """A class, a namespace, a function or any other declaration."""

    span: range  # in the text
    owners: tuple[str, ...]  # the classes and namespaces around it, outermost first
    heading: str  # its code before the body
    signature: str = ""  # two with the same owners and signature cannot both be compiled
    keyword: str = ""  # "class" or "namespace", if it has members of its own
    function: Function | None = None
    variables: tuple[str, ...] = ()  # the names of those that it declares


def members_of(text: str, language: Language) -> list[Member]:
    """Return all that the file declares outside its functions, in the order of the text."""
    code = code_of(text, language)
    return list(_Outliner(code).members_in(parse(code, language), ()))


class _Outliner:
    def __init__(self, code: str) -> None:
        self._code = code

    def _text(self, node: Node | None) -> str:
        return self._code[node.start_byte : node.end_byte] if node else ""

    def members_in(self, block: Node, owners: tuple[str, ...], depth: int = 0) -> Iterator[Member]:
        for node in block.named_children if depth < 2 * DEEPEST else ():
            for member, body in self._declared_by(node, owners):
                yield from [member] if member else []
                if body:
                    names = member.signature.split("::") if member else []
                    yield from self.members_in(body, (*owners, *names), depth + 1)

    def _declared_by(
        self, whole: Node, owners: tuple[str, ...]
    ) -> Iterator[tuple[Member | None, Node | None]]:
        """Yield each member that one statement declares, with its block of members, if any."""
        node = whole.named_children[-1] if whole.type == "template_declaration" else whole
        # C++ can define a class as a variable's type: `struct Cell {…} start;`.
        its_type = node.child_by_field_name("type")
        scope = its_type if its_type and its_type.type in CLASSES else node
        body = scope.child_by_field_name("body")
        span = range(whole.start_byte, whole.end_byte)
        heading = self._code[span.start : body.start_byte if body else span.stop]
        name = "".join(self._text(scope.child_by_field_name("name")).split())
        if node.type in WITHOUT_A_SCOPE:
            yield None, node
        elif body and (scope.type in CLASSES or scope.type == "namespace_definition"):
            keyword = "class" if scope.type in CLASSES else "namespace"
            yield Member(span, owners, heading, name, keyword) if name else None, body
        elif body and node.type in FUNCTIONS:
            yield self._function(node, body, Member(span, owners, heading)), None
        elif node.type == "compound_statement" and (macro := node.prev_named_sibling):
            yield self._test_case(macro, node, owners), None
        else:
            is_variable = node.type in VARIABLES and not heading.startswith("extern")
            names = self._names_declared(node) if is_variable else ()
            yield Member(span, owners, heading, variables=names), None

    def _function(self, node: Node, body: Node, place: Member) -> Member:
        """Return `place` with its function. An operator has none, since it cannot be the entry."""
        name_node = _name_in(node)
        if not name_node:
            return place
        lists = (each.child_by_field_name("parameters") for each in _declarators(node))
        listed = next(filter(None, lists), None)
        if not listed:
            return place
        *classes, name = "".join(self._text(name_node).split()).split("::")
        parameters = tuple(
            self._parameter(each) for each in listed.named_children if each.type in PARAMETERS
        )
        before = self._code[place.span.start : name_node.start_byte]
        after = self._code[listed.end_byte : body.start_byte]
        function = Function(
            name,
            (*place.owners, *classes),
            self._code.count("\n", 0, name_node.start_byte) + 1,
            tuple(each for each in parameters if each.type.strip() != "void"),
            self._names_used(node, body),
            may_return_a_count=any(map(NUMBER.search, (before, after))) and name != "main",
        )
        # C++ tells overloads apart by a template's heading and by `const`, as well as by types.
        template = self._code[place.span.start : node.start_byte]
        types = ",".join(self._parameter(each).type for each in listed.named_children)
        is_const = bool(re.match(r"\s*const\b", after))
        signature = "".join(f"{template}{function.full_name}({types}){is_const}".split())
        return Member(place.span, place.owners, place.heading, signature, function=function)

    def _test_case(self, macro: Node, body: Node, owners: tuple[str, ...]) -> Member:
        """Return a macro with a block, such as `TEST_CASE("lakes") {…}`, as a function."""
        heading = self._text(macro)
        name = heading.partition("(")[0].strip()
        line = self._code.count("\n", 0, macro.start_byte) + 1
        function = Function(name, owners, line, (), self._names_used(body, body), False)
        return Member(range(macro.start_byte, body.end_byte), owners, heading, function=function)

    def _parameter(self, node: Node) -> Parameter:
        name = _name_in(node)
        written = self._text(node)
        if name:
            before, after = name.start_byte - node.start_byte, name.end_byte - node.start_byte
            written = written[:before] + written[after:]
        written = ATTRIBUTE.sub("", written)
        return Parameter(self._text(name), written, bool(TWO_DEEP.search(written)))

    def _names_declared(self, declaration: Node) -> tuple[str, ...]:
        """Return the names of a declaration's variables. A function's prototype declares none."""
        declarators = declaration.children_by_field_name("declarator") or [declaration]
        return tuple(
            self._text(name)
            for declarator in declarators
            if (name := _name_in(declarator))
            and name.type != "qualified_identifier"
            and all(each.type != "function_declarator" for each in _declarators(declarator))
        )

    def _names_used(self, function: Node, body: Node) -> frozenset[str]:
        """Return the words in a function's body, less its own variables unless it calls them."""
        own = {
            name
            for node in descendants(function)
            if node.type in DECLARING
            for name in self._names_declared(node)
        }
        code = self._text(body)
        called = re.findall(r"\b(\w+)\s*\(", code)
        return frozenset(re.findall(r"\w+", code)).difference(own).union(called)


def _declarators(node: Node) -> Iterator[Node]:
    """Yield a node, then each declarator inside it: for `int& f(x)`, `& f(x)`, `f(x)` and `f`."""
    inner: Node | None = node
    while inner:
        yield inner
        is_a_wrapper = inner.type in ("reference_declarator", "parenthesized_declarator")
        if is_a_wrapper and inner.named_children:
            inner = inner.named_children[-1]
        else:
            inner = inner.child_by_field_name("declarator")


def _name_in(node: Node) -> Node | None:
    """Return the name that a function, a parameter or a variable is given, if it has one."""
    *_, innermost = _declarators(node)
    name = innermost if innermost.type in NAMES else innermost.child_by_field_name("name")
    return name if name and name.type in NAMES else None
