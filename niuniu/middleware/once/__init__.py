"""A form is sent once, however often it is posted.

Each rendered form carries a key. The first POST with it does the work, and stores where it led in
the same transaction. A second waits for the first and gets that same answer, cookies included.
The same key with other values, as after Back, is a new request.
Views know nothing of this, and a POST with no key goes straight through.
"""
