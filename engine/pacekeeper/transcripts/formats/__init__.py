"""One module for each format that data cannot describe, and readers of those that it can.

A JSON format has `NAME`, `matches(value)`, which is true of a record that only it would write,
and `read(records)`, which yields each `Message`. Records of an unknown type are skipped,
and no field is trusted to have the type that its app gives it.
"""
