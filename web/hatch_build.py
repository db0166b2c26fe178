"""Builds the studio's page into a wheel or an sdist. Without npm, all else is still installed."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PAGE = "src/icone/studio/page/index.html"
INSTALL = ["ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel", "error"]


class PageHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        from_sdist = Path(self.root, "PKG-INFO").exists()
        if os.environ.get("ICONE_SKIP_PAGE") or (from_sdist and Path(self.root, PAGE).exists()):
            return
        npm = shutil.which("npm")
        for step in INSTALL, ["run", "--silent", "build"]:
            if not npm or subprocess.run([npm, *step], cwd=Path(self.root, "web")).returncode:
                self.app.display_warning("The studio's page was not built; it needs Node.js.")
                return
