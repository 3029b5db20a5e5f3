"""What differs between two files, and two mods of one file as one.

`records` does the work for every format. Each other module turns its files into records, and back.
"""
