"""Makes the wheel an ordinary package, `glovelab`, out of the folders at the project's top."""

import runpy
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PackageHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        here = Path(self.root, "installed")
        inside_package = runpy.run_path(str(here / "imports.py"))["inside_package"]
        files = self.build_config.builder.recurse_selected_project_files()
        modules = {
            file.relative_path: Path(file.path) for file in files if file.path.endswith(".py")
        }
        modules["__init__.py"] = here / "package_root.py"

        self._scratch = tempfile.TemporaryDirectory()
        texts = {name: inside_package(path.read_text("utf-8")) for name, path in modules.items()}
        for number, (name, text) in enumerate((texts | {"py.typed": ""}).items()):
            copy = Path(self._scratch.name, str(number))
            copy.write_bytes(text.encode())
            build_data["force_include"][str(copy)] = name

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
