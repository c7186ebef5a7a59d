import subprocess
import sys

KILL_THE_FIRST_AS_THE_SECOND_STARTS = """
import multiprocessing, threading, time
from concurrent.futures import BrokenExecutor
from belvedere.etl.workers import local_workers

def kill(delay):
    while not (mappers := multiprocessing.active_children()):
        time.sleep(0.0002)
    time.sleep(delay)
    mappers[0].kill()

for attempt in range(40):
    with local_workers() as workers:
        (killer := threading.Thread(target=kill, args=[attempt / 20_000])).start()
        try:
            [job.result() for job in [workers.mappers.submit(time.sleep, 5) for _ in range(2)]]
        except BrokenExecutor:
            print("broken")
        killer.join()
"""


def test_a_mapper_that_dies_while_another_starts_breaks_the_pool_and_hangs_nothing():
    command = [sys.executable, "-c", KILL_THE_FIRST_AS_THE_SECOND_STARTS]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (result.returncode, result.stdout.count("broken")) == (0, 40), result.stderr
