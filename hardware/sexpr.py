"""KiCad's S-expression files as a tree."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[()]|[^\s()]+')


@dataclass
class Node:
    """One list. `atoms` keep their quotes, so a node is written back as it was read."""

    tag: str
    atoms: list[str] = field(default_factory=list)
    children: list["Node"] = field(default_factory=list)

    def all(self, tag: str) -> list["Node"]:
        return [child for child in self.children if child.tag == tag]

    def one(self, tag: str) -> "Node":
        found = self.all(tag)
        if not found:
            raise KeyError(f"({self.tag} {' '.join(self.atoms)}) has no ({tag})")
        return found[0]

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def text(self, index: int = 0) -> str:
        return self.atoms[index].strip('"')

    def numbers(self) -> list[float]:
        return [float(atom) for atom in self.atoms]

    def __str__(self) -> str:
        return "(" + " ".join([self.tag, *self.atoms, *map(str, self.children)]) + ")"


def parse(source: str) -> Node:
    stack = [Node("file")]
    tokens = iter(TOKEN.findall(source))
    for token in tokens:
        if token == "(":
            node = Node(next(tokens))
            stack[-1].children.append(node)
            stack.append(node)
        elif token == ")":
            stack.pop()
        else:
            stack[-1].atoms.append(token)
    if len(stack) != 1 or len(stack[0].children) != 1:
        raise ValueError("not a KiCad file: its brackets do not match")
    return stack[0].children[0]
