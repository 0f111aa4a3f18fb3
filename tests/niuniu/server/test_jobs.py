import sys

WATCHED = """
import sys, threading, time, django

class Watcher:
    def find_spec(self, name, *_):
        if threading.active_count() > 1 and name.startswith(("celery", "kombu")):
            imported.append(name)

imported = []
sys.meta_path.insert(0, Watcher())
django.setup()
from niuniu.server import jobs
jobs.start_in_threads()
jobs.wait_for_first_sweep(30)
time.sleep(1)  # For beat to send one too.
print([name for name in imported if hasattr(sys.modules.get(name), "__path__")])
"""


def test_no_package_is_imported_once_threads_run_since_two_that_do_can_deadlock(site):
    site.set_up().environment["DJANGO_SETTINGS_MODULE"] = "niuniu.settings"
    done = site.run("-c", WATCHED, program=[sys.executable])
    assert (done.stdout, done.stderr) == ("[]\n", "")
