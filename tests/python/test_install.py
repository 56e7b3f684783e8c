"""The ways to install the package besides the wheel that the other tests run on."""

import json
import shutil
import subprocess
import sys
import tempfile
import unittest
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).parents[2]
VIEWER = "js/viewer/built/viewer.js"


class Install(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        # git is the only program within reach.
        (self.folder / "bin").mkdir()
        (self.folder / "bin/git").symlink_to(shutil.which("git"))

    def run_in(self, folder, *command):
        environment = {"PATH": str(self.folder / "bin"), "HOME": str(self.folder)}
        done = subprocess.run(
            command, cwd=folder, env=environment, capture_output=True, text=True, check=False
        )
        self.assertEqual(done.returncode, 0, done.stderr)

    def assert_installs(self, requirement):
        options = ["--no-build-isolation", "--no-index", "--no-deps", "--target", "installed"]
        self.run_in(self.folder, sys.executable, "-m", "pip", "install", *options, requirement)
        for copy in ["npy_wasm", "share/jupyter/labextensions/npy-wasm/static"]:
            installed = self.folder / "installed" / copy / "viewer.js"
            self.assertTrue(installed.read_bytes() == (ROOT / VIEWER).read_bytes(), copy)

    def test_from_a_git_url(self):
        repository = self.folder / "repository"
        for part in ["js/python", "js/viewer/built"]:
            shutil.copytree(ROOT / part, repository / part)
        for part in ["LICENSE", "LICENSE-THIRD-PARTY", ".gitignore"]:
            shutil.copy(ROOT / part, repository)
        author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for command in [["init"], ["add", "."], [*author, "commit", "--message=Test"]]:
            self.run_in(repository, "git", *command)
        self.assert_installs(f"git+{repository.as_uri()}#subdirectory=js/python")

    def test_from_an_sdist(self):
        build = ["-m", "hatchling", "build", "--target", "sdist", "--directory", self.folder]
        self.run_in(ROOT / "js/python", sys.executable, *build)
        self.assert_installs(next(self.folder.glob("*.tar.gz")))

    def test_its_version_is_the_js_packages(self):
        for manifest in ["package.json", "js/python/lab/manifest.json"]:
            version = json.loads((ROOT / manifest).read_text())["version"]
            self.assertEqual(metadata.version("npy-wasm"), version, manifest)
