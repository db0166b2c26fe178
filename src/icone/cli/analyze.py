"""The commands that take champions apart and compare them."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from icone.assignments import parse_settings
from icone.cli.options import AsJson, Force, RunFolder, Settings, WorkerCount, refuse_existing
from icone.cli.output import reporting, table
from icone.errors import unknown

if TYPE_CHECKING:
    from icone.workflow.sorting import Variants

app = typer.Typer(help="Prune a champion, find variants, study dynamics.", rich_markup_mode=None)
Seed = Annotated[int, typer.Option(help="Another seed gives other trials.")]
Require = Annotated[
    list[str] | None,
    typer.Option(metavar="METRIC>=NUMBER", help="What a champion must reach to count."),
]


@app.command()
def prune(
    folder: RunFolder,
    out: Annotated[
        Path | None,
        typer.Option(metavar="F", help=".json, .onn, .svg or .c. By default, RUN/pruned.json."),
    ] = None,
    tolerance: Annotated[
        float, typer.Option(help="The share of the gain over idle motors that may be lost.")
    ] = 0.05,
    trials: Annotated[int, typer.Option(help="For each candidate.")] = 5,
    seed: Seed = 0,
    settings: Settings = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Remove what a champion does not need, keeping its mask."""
    import icone
    from icone.formats.files import WRITERS, save

    out = out or folder / "pruned.json"
    check_output(out, list(WRITERS), force)
    with reporting(as_json) as report:
        values = parse_settings(settings)
        done = icone.prune(folder, tolerance=tolerance, trials=trials, seed=seed, settings=values)
        save(done.network, out)
        report(done._asdict() | {"network": str(out)}, [done.describe(), f"Wrote {out}"])


@app.command()
def variants(
    folders: Annotated[
        list[Path], typer.Argument(metavar="RUN_OR_STUDY...", help="Runs, or folders of runs.")
    ],
    out: Annotated[
        Path, typer.Option(metavar="F.html", help="The gallery. Its picture goes beside it.")
    ] = Path("variants.html"),
    require: Require = None,
    trials: Annotated[int, typer.Option(help="For each champion and lesion.")] = 8,
    seed: Seed = 0,
    settings: Settings = None,
    workers: WorkerCount = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Sort champions by behaviour and use, and write a gallery."""
    import icone

    check_output(out, [".html"], force)
    check_output(out.with_suffix(".png"), [".png"], force)
    with reporting(as_json) as report:
        found = icone.variants(
            folders,
            require=require or (),
            trials=trials,
            seed=seed,
            settings=parse_settings(settings),
            workers=workers,
        )
        files = _write_gallery(found, out)
        report(found.data() | files, _listed(found, files))


@app.command()
def onion(
    experiment: Annotated[str, typer.Argument(help="A built-in name, or a Python file.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new folder, or one to continue.")],
    skins: Annotated[int, typer.Option(help="The most masks to derive.")] = 4,
    seeds: Annotated[int, typer.Option(help="Runs under each mask.")] = 5,
    start: Annotated[
        list[Path] | None,
        typer.Option("--from", metavar="RUNS", help="Finished runs of the unchanged experiment."),
    ] = None,
    settings: Settings = None,
    examine: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=VALUE", help="As --set, but only while champions are compared."),
    ] = None,
    require: Require = None,
    workers: WorkerCount = None,
    as_json: AsJson = False,
) -> None:
    """Evolve, exclude what the dominant class needs, and repeat."""
    import icone

    with reporting(as_json) as report:
        done = icone.onion(
            experiment,
            out,
            skins=skins,
            seeds=seeds,
            start=start or None,
            settings=parse_settings(settings),
            examine=parse_settings(examine),
            require=require or (),
            workers=workers,
        )
        files = _write_gallery(done.variants, out / "variants.html")
        novel = [done.variants.classes.index(variant) for variant in done.novel]
        grown = [{"excluded": s.excluded, "sentences": s.sentences()} for s in done.skins]
        lines = [done.describe(), *_listed(done.variants, files)]
        report(done.variants.data() | files | {"skins": grown, "novel": novel}, lines)


def check_output(path: Path, extensions: list[str], force: bool) -> None:
    if path.suffix.lower() not in extensions:
        raise unknown("extension", path.suffix or path.name, extensions)
    refuse_existing(path, force=force)


def _write_gallery(found: "Variants", page: Path) -> dict[str, str]:
    files = {"gallery": str(page), "picture": str(page.with_suffix(".png"))}
    for file in files.values():
        found.save(file)
    return files


def _listed(found: "Variants", files: dict[str, str]) -> list[str]:
    rows = [
        [number, len(variant.members), *variant.needs_in_words().values(), variant.typical.name]
        for number, variant in enumerate(found.classes, 1)
    ]
    heads = ["", "runs", "sensors", "pathways", "motors", "typical"]
    return [
        found.title,
        *(table([heads, *rows], right=(0, 1)) if rows else ()),
        *(f"  {profile.name} {profile.failure}" for profile in found.failures),
        f"Wrote {' and '.join(files.values())}",
    ]
