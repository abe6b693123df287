"""One folder or file for each feature. Every module here that has a `setup` is loaded.

A folder's `__init__.py` stays empty, so that a worker process can import its rules without Discord.
"""
