"""Builds the kernels or the manual, or runs the demo, tests or linters, in its own .venv."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
TOOLS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
CHECKED = ROOT / "build" / "checked"
PYTEST = ["pytest", "-q", "-n", "auto"]

# Each task: the extra that it needs, and its commands. Further arguments go to the last.
TASKS = {
    "demo": ("play", [["overworld", "demo"]]),
    "build": ("play", []),
    "test": ("test", [PYTEST]),
    "test-checked": ("test", [[*PYTEST, f"--kernels={CHECKED}"]]),
    "lint": (
        "test,lint",
        [["ruff", "check"], ["ruff", "format", "--check"], ["lint-imports"], ["mypy"]],
    ),
    "docs": ("test,lint", [["mkdocs", "build", "--strict"]]),
    "pictures": ("test", [["python", "-m", "contracts.pictures"]]),
}
# Other tasks run in ROOT. The demo writes its GIF where the user is.
FOLDERS = {"demo": None, "pictures": ROOT / "tests"}


def install(extra: str) -> None:
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()[:16]
    stamp = ENVIRONMENT / f"installed-{extra}-{wanted}"
    if stamp.exists():
        return
    print(f"Installing overworld[{extra}] into {ENVIRONMENT} ...", flush=True)
    # Look for pip, since an attempt that failed leaves the folder without it.
    if not any(TOOLS.glob("pip*")):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = [TOOLS / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "--editable", f".[{extra}]"], cwd=ROOT, check=True)
    stamp.touch()


def build_kernels(task: str) -> None:
    """This does nothing if they are up to date. Only the demo can do without them."""
    options = ["--checked", "--into", CHECKED] if task == "test-checked" else []
    command = [TOOLS / "python", "-m", "kernelc"]
    subprocess.run(command, cwd=ROOT / "tools", check=task != "demo")
    if options:
        subprocess.run([*command, *options], cwd=ROOT / "tools", check=True)


def main(arguments: list) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is the first that a newcomer runs
        sys.exit("overworld needs Python 3.11 or newer.")
    if not arguments or arguments[0] not in TASKS:
        print(f"usage: python run.py {{{','.join(TASKS)}}} [arguments]", file=sys.stderr)
        return 2
    extra, commands = TASKS[arguments[0]]
    folder = FOLDERS.get(arguments[0], ROOT)
    try:
        install(extra)
        if arguments[0] not in ("lint", "docs"):
            build_kernels(arguments[0])
        for command in commands:
            more = arguments[1:] if command is commands[-1] else []
            subprocess.run([TOOLS / command[0], *command[1:], *more], cwd=folder, check=True)
    except subprocess.CalledProcessError as error:
        return error.returncode
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
