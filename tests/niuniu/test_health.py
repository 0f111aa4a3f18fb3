def test_healthz_fails_when_the_jobs_have_stopped(db, client, sweep, time_machine):
    assert client.get("/healthz").status_code == 200
    time_machine.shift(6)
    answer = client.get("/healthz")
    assert answer.status_code == 503
    assert answer.json() == {"database": True, "layer": True, "jobs": False}
