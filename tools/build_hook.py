"""Hatch's hook that puts the compiled kernels into a wheel, or beside the sources when editable."""

import os
import platform
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

TOOLS = Path(__file__).resolve().parent
sys.path.insert(0, str(TOOLS))

from kernelc.compiler import SUFFIX, has_system_compiler  # noqa: E402

# Asking for Zig where it has no wheel would fail the whole install.
_ZIG_SYSTEMS = ("linux", "darwin", "win32")
_ZIG_MACHINES = ("x86_64", "amd64", "aarch64", "arm64")


class KernelsHook(BuildHookInterface[Any]):
    def dependencies(self) -> list[str]:
        has_zig = sys.platform in _ZIG_SYSTEMS and platform.machine().lower() in _ZIG_MACHINES
        return ["ziglang>=0.13"] if has_zig and not has_system_compiler() else []

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = tempfile.TemporaryDirectory()
        is_editable = version == "editable"
        command = [sys.executable, "-m", "kernelc"]
        command += [] if is_editable else ["--into", self._folder.name]
        # With PYTHONSAFEPATH set, `-m` would not look in the folder.
        environment = {**os.environ, "PYTHONSAFEPATH": ""}
        if subprocess.run(command, cwd=TOOLS, env=environment).returncode:
            if os.environ.get("OVERWORLD_REQUIRE_COMPILED") == "1":
                raise RuntimeError("the kernels did not compile, and this build requires them")
            self.app.display_warning("The kernels did not compile. They will run as Python.")
        elif not is_editable:
            built = Path(self._folder.name, f"_compiled{SUFFIX}")
            build_data["force_include"][str(built)] = f"overworld/kernels/{built.name}"
            build_data["pure_python"] = False
            build_data["tag"] = f"cp311-abi3-{_platform_tag()}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()


def _platform_tag() -> str:
    name = sysconfig.get_platform()
    if sys.platform == "darwin":
        # A universal Python says so, though the compiler builds for one processor.
        oldest = os.environ.get("MACOSX_DEPLOYMENT_TARGET") or platform.mac_ver()[0]
        major, minor = [*oldest.split("."), "0"][:2]
        name = f"macosx-{major}.{minor if major == '10' else 0}-{platform.machine()}"
    return name.replace("-", "_").replace(".", "_")
