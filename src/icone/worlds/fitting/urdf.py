"""Reading URDF: without its visual shapes, and with its meshes found."""

import io
import shutil
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import mujoco

from icone.errors import IconeError
from icone.worlds.compiling import explained, read

_XACRO = "{http://www.ros.org/wiki/xacro}"


class Urdf:
    """A URDF document in which each mesh has an absolute path."""

    def __init__(self, root: ElementTree.Element, source: str | Path) -> None:
        self._root, self._source = root, source
        self._where = source if isinstance(source, Path) else "the model's XML"
        for link in root.findall("link"):
            for visual in link.findall("visual"):
                link.remove(visual)
        if macro := next(_macros(root), None):
            raise IconeError(f"cannot load {self._where}: run xacro on it, to expand {macro}")
        self._meshes = root.findall("link/collision/geometry/mesh")
        folder = source.parent if isinstance(source, Path) else Path.cwd()
        named = [mesh.get("filename", "") for mesh in self._meshes]
        self._files = {name: _locate(name, folder) for name in named}
        if missing := [name for name, file in self._files.items() if file is None]:
            raise IconeError(f"cannot load {self._where}: missing meshes: {', '.join(missing)}")
        for mesh, name in zip(self._meshes, named, strict=True):
            mesh.set("filename", str(self._files[name]))

    @property
    def names_world(self) -> bool:
        return self._root.find("link[@name='world']") is not None

    def repairs(self) -> Iterator[str]:
        if packaged := [file for name, file in self._files.items() if "://" in name and file]:
            yield f"Found {len(packaged)} meshes of packages, in {packaged[0].parent}."
        yield "Kept fixed links as bodies, and left out the visual shapes."

    def spec(self) -> mujoco.MjSpec:
        try:
            with explained(self._source):
                spec = mujoco.MjSpec.from_string(ElementTree.tostring(self._root, "unicode"))
        except IconeError:
            read(self._source)  # the same error, with the line that it has in the file
            raise
        spec.compiler.fusestatic = spec.strippath = False
        return spec

    def bundle(self, folder: Path, name: str) -> Path:
        """Write it into a folder, with its meshes. Returns the new file."""
        copies: dict[Path, Path] = {}
        for mesh in self._meshes:
            file = Path(mesh.attrib["filename"])
            # A folder each, since two meshes may have the same name.
            copies.setdefault(file, Path("meshes", str(len(copies)), file.name))
            mesh.set("filename", copies[file].as_posix())
        for file, copy in copies.items():
            (folder / copy).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, folder / copy)
        folder.mkdir(parents=True, exist_ok=True)
        ElementTree.ElementTree(self._root).write(folder / name, encoding="utf-8")
        return folder / name


def read_urdf(source: str | Path) -> Urdf | None:
    """The document, if it is URDF. MuJoCo explains what is wrong with anything else."""
    # ROS and MuJoCo allow blank lines before the XML declaration.
    text = (source.read_bytes() if isinstance(source, Path) else source).lstrip()
    stream = io.BytesIO(text) if isinstance(text, bytes) else io.StringIO(text)
    try:
        events = ElementTree.iterparse(stream, ("start", "end"))
        _, root = next(events)
        # As MuJoCo does, ignore what follows the root.
        is_urdf = root.tag == "robot" and ("end", root) in events
    except ElementTree.ParseError as error:
        if isinstance(source, Path) and source.suffix.lower() == ".urdf":
            raise IconeError(f"cannot load {source}: {error}") from None
        return None
    return Urdf(root, source) if is_urdf else None


def _macros(root: ElementTree.Element) -> Iterator[str]:
    yield from (e.tag.replace(_XACRO, "xacro:") for e in root.iter() if e.tag.startswith(_XACRO))
    for element in (*root.findall("link//*"), *root.findall("joint//*")):
        yield from (value for value in element.attrib.values() if "$(" in value or "${" in value)


def _locate(name: str, folder: Path) -> Path | None:
    """A package's folder is sought in and above the file's, with or without the package's name."""
    scheme, _, path = name.rpartition("://")
    if scheme in ("package", "model"):
        paths = path, path.partition("/")[2]
        places = [above / each for each in paths for above in (folder, *folder.parents)]
    else:
        places = [folder / (unquote(path) if scheme else path)]
    return next((place.resolve() for place in places if place.is_file()), None)
