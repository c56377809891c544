"""A selector that finds one element and no other, also after a recompile."""

import re
from functools import partial

from wxshot_core.devtools.elements.node import Node
from wxshot_core.devtools.elements.reader import PIERCE, PageReader

_PLAIN_NAME = re.compile(r"-?[^\W\d][\w-]{0,59}")
# Taro numbers its nodes anew in each run, and Vue's scope is a hash of the file.
_GENERATED = re.compile(r"_[A-Za-z]{1,5}|_n_\d+|data-v-\w+")


def selector_of(reader: PageReader, node: Node) -> str:
    steps = [*reader.hosts_to_name(node), node]
    # Its place among a few neighbours outlasts its place among all the page's views.
    if (
        reader.knows_whole_tree
        and not _names(reader, node)
        and len(reader.matches(node.tag, reader.root)) > 1
    ):
        named = next((one for one in node.ancestors() if _names(reader, one)), None)
        if named and (len(steps) == 1 or steps[0] in named.ancestors()):
            steps = [*reader.hosts_to_name(named), named, node]
    scopes = [reader.root, *steps]
    return f" {PIERCE} ".join(map(partial(_within, reader), steps, scopes))


def _within(reader: PageReader, node: Node, scope: Node) -> str:
    for name in (*_names(reader, node), node.tag, "*"):
        if node in (found := reader.matches(name, scope)):
            return name if len(found) == 1 else f"{name}:eq({found.index(node)})"
    return node.tag


def _names(reader: PageReader, node: Node) -> list[str]:
    if not reader.knows_whole_tree:
        reader.measure([node])  # which is when such a reader learns them
    return [
        node.tag + sign + name
        for sign, attribute in (("#", "id"), (".", "class"))
        for name in _lasting(reader.own_names(node, attribute), node)[:1]
    ]


def _lasting(names: list[str], node: Node) -> list[str]:
    plain = (
        name for name in names if _PLAIN_NAME.fullmatch(name) and not _GENERATED.fullmatch(name)
    )
    return [name for name in plain if name != node.attributes.get("data-sid")]
