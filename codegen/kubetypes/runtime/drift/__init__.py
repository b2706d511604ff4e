"""What a server-side apply would change, and which fields are the server's.

`applying` predicts the object after an apply. `objects` brings it and the live object
to the form that the server keeps, and compares the two.
"""
