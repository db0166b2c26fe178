"""Regenerates docs/reference.md and the pictures of docs/masks.md."""

from pathlib import Path

from declarations import reference
from pictures import pictures

DOCS = Path(__file__).resolve().parents[1]

if __name__ == "__main__":
    generated = {"reference.md": reference(), **pictures(DOCS / "masks.md")}
    for name, text in generated.items():
        (DOCS / name).write_text(text, encoding="utf-8")
    print(f"Wrote {len(generated)} files in {DOCS}")
