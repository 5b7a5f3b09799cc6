"""Names that YAML rewrites before we see them. It reads 012 as 10, 1.10 as 1.1, no as false."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import date
from pathlib import Path

import yaml

from sparselimits.pipeline.settings.errors import SettingsError

_NUMBERS = ("tag:yaml.org,2002:int", "tag:yaml.org,2002:float")


def unquoted_names(section: Mapping[str, object], path: str = "") -> Iterator[str]:
    """A problem for each key that YAML has taken for something other than text or a number."""
    for key, value in section.items():
        if isinstance(key, bool | date | None):
            yield f"{path or 'the top level'}: YAML read a name here as {key}, so put it in quotes"
        elif isinstance(value, Mapping):
            yield from unquoted_names(value, f"{path}.{key}".removeprefix("."))


def as_written(config: Mapping[str, object], files: Iterable[str | Path]) -> Mapping[str, object]:
    """Snakemake's `config`, with text for each number that its `files` spell in another way.

    A setting that is a number casts that text, and one that is a name keeps it. A key that is so
    spelt is refused, because YAML may already have merged it with another.
    """
    for file in files:
        # A file that is not YAML is JSON, whose keys have quotes.
        with suppress(yaml.YAMLError, OSError):
            # A workflow that takes ours as a module may keep our settings in any of its sections.
            for section in _sections(yaml.compose(Path(file).read_bytes(), yaml.SafeLoader)):
                config = _respelt(config, section, file)  # type: ignore[assignment]
    return config


def _sections(node: yaml.Node | None) -> Iterator[yaml.Node]:
    if isinstance(node, yaml.MappingNode):
        yield node
        for _, inner in node.value:
            yield from _sections(inner)


def _respelt(value: object, node: yaml.Node, file: str | Path) -> object:
    """The value, in which each part that `node` gave has its spelling back."""
    if isinstance(node, yaml.MappingNode) and isinstance(value, Mapping):
        yaml.constructor.SafeConstructor().flatten_mapping(node)  # This follows << to its anchor.
        section = dict(value)
        for key, inner in node.value:
            if (name := _read(key)) in section:
                if str(name) != key.value:
                    place = f"{file}, line {key.start_mark.line + 1}"
                    advice = f"YAML reads the name {key.value} as {name}, so put it in quotes"
                    raise SettingsError([f"{place}: {advice}"])
                section[name] = _respelt(section[name], inner, file)
        return section
    if isinstance(node, yaml.SequenceNode) and isinstance(value, list):
        pairs = zip(value, node.value, strict=False)
        return [_respelt(*each, file) for each in pairs] if len(value) == len(node.value) else value
    is_respelt = node.tag in _NUMBERS and _read(node) == value and str(value) != node.value
    return node.value if is_respelt else value


def _read(node: yaml.Node) -> object:
    return yaml.safe_load(node.value) if node.tag in _NUMBERS else str(node.value)
