"""The Django project: settings, the ASGI and Celery applications, and the command line."""
