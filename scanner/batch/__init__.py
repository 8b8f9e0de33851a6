"""The collection: what was read from a shelf of scans, what the user has said of it, and the files that show it.

`store` holds the readings, and `log` the user's corrections. `revising` joins the two for one page, and
`publishing` writes every other file from the result. A batch's parent process loads no picture library.
"""
