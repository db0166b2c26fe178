"""The `icone` command. Each command imports what it needs, so that `--help` stays quick."""

import sys
import warnings
from itertools import pairwise
from typing import Annotated, Any

import typer

from icone.cli import (
    analyze,
    dynamics,
    experiments,
    history,
    networks,
    runs,
    steering,
    studies,
    studio,
)
from icone.errors import IconeError

USER_MISTAKE = 2
INTERRUPTED = 130

app = typer.Typer(
    help="Evolve small, readable robot controllers under a constraint mask.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command("list")(experiments.list_all)
app.command()(experiments.new)
app.command()(networks.check)
app.command()(runs.run)
app.command()(runs.resume)
app.command()(steering.steer)
app.command()(steering.status)
app.command()(history.log)
app.command()(history.individuals)
app.command()(history.fitness)
app.command()(history.replay)
app.command()(history.branch)
app.command()(history.tree)
app.command()(runs.show)
app.command()(runs.score)
app.command()(studies.study)
analyze.app.add_typer(dynamics.app)
app.add_typer(analyze.app, name="analyze")
app.command()(networks.export)
app.command()(studio.studio)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print("icone", version("icone"))
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Those that come before a command."""


def main() -> None:
    warnings.showwarning = _show_warning
    command = typer.main.get_command(app)
    try:
        with command.make_context("icone", sys.argv[1:] or ["--help"]) as context:
            command.invoke(context)
    except typer.Exit as done:
        sys.exit(done.exit_code)
    except KeyboardInterrupt as interrupt:
        status = getattr(interrupt, "exit_status", INTERRUPTED)
        _leave(" ".join(["interrupted.", *getattr(interrupt, "__notes__", ())]), status)
    except IconeError as error:
        _leave(f"{_place_in_user_code(error)}{error}", USER_MISTAKE)
    except typer.TyperException as error:
        _leave(_usage_message(error), USER_MISTAKE)
    except Exception as error:
        from icone.runs.tracebacks import own_traceback

        if not (text := own_traceback(error)):
            raise
        sys.exit(text.rstrip())


def _leave(message: str, status: int) -> None:
    print("icone:", " ".join(message.splitlines()), file=sys.stderr)
    sys.exit(status)


def _usage_message(error: Any) -> str:
    message: str = error.format_message()
    command: Any = getattr(getattr(error, "ctx", None), "command", None)
    if message.startswith("No such command"):
        return f"{message} Valid: {', '.join(command.commands)}"
    if message.startswith("No such option") and command:
        options = [name for each in command.params for name in each.opts if name.startswith("--")]
        return f"{message.rstrip('.')}. Valid: {', '.join([*options, '--help'])}"
    if message.startswith("Invalid value"):
        words = [word for argument in sys.argv for word in argument.split("=", 1)]
        for option, value in pairwise(words):
            if option in error.param.opts:
                reason = error.message.replace("Input should", "it should")
                return f"{option} cannot be {value!r}: {reason}"
    return message


def _place_in_user_code(error: Exception) -> str:
    """The line of the experiment file that made the mistake, if one did."""
    trace, place = error.__traceback__, ""
    while trace:
        if trace.tb_frame.f_globals.get("__name__", "").startswith("experiment_"):
            place = f"{trace.tb_frame.f_code.co_filename}, line {trace.tb_lineno}: "
        trace = trace.tb_next
    return place


def _show_warning(message: Any, *details: Any, **more: Any) -> None:
    print(f"icone: warning: {message}", file=sys.stderr)
