"""The Django project, and all that runs it. Begin with `settings` and `urls`."""
