"""The usual recursive function as a value, right or wrong. People's own code is never run.

`program` is the value, `running` runs it, `causes` says what is wrong with it, `source` writes it
out, `choices` edits it, `packing` fits it into a button, and `inference` finds it from its output.
"""
