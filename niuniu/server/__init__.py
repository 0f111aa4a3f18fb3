"""Running the server. `web` is Daphne, `jobs` is Celery, and the rest keeps work from the tables.

Python runs one thread at a time, so `page_queue` and `socket_queue` let pages and sockets in a few
at a time, and `page_process` draws the costly pages elsewhere.
"""
