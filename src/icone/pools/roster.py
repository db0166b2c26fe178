"""Which of a cluster's workers get work, as they join and leave."""

import os
import sys
import uuid
from collections import Counter
from typing import Any

from icone.errors import IconeError, listing
from icone.pools import hosting
from icone.pools.machine import Machine
from icone.pools.pool import Pool
from icone.pools.remote import RemoteWorker

MIXED_CPUS = "ICONE_MIXED_CPUS"


class Roster:
    def __init__(self, client: Any, pool: Pool) -> None:
        self._client, self._pool, self._guest = client, pool, uuid.uuid4().hex
        self._own = Machine.here()
        self._mixed = os.environ.get(MIXED_CPUS, "") == "1"
        self._cpu: str | None = None
        """The type to which the work keeps, once any worker has been taken on."""
        self._working: dict[str, RemoteWorker] = {}
        self._refused: set[str] = set()
        self._told: int | None = None

    def update(self) -> None:
        present: dict[str, int] = self._client.nthreads()
        self._refused &= present.keys()
        for address, worker in list(self._working.items()):
            if address not in present or worker.gone:
                self._pool.remove(self._working.pop(address).slots)
                worker.abandon()
        if new := [a for a in present if a not in self._working and a not in self._refused]:
            alike = self._same_cpu(self._same_versions(new), present)
            self._take_on(alike, present)
        self._tell(sum(len(worker.slots) for worker in self._working.values()))

    def dismiss(self) -> None:
        for worker in self._working.values():
            worker.abandon()
        present = [address for address in self._client.nthreads() if address in self._working]
        self._ask(hosting.check_out, present, self._guest)

    def _same_versions(self, addresses: list[str]) -> dict[str, Machine]:
        """A run under way goes on without a newcomer that differs. One that begins does not."""
        alike = {}
        for address, answer in self._ask(hosting.describe, addresses).items():
            if isinstance(answer, Exception):
                reason = f"cannot run this version of icone ({answer})"
            elif differences := self._own.differences(machine := Machine(*answer)):
                reason = f"has {listing(differences)}"
            else:
                alike[address] = machine
                continue
            if self._cpu is None:
                raise IconeError(f"the worker {address} {reason}; install the same as here")
            self._refuse(address, reason)
        return alike

    def _same_cpu(self, machines: dict[str, Machine], threads: dict[str, int]) -> list[str]:
        """With two types, a result would depend on who happened to get which work."""
        if machines and self._cpu is None:
            cores = Counter(each.cpu for a, each in machines.items() for _ in range(threads[a]))
            self._cpu = self._own.cpu if self._own.cpu in cores else cores.most_common()[0][0]
            if self._cpu != self._own.cpu:
                _say("the workers' CPUs round unlike this machine's, so a run here would differ")
        for address, machine in machines.items():
            if machine.cpu != self._cpu and not self._mixed:
                advice = f"{MIXED_CPUS}=1 admits it, but then a run cannot be repeated exactly"
                self._refuse(address, f"has a CPU that rounds unlike the others'; {advice}")
        return [address for address in machines if address not in self._refused]

    def _take_on(self, addresses: list[str], threads: dict[str, int]) -> None:
        slots = []
        for address, answer in self._ask(hosting.check_in, addresses, self._guest).items():
            if isinstance(answer, Exception):
                self._refuse(address, f"cannot start its processes ({answer})")
            else:
                worker = RemoteWorker(self._client, self._guest, address, threads[address])
                self._working[address] = worker
                slots += worker.slots
        if slots:
            self._pool.add(slots)

    def _ask(self, function: Any, addresses: list[str], *arguments: Any) -> dict[str, Any]:
        """The answer or error of each worker, but for those that have just left."""
        from distributed.comm.core import CommClosedError

        if not addresses:
            return {}
        answers = self._client.run(function, *arguments, workers=addresses, on_error="return")
        present = self._client.nthreads()
        return {
            address: answer
            for address, answer in answers.items()
            if address in present and not isinstance(answer, CommClosedError)
        }

    def _refuse(self, address: str, reason: str) -> None:
        self._refused.add(address)
        _say(f"the worker {address} gets no work: it {reason}")

    def _tell(self, cores: int) -> None:
        if cores != self._told:
            self._told, where = cores, self._client.scheduler.address
            none = f"{where} has no {'suitable ' * bool(self._refused)}workers; waiting for one"
            _say(f"working on {cores} core{'s' * (cores > 1)} of {where}" if cores else none)


def _say(message: str) -> None:
    print(f"icone: {message}", file=sys.stderr)
