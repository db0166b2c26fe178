"""A Dask worker as the client sees it: a slot for each of its threads."""

import threading
import uuid
from concurrent.futures import Future
from typing import Any

from icone.errors import IconeError
from icone.pools import hosting
from icone.pools.pool import Crashed, Departed, Job


class RemoteWorker:
    def __init__(self, client: Any, guest: str, address: str, threads: int) -> None:
        self._client = client
        self._guest, self._address = guest, address
        self._sending, self._sent = threading.Lock(), set[str]()
        self._tasks: dict[int, Any] = {}
        self.slots = [_Slot(self, number) for number in range(threads)]
        self.gone = False

    def submit(self, slot: int, job: Job) -> Future[bytes]:
        def do() -> None:
            try:
                answer.set_result(self._do(slot, job))
            except Exception as error:
                answer.set_exception(error)

        # An executor's threads would be waited for at the exit, even if the scheduler is lost.
        answer: Future[bytes] = Future()
        threading.Thread(target=do, daemon=True).start()
        return answer

    def abandon(self) -> None:
        """The scheduler would keep its tasks until a worker of that address comes."""
        self.gone = True
        if tasks := list(self._tasks.values()):
            self._client.cancel(tasks)

    def _do(self, slot: int, job: Job) -> bytes:
        try:
            self._send(job)
            arguments = self._guest, self._address, slot, job.call, job.hang_seconds
            key = f"icone-{uuid.uuid4().hex}"
            task = self._client.submit(hosting.relay, *arguments, key=key, workers=[self._address])
            self._tasks[slot] = task
            answer = Departed() if self.gone else task.result()
        except IconeError as error:
            answer = error
        except Exception:  # Dask has many ways to tell that it has lost touch.
            answer = Departed()
        finally:
            self._tasks.pop(slot, None)
        if isinstance(answer, bytes):
            return answer
        if isinstance(answer, Crashed | IconeError):
            raise type(answer)(f"on {self._address}, {answer}")
        self.gone = True
        raise Departed

    def _send(self, job: Job) -> None:
        with self._sending:
            for parcel in job.parcels:
                if parcel.name not in self._sent:
                    self._client.run(hosting.receive, self._guest, parcel, workers=[self._address])
                    self._sent.add(parcel.name)


class _Slot:
    def __init__(self, worker: RemoteWorker, number: int) -> None:
        self._worker, self._number = worker, number

    def submit(self, job: Job) -> Future[bytes]:
        return self._worker.submit(self._number, job)
