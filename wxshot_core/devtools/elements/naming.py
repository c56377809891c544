"""A selector that finds one element and no other, also after a recompile."""

import re

from wxshot_core.devtools.elements.node import Node
from wxshot_core.devtools.elements.reader import PIERCE, PageReader

_PLAIN_NAME = re.compile(r"-?[^\W\d][\w-]{0,59}")
# Taro numbers its nodes anew in each run, and Vue's scope is a hash of the file.
_GENERATED = re.compile(r"_[A-Za-z]{1,5}|_n_\d+|data-v-\w+")


def selector_of(reader: PageReader, node: Node) -> str:
    parts, scope = [], reader.root
    for step in (*reader.hosts_to_name(node), node):
        parts.append(_within(reader, step, scope))
        scope = step
    return f" {PIERCE} ".join(parts)


def _within(reader: PageReader, node: Node, scope: Node) -> str:
    reader.measure([node])  # which is when some readers learn its names
    names = [
        node.tag + sign + name
        for sign, attribute in (("#", "id"), (".", "class"))
        for name in _lasting(reader.own_names(node, attribute), node)[:1]
    ]
    for name in (*names, node.tag, "*"):
        if node in (found := reader.matches(name, scope)):
            return name if len(found) == 1 else f"{name}:eq({found.index(node)})"
    return node.tag


def _lasting(names: list[str], node: Node) -> list[str]:
    plain = (
        name for name in names if _PLAIN_NAME.fullmatch(name) and not _GENERATED.fullmatch(name)
    )
    return [name for name in plain if name != node.attributes.get("data-sid")]
