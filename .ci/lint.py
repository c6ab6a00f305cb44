"""Check the format, style, types and imports of the whole project. This is `./run lint`."""

import argparse
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCE = [".ci", "accounts", "config", "factum", "lobby", "storiez", "templates", "tests"]
#: Copies of what was released, which must stay as they are.
FROZEN = [ROOT / "tests/fixtures", ROOT / "tests/released/frozen"]

#: The formatters aim at 100 columns, but leave a line that they cannot safely break.
MAX_COLUMNS = 120

# Biome is not on PyPI. Deno is, and fetches it from npm once. uv.lock pins the other tools.
BIOME = ["deno", "run", "--quiet", "--no-config", "--allow-all", "npm:@biomejs/biome@2.6.11"]


def find_files(paths: list[Path]) -> list[Path]:
    """Every file at or under `paths`, except the frozen ones."""
    found = {file for path in paths for file in [path, *path.rglob("*")] if file.is_file()}
    return sorted(file for file in found if not any(map(file.is_relative_to, FROZEN)))


def commands(files: list[Path], *, fix: bool) -> dict[str, list[str]]:
    """The formatters' and linters' commands, by name. One with no file to check is left out."""
    djlint = ["djlint", "--configuration=.djlint.toml"]
    # Without --warn, djLint fails whenever it has changed a file.
    djformat = [*djlint, "--reformat", "--warn"] if fix else [*djlint, "--check"]
    biome = [*BIOME, "check", "--config-path=.biome.jsonc", "--error-on-warnings"]
    tools = [
        ("ruff check", [".py"], ["ruff", "check", "--fix" if fix else "--no-fix"]),
        ("ruff format", [".py"], ["ruff", "format"] if fix else ["ruff", "format", "--check"]),
        ("djLint format, Django", [".html"], [*djformat, "--profile=django"]),
        ("djLint check, Django", [".html"], [*djlint, "--lint", "--profile=django"]),
        ("djLint format, Jinja", [".jinja"], [*djformat, "--profile=jinja"]),
        ("djLint check, Jinja", [".jinja"], [*djlint, "--lint", "--profile=jinja"]),
        ("Biome", [".css", ".js"], [*biome, "--write"] if fix else biome),
    ]
    return {
        name: command + chosen
        for name, suffixes, command in tools
        if (chosen := [os.path.relpath(file, ROOT) for file in files if file.suffix in suffixes])
    }


def run(command: list[str]) -> str:
    """Run a tool of this environment. Return what it printed if it failed, or else nothing."""
    program, *arguments = command
    result = subprocess.run(
        [Path(sysconfig.get_path("scripts"), program), *arguments],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    return f"{result.stdout}(exit status {result.returncode})" if result.returncode else ""


def long_lines(files: list[Path]) -> str:
    """List the overlong lines of templates, CSS and JavaScript. Ruff finds those of Python."""
    return "\n".join(
        f"{os.path.relpath(file, ROOT)}:{number}: {len(line)} columns, over {MAX_COLUMNS}"
        for file in files
        if file.suffix in (".html", ".jinja", ".css", ".js")
        for number, line in enumerate(file.read_text("utf-8").splitlines(), start=1)
        if len(line) > MAX_COLUMNS
    )


def report(name: str, findings: str) -> bool:
    """Print one check's outcome, and return whether it passed."""
    print(f"FAILED  {name}\n{findings}\n" if findings else f"ok      {name}", flush=True)
    return not findings


def existing_path(text: str) -> Path:
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"there is no file or folder {text}")
    return Path(text).resolve()


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run lint", description=__doc__)
    parser.add_argument("paths", nargs="*", type=existing_path, help="only these; implies --quick")
    parser.add_argument("--fix", action="store_true", help="format, and make the safe fixes")
    parser.add_argument("--quick", action="store_true", help="leave out mypy and import-linter")
    options = parser.parse_args()

    files = find_files(options.paths or [ROOT / name for name in [*SOURCE, "manage.py"]])
    tools = commands(files, fix=options.fix)
    if not tools:
        parser.error("nothing there is Python, a template, CSS or JavaScript that may change")
    if not (options.quick or options.paths):
        tools |= {"import-linter": ["lint-imports"], "mypy": ["mypy"]}

    passed = [report(name, run(command)) for name, command in tools.items()]
    passed.append(report("line length", long_lines(files)))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
