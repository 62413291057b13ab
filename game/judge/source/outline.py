"""The outline of a Java or C++ file: its classes, functions and variables, and where each stands.

It reads headings only, and leaves what is right or wrong to the compiler.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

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
DECLARING_VARIABLES = VARIABLES | PARAMETERS | {"enhanced_for_statement", "for_range_loop"}
NAMES = {"identifier", "field_identifier", "qualified_identifier"}
# What is inside these blocks belongs to whatever is around them.
WITHOUT_A_SCOPE = {"ERROR", "enum_body_declarations", "declaration_list", "linkage_specification"}

GRID_TYPE = re.compile(
    r"""\] \s* \[  # int[][]
    | \* \s* \*    # int**
    | (vector|List) \s* < [\w\s:]* (vector|List|\[)  # vector<vector<int>> or List<int[]>
    """,
    re.VERBOSE,
)
ENDS_IN_NUMBER_TYPE = re.compile(
    r"""\b ( int\w* | long | short | ll | size_t | unsigned | auto  # as in "static int "
           | Integer | Long ) \s* $
    """,
    re.VERBOSE,
)
ATTRIBUTE = re.compile(r"\[\[.*?\]\]")  # such as [[maybe_unused]]
DEEPEST_BLOCK = 16  # classes, namespaces and the like, inside one another


@dataclass(frozen=True)
class Member:
    """A class, a namespace, a function or any other declaration, and its place in the file."""

    span: range  # of its characters in the text
    owners: tuple[str, ...]  # the classes and namespaces around it, outermost first
    heading: str  # its code before the body
    signature: str = ""  # two with the same owners and signature cannot both be compiled
    keyword: str = ""  # "class" or "namespace" if it has members of its own, or else ""
    function: Function | None = None
    variables: tuple[str, ...] = ()  # the names of those that it declares


def members_of(text: str, language: Language) -> list[Member]:
    """Return all that the file declares outside its functions, in the order of the text."""
    code = code_of(text, language)
    return list(_Outliner(code).members_in(parse(code, language), ()))


def functions_among(members: list[Member]) -> list[Function]:
    """Return the functions and methods that these members define."""
    return [member.function for member in members if member.function]


class _Outliner:
    """A reader of one file's syntax tree, which turns its nodes into members."""

    def __init__(self, code: str) -> None:
        """Take the file's text with its comments and strings blanked, as `code_of` gives it."""
        self._code = code

    def _text(self, node: Node | None) -> str:
        """Return the code that a node covers, or "" if there is no node."""
        return self._code[node.start_byte : node.end_byte] if node else ""

    def _line_of(self, node: Node) -> int:
        """Return the number of the line on which a node starts, counting from 1."""
        return self._code.count("\n", 0, node.start_byte) + 1

    def members_in(self, block: Node, owners: tuple[str, ...], depth: int = 0) -> Iterator[Member]:
        """Yield each member of a block, followed by its own members if it has any.

        `owners` are the names of the classes and namespaces around the block. `depth` counts the
        blocks round it, and one that is nested too deeply yields nothing.
        """
        if depth >= DEEPEST_BLOCK:
            return
        for statement in block.named_children:
            member, inner_block = self._declared_by(statement, owners)
            if member:
                yield member
            if inner_block:
                names = member.signature.split("::") if member else []
                yield from self.members_in(inner_block, (*owners, *names), depth + 1)

    def _declared_by(
        self, statement: Node, owners: tuple[str, ...]
    ) -> tuple[Member | None, Node | None]:
        """Return the member that a statement declares, and the block of further members in it.

        Either may be None. A nameless namespace, for one, has a block but is no member.
        """
        is_template = statement.type == "template_declaration"
        node = statement.named_children[-1] if is_template else statement
        if node.type in WITHOUT_A_SCOPE:
            return None, node
        # C++ can define a class as a variable's type: `struct Cell {…} start;`.
        its_type = node.child_by_field_name("type")
        scope = its_type if its_type and its_type.type in CLASSES else node
        body = scope.child_by_field_name("body")
        span = range(statement.start_byte, statement.end_byte)
        heading = self._code[span.start : body.start_byte if body else span.stop]
        if body and (scope.type in CLASSES or scope.type == "namespace_definition"):
            name = _without_spaces(self._text(scope.child_by_field_name("name")))
            keyword = "class" if scope.type in CLASSES else "namespace"
            member = Member(span, owners, heading, name, keyword) if name else None
            return member, body
        if body and node.type in FUNCTIONS:
            return self._function_member(node, body, Member(span, owners, heading)), None
        if node.type == "compound_statement" and (macro := node.prev_named_sibling):
            return self._test_case_member(macro, node, owners), None
        is_variable = node.type in VARIABLES and not heading.startswith("extern")
        names = self._names_declared(node) if is_variable else ()
        return Member(span, owners, heading, variables=names), None

    def _function_member(self, node: Node, body: Node, member: Member) -> Member:
        """Return `member` with its function and its signature filled in from a definition.

        An operator is returned as it is, since it cannot be the entry.
        """
        name_node = _name_in(node)
        parameter_list = _parameter_list_of(node)
        if not (name_node and parameter_list):
            return member
        *classes, name = _without_spaces(self._text(name_node)).split("::")
        listed = parameter_list.named_children
        parameters = [self._parameter(child) for child in listed if child.type in PARAMETERS]
        # The type that it returns comes before its name or, in C++, after its parameters.
        before = self._code[member.span.start : name_node.start_byte]
        after = self._code[parameter_list.end_byte : body.start_byte]
        returns_a_number = any(map(ENDS_IN_NUMBER_TYPE.search, (before, after)))
        function = Function(
            name=name,
            owners=(*member.owners, *classes),
            line=self._line_of(name_node),
            parameters=tuple(given for given in parameters if given.type.strip() != "void"),
            mentions=self._names_used(node, body),
            may_return_a_count=returns_a_number and name != "main",
        )
        # C++ tells overloads apart by a template's heading and by `const`, as well as by types.
        template = self._code[member.span.start : node.start_byte]
        types = ",".join(self._parameter(child).type for child in listed)
        is_const = bool(re.match(r"\s*const\b", after))
        signature = _without_spaces(f"{template}{function.full_name}({types}){is_const}")
        return replace(member, signature=signature, function=function)

    def _test_case_member(self, macro: Node, body: Node, owners: tuple[str, ...]) -> Member:
        """Return a macro with a block, such as `TEST_CASE("lakes") {…}`, as a function."""
        heading = self._text(macro)
        function = Function(
            name=heading.partition("(")[0].strip(),
            owners=owners,
            line=self._line_of(macro),
            parameters=(),
            mentions=self._names_used(body, body),
            may_return_a_count=False,
        )
        return Member(range(macro.start_byte, body.end_byte), owners, heading, function=function)

    def _parameter(self, node: Node) -> Parameter:
        """Return the parameter that a node declares. All but its name counts as its type."""
        name = _name_in(node)
        written_type = self._text(node)
        if name:  # it may be in the middle, as in `int grid[][]`
            before = self._code[node.start_byte : name.start_byte]
            after = self._code[name.end_byte : node.end_byte]
            written_type = before + after
        written_type = ATTRIBUTE.sub("", written_type)
        return Parameter(self._text(name), written_type, bool(GRID_TYPE.search(written_type)))

    def _names_declared(self, declaration: Node) -> tuple[str, ...]:
        """Return the names of a declaration's variables. A function's prototype declares none."""
        names = []
        for declarator in declaration.children_by_field_name("declarator") or [declaration]:
            name = _name_in(declarator)
            parts = _declarators(declarator)
            is_prototype = any(part.type == "function_declarator" for part in parts)
            if name and name.type != "qualified_identifier" and not is_prototype:
                names.append(self._text(name))
        return tuple(names)

    def _names_used(self, function: Node, body: Node) -> frozenset[str]:
        """Return the words in a function's body, less its own variables unless it calls them."""
        local_names = {
            name
            for node in descendants(function)
            if node.type in DECLARING_VARIABLES
            for name in self._names_declared(node)
        }
        code = self._text(body)
        words = re.findall(r"\w+", code)
        called = re.findall(r"\b(\w+)\s*\(", code)
        return frozenset(words).difference(local_names).union(called)


def _without_spaces(text: str) -> str:
    return "".join(text.split())


def _parameter_list_of(function: Node) -> Node | None:
    """Return the node of a function's bracketed parameters, or None if it has no such node."""
    for declarator in _declarators(function):
        if parameter_list := declarator.child_by_field_name("parameters"):
            return parameter_list
    return None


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
    """Return the node that names a function, a parameter or a variable, or None if it has none."""
    *_, innermost = _declarators(node)
    name = innermost if innermost.type in NAMES else innermost.child_by_field_name("name")
    return name if name and name.type in NAMES else None
