from math import inf
from threading import Event

import pytest

from game.core.jobs import Job, at_once, finish, run_in_thread, scale_progress


def counting(log, shares=(0.25, 0.75, 0.5)):
    try:
        for share in shares:
            log.append(share)
            yield share
        return "done"
    finally:
        log.append("closed")


def test_a_job_with_no_time_takes_one_step_and_its_progress_never_goes_back():
    job, shares = Job(counting([])), []
    for _ in range(3):
        assert not job.advance()
        shares.append(job.share)
    assert shares == [0.25, 0.75, 0.75]
    assert (job.advance(), job.result, job.advance()) == (True, "done", True)


def test_none_is_a_result():
    job = Job(at_once(None))
    assert (job.is_done, job.advance(inf), job.result) == (False, True, None)


def test_cancelling_stops_work_however_deep_it_is():
    log = []
    job = Job(scale_progress(scale_progress(counting(log), 0, 0.5), 0.5, 1))
    job.advance()
    assert job.share == 0.5625
    job.cancel()
    assert log == [0.25, "closed"]


def test_a_shared_job_carries_on_where_a_cancelled_wait_left_it():
    log = []
    shared = Job(counting(log))
    waiting = Job(shared.rest())
    waiting.advance()
    waiting.cancel()
    assert finish(shared.rest()) == "done"
    assert log == [0.25, 0.75, 0.5, "closed"]


def test_a_call_in_a_thread_does_not_hold_the_job_up():
    allowed = Event()
    job = Job(run_in_thread(lambda: allowed.wait(60)))
    assert not job.advance()
    allowed.set()
    assert finish(job.rest()) is True


def test_a_call_in_a_thread_raises_where_it_was_asked_for():
    with pytest.raises(ZeroDivisionError):
        finish(run_in_thread(lambda: 1 // 0))
