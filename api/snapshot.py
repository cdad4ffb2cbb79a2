"""Lists the public surface, and compares it with the snapshots beside this file.

`make lint` compares, and `make api` rewrites them. A line that goes or changes is a break, unless
what worked before still works.
"""

import dataclasses
import difflib
import enum
import html
import importlib
import inspect
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
CRATES = "core", "records", "search", "tablebase", "arena", "cli"
MODULES = "", ".arimaa", ".jungle", ".results", ".gymnasium", ".openspiel", ".pettingzoo"
# The special methods that users rely on, and that no version of Python adds unasked.
PROTOCOLS = {
    f"__{name}__"
    for name in ("call", "contains", "enter", "exit", "getitem", "iter", "len", "next")
}


def rust() -> Iterator[str]:
    """From the pages of `cargo doc`, which is the one stable form of a crate's surface."""
    pages = HERE.parent / os.environ.get("CARGO_TARGET_DIR", "target") / "doc"
    for crate in CRATES:
        folder = pages / f"trapline_{crate}"
        links = re.findall(r'<li><a href="([^#"]+)">([^<]+)', (folder / "all.html").read_text())
        for link, name in sorted(links, key=lambda pair: pair[1]):
            lines = rust_item((folder / link).read_text("utf-8"))
            yield from (f"{crate}::{name}: {line}" for line in lines)


def rust_item(page: str) -> Iterator[str]:
    def texts(pattern: str, part: str) -> list[str]:
        found = re.findall(pattern, part, re.DOTALL)
        bare = (re.sub(r"<summary.*?</summary>|<[^>]+>|ⓘ", "", text) for text in found)
        spaced = (" ".join(html.unescape(text).split()) for text in bare)
        return [re.sub(r"(?<=\() |, (?=\))", "", text) for text in spaced]

    sections = re.split(r'<h2 id="([\w-]+)" class="[^"]*section-header', page)
    by_name = dict(zip(sections[1::2], sections[2::2], strict=True))
    yield from texts(r'<pre class="rust item-decl">(.*?)</pre>', page)[:1]
    yield from sorted(
        texts(r'<h4 class="code-header">(.*?)</h4>', by_name.get("implementations", ""))
    )
    header = r'<h3 class="code-header">(.*?)</h3>'
    traits = texts(header, by_name.get("trait-implementations", ""))
    automatic = texts(header, by_name.get("synthetic-implementations", ""))
    traits += [line for line in automatic if re.search(r" (Send|Sync) for", line)]
    plain = [re.fullmatch(r"impl (\w+) for \w+", line) for line in traits]
    if names := sorted(it[1] for it in plain if it and it[1] != "StructuralPartialEq"):
        yield "impl " + " + ".join(names)
    generic = (line for line, it in zip(traits, plain, strict=True) if not it)
    yield from sorted(line for line in generic if "StructuralPartialEq" not in line)


def python() -> Iterator[str]:
    for suffix in MODULES:
        module = importlib.import_module(f"trapline{suffix}")
        for name in sorted(module.__all__):
            yield from python_item(f"{module.__name__}.{name}", getattr(module, name))


def python_item(path: str, item: Any) -> Iterator[str]:
    if not inspect.isclass(item):
        yield path + parameters(item)
        return
    ours = [base for base in item.__mro__ if base.__module__.startswith("trapline")]
    bases = ", ".join(base.__name__ for base in item.__bases__)
    if issubclass(item, enum.Enum):
        yield f"{path}: enum"
        yield from (f"{path}.{member.name} = {member.value!r}" for member in item)
        return
    yield f"{path}{parameters(item)}: {bases}"
    names = {name for base in ours for name in vars(base)}
    names |= {name for base in ours for name in inspect.get_annotations(base)}
    if dataclasses.is_dataclass(item):
        names |= {field.name for field in dataclasses.fields(item)}
    for name in sorted(names):
        if name in PROTOCOLS or name[0] != "_":
            member = getattr(item, name, None)
            is_method = inspect.isroutine(member) and name not in PROTOCOLS
            yield f"{path}.{name}{parameters(member) if is_method else ''}"


def parameters(item: Any) -> str:
    try:
        given = inspect.signature(item).parameters.values()
    except (TypeError, ValueError):
        return ""
    bare = [it.replace(annotation=it.empty) for it in given if it.name != "self"]
    return str(inspect.Signature(bare))


def command(*words: str) -> Iterator[str]:
    usage = subprocess.check_output([sys.executable, "-m", "trapline", *words, "-h"], text=True)
    yield from re.findall(r"Usage: (.*)", usage)
    for option, rest in re.findall(r"^ +((?:-\w, )?--[\w-]+(?: <\S+)?|[<\[]\S+)(.*)", usage, re.M):
        if option != "-h, --help":
            yield " ".join(["trapline", *words, option, *re.findall(r"\[\w[\w ]+: .*?\]", rest)])
    for name in re.findall(r"^  (\w+)", usage.partition("Commands:")[2].partition("\n\n")[0], re.M):
        if name != "help":
            yield from command(*words, name)


def main(rewrite: bool) -> int:
    changes: list[str] = []
    for name, surface in ("rust", rust()), ("python", python()), ("command", command()):
        path, lines = HERE / f"{name}.txt", [f"{line}\n" for line in surface]
        if rewrite:
            path.write_text("".join(lines), "utf-8")
        saved = path.read_text("utf-8").splitlines(keepends=True)
        changes += difflib.unified_diff(saved, lines, path.name, "now", n=0)
    if changes:
        print(*changes, "The public surface has changed. If that is meant, run `make api`.", sep="")
    return int(bool(changes))


if __name__ == "__main__":
    sys.exit(main(rewrite=sys.argv[1:] == ["--rewrite"]))
