"""Evolve a ring of plates that rolls, and say where its report is. This is `make demo`."""

import icone

run = icone.evolve("chain-neighbours", seed=1, generations=15)
print(*icone.score(run).sentences(), sep="\n")
print(f"Report: {run.report.resolve()}")
