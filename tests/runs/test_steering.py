import json

import pytest
from small_experiments import QUIET, echo, stored
from steered import paused_run, steered, step, wait_until

import icone
from icone.runs import messages
from icone.runs.schedules import export

RATE = "change_weight.deviation"


def evolve(folder, generations=3, **settings):
    return icone.evolve(echo(**settings), folder, generations=generations, **QUIET)


def test_a_change_holds_from_the_next_generation_and_is_logged(tmp_path):
    with paused_run(echo(generations=6), tmp_path) as run:
        step(run, 3)
        assert run.status == ("paused", "", 3)
        answer = icone.steer(run, set={RATE: 0.9, "population": 7}, comment="wider")
        assert (answer.state, answer.generation) == ("accepted", 3)
        assert [row["pending"] for row in run.changes()] == [True]
        icone.steer(run, "continue")
        wait_until(lambda: not run.status.alive)
    assert run.status == ("finished", "it reached its last generation", 6)
    assert [run.settings(n)[RATE] == 0.9 for n in range(6)] == [False] * 3 + [True] * 3
    assert [row["individuals"] for row in run.generations(2)] == [16, 7, 7, 7]
    (row,) = run.changes()
    assert (row["generation"], row["comment"], row["pending"]) == (3, "wider", False)
    assert icone.replay(run, workers=1, progress=False).same


REFUSED = [
    ({"set": {"populaton": 5}}, "valid: population"),
    ({"set": {"population": 1}}, "greater than or equal to 2"),
    ({"set": {"strategy": "cmaes", "population": 3}}, "CMAES needs at least"),
    ({"set": {"stall_steps": 3, "stall_metric": "height"}}, "does not measure"),
    ({"set": {"strategy": "nsga2", "maximize": "height"}}, "unknown objective"),
    ({"set": {"preset": "thesis"}}, "when a run starts"),
    ({"set": {"trials": 2}, "generation": 5}, "for a schedule"),
    ({"drop": "Clone on leg"}, "Clone on cell1"),
    ({"drop": "Clone on cell2"}, "the schedule could then no longer drop"),
    ({"favour": (1, 99)}, "no individual 99"),
    ({"remove": (7, 0)}, "no generation 7"),
    ({"alone": True}, "alone needs"),
    ({"insert": icone.Network()}, "cannot join"),
]


def test_controls_and_refusals_are_no_part_of_the_result(tmp_path):
    later = [icone.Change(generation=4, drop="Clone on cell2")]
    plain = evolve(tmp_path / "plain", 5, schedule=later)
    with paused_run(echo(generations=5, schedule=later), tmp_path / "run") as run:
        step(run, 2)
        for fields, reason in REFUSED:
            with pytest.raises(icone.IconeError, match=reason):
                icone.steer(run, **fields)
        icone.steer(run, "stop")
    assert run.status == ("stopped", "it was told to", 2)
    assert [each.state for each in messages.answers(run.path)] == ["refused"] * len(REFUSED)
    with pytest.raises(icone.IconeError, match="no process is evolving"):
        icone.steer(run, "pause")
    icone.resume(run, **QUIET)
    assert stored(run.path) == stored(plain.path)


def test_a_change_to_a_run_at_rest_waits_for_the_resume(tmp_path):
    run = evolve(tmp_path)
    sent = icone.steer(run, set={"generations": 5})
    assert (sent.state, "resumed" in sent.reason) == ("waiting", True)
    assert messages.answers(tmp_path) == [sent]
    assert len(icone.resume(run, **QUIET).history) == 5
    assert messages.answer(tmp_path, sent.id)[1:4] == ("accepted", "generations=5", 3)
    icone.steer(run, set={"generations": 9})
    assert len(icone.resume(run, generations=6, **QUIET).history) == 6


def test_a_message_whose_file_outlives_its_answer_is_not_obeyed_twice(tmp_path):
    run = evolve(tmp_path)
    icone.steer(run, set={"trials": 2})
    (file,) = messages.mail(tmp_path)
    content = file.read_bytes()
    icone.resume(run, **QUIET)
    file.write_bytes(content)
    (file.parent / "junk.json").write_text("[1")
    icone.resume(run, generations=4, **QUIET)
    assert [row["description"] for row in run.changes()] == ["trials=2", "generations=4"]
    assert [each.state for each in messages.answers(tmp_path)] == ["accepted", "refused"]
    assert not messages.mail(tmp_path)


def test_a_run_can_be_steered_from_its_own_callback(tmp_path):
    def react(generation):
        if generation.number == 1:
            icone.steer(tmp_path, set={"population": 5})

    run = icone.evolve(echo(), tmp_path, generations=4, on_generation=react, **QUIET)
    assert [row["individuals"] for row in run.generations()] == [16, 16, 16, 5]


def test_scores_from_before_a_change_of_task_are_never_compared(tmp_path):
    # On the old scale this condition holds, and on the new one it does not.
    late = icone.Change(generation=3, fitness=-1000, set={"trials": 1})
    run = evolve(tmp_path, stagnation=3, schedule=[late])
    assert -1000 < run.summary.champion_fitness < -0.1
    steered(run, 3, set={"scale": 1e6})
    rows = run.curves()
    assert [row["rescored"] for row in rows] == [False, False, False, True, False, False]
    assert all(max(row["champion_fitness"], row["best"]) < -1e5 for row in rows[3:])
    assert rows[3]["champion_since"] == 3
    assert not any(row["scheduled"] for row in run.changes())


def test_an_exported_log_repeats_the_run_unsupervised(tmp_path):
    run = evolve(tmp_path / "run", schedule=[icone.Change(neurons=1, set={"trials": 2})])
    steered(run, 2, set={RATE: 0.7}, drop="Ring*", comment="looser")
    steered(run, 2, insert=run.network(1, 3))
    text, notes = export(run)
    (tmp_path / "log.json").write_text(text, encoding="utf-8-sig")
    again = icone.evolve(
        echo(generations=3), tmp_path / "again", schedule=tmp_path / "log.json", **QUIET
    )
    assert (stored(again.path), notes) == (stored(run.path), [])
    assert "looser" in [change.get("comment") for change in json.loads(text)["changes"]]
    steered(run, favour=(2, 2))
    assert export(run)[1] == ["Left out the individuals favoured or removed in generation 7"]
