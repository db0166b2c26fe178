"""The example URDF, with the flaws that real ones have."""

import xml.etree.ElementTree as ET
from pathlib import Path

DOG = Path(__file__).parents[2] / "examples" / "dog.urdf"
CROUCH = {"*_hip": 0.7, "*_knee": -1.4}


def dog(changes):
    """Its text. At each path, a dict sets attributes, a string adds a child, and None removes."""
    root = ET.parse(DOG).getroot()
    for path, change in changes.items():
        for element in root.findall(path):
            if change is None:
                next(parent for parent in root.iter() if element in list(parent)).remove(element)
            elif isinstance(change, str):
                element.append(ET.fromstring(change))
            else:
                element.attrib.update(change)
    return ET.tostring(root, encoding="unicode")
