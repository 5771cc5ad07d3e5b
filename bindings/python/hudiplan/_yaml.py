"""YAML to JSON, as the program reads it: every scalar but null is a string, so 1.20 stays 1.20."""

import json
from typing import Any

import yaml

from ._errors import InputError

MAX_DEPTH = 30
MAX_BYTES = 32 * 1024 * 1024
NODE_BYTES = 16
# The first is the program's own parser, libyaml; the second is stricter about tabs.
LOADER: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def _refusal(node: Any, problem: str) -> InputError:
    return InputError(f"line {node.start_mark.line + 1}: {problem}", line=node.start_mark.line + 1)


def _check_depth(text: str) -> None:
    """Composing recurses in C, where too deep a text would overflow the stack."""
    depth = 0
    for event in yaml.parse(text, Loader=LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            raise _refusal(event, f"there are more than {MAX_DEPTH} levels of nesting. Check that it is a workload.")


class Document:
    """`json` is the text for the library, and `lines` gives the line of a field's path."""

    def __init__(self, text: str) -> None:
        self.lines: dict[str, int] = {}
        self._weight = 0
        try:
            _check_depth(text)
            roots = [(node, self._read(node, "", 0)) for node in yaml.compose_all(text, Loader=LOADER)]
        except yaml.YAMLError as error:
            # PyYAML's own message quotes the line, which may hold a credential.
            mark = getattr(error, "problem_mark", None)
            line, column = (mark.line + 1, mark.column + 1) if mark else (1, 1)
            raise InputError(
                f"line {line}, column {column}: this is not valid YAML. "
                "Indent and separate with plain spaces, not tabs or no-break ones, "
                'and quote a value that holds ": ", "," or a bracket.',
                line=line,
            ) from None
        roots = [root for root in roots if root[1] is not None]
        if not roots:
            raise InputError('line 1: the workload is empty. Start with "target" and "table".', line=1)
        if len(roots) > 1:
            raise _refusal(roots[1][0], 'there is more than one document. One workload is one table: split at "---".')
        self.json = json.dumps(roots[0][1])

    def _read(self, node: yaml.Node, path: str, depth: int) -> Any:
        self._weight += NODE_BYTES + (len(node.value) if isinstance(node, yaml.ScalarNode) else 0)
        if depth > MAX_DEPTH or self._weight > MAX_BYTES:
            raise _refusal(node, "with its aliases expanded, it is too deep or too large. Check that it is a workload.")
        if isinstance(node, yaml.ScalarNode):
            return None if not node.style and node.value.lower() in ("", "~", "null") else node.value
        if isinstance(node, yaml.MappingNode):
            return self._read_mapping(node, path, depth)
        self.lines.update((f"{path}[{n}]", item.start_mark.line + 1) for n, item in enumerate(node.value))
        return [self._read(item, f"{path}[{n}]", depth + 1) for n, item in enumerate(node.value)]

    def _read_mapping(self, node: yaml.MappingNode, path: str, depth: int) -> dict[str, Any]:
        members: dict[str, Any] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise _refusal(key, "a field's name must be a word. Quote a value that starts with a bracket.")
            if key.value in members:
                raise _refusal(key, "this field is given twice. Keep one of the two.")
            inner = f"{path}.{key.value}" if path else key.value
            self.lines[inner] = key.start_mark.line + 1
            members[key.value] = self._read(value, inner, depth + 1)
        merged = members.pop("<<", [])
        for section in merged if isinstance(merged, list) else [merged]:
            if not isinstance(section, dict):
                raise _refusal(node, '"<<" merges something that is not a section. Point it at a section.')
            members = section | members
        return members
